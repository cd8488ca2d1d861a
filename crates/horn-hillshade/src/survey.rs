use alloc::{vec, vec::Vec};

use crate::error::{Error, require};
use crate::gradient::Gradient;
use crate::height::Height;
use crate::terrain::Terrain;

/// Dropping these low bits of an `f32` leaves 256 bins for each doubling of steepness.
const DROPPED_BITS: u32 = 15;
const BINS: usize = 1 << (31 - DROPPED_BITS);

/// A count of the slopes of land: of cells that are not flat, missing or under the sea.
///
/// It takes the same memory for any amount of terrain, and its gradients are right within 0.2%.
///
/// ```
/// use horn_hillshade::{CellSize, SlopeSurvey, Terrain, ndarray::Array2};
///
/// // Raw noise is about this flat.
/// let heights = Array2::from_shape_fn((8, 8), |(_, column)| 0.0038 * column as f32);
/// let mut survey = SlopeSurvey::default();
/// survey.add(&Terrain::new(heights.view(), CellSize::square(1.0)?)?, None);
/// assert_eq!(survey.exaggeration_for(SlopeSurvey::ATLAS_MEDIAN_DEG)?.round(), 75.0);
/// # Ok::<(), horn_hillshade::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlopeSurvey {
    counts: Vec<u64>,
}

/// How steep the surveyed land is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlopeStats {
    /// Half of the land is gentler than this.
    pub median_deg: f64,
    /// The 90th percentile.
    pub p90_deg: f64,
    /// The 99th percentile.
    pub p99_deg: f64,
}

impl Default for SlopeSurvey {
    fn default() -> Self {
        Self { counts: vec![0; BINS] }
    }
}

impl SlopeSurvey {
    /// The median slope at which relief looks like an atlas's. Artistic: 5° is too flat to read,
    /// 25° is dramatic, and at 49° a tint is lost.
    pub const ATLAS_MEDIAN_DEG: f64 = 16.0;

    /// Counts a terrain, or one band of it, as exaggerated. Cells at or under `sea_level` are left
    /// out.
    pub fn add<H: Height>(&mut self, terrain: &Terrain<'_, H>, sea_level: Option<f64>) {
        let sea_level = sea_level.unwrap_or(f64::NEG_INFINITY);
        let mut steepnesses = vec![0.0; terrain.shape().1];
        for (row, heights) in terrain.rows.clone().zip(terrain.heights().rows()) {
            terrain.scan_row(row, &mut steepnesses, Gradient::steepness);
            for (steepness, height) in steepnesses.iter().zip(heights) {
                if *steepness > 0.0 && height.to_f64() > sea_level {
                    self.counts[(steepness.to_bits() >> DROPPED_BITS) as usize] += 1;
                }
            }
        }
    }

    /// The percentiles of slope, or `None` if there is no land.
    pub fn stats(&self) -> Option<SlopeStats> {
        let slope = |percent| Some(libm::atan(self.steepness_at(percent)?).to_degrees());
        Some(SlopeStats { median_deg: slope(50)?, p90_deg: slope(90)?, p99_deg: slope(99)? })
    }

    /// The factor by which the surveyed gradients must grow to have this median slope; 1 if there
    /// is no land. It is held to the range that [`Terrain::with_exaggeration`] accepts.
    ///
    /// # Errors
    ///
    /// If the median is not between 0° and 90°.
    pub fn exaggeration_for(&self, median_deg: f64) -> Result<f64, Error> {
        let usable = median_deg > 0.0 && median_deg < 90.0;
        require(usable, "the median slope", median_deg, "over 0 and under 90 degrees")?;
        let wanted = libm::tan(median_deg.to_radians());
        Ok(self.steepness_at(50).map_or(1.0, |median| (wanted / median).clamp(1e-18, 1e18)))
    }

    fn steepness_at(&self, percent: u64) -> Option<f64> {
        let rank = (self.counts.iter().sum::<u64>() * percent).div_ceil(100).max(1);
        let mut seen = 0;
        let bin = self.counts.iter().position(|count| {
            seen += count;
            seen >= rank
        })?;
        let bin_centre = (2 * bin as u32 + 1) << (DROPPED_BITS - 1);
        Some(f64::from(f32::from_bits(bin_centre)))
    }
}
