use core::ops::RangeInclusive;

use fearless_simd::Level;

use crate::error::Error;
use crate::heap::Heap;
use crate::math::{late_smoothstep, max, sqrt};
use crate::settings::Settings;

/// Where the mean of the default char field lies, over a thousand seeds. It is 0.42 on average.
pub const FIELD_MEAN: RangeInclusive<f32> = 0.33..=0.50;

/// Farther from the bed than this many widths, everything is ash.
const FARTHEST: f32 = 1000.0;
/// The heap of small lumps has this share of the heat, and another seed.
const FINE_HEAT: f32 = 0.74;
const FINE_SALT: u32 = 0x2545;

/// One bed of coals: two heaps of overlapping lumps, with ash between them.
#[derive(Clone, Copy, Debug)]
pub struct Bed {
    pub(crate) seed: u32,
    pub(crate) settings: Settings,
    pub(crate) heaps: [Heap; 2],
    pub(crate) level: Level,
}

/// The default bed's [field](Bed::field) at one point.
///
/// ```
/// use fuel_bed::char_field;
///
/// assert!((0.0..=1.0).contains(&char_field(0.3, 0.6, 7)));
/// assert_eq!(char_field(f32::NAN, 0.6, 7), 0.0);
/// ```
pub fn char_field(u: f32, v: f32, seed: u32) -> f32 {
    Bed::unchecked(seed, Settings::default()).field(u, v)
}

impl Bed {
    /// The bed of a seed. The seed has 32 bits, as the lattice that it goes into has.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn new(seed: u32, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self::unchecked(seed, settings))
    }

    fn unchecked(seed: u32, settings: Settings) -> Self {
        let heaps = [
            Heap::new(settings.coarse_cells, 1.0, seed, settings),
            Heap::new(settings.fine_cells, FINE_HEAT, seed ^ FINE_SALT, settings),
        ];
        Self { seed, settings, heaps, level: Level::try_detect().unwrap_or(Level::baseline()) }
    }

    /// The char field: 0 where the bed is burnt through, and 1 at the hottest fuel.
    ///
    /// The bed goes on outside `0..=1`. Past ±1000, and at NaN, it is ash.
    pub fn field(&self, u: f32, v: f32) -> f32 {
        if !(u.abs() <= FARTHEST && v.abs() <= FARTHEST) {
            return 0.0;
        }
        let [u, v] = [u, v].map(|t| if self.settings.tiling { t - libm::floorf(t) } else { t });
        let mut brightest = 0.0;
        for heap in &self.heaps {
            let point = [u * heap.cells, v * heap.cells];
            for shard in heap.shards_near(point, point) {
                if shard.peak > brightest
                    && shard.plain_reach(shard.own_axes(point)) < shard.outer_reach()
                {
                    brightest = max(brightest, shard.value(point));
                }
            }
        }
        brightest * self.rim(u, v)
    }

    /// The coarse cells across the bed.
    #[inline(always)]
    pub(crate) fn cells(&self) -> f32 {
        self.heaps[0].cells
    }

    /// The share of its heat that a point keeps.
    #[inline(always)]
    pub(crate) fn rim(&self, u: f32, v: f32) -> f32 {
        let cooling = if self.settings.tiling { 0.0 } else { self.settings.rim_cooling };
        let (du, dv) = (u - 0.5, v - 0.5);
        1.0 - cooling * late_smoothstep(sqrt(2.0 * (du * du + dv * dv)))
    }
}
