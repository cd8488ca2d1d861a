use crate::math::fraction;
use crate::rays::Rays;

/// The floats in the widest vector.
pub(super) const LANES: usize = 16;
/// The pixels of a row that are coloured at a time, with their ripples on the stack.
pub(super) const RUN: usize = 480;
/// How often the ripples and the streaks are made anew.
const SWELLS_A_SECOND: f64 = 0.45;
/// Without a loop, the swell still comes round after this long, so that its phase stays exact.
const LONGEST_ROUND_SECONDS: f64 = 64.0;

/// What all parts of one frame share.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub rows: usize,
    pub columns: usize,
    /// The picture's pixels in one of the box's, across and down.
    pub scale: [f32; 2],
    pub murk: f32,
    /// The swells in one round of time, which is the loop if there is one.
    pub swells: u32,
    /// The share of that round that has passed.
    pub turn: f32,
}

impl View {
    pub fn new(rays: &Rays, (rows, columns): (usize, usize)) -> Self {
        let [width, height] = rays.size_px();
        let length = rays.settings().loop_seconds.unwrap_or(LONGEST_ROUND_SECONDS);
        let round_seconds = length / libm::ceil(length / LONGEST_ROUND_SECONDS);
        Self {
            rows,
            columns,
            scale: [columns as f32 / width, rows as f32 / height],
            murk: rays.water().murk(),
            swells: libm::round(round_seconds * SWELLS_A_SECOND).max(1.0) as u32,
            turn: fraction(rays.time() / round_seconds) as f32,
        }
    }

    pub fn swell(&self) -> f32 {
        self.turn * self.swells as f32
    }

    /// From the middle of the picture to that of a column, in widths.
    #[inline(always)]
    pub fn off_centre(&self, column: i32) -> f32 {
        (column as f32 + 0.5) * (1.0 / self.columns as f32) - 0.5
    }
}
