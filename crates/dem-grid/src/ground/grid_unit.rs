//! Degrees or metres, for a grid with no reference system. The two readings give slopes that differ
//! 100,000-fold, so the heights nearly always rule one out.

use ndarray::{Array2, Axis};

use super::{Mirror, Transform, Unit};
use crate::error::{ErrorKind, Result};
use crate::store::Store;
use crate::window::{Window, band_rows};

const METRES_IN_A_DEGREE: f64 = 111_000.0;
/// 88°: no ground is steeper on average.
const STEEPEST_MEAN: f64 = 30.0;
/// Nor are its slopes steeper than this where it is not level, though they may all be walls.
const STEEPEST_WALLS: f64 = 1000.0;
/// 3 cm in a kilometre: flatter than the plains of great rivers.
const GENTLEST_MEAN: f64 = 3e-5;
/// On level ground both readings give the same slopes, and cells under this size are called degrees.
const FINE_DEGREES: f64 = 0.01;
/// The survey stops once it has met this many steps that are not level.
const ENOUGH_STEPS: u64 = 1 << 18;

/// The differences in height between neighbouring cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steps {
    sum: f64,
    count: u64,
    sloping: u64,
}

impl Steps {
    pub fn survey(store: &Store) -> Result<Self> {
        let mut steps = Self::default();
        for window in Window::whole(store.shape()).strips(band_rows(store.shape().1)) {
            let mut band = Array2::<f64>::zeros(window.shape());
            store.read(Mirror::default(), &window, band.view_mut())?;
            for line in band.lanes(Axis(0)).into_iter().chain(band.lanes(Axis(1))) {
                line.iter()
                    .zip(line.iter().skip(1))
                    .for_each(|(from, to)| steps.add((to - from).abs()));
            }
            if steps.sloping >= ENOUGH_STEPS {
                break;
            }
        }
        Ok(steps)
    }

    fn add(&mut self, step: f64) {
        if !step.is_nan() {
            self.sum += step;
            self.count += 1;
            self.sloping += u64::from(step > 0.0);
        }
    }
}

pub(super) fn by_heights(
    transform: Transform,
    (rows, columns): (usize, usize),
    height_unit: Option<Unit>,
    steps: impl FnOnce() -> Result<Steps>,
) -> Result<Unit> {
    let [width, height] = transform.steps();
    let could_be_degrees = |cell| {
        let [x, y] = transform.centre(cell);
        (-180.0 - width..=360.0 + width).contains(&x) && y.abs() <= 90.0 + 0.5 * height
    };
    if ![[0, 0], [0, columns - 1], [rows - 1, 0], [rows - 1, columns - 1]]
        .into_iter()
        .all(could_be_degrees)
    {
        return Ok(Unit::METRE);
    }
    let steps = steps()?;
    if steps.sloping == 0 {
        return Ok(if width.max(height) < FINE_DEGREES { Unit::DEGREE } else { Unit::METRE });
    }
    let rise_per_unit = steps.sum * height_unit.map_or(1.0, Unit::size) / (0.5 * (width + height));
    let mean = rise_per_unit / steps.count as f64;
    let has_sheer_walls = rise_per_unit / steps.sloping as f64 > STEEPEST_WALLS;
    let fits_metres = mean <= STEEPEST_MEAN && !has_sheer_walls;
    let mean_in_degrees = mean / METRES_IN_A_DEGREE;
    let fits_degrees =
        mean_in_degrees <= STEEPEST_MEAN && (mean_in_degrees >= GENTLEST_MEAN || has_sheer_walls);
    match (fits_metres, fits_degrees) {
        (true, false) => Ok(Unit::METRE),
        (false, true) => Ok(Unit::DEGREE),
        _ => Err(ErrorKind::AmbiguousGridUnit),
    }
}
