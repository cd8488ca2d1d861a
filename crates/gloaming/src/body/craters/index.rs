//! Which craters are near a place: a grid of cubes, of which those on the sphere each hold a list.

use super::form::Form;
use crate::body::vector::{Vector, dot, length, moved};

const CUBES_ACROSS: usize = 80;
const CUBE: f64 = 2.0 / CUBES_ACROSS as f64;
/// From a cube's centre to its corners.
const HALF_DIAGONAL: f64 = 0.867 * CUBE;
/// A list holds every crater that reaches within this chord of any place in its cube.
pub(super) const SLACK: f64 = 0.022;

/// What it takes to tell whether a crater is near.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub centre: [f32; 3],
    pub reach: f32,
}

pub(super) struct Index {
    /// Where each cube's list starts, and then where the last ends.
    starts: Vec<u32>,
    /// The craters' numbers. Each list is in order.
    numbers: Vec<u32>,
    pub entries: Vec<Entry>,
}

impl Index {
    pub fn new(forms: &[Form]) -> Self {
        let entry = |form: &Form| Entry {
            centre: form.centre.map(|part| part as f32),
            reach: form.reaches[0].max(form.reaches[1]),
        };
        let entries: Vec<Entry> = forms.iter().map(entry).collect();
        let cubes = CUBES_ACROSS * CUBES_ACROSS * CUBES_ACROSS;
        let mut starts = vec![0_u32; cubes + 1];
        entries.iter().for_each(|entry| for_each_cube(entry, |cube| starts[cube] += 1));
        for cube in 1..=cubes {
            starts[cube] += starts[cube - 1];
        }
        // Filled from each list's end, which leaves its start.
        let mut numbers = vec![0; starts[cubes] as usize];
        for (number, entry) in entries.iter().enumerate().rev() {
            for_each_cube(entry, |cube| {
                starts[cube] -= 1;
                numbers[starts[cube] as usize] = number as u32;
            });
        }
        Self { starts, numbers, entries }
    }

    /// For a unit direction.
    #[inline(always)]
    pub fn near(&self, [x, y, z]: Vector) -> &[u32] {
        let cube = (slot(x) * CUBES_ACROSS + slot(y)) * CUBES_ACROSS + slot(z);
        &self.numbers[self.starts[cube] as usize..self.starts[cube + 1] as usize]
    }
}

#[inline(always)]
fn slot(coordinate: f64) -> usize {
    (((coordinate + 1.0) * (1.0 / CUBE)) as u32 as usize).min(CUBES_ACROSS - 1)
}

fn for_each_cube(entry: &Entry, mut visit: impl FnMut(usize)) {
    let centre = entry.centre.map(f64::from);
    let reach = f64::from(entry.reach) + SLACK;
    let slots = |axis: usize| slot(centre[axis] - reach)..slot(centre[axis] + reach) + 1;
    let middle = |slot: usize| (slot as f64 + 0.5) * CUBE - 1.0;
    for i in slots(0) {
        for j in slots(1) {
            for k in slots(2) {
                let cube = [middle(i), middle(j), middle(k)];
                let offset = moved(cube, -1.0, centre);
                let is_near =
                    dot(offset, offset) <= (reach + HALF_DIAGONAL) * (reach + HALF_DIAGONAL);
                if is_near && (length(cube) - 1.0).abs() <= HALF_DIAGONAL {
                    visit((i * CUBES_ACROSS + j) * CUBES_ACROSS + k);
                }
            }
        }
    }
}
