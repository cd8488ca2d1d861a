//! The same noise in a shader.
//!
//! Put [`NOISE`] before your own WGSL, declare an array called `noises`, and fill it with the bytes
//! of [`Noise::uniform`], one noise after another:
//!
//! ```
//! use noise_hash::{Noise, Settings, wgsl};
//!
//! let shader = wgsl::NOISE.to_owned()
//!     + "@group(0) @binding(0) var<uniform> noises: array<Noise, 1>;
//!        fn height(cells: vec2f) -> f32 { return noise_sample(0, vec3f(cells, 0)); }";
//!
//! // The shader's points count from this origin, so an f32 is fine however far away it is.
//! let hills = Noise::new(7, Settings { octaves: 5, ..Settings::default() })?;
//! let bytes = hills.uniform([25_000_000.0, -40.0])?;
//! # assert!(bytes.len() == wgsl::UNIFORM_BYTES && shader.contains("fn noise_sample"));
//! # Ok::<(), noise_hash::Error>(())
//! ```

use crate::coordinate::{Coordinate, padded};
use crate::error::{Error, require};
use crate::formula::{simplex, with_formula};
use crate::math::round;
use crate::noise::Noise;
use crate::octave::{MAX_OCTAVES, Octave};

/// `lattice_bits(x: i32, y: i32, seed: u32) -> u32`, which is exact, and `lattice` and `value_noise`
/// with the arguments that they have in Rust.
pub const LATTICE: &str = include_str!("lattice.wgsl");

/// `noise_sample(which: u32, point: vec3f) -> f32`, which is within 1e-5 of [`Noise::sample`], and
/// `noise_cell`, which gives the `id`, `nearest` and `second_nearest` of [`Noise::cell`] for any kind
/// but simplex.
///
/// `which` is an index into `noises`. Coordinates past a noise's dimensions are ignored.
pub const NOISE: &str = include_str!("noise.wgsl");

/// A uniform is made of vectors of four words.
type Vector = [u32; 4];
const HEAD_VECTORS: usize = 5;
const OCTAVE_VECTORS: usize = 5;

/// The size of the shader's `Noise`.
pub const UNIFORM_BYTES: usize =
    size_of::<Vector>() * (HEAD_VECTORS + OCTAVE_VECTORS * MAX_OCTAVES);

/// The shader keeps 32 bits of a cell's number, and 32 of its fraction.
const FIXED_ONE: f64 = 4_294_967_296.0;

impl Noise {
    /// The constants of this noise in `D` dimensions, for [`wgsl::NOISE`](NOISE). The shader's point
    /// 0 is `origin`. Keep its points within 10,000 cells of that.
    ///
    /// # Errors
    ///
    /// If the origin is not within 1e15 cells, or the finest octave's frequency is 2³¹ or more.
    pub fn uniform<const D: usize>(
        &self,
        origin: [impl Coordinate; D],
    ) -> Result<[u8; UNIFORM_BYTES], Error> {
        let origin = padded(origin);
        for x in origin {
            require(x.abs() <= 1e15, "a shader's origin", x, "within 1e15 cells")?;
        }
        let count = self.octaves.count();
        let finest = self.octaves.at(count - 1).axes[0].frequency;
        let fits = finest < FIXED_ONE / 2.0;
        require(fits, "the finest octave's frequency", finest, "under 2³¹ in a shader")?;

        let origin = with_formula!(self.kind, self.tiles, F => self.on_lattice::<D, F>(origin));
        let octaves =
            (0..count).flat_map(|index| self.octave_vectors::<D>(self.octaves.at(index), origin));
        let words = self.head_vectors::<D>().into_iter().chain(octaves).flatten();
        let mut bytes = [0; UNIFORM_BYTES];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.to_le_bytes();
        }
        Ok(bytes)
    }

    fn head_vectors<const D: usize>(&self) -> [Vector; HEAD_VECTORS] {
        let periods = self.periods.map(|period| period as u32);
        let [first, second, third] = simplex::skew(D).map(|row| row.map(f32::to_bits));
        [
            [self.kind as u32, D as u32, self.octaves.count() as u32, self.forced_sign],
            packed(periods, self.start),
            packed(first, 0.0),
            packed(second, 0.0),
            packed(third, self.octaves.at(0).step.in_cells),
        ]
    }

    fn octave_vectors<const D: usize>(
        &self,
        octave: Octave,
        origin: [f64; 3],
    ) -> [Vector; OCTAVE_VECTORS] {
        let line = |axis: usize| {
            let frequency = octave.axes[axis].frequency;
            let [whole, fraction] = fixed(frequency);
            // The shader's cells start on the integers.
            let [cell, along] = fixed(origin[axis] * frequency + octave.axes[axis].offset + 0.5);
            [whole, fraction, cell, along]
        };
        let cells = |axis: usize| round(octave.axes[axis].frequency * self.periods[axis]) as u32;
        let keys = packed(octave.axes.map(|axis| axis.first_key), octave.weight::<D>());
        [line(0), line(1), line(2), keys, packed([0, 1, 2].map(cells), 0.0)]
    }
}

/// A `vec3` and the float that fills it up.
fn packed([x, y, z]: [u32; 3], last: f32) -> Vector {
    [x, y, z, last.to_bits()]
}

/// The whole part modulo 2³², and the fraction.
fn fixed(x: f64) -> [u32; 2] {
    let bits = libm::round(x * FIXED_ONE) as i128;
    [(bits >> 32) as u32, bits as u32]
}
