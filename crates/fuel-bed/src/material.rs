//! The bed as a PBR material. Every number in this module and those under it is artistic.
//!
//! A row is made in four steps: `weather` gives it noise, `pile` finds the lump on top at each
//! texel, `crust` cracks and dusts that lump and says how hot it is, and `glow` turns heat to light.

mod crust;
mod glow;
mod moment;
mod pile;
mod weather;

use alloc::vec::Vec;

use fearless_simd::dispatch;
use ndarray::{Array2, ArrayViewMut2, Axis};

use self::crust::Crust;
use self::glow::Glow;
pub use self::moment::Moment;
use self::pile::{Pile, Top};
use self::weather::Weather;
use crate::bands::{self, BAND_ROWS, centre, centres, require_size};
use crate::bed::Bed;
use crate::error::{Error, require_shape};
use crate::math::sqrt;

/// The samples that the finest cracks need across a coarse cell. A map with fewer is averaged down
/// from that many, so it is anti-aliased, and gives off the same light as a large one.
const SAMPLES_PER_CELL: f32 = 136.0;
/// Bounds the cost of a small map of very many lumps.
const MOST_SAMPLES_NEEDED: usize = 2048;

/// The maps of a bed, all of one shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// The light given off, in cd/m².
    pub emissive: Array2<[f32; 3]>,
    /// The share of light reflected, in `0..=1`.
    pub albedo: Array2<[f32; 3]>,
    /// Height as a share of the bed's width, from 0 to [`Bed::greatest_height`].
    pub height: Array2<f32>,
    /// Unit normals as in OpenGL and glTF: x toward the right, y toward the top row, z outward.
    pub normal: Array2<[f32; 3]>,
    /// Perceptual roughness, in `0..=1`.
    pub roughness: Array2<f32>,
}

impl Material {
    /// Maps full of zeros, for [`Bed::material_into`]. They take 44 bytes a texel.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn zeros(shape: (usize, usize)) -> Result<Self, Error> {
        require_size(shape)?;
        let (triples, singles) = (|| Array2::from_elem(shape, [0.0; 3]), || Array2::zeros(shape));
        Ok(Self {
            emissive: triples(),
            albedo: triples(),
            height: singles(),
            normal: triples(),
            roughness: singles(),
        })
    }
}

/// The same rows of every map but the normals.
struct Band<'a> {
    emissive: ArrayViewMut2<'a, [f32; 3]>,
    albedo: ArrayViewMut2<'a, [f32; 3]>,
    height: ArrayViewMut2<'a, f32>,
    roughness: ArrayViewMut2<'a, f32>,
}

/// What all bands of one material share.
struct Plan<'a> {
    bed: &'a Bed,
    moment: Moment,
    weather: Weather,
    pile: Pile,
    glow: Glow,
    /// The rows and columns of samples in one texel.
    samples: (usize, usize),
    sample_rows: usize,
    us: Vec<f32>,
}

impl Bed {
    /// The maps of the bed at one moment. One seed is the same bed at every shape.
    ///
    /// # Errors
    ///
    /// If the moment is out of range, or a side is over 16384.
    pub fn material(&self, moment: Moment, shape: (usize, usize)) -> Result<Material, Error> {
        moment.check()?;
        let mut out = Material::zeros(shape)?;
        self.material_into(moment, &mut out)?;
        Ok(out)
    }

    /// [`Self::material`] into the caller's maps.
    ///
    /// # Errors
    ///
    /// If the moment is out of range, or the maps differ in shape or are too large.
    pub fn material_into(&self, moment: Moment, out: &mut Material) -> Result<(), Error> {
        moment.check()?;
        let Material { emissive, albedo, height, normal, roughness } = out;
        let (rows, columns) = height.dim();
        require_size((rows, columns))?;
        for other in [emissive.dim(), albedo.dim(), normal.dim(), roughness.dim()] {
            require_shape((rows, columns), other)?;
        }
        if height.is_empty() {
            return Ok(());
        }
        let needed = MOST_SAMPLES_NEEDED.min((SAMPLES_PER_CELL * self.heaps[0].cells) as usize);
        let samples = (needed.div_ceil(rows), needed.div_ceil(columns));
        let plan = Plan {
            bed: self,
            moment,
            weather: Weather::new(self, moment, (rows * samples.0, columns * samples.1)),
            pile: Pile::new(self, moment),
            glow: Glow::new(self.settings.temperatures, moment.burn),
            samples,
            sample_rows: rows * samples.0,
            us: centres(columns * samples.1),
        };
        let band_rows = BAND_ROWS.div_ceil(samples.0);
        let colors = emissive
            .axis_chunks_iter_mut(Axis(0), band_rows)
            .zip(albedo.axis_chunks_iter_mut(Axis(0), band_rows));
        let shapes = height
            .axis_chunks_iter_mut(Axis(0), band_rows)
            .zip(roughness.axis_chunks_iter_mut(Axis(0), band_rows));
        bands::for_each(colors.zip(shapes), |index, ((emissive, albedo), (height, roughness))| {
            plan.fill(index * band_rows, Band { emissive, albedo, height, roughness });
        });
        bands::for_each(normal.axis_chunks_iter_mut(Axis(0), BAND_ROWS), |index, band| {
            self.fill_normals(height, index * BAND_ROWS, band);
        });
        Ok(())
    }

    /// The height that no texel of a [`Material`] passes, as a share of the bed's width.
    pub fn greatest_height(&self) -> f32 {
        pile::GREATEST_HEIGHT / self.heaps[0].cells
    }

    fn fill_normals(
        &self,
        height: &Array2<f32>,
        first_row: usize,
        mut out: ArrayViewMut2<'_, [f32; 3]>,
    ) {
        // The neighbours on each side, and the steps between them in one width.
        let around = |index: usize, count: usize| {
            let (before, after) =
                (index.checked_sub(1), Some(index + 1).filter(|&next| next < count));
            let steps = if self.settings.tiling || before.and(after).is_some() { 2.0 } else { 1.0 };
            let beyond = |opposite| if self.settings.tiling { opposite } else { index };
            (before.unwrap_or(beyond(count - 1)), after.unwrap_or(beyond(0)), count as f32 / steps)
        };
        for (row, mut normals) in (first_row..).zip(out.outer_iter_mut()) {
            let (above, below, per_v) = around(row, height.nrows());
            for (column, normal) in normals.iter_mut().enumerate() {
                let (left, right, per_u) = around(column, height.ncols());
                let x = (height[[row, left]] - height[[row, right]]) * per_u;
                let y = (height[[below, column]] - height[[above, column]]) * per_v;
                let z = 1.0 / sqrt(1.0 + x * x + y * y);
                *normal = [x * z, y * z, z];
            }
        }
    }
}

impl Plan<'_> {
    fn fill(&self, first_row: usize, mut band: Band<'_>) {
        let ((rows, columns), (down, across)) = (band.height.dim(), self.samples);
        let first_sample = first_row * down;
        let noise = self.weather.rows(first_sample..first_sample + rows * down);
        let (mut top, mut crust) = (Top::new(self.us.len()), Crust::new(self.us.len()));
        let mut sums = alloc::vec![[0.0_f32; 6]; columns];
        for row in 0..rows {
            sums.fill([0.0; 6]);
            for sample in row * down..(row + 1) * down {
                let (noise, v) =
                    (noise.row(sample), centre(first_sample + sample, self.sample_rows));
                dispatch!(self.bed.level, _ => {
                    self.pile.find_top(&self.us, v, columns * across, &noise, &mut top);
                    crust.cover(self.bed, self.moment.burn, (&self.us, v), &top, &noise);
                });
                for (column, sum) in sums.iter_mut().enumerate() {
                    for i in column * across..(column + 1) * across {
                        let [r, g, b] = self.glow.at(crust.heat[i]);
                        let terms =
                            [r, g, b, crust.reflectance[i], crust.height[i], crust.roughness[i]];
                        *sum = core::array::from_fn(|channel| sum[channel] + terms[channel]);
                    }
                }
            }
            let share = 1.0 / (down * across) as f32;
            for (column, sum) in sums.iter().enumerate() {
                let [r, g, b, reflectance, height, roughness] = sum.map(|sum| sum * share);
                band.emissive[[row, column]] = [r, g, b];
                band.albedo[[row, column]] = crust::color(reflectance);
                band.height[[row, column]] = height / self.bed.heaps[0].cells;
                band.roughness[[row, column]] = roughness;
            }
        }
    }
}
