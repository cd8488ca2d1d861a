//! Craters, which a Gaussian field cannot have.
//!
//! Each sample is worked out from the craters near it, so they are as sharp at any size. They are dug
//! from the widest down, and so a larger count only adds smaller ones to the same ground.

mod form;
mod index;

use std::f64::consts::TAU;

use fearless_simd::dispatch;
use noise_hash::Seed;

use self::form::{Form, RUN};
use self::index::{Index, SLACK};
use super::crater_sizes::{Ladder, MOON_RADIUS_KM, Proportions};
use super::maria::Maria;
use super::math::widest_vectors;
use super::settings::ShapeSettings;
use super::vector::{Vector, dot, moved};

/// The ages under which craters have rays, and under which they came after the lava. Artistic.
const RAYED: f64 = 0.035;
const AFTER_THE_LAVA: f64 = 0.14;
/// Only this many of the widest level the ground; the rest are too small to show it.
const LEVELLERS: usize = 6000;
/// A crater wider than this is at least so much older for each radian more, up to half the ages.
const WIDEST_YOUNG_RAD: f64 = 0.06;
const AGE_PER_RAD: f64 = 4.0;
/// The shares of its depth that the oldest crater can lose to wear, and a flooded one to lava.
const MOST_WEAR: f64 = 0.85;
const MOST_FLOODING: f64 = 0.94;
/// What the youngest adds to the albedo.
const FRESH_BRIGHTNESS: f64 = 0.65;

/// One crater of a [`Shape`](super::Shape).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crater {
    /// The unit direction to its centre, before the semi-axes stretch the body.
    pub direction: [f64; 3],
    /// From crest to crest.
    pub diameter_km: f64,
    /// From its crest to its floor, after wear, and before later craters.
    pub depth_km: f64,
    /// From 0, the youngest, to 1.
    pub age: f64,
    /// Whether it is young enough to be bright.
    pub has_rays: bool,
}

pub(super) struct Craters {
    pub list: Vec<Crater>,
    forms: Vec<Form>,
    index: Index,
}

impl std::fmt::Debug for Craters {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Craters").field("count", &self.list.len()).finish_non_exhaustive()
    }
}

impl Craters {
    pub fn new(seed: Seed, settings: &ShapeSettings, maria: Option<&Maria>) -> Self {
        let mut ladder = Ladder::new(settings.radius_km);
        let draw = |rank: u32| {
            let diameter_km =
                ladder.diameter_km(f64::from(rank) + f64::from(seed.unit([rank.into(), 0])));
            draw_crater(seed, rank, diameter_km, settings, maria)
        };
        let (list, forms): (Vec<_>, Vec<_>) = (0..settings.craters).map(draw).unzip();
        let mut craters = Self { list, index: Index::new(&forms), forms };
        for rank in 0..craters.forms.len().min(LEVELLERS) {
            let mut ground = [0.0];
            craters.add_widest(rank, &[craters.forms[rank].centre], &mut ground, None);
            craters.forms[rank].ground = ground[0];
        }
        craters
    }

    /// Heights that they do not pass: the extremes at the widest ones' centres, with room for one more
    /// crater on each.
    pub fn bounds(&self) -> [f64; 2] {
        let mut bounds = [0.0_f32; 2];
        for form in self.forms.iter().take(LEVELLERS) {
            bounds[0] = bounds[0].min(form.ground - 1.6 * form.depth);
            bounds[1] = bounds[1].max(form.ground.max(0.0) + 0.8 * form.depth);
        }
        bounds.map(f64::from)
    }

    /// Adds their heights, and their brightness, in unit directions. It is fastest along a line.
    pub fn add(&self, directions: &[Vector], heights: &mut [f32], albedos: Option<&mut [f32]>) {
        self.add_widest(self.forms.len(), directions, heights, albedos);
    }

    fn add_widest(
        &self,
        count: usize,
        directions: &[Vector],
        heights: &mut [f32],
        albedos: Option<&mut [f32]>,
    ) {
        dispatch!(widest_vectors(), _ => self.add_run_by_run(count, directions, heights, albedos));
    }

    #[inline(always)]
    fn add_run_by_run(
        &self,
        count: usize,
        directions: &[Vector],
        heights: &mut [f32],
        mut albedos: Option<&mut [f32]>,
    ) {
        let add = |sums: &mut [f32], own: [f32; RUN]| {
            sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        };
        let mut start = 0;
        while start < directions.len() {
            let run = Run::first_of(&directions[start..]);
            let [own_heights, brightness] = self.over(count, &run, albedos.is_some());
            add(&mut heights[start..][..run.count], own_heights);
            if let Some(albedos) = &mut albedos {
                add(&mut albedos[start..][..run.count], brightness);
            }
            start += run.count;
        }
    }

    #[inline(always)]
    fn over(&self, count: usize, run: &Run, with_albedo: bool) -> [[f32; RUN]; 2] {
        let [mut heights, mut brightness] = [[0.0; RUN]; 2];
        let middle = run.middle.map(|part| part as f32);
        for &number in self.index.near(run.middle).iter().take_while(|&&n| (n as usize) < count) {
            let entry = self.index.entries[number as usize];
            let [x, y, z] = [0, 1, 2].map(|axis| entry.centre[axis] - middle[axis]);
            let is_within =
                |reach: f32| x * x + y * y + z * z < (reach + run.radius) * (reach + run.radius);
            if is_within(entry.reach) {
                let form = &self.forms[number as usize];
                if is_within(form.reaches[0]) {
                    form.dig(&run.axes, &mut heights);
                }
                if with_albedo && form.reaches[1] > 0.0 {
                    form.brighten(&run.axes, &mut brightness);
                }
            }
        }
        [heights, brightness]
    }
}

/// Directions that lie close together, axis by axis.
struct Run {
    axes: [[f64; RUN]; 3],
    count: usize,
    middle: Vector,
    /// The chord from there to the farthest.
    radius: f32,
}

impl Run {
    /// As many of the first directions as the index has slack for.
    #[inline(always)]
    fn first_of(directions: &[Vector]) -> Self {
        let mut count = directions.len().min(RUN);
        loop {
            let middle = directions[count / 2];
            let mut axes = [[0.0; RUN]; 3];
            let mut farthest_squared = 0.0;
            for (lane, &direction) in directions[..count].iter().enumerate() {
                [axes[0][lane], axes[1][lane], axes[2][lane]] = direction;
                let offset = moved(direction, -1.0, middle);
                let squared = dot(offset, offset);
                farthest_squared =
                    if squared > farthest_squared { squared } else { farthest_squared };
            }
            if farthest_squared <= SLACK * SLACK {
                return Self { axes, count, middle, radius: farthest_squared.sqrt() as f32 + 1e-6 };
            }
            count /= 2;
        }
    }
}

fn draw_crater(
    seed: Seed,
    rank: u32,
    diameter_km: f64,
    settings: &ShapeSettings,
    maria: Option<&Maria>,
) -> (Crater, Form) {
    let mut stream = seed.stream([rank.into()]);
    let mut next = || (stream.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
    let z = 2.0 * next() - 1.0;
    let (sin, cos) = libm::sincos(TAU * next());
    let from_axis = (1.0 - z * z).sqrt();
    let direction = [from_axis * cos, from_axis * sin, z];

    let diameter_rad = diameter_km / settings.radius_km;
    let least_age = (AGE_PER_RAD * (diameter_rad - WIDEST_YOUNG_RAD)).clamp(0.0, 0.5);
    let age = least_age + (1.0 - least_age) * next();
    let flooded =
        maria.filter(|_| age > AFTER_THE_LAVA).map_or(0.0, |maria| maria.flooding(&[direction])[0]);
    let unworn = 1.0 - MOST_WEAR * settings.crater_wear * age.sqrt();
    let left = unworn * (1.0 - MOST_FLOODING * f64::from(flooded));
    // A small body holds on to little of what is thrown out.
    let kept = (settings.radius_km / MOON_RADIUS_KM).sqrt().min(1.0);
    let brightness = FRESH_BRIGHTNESS * kept * (1.0 - age / RAYED).max(0.0);

    let proportions = Proportions::new(diameter_km, settings.radius_km);
    let depth_km = diameter_km * proportions.depth * left;
    let crater = Crater { direction, diameter_km, depth_km, age, has_rays: brightness > 0.0 };
    let mut form =
        Form::new(direction, diameter_rad, &proportions, [1.0 - left, brightness], &mut stream);
    if (rank as usize) < LEVELLERS {
        form.levelling = left.sqrt() as f32;
    }
    (crater, form)
}
