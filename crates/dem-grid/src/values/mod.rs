//! From the numbers that a file stores to heights: which are missing, and what the rest mean.

mod trenches;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch};
use ndarray::ArrayViewMut2;

use self::trenches::Trenches;
use crate::error::Result;
use crate::formats::Reader;
use crate::height::Height;
use crate::options::Nodata;
use crate::window::Window;

/// The lowest `i16`, which marks the voids of SRTM and of most that was made from it.
const VOID: f32 = -32768.0;
/// The customary mark of a hole. It is also a depth that the Earth's trenches pass.
const HOLE: f32 = -9999.0;
/// Many programs mark holes with the largest `f32`, then declare it with too few digits to match.
const BEYOND_ANY_HEIGHT: f32 = 3.4e38;

/// A file's heights, in the order in which it stores them.
pub(crate) struct Values {
    pub reader: Reader,
    mask: Option<Reader>,
    /// Compared as an `f32`, since a header and its cells often spell it with different digits.
    nodata: f32,
    has_customary_marks: bool,
    scale: f64,
    offset: f64,
    trenches: OnceLock<Trenches>,
}

impl Values {
    pub fn new(
        reader: Reader,
        mask: Option<Reader>,
        [scale, offset]: [f64; 2],
        declared: Option<f64>,
        wanted: Nodata,
    ) -> Self {
        let (nodata, has_customary_marks) = match wanted {
            Nodata::Declared => (declared, declared.is_none()),
            Nodata::Value(value) => (Some(value), true),
            Nodata::None => (None, false),
        };
        let nodata = nodata.map_or(f32::NAN, |value| value as f32);
        Self { reader, mask, nodata, has_customary_marks, scale, offset, trenches: OnceLock::new() }
    }

    pub fn nodata(&self) -> Option<f32> {
        Some(self.nodata).filter(|nodata| !nodata.is_nan())
    }

    pub fn needs_f64(&self) -> bool {
        self.reader.needs_f64() || self.scale.abs() != 1.0 || self.offset != 0.0
    }

    /// Fills `out`, the cells of whose rows must be adjacent.
    pub fn read<H: Height>(&self, window: &Window, mut out: ArrayViewMut2<'_, H>) -> Result<()> {
        let (void, hole) =
            if self.has_customary_marks { (VOID, HOLE) } else { (f32::NAN, f32::NAN) };
        let has_holes = AtomicBool::new(false);
        self.reader.read(window, out.view_mut(), &|row| {
            let marks = [self.nodata, void, hole];
            let meaning = [self.scale, self.offset].map(H::from_f64);
            if dispatch!(Level::new(), _ => to_heights(row, marks, meaning)) {
                has_holes.store(true, Ordering::Relaxed);
            }
        })?;
        if has_holes.into_inner() && self.nodata != HOLE {
            let depth = H::from_f64(f64::from(HOLE) * self.scale + self.offset);
            self.trenches()?.restore(window, out.view_mut(), depth);
        }
        if let Some(mask) = &self.mask {
            let mut opacity = ndarray::Array2::<f32>::zeros(out.dim());
            mask.read(window, opacity.view_mut(), &|_| ())?;
            out.zip_mut_with(&opacity, |height, &opacity| {
                *height = if opacity > 0.0 { *height } else { H::MISSING };
            });
        }
        Ok(())
    }

    fn trenches(&self) -> Result<&Trenches> {
        if let Some(trenches) = self.trenches.get() {
            return Ok(trenches);
        }
        // Found outside the lock: a thread that waits for its reads may take up another window.
        let trenches = Trenches::find(&self.reader)?;
        Ok(self.trenches.get_or_init(|| trenches))
    }
}

/// Returns whether the last of the marks was met.
#[inline(always)]
fn to_heights<H: Height>(row: &mut [H], marks: [f32; 3], [scale, offset]: [H; 2]) -> bool {
    let [nodata, void, hole] = marks;
    let mut has_holes = false;
    for cell in row {
        let stored = (*cell).into() as f32;
        let is_marked = (stored == nodata) | (stored == void) | (stored == hole);
        let is_present = !is_marked & (stored.abs() < BEYOND_ANY_HEIGHT);
        has_holes |= stored == hole;
        *cell = if is_present { *cell * scale + offset } else { H::MISSING };
    }
    has_holes
}
