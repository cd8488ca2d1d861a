//! Sea rays in their water: a finished picture. Every number here is artistic.

use ndarray::Array2;
use noise_hash::{Noise, Seed, Settings};
use sea_rays::{Rays, Water, WaterType};

use crate::error::Error;
use crate::rows::for_each_row;
use crate::srgb;

/// The water of a scene whose settings name none.
pub const USUAL_WATER: Water = Water { kind: WaterType::OceanIB, depth_m: 30.0 };
/// How fast light covers the water behind it: it covers `1 − exp(−COVER · light)`.
pub const COVER: f32 = 0.5;

/// The cells after which the ripples repeat in time.
const RIPPLE_PERIOD: u32 = 8;
const RIPPLE_CELLS_A_SECOND: f64 = 0.25;
const MOTES: i64 = 260;

/// The sRGB-encoded colours of the water and of full light, at a share of the way down the box.
pub fn colors(rays: &Rays, down: f32) -> [[f32; 3]; 2] {
    let Water { kind, depth_m } = rays.settings().water.unwrap_or(USUAL_WATER);
    // A camera would make up for much of the dimness of turbid water, but not for its colour.
    let seen = |path_m: f32| {
        // Each channel of a camera is a wide band, so green water is never pure green.
        let [red, green, blue] = kind.transmittance(path_m.min(100.0));
        let murk = (green - blue).max(0.0);
        let left = [red + 0.06 * murk, green, blue + 0.36 * murk];
        let brightest = left.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        left.map(|channel| channel / brightest * libm::powf(brightest, 0.12))
    };
    let dimming = 0.46 * libm::expf(-2.7 * down);
    let water = seen(13.0 + 0.9 * depth_m * down).map(|channel| channel * dimming);
    [water, seen(0.7 + 0.35 * depth_m * down)].map(|color| color.map(srgb::encode))
}

/// The scene as it is now, in sRGB bytes, with the rippled surface above it and specks in the water.
/// It loops if the scene does. It is dithered, since a dark gradient would band in 8 bits.
///
/// # Errors
///
/// If a side is over 16384.
pub fn draw(rays: &Rays, seed: u64, shape: (usize, usize)) -> Result<Array2<[u8; 3]>, Error> {
    let (seed, mut shafts) = (Seed::new(seed), rays.draw(shape)?);
    let (rows, columns) = (shape.0 as f32, shape.1 as f32);
    let (lean, moment) = (libm::tanf(rays.settings().tilt_rad), Moment::of(rays));
    let noise = |label, octaves, ridged| {
        let period = [None, None, Some(moment.period)];
        Noise::new(seed.named(label), Settings { octaves, ridged, period, ..Settings::default() })
    };
    let (streaks, ripples) = (noise("streaks", 3, false)?, noise("ripples", 3, true)?);
    let motes = motes(seed.named("motes"), &moment, shape);

    for_each_row(shafts.view_mut(), |row, mut lights| {
        let down = (row as f32 + 0.5) / rows;
        let places: Vec<f32> =
            (0..shape.1).map(|column| (column as f32 + 0.5) / columns - 0.5).collect();
        let sampled = |noise: &Noise, point: &dyn Fn(f32) -> [f32; 3]| {
            let (points, mut values): (Vec<_>, _) =
                (places.iter().map(|&x| point(x)).collect(), vec![0.0; places.len()]);
            noise
                .samples_into(&points, &mut values)
                .map(|()| values)
                .expect("there is a value for each point")
        };
        let along_rays = |x: f32| (x - lean * down * rows / columns) / (1.0 + 0.08 * down);
        let streaks = sampled(&streaks, &|x| [34.0 * along_rays(x), 0.6 * down, moment.ripple]);
        // The surface is a ceiling in perspective, which the water hides before its horizon.
        let (nearness, distance) = ((1.0 - down / 0.24).max(0.0), 1.0 / (0.3 - down).max(0.05));
        let aspect = columns / rows;
        let ripples = (nearness > 0.0).then(|| {
            sampled(&ripples, &|x| {
                [1.5 * aspect * x * distance, 3.4 * distance, 2.0 * moment.ripple]
            })
        });
        for (column, light) in lights.iter_mut().enumerate() {
            let from_sun = along_rays(places[column]) + 0.1;
            let (sunward, streak) = (1.0 / (1.0 + 9.0 * from_sun * from_sun), streaks[column]);
            let haze =
                sunward * (0.62 + 0.8 * streak * (1.0 - 0.6 * down)) * (1.0 - down) * (1.0 - down);
            let crest = ripples.as_ref().map_or(0.0, |ripples| ripples[column].max(0.0));
            let glitter = (0.25 * crest + 3.4 * crest * crest * crest * crest * crest * crest)
                * nearness
                * nearness
                * nearness;
            let beams = *light * (0.6 + 0.9 * sunward) * (1.0 + 0.6 * streak) + haze;
            *light = beams
                + glitter * (0.25 + 1.5 * sunward + 0.7 * *light)
                + motes[[row, column]] * (0.35 + 1.5 * beams);
        }
    });

    let mut pixels = Array2::default(shape);
    for_each_row(pixels.view_mut(), |row, mut pixels| {
        let [water, light] = colors(rays, (row as f32 + 0.5) / rows);
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let covered = -libm::expm1f(-COVER * shafts[[row, column]]);
            let from_sun = column as f32 / columns - 0.42;
            let vignette = 1.0 - 0.42 * from_sun * from_sun;
            // The sum of two draws, so that the grain is the same at every level.
            let dither =
                [0, 0x5bd1].map(|salt| noise_hash::lattice(column as i32, row as i32, salt));
            let byte = |i: usize| {
                255.0 * vignette * (water[i] + (light[i] - water[i]) * covered)
                    + dither[0]
                    + dither[1]
                    - 0.5
            };
            *pixel = [0, 1, 2].map(|i| byte(i) as u8);
        }
    });
    Ok(pixels)
}

/// Time as a place on a circle, which a looping scene goes round exactly once.
struct Moment {
    period: u32,
    ripple: f32,
}

impl Moment {
    fn of(rays: &Rays) -> Self {
        let length = rays
            .settings()
            .loop_seconds
            .unwrap_or(f64::from(RIPPLE_PERIOD) / RIPPLE_CELLS_A_SECOND);
        let period = (length * RIPPLE_CELLS_A_SECOND).round().clamp(1.0, 1e4);
        Self {
            period: period as u32,
            ripple: ((rays.time() / length).rem_euclid(1.0) * period + 0.3) as f32,
        }
    }
}

/// Specks that drift in small circles; the few large ones are near, and out of focus.
fn motes(seed: Seed, moment: &Moment, (rows, columns): (usize, usize)) -> Array2<f32> {
    let (mut lights, scale) = (Array2::zeros((rows, columns)), ((rows * columns) as f32).sqrt());
    for index in 0..MOTES {
        let mut stream = seed.stream([index]);
        let [x, y, nearness, phase] = [(); 4].map(|()| stream.next_unit());
        let (sin, cos) =
            libm::sincosf(std::f32::consts::TAU * (phase + moment.ripple / moment.period as f32));
        let size = scale * (0.0011 + 0.004 * libm::powf(nearness, 14.0));
        let drift = scale * 0.004 * (1.0 + nearness);
        let (x, y, radius) =
            (x * columns as f32 + drift * cos, y * rows as f32 + 0.6 * drift * sin, size.max(1.2));
        let strength =
            (0.25 + 0.9 * phase) * 0.0011 * scale / size * (size / radius) * (size / radius);
        let around =
            |at: f32, count: usize| (at - radius) as usize..count.min((at + radius + 1.0) as usize);
        for (row, column) in
            around(y, rows).flat_map(|row| around(x, columns).map(move |column| (row, column)))
        {
            let distance = libm::hypotf(column as f32 + 0.5 - x, row as f32 + 0.5 - y);
            lights[[row, column]] += strength * sea_rays::cross_section(distance / radius);
        }
    }
    lights
}
