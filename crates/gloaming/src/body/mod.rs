//! An orthographic picture of a sphere or an ellipsoid with relief.
//!
//! One field shapes the outline, tilts the normals and casts the shadows, so the picture can test
//! optical navigation against a known truth.
//!
//! ```
//! use gloaming::body::{BodyScene, BodySettings};
//!
//! let moon = BodyScene::new(7, BodySettings { semi_axes_px: [30.0; 3], ..BodySettings::default() })?;
//! let picture = moon.draw([32.0, 32.0], (64, 64))?;
//! // By default the sun is to the right.
//! assert!(picture[[32, 50]] > 0.5 && picture[[32, 6]] == 0.0);
//! # Ok::<(), gloaming::Error>(())
//! ```
//!
//! # Frame
//!
//! x is right, y up and z toward the observer, from the body's centre, in pixels. A place in the
//! picture is `[x, y]` from its top left corner, with y down; the first pixel's centre is `[0.5, 0.5]`.

mod craters;
mod outline;
mod reflectance;
mod settings;
mod surface;

use ndarray::Array2;
use terminator_march::{Body, ShadowMap};

pub use self::outline::OutlineFit;
use self::outline::Silhouette;
pub use self::reflectance::{Law, Surge};
pub use self::settings::{BodySettings, Outline};
use self::surface::Surface;
use crate::error::{Error, require};
use crate::rows::for_each_row;

type Vector = [f64; 3];

/// Pixels this near the outline are averaged from several samples, since brightness changes fastest
/// there.
const RIM_PX: f64 = 1.5;
const RIM_SAMPLES_A_SIDE: usize = 4;

/// A body with its shadows and its outline worked out, ready to be drawn anywhere.
#[derive(Debug)]
pub struct BodyScene {
    settings: BodySettings,
    surface: Surface,
    shadows: ShadowMap,
    silhouette: Silhouette,
}

/// What is really at the centre of each pixel. Both are NaN off the body.
#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    /// The point of the surface that is seen.
    pub point: Array2<[f32; 3]>,
    /// The share of the sun that it sees.
    pub sunlit: Array2<f32>,
}

/// A place on the disc, divided by the semi-axes, that counts toward one pixel of a row.
struct Sample {
    place: [f64; 2],
    column: usize,
    weight: f32,
}

impl BodyScene {
    /// The body of a seed. Its relief is `Sphere::relief(seed, settings.relief)`.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the relief reaches nearly to the centre.
    pub fn new(seed: u64, settings: BodySettings) -> Result<Self, Error> {
        settings.check()?;
        let surface = Surface::new(seed, &settings)?;
        let heights =
            |directions: &[Vector], out: &mut [f32]| surface.heights_into(directions, out);
        let body = Body::new(settings.semi_axes_px, heights)?
            .with_resolution_deg(surface.resolution_deg)?;
        let silhouette = match settings.outline {
            Outline::Surface => Silhouette::through(&body.outline([0.0, 0.0, 1.0])?, &settings),
            Outline::Limb => Silhouette::of_limb(&surface, &settings)?,
        };
        let shadows = body.shadows(settings.toward_sun(), settings.sun_diameter_deg)?;
        Ok(Self { settings, surface, shadows, silhouette })
    }

    /// How far the outline reaches from the centre, sideways and up or down.
    pub fn extent_px(&self) -> [f64; 2] {
        self.silhouette.extent_px()
    }

    /// The ellipse that fits the outline as drawn.
    pub fn outline(&self) -> OutlineFit {
        self.silhouette.fit()
    }

    /// Each pixel's mean brightness, where a smooth surface that faces both sun and observer is 1.
    ///
    /// # Errors
    ///
    /// If a side is over 16384, or the centre is not within ±1e6.
    pub fn draw(&self, center_px: [f64; 2], shape: (usize, usize)) -> Result<Array2<f32>, Error> {
        let mut picture = blank(center_px, shape, 0.0)?;
        for_each_row(picture.view_mut(), |row, mut pixels| {
            let mut samples = Vec::new();
            for column in 0..shape.1 {
                self.add_samples(offset(center_px, (row, column)), column, &mut samples);
            }
            let (points, sunlit) = self.look(&samples);
            let lit: Vec<usize> = (0..samples.len()).filter(|&i| sunlit[i] > 0.0).collect();
            let brightness = self.brightness(&lit.iter().map(|&i| points[i]).collect::<Vec<_>>());
            for (i, brightness) in lit.into_iter().zip(brightness) {
                pixels[samples[i].column] += samples[i].weight * sunlit[i] * brightness;
            }
        });
        Ok(picture)
    }

    /// The truth behind [`Self::draw`].
    ///
    /// # Errors
    ///
    /// As [`Self::draw`].
    pub fn truth(&self, center_px: [f64; 2], shape: (usize, usize)) -> Result<Truth, Error> {
        let mut both = blank(center_px, shape, ([f32::NAN; 3], f32::NAN))?;
        for_each_row(both.view_mut(), |row, mut pixels| {
            let centres = (0..shape.1).map(|column| (column, offset(center_px, (row, column))));
            let inside = centres.filter(|&(_, at)| self.silhouette.depth_px(at) > 0.0);
            let samples: Vec<_> = inside
                .map(|(column, at)| Sample {
                    place: self.silhouette.divided(at),
                    column,
                    weight: 1.0,
                })
                .collect();
            let (points, sunlit) = self.look(&samples);
            for ((sample, point), sunlit) in samples.iter().zip(points).zip(sunlit) {
                pixels[sample.column] =
                    ([0, 1, 2].map(|i| (point[i] * self.settings.semi_axes_px[i]) as f32), sunlit);
            }
        });
        Ok(Truth { point: both.mapv(|both| both.0), sunlit: both.mapv(|both| both.1) })
    }

    fn add_samples(&self, [x, y]: [f64; 2], column: usize, samples: &mut Vec<Sample>) {
        if self.silhouette.is_well_inside([x, y], RIM_PX) {
            return samples.push(Sample {
                place: self.silhouette.divided([x, y]),
                column,
                weight: 1.0,
            });
        }
        if self.silhouette.is_well_outside([x, y], RIM_PX) {
            return;
        }
        let side = RIM_SAMPLES_A_SIDE as f64;
        for index in 0..RIM_SAMPLES_A_SIDE * RIM_SAMPLES_A_SIDE {
            let [dx, dy] = [index % RIM_SAMPLES_A_SIDE, index / RIM_SAMPLES_A_SIDE]
                .map(|i| (i as f64 + 0.5) / side - 0.5);
            let depth = self.silhouette.depth_px([x + dx, y + dy]);
            let covered = (0.5 + depth * side).min(1.0);
            if covered > 0.0 {
                // Sampled in the middle of the part that is covered.
                let place =
                    self.silhouette.moved_inward([x + dx, y + dy], 0.5 * (1.0 - covered) / side);
                samples.push(Sample { place, column, weight: (covered / (side * side)) as f32 });
            }
        }
    }

    /// The points seen, divided by the semi-axes, and the share of the sun at each.
    fn look(&self, samples: &[Sample]) -> (Vec<Vector>, Vec<f32>) {
        let points = self.surface.first_hits(samples.iter().map(|sample| sample.place));
        let mut sunlit = vec![0.0; points.len()];
        self.shadows.sunlit_into(&points, &mut sunlit).expect("there is a value for each point");
        (points, sunlit)
    }

    fn brightness(&self, points: &[Vector]) -> Vec<f32> {
        let BodySettings { semi_axes_px, law, surge, phase_deg, .. } = self.settings;
        let (sun, gain) =
            (self.settings.toward_sun(), surge.map_or(1.0, |surge| surge.gain(phase_deg)));
        let shade = |(normal, albedo): (Vector, f32)| {
            let normal = normalized([0, 1, 2].map(|i| normal[i] / semi_axes_px[i]));
            (gain * law.brightness(dot(normal, sun), normal[2])) as f32 * albedo
        };
        self.surface
            .normals(points)
            .into_iter()
            .zip(self.surface.albedos(points))
            .map(shade)
            .collect()
    }
}

fn blank<T: Clone>(
    center_px: [f64; 2],
    shape: (usize, usize),
    fill: T,
) -> Result<Array2<T>, Error> {
    let side = shape.0.max(shape.1);
    require(side <= 16384, "a picture's side", side as f64, "at most 16384 pixels")?;
    center_px
        .into_iter()
        .try_for_each(|at| require(at.abs() <= 1e6, "the centre", at, "within ±1e6 pixels"))?;
    Ok(Array2::from_elem(shape, fill))
}

/// From the body's centre to a pixel's, with y up.
fn offset([x, y]: [f64; 2], (row, column): (usize, usize)) -> [f64; 2] {
    [column as f64 + 0.5 - x, y - (row as f64 + 0.5)]
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn normalized(vector: Vector) -> Vector {
    let scale = 1.0 / dot(vector, vector).sqrt();
    vector.map(|part| part * scale)
}
