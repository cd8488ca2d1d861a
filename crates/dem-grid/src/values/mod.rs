//! From the numbers that a file stores to heights: which are missing, and what the rest mean.

mod trenches;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch};
use ndarray::ArrayViewMut2;

use self::trenches::Trenches;
use crate::error::Result;
use crate::formats::{BandNotes, Reader};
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
    /// Compared as `f32`, since a header and its cells often spell them with different digits.
    pub nodata: Vec<f32>,
    marks: Marks,
    scale: f64,
    offset: f64,
    trenches: OnceLock<Trenches>,
}

/// The stored values that one pass takes for missing. NaN, which equals nothing, stands for none.
#[derive(Clone, Copy)]
struct Marks {
    first_nodata: f32,
    void: f32,
    hole: f32,
}

impl Values {
    pub fn new(
        reader: Reader,
        mask: Option<Reader>,
        notes: &BandNotes,
        is_depth: bool,
        wanted: Nodata,
    ) -> Self {
        let (nodata, has_customary_marks) = match wanted {
            Nodata::Declared => (notes.nodata.clone(), notes.nodata.is_empty()),
            Nodata::Value(value) => (vec![value], true),
            Nodata::None => (Vec::new(), false),
        };
        let nodata: Vec<f32> =
            nodata.into_iter().map(|value| value as f32).filter(|value| !value.is_nan()).collect();
        let customary = |mark| if has_customary_marks { mark } else { f32::NAN };
        let marks = Marks {
            first_nodata: nodata.first().copied().unwrap_or(f32::NAN),
            void: customary(VOID),
            hole: customary(HOLE),
        };
        let upward = if is_depth { -1.0 } else { 1.0 };
        let scale = upward * notes.scale.unwrap_or(1.0);
        let offset = upward * notes.offset.unwrap_or(0.0);
        Self { reader, mask, nodata, marks, scale, offset, trenches: OnceLock::new() }
    }

    pub fn needs_f64(&self) -> bool {
        self.reader.needs_f64() || self.scale.abs() != 1.0 || self.offset != 0.0
    }

    /// Fills `out`, the cells of whose rows must be adjacent.
    pub fn read<H: Height>(&self, window: &Window, mut out: ArrayViewMut2<'_, H>) -> Result<()> {
        let scale = H::from_f64(self.scale);
        let offset = H::from_f64(self.offset);
        let has_holes = AtomicBool::new(false);
        self.reader.read(window, out.view_mut(), &|row| {
            for &nodata in self.nodata.iter().skip(1) {
                remove(row, nodata);
            }
            if dispatch!(Level::new(), _ => to_heights(row, self.marks, scale, offset)) {
                has_holes.store(true, Ordering::Relaxed);
            }
        })?;
        if has_holes.into_inner() && !self.nodata.contains(&HOLE) {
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

fn remove<H: Height>(row: &mut [H], nodata: f32) {
    for cell in row {
        *cell = if (*cell).into() as f32 == nodata { H::MISSING } else { *cell };
    }
}

/// Returns whether the customary mark of a hole was met.
#[inline(always)]
fn to_heights<H: Height>(row: &mut [H], marks: Marks, scale: H, offset: H) -> bool {
    let Marks { first_nodata, void, hole } = marks;
    let mut has_holes = false;
    for cell in row {
        let stored = (*cell).into() as f32;
        let is_marked = (stored == first_nodata) | (stored == void) | (stored == hole);
        let is_present = !is_marked & (stored.abs() < BEYOND_ANY_HEIGHT);
        has_holes |= stored == hole;
        *cell = if is_present { *cell * scale + offset } else { H::MISSING };
    }
    has_holes
}
