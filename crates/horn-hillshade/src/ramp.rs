use alloc::vec::Vec;

use crate::error::{Error, require};
use crate::srgb::{decode, encode};
use crate::swatches::Swatches;

/// The steps of the table that undoes the sRGB encoding; it is then right within 1e-6.
const DECODING_STEPS: usize = 1024;

/// One colour of a [`Ramp`], at one height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Where the ramp has exactly this colour.
    pub height: f64,
    /// Linear Rec.709, each channel in `0..=1`.
    pub color: [f32; 3],
    /// From 0 (clear) to 1 (opaque).
    pub opacity: f32,
}

impl Stop {
    /// An opaque stop from the sRGB bytes that a colour picker shows.
    pub fn from_srgb(height: f64, srgb: [u8; 3]) -> Self {
        Self { height, color: srgb.map(|byte| decode(f64::from(byte) / 255.0)), opacity: 1.0 }
    }
}

/// Colours over height.
///
/// Between stops the sRGB-encoded values are blended, which looks even and is what other map tools
/// do. The ramp is flat beyond its ends. Two stops at one height make a step, such as a shore, and
/// exactly there the first holds.
///
/// ```
/// use horn_hillshade::{Ramp, Stop};
///
/// let ramp = Ramp::new([Stop::from_srgb(0.0, [0; 3]), Stop::from_srgb(100.0, [255; 3])])?;
/// // The grey that looks halfway reflects 21% of the light.
/// assert!((ramp.color(50.0)[0] - 0.214).abs() < 1e-3);
/// # Ok::<(), horn_hillshade::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp {
    heights: Vec<f64>,
    encoded: Vec<[f32; 4]>,
    decoding: Vec<f32>,
    pub(crate) swatches: Swatches,
}

/// Artistic colours, each at a share of the way up.
type Palette = [(f64, u32)];

const SEA: &Palette = &[(0.0, 0x1d4f7c), (0.5, 0x2f74a3), (0.85, 0x62aac6), (1.0, 0xa9dcdf)];
const LAND: &Palette = &[
    (0.0, 0x6f9e6c),
    (0.12, 0x8fb277),
    (0.28, 0xc2c78b),
    (0.45, 0xd6bf8a),
    (0.62, 0xbd9a76),
    (0.8, 0xb8a99f),
    (1.0, 0xf4f2ef),
];
const GREY: &Palette = &[(0.0, 0x707070), (1.0, 0xe6e6e6)];
const LUNAR: &Palette = &[(0.0, 0x4b505c), (0.35, 0x7d7e82), (0.6, 0xaaa59c), (1.0, 0xe8e0d0)];

impl Ramp {
    /// A ramp through stops given in any order.
    ///
    /// # Errors
    ///
    /// If there is no stop, a height is not finite, or a channel is outside `0..=1`.
    pub fn new(stops: impl IntoIterator<Item = Stop>) -> Result<Self, Error> {
        let mut stops: Vec<Stop> = stops.into_iter().collect();
        if stops.is_empty() {
            return Err(Error::EmptyRamp);
        }
        for stop in &stops {
            require(stop.height.is_finite(), "a stop's height", stop.height, "finite")?;
            for channel in stop.color.into_iter().chain([stop.opacity]) {
                let usable = (0.0..=1.0).contains(&channel);
                require(usable, "a colour channel", channel.into(), "from 0 to 1")?;
            }
        }
        stops.sort_by(|a, b| a.height.total_cmp(&b.height));
        let encoded = |&Stop { color: [r, g, b], opacity, .. }: &Stop| {
            [encode(r), encode(g), encode(b), opacity]
        };
        // One entry past 1, so that white has a step to blend along.
        let steps = 0..=DECODING_STEPS + 1;
        let ramp = Self {
            heights: stops.iter().map(|stop| stop.height).collect(),
            encoded: stops.iter().map(encoded).collect(),
            decoding: steps.map(|step| decode(step as f64 / DECODING_STEPS as f64)).collect(),
            swatches: Swatches::default(),
        };
        let swatches = Swatches::new(&ramp.heights, |height| ramp.roots(height));
        Ok(Self { swatches, ..ramp })
    }

    /// Blues from `lowest` up to `sea_level`, then greens, browns and snow up to `highest`.
    ///
    /// # Errors
    ///
    /// If a height is not finite.
    pub fn atlas(lowest: f64, sea_level: f64, highest: f64) -> Result<Self, Error> {
        for height in [lowest, sea_level, highest] {
            require(height.is_finite(), "a ramp's height", height, "finite")?;
        }
        let sea = stretch(SEA, lowest.min(sea_level), sea_level);
        Self::new(sea.chain(stretch(LAND, sea_level, highest.max(sea_level))))
    }

    /// Mid grey to near white.
    ///
    /// # Errors
    ///
    /// If a height is not finite.
    pub fn grey(lowest: f64, highest: f64) -> Result<Self, Error> {
        Self::new(stretch(GREY, lowest, highest))
    }

    /// Slate-coloured basins to pale, warm highlands.
    ///
    /// # Errors
    ///
    /// If a height is not finite.
    pub fn lunar(lowest: f64, highest: f64) -> Result<Self, Error> {
        Self::new(stretch(LUNAR, lowest, highest))
    }

    /// The colour at a height. NaN gives NaN.
    #[inline]
    pub fn color(&self, height: f64) -> [f32; 3] {
        let [r, g, b, _] = self.blend(height);
        [r, g, b].map(|encoded| self.decoded(encoded))
    }

    /// The opacity at a height. NaN gives NaN.
    #[inline]
    pub fn opacity(&self, height: f64) -> f32 {
        self.blend(height)[3]
    }

    /// The square roots of the linear channels. Opacity is treated as an encoded channel, so that one
    /// loop turns all four into bytes.
    pub(crate) fn roots(&self, height: f64) -> [f32; 4] {
        self.blend(height).map(|encoded| crate::math::sqrt(self.decoded(encoded)))
    }

    #[inline]
    fn decoded(&self, encoded: f32) -> f32 {
        let position = encoded * DECODING_STEPS as f32;
        let step = (position as usize).min(DECODING_STEPS);
        let (low, high) = (self.decoding[step], self.decoding[step + 1]);
        low + (high - low) * (position - step as f32)
    }

    #[inline]
    fn blend(&self, height: f64) -> [f32; 4] {
        if height.is_nan() {
            return [f32::NAN; 4];
        }
        let above = self.heights.partition_point(|&stop| stop < height);
        if above == 0 || above == self.heights.len() {
            return self.encoded[above.saturating_sub(1)];
        }
        let (from, to) = (self.heights[above - 1], self.heights[above]);
        // Halved where the difference of two finite heights would not be finite.
        let scale = if (to - from).is_finite() { 1.0 } else { 0.5 };
        let share = ((scale * height - scale * from) / (scale * to - scale * from)) as f32;
        let (low, high) = (self.encoded[above - 1], self.encoded[above]);
        core::array::from_fn(|i| low[i] + (high[i] - low[i]) * share)
    }
}

fn stretch(palette: &'static Palette, from: f64, to: f64) -> impl Iterator<Item = Stop> {
    palette.iter().map(move |&(share, hex)| {
        let [_, r, g, b] = hex.to_be_bytes();
        let height = if from == to { from } else { from * (1.0 - share) + to * share };
        Stop::from_srgb(height, [r, g, b])
    })
}
