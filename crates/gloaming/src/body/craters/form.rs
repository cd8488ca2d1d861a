//! The ground in and around one crater. Its dimensions follow `crater_sizes`; the curves between are artistic.

use std::f64::consts::TAU;

use noise_hash::{Stream, lattice_bits};

use crate::body::crater_sizes::Proportions;
use crate::body::math::{split, step};
use crate::body::vector::{Vector, cross, dot, moved, scaled, tangents};

/// The samples that are worked on together.
pub(super) const RUN: usize = 16;
/// How far the thrown-out rock lies, and the rays of a young crater, in its radii.
const BLANKET: f32 = 1.9;
const RAYS: f32 = 9.0;
const HUMMOCKS_PER_RADIUS: f32 = 6.5;
/// As a chord of the unit sphere.
const LONGEST_RAY: f64 = 0.6;

// Distances are in its radii, and a named pair is the two ends of a smoothstep.
/// How far the broad waves and the hummocks push the rim in and out.
const BAYS: f32 = 0.022;
const SCALLOPS: f32 = 0.035;
/// The terraces up a slumped wall, and their height as a share of it.
const TERRACES: f32 = 2.6;
const TERRACE_HEIGHT: f32 = 0.03;
const PEAK_RADIUS: f32 = 0.22;
/// How much the hummocks change the peak's outline, the floor's depth and the blanket's thickness.
const PEAK_ROUGHNESS: f32 = 0.13;
const FLOOR_ROUGHNESS: f32 = 0.025;
const BLANKET_ROUGHNESS: f32 = 0.3;
const BLANKETED: [f32; 2] = [BLANKET, 1.1];
/// The blanket's law is held level inside this, where the bowl is the lower anyway.
const BLANKET_START: f32 = 0.6;
const LEVELLED: [f32; 2] = [1.45, 0.95];
/// The bright ground around a young crater, and where the fine waves fray it.
const HALO: [f32; 2] = [2.6, 0.7];
const FRAYED: [f32; 2] = [0.8, 1.6];
const FRAYING: f32 = 0.08;
/// Rays lie where the waves are this high, start here, and fade over these shares of their length.
const SPOKES: [f32; 2] = [-0.9, 2.0];
const RAY_START: [f32; 2] = [1.0, 2.0];
const RAY_END: [f32; 2] = [1.0, 0.1];
const RAY_BRIGHTNESS: f32 = 0.45;

/// Heights are shares of the body's radius.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub centre: Vector,
    /// The chord within which it changes the height, and the albedo.
    pub reaches: [f32; 2],
    /// What was at its centre before it. The impact levels the older craters around to that.
    pub ground: f32,
    pub levelling: f32,
    /// Turned at random, so that no two craters have the same bays.
    first_axis: Vector,
    /// One over the chord from its centre to its rim.
    per_radius: f32,
    pub depth: f32,
    rim: f32,
    floor: f32,
    peak: f32,
    complexity: f32,
    /// The range of heights over which its crest is rounded.
    rounding: f32,
    /// What its floor and rays add to the albedo.
    brightness: f32,
    /// A unit complex number that sets the phases of its harmonics.
    twist: [f32; 2],
}

impl Form {
    /// `wear` is from 0 for a fresh crater to 1 for one that is gone.
    pub fn new(
        centre: Vector,
        diameter_rad: f64,
        proportions: &Proportions,
        [wear, brightness]: [f64; 2],
        stream: &mut Stream,
    ) -> Self {
        let mut turn = || libm::sincos(TAU * f64::from(stream.next_unit()));
        let (sin, cos) = turn();
        let twist = turn();
        let [east, north] = tangents(centre);
        let radius = 2.0 * libm::sin(0.25 * diameter_rad);
        let height = |share: f64| (share * diameter_rad * (1.0 - wear)) as f32;
        let rays = if brightness > 0.0 { (f64::from(RAYS) * radius).min(LONGEST_RAY) } else { 0.0 };
        Self {
            centre,
            reaches: [BLANKET * radius as f32, rays as f32],
            ground: 0.0,
            levelling: 0.0,
            first_axis: moved(scaled(east, cos), sin, north),
            per_radius: (1.0 / radius) as f32,
            depth: height(proportions.depth),
            rim: height(proportions.rim),
            floor: proportions.floor as f32,
            peak: height(proportions.peak),
            complexity: proportions.complexity as f32,
            rounding: height(proportions.depth * (0.04 + 0.9 * wear * wear)).max(1e-12),
            brightness: brightness as f32,
            twist: [twist.0 as f32, twist.1 as f32],
        }
    }

    #[inline(always)]
    pub fn dig(&self, run: &[[f64; RUN]; 3], heights: &mut [f32; RUN]) {
        let [distances, cosines, sines] = self.places(run);
        // Smooth noise over the slumped walls and the blanket of a complex crater.
        let mut hummocks = [0.0; RUN];
        if self.complexity > 0.0 {
            let seed = self.twist[0].to_bits();
            for lane in 0..RUN {
                let cells = distances[lane] * HUMMOCKS_PER_RADIUS;
                hummocks[lane] =
                    self.complexity * hummock([cells * cosines[lane], cells * sines[lane]], seed);
            }
        }

        let per_wall = 1.0 / (1.0 - self.floor);
        let per_rounding = 0.25 / self.rounding;
        for (lane, height) in heights.iter_mut().enumerate() {
            let distance = distances[lane];
            let hummock = hummocks[lane];
            let [broad, _] = self.waves([cosines[lane], sines[lane]]);
            let r = distance * (1.0 + BAYS * broad) + SCALLOPS * hummock;

            let up_the_wall = ((r - self.floor) * per_wall).max(0.0);
            let midway = (4.0 * up_the_wall * (1.0 - up_the_wall)).max(0.0);
            let terraces = ripple(TERRACES * up_the_wall + 0.2 * broad);
            let wall = up_the_wall + TERRACE_HEIGHT * self.complexity * midway * terraces;
            let peak = self.peak * step([PEAK_RADIUS, 0.0], distance + PEAK_ROUGHNESS * hummock);
            let inside =
                self.rim + self.depth * (wall * wall - 1.0 + FLOOR_ROUGHNESS * hummock) + peak;

            // The blanket thins as the inverse cube of the distance (McGetchin, Settle and Head 1973).
            let beyond = r.max(BLANKET_START);
            let thinning = step(BLANKETED, distance) / (beyond * beyond * beyond);
            let outside = self.rim * thinning * (1.0 + BLANKET_ROUGHNESS * hummock);

            let overlap = (self.rounding - (inside - outside).abs()).max(0.0);
            let own = inside.min(outside) - overlap * overlap * per_rounding;
            let levelled = self.levelling * step(LEVELLED, r);
            *height += levelled * (self.ground - *height) + own;
        }
    }

    #[inline(always)]
    pub fn brighten(&self, run: &[[f64; RUN]; 3], albedos: &mut [f32; RUN]) {
        let places = self.places(run);
        let end = self.reaches[1] * self.per_radius;
        for (lane, albedo) in albedos.iter_mut().enumerate() {
            let distance = places[0][lane];
            let [broad, fine] = self.waves([places[1][lane], places[2][lane]]);
            let halo = step(HALO, distance * (1.0 - FRAYING * fine * step(FRAYED, distance)));
            // Only the highest waves reach far, so each ray tapers.
            let spoke = step(SPOKES, fine + 0.3 * broad - 1.3 * distance / end);
            let ray = spoke * step(RAY_START, distance) * step(RAY_END, distance / end);
            *albedo += self.brightness * (halo + RAY_BRIGHTNESS * ray * (1.0 - halo));
        }
    }

    /// The distance from its centre in radii, and the cosine and sine of the bearing.
    #[inline(always)]
    fn places(&self, [xs, ys, zs]: &[[f64; RUN]; 3]) -> [[f32; RUN]; 3] {
        let second_axis = cross(self.centre, self.first_axis);
        let mut places = [[0.0; RUN]; 3];
        for lane in 0..RUN {
            let offset = moved([xs[lane], ys[lane], zs[lane]], -1.0, self.centre);
            places[0][lane] = dot(offset, offset) as f32;
            places[1][lane] = dot(offset, self.first_axis) as f32;
            places[2][lane] = dot(offset, second_axis) as f32;
        }
        let [distances, cosines, sines] = &mut places;
        for ((distance, cos), sin) in distances.iter_mut().zip(cosines).zip(sines) {
            let per_length = 1.0 / (*cos * *cos + *sin * *sin + 1e-30).sqrt();
            *distance = distance.sqrt() * self.per_radius;
            *cos *= per_length;
            *sin *= per_length;
        }
        places
    }

    /// Two uneven waves round the crater, within ±3. Their orders are Fibonacci numbers, so each is
    /// the product of the two before, and none shares a symmetry with another.
    #[inline(always)]
    fn waves(&self, first: [f32; 2]) -> [f32; 2] {
        let product = |[a, b]: [f32; 2], [c, d]: [f32; 2]| [a * c - b * d, a * d + b * c];
        let second = product(first, first);
        let third = product(product(second, first), self.twist);
        let fifth = product(third, second);
        let eighth = product(fifth, third);
        let thirteenth = product(eighth, fifth);
        let twenty_first = product(thirteenth, eighth);
        let thirty_fourth = product(twenty_first, thirteenth);
        let broad = 0.7 * second[1] + 0.8 * third[0] + 0.7 * fifth[1];
        [
            broad,
            0.7 * eighth[0] + 0.8 * thirteenth[1] + 0.7 * twenty_first[0] + 0.5 * thirty_fourth[1],
        ]
    }
}

/// Value noise within ±0.5, without branches.
#[inline(always)]
fn hummock([x, y]: [f32; 2], seed: u32) -> f32 {
    let (i, across) = split(x);
    let (j, down) = split(y);
    let corner =
        |di: i32, dj: i32| f32::from(lattice_bits(i.wrapping_add(di), j.wrapping_add(dj), seed));
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * (t * t * (3.0 - 2.0 * t));
    let above = blend(corner(0, 0), corner(1, 0), across);
    let below = blend(corner(0, 1), corner(1, 1), across);
    blend(above, below, down) * (1.0 / 65_535.0) - 0.5
}

/// A smooth wave within ±1.
#[inline(always)]
fn ripple(cycles: f32) -> f32 {
    let x = cycles - cycles.round_ties_even();
    x * x * (24.0 - 32.0 * x.abs()) - 1.0
}
