//! What a place takes from those around it: shadow, shelter and firelight.
//!
//! These change slowly, so they come from a coarse bake of the picture's frame and a margin. The
//! picture itself then needs no margin, whatever its shape.

use ndarray::{Array2, Zip, s};

use super::coarse::blur;
use crate::bands;
use crate::bed::Bed;
use crate::frame::{Frame, Ruler};
use crate::glow::Glow;
use crate::glow::heat::LEVELS;
use crate::glow::waves::Waves;
use crate::moment::Moment;
use crate::surface::Surface;
use crate::tiles::{Tiles, frames};

/// Toward the dim light of the room, in the frame of the normals.
pub(super) const KEY: [f32; 3] = [-0.48, 0.56, 0.675];
/// Lengths here are in coarse cells.
const MOST_TEXELS_PER_CELL: f32 = 28.0;
const MARGIN: f32 = 0.7;
const NEAR_GLOW: f32 = 0.07;
const FAR_GLOW: f32 = 0.25;
const SHELTERING: f32 = 0.17;
const LONGEST_SHADOW: f32 = 0.45;
const SHADOW_BLUR: f32 = 0.035;
/// The far glow's weight beside the near one's.
const FAR_SHARE: f32 = 0.4;
/// The picture's pixels across one coarse texel, unless that leaves fewer texels than this.
const COARSENING: usize = 5;
const FEWEST_TEXELS: usize = 8;

/// The heights that decide how much of the room's light reaches a place.
pub(super) struct Relief {
    /// Under this height, a place is in the key light's shadow.
    pub shadow: Array2<f32>,
    /// The mean height nearby.
    pub mean: Array2<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Surroundings {
    glow: Glow,
    /// Its texels in a cell, down and across.
    per_cell: [f32; 2],
    /// The red of the coals' light in cd/m², spread over their neighbours.
    pub firelight: Array2<f32>,
    far_light: Array2<f32>,
}

impl Surroundings {
    pub fn new(bed: &Bed, moment: Moment, picture: Frame) -> (Self, Relief) {
        let frame = Frame {
            rows: coarse(picture.rows, bed.cells()),
            columns: coarse(picture.columns, bed.cells()),
        };
        let mut glow = Glow::new(frame, bed.settings.temperatures, moment);
        let surface = Surface::new(bed, moment.burn, &glow).roughly();
        // Low tiles, so that even this small a map is shared between threads.
        let shape = (32, surface.tile_shape().1);
        let mut height = Array2::zeros(frame.shape());
        let mut glows = Tiles::new(&mut glow.texture, shape);
        let mut heights = Tiles::new(&mut height, shape);
        let tiles = frames(frame, shape).map(|frame| (frame, glows.take(), heights.take()));
        bands::for_each(tiles, |_, (frame, glow, mut height)| {
            let patch = surface.patch(frame);
            patch.write_glow(glow);
            height.assign(&patch.view(|maps| &maps.height));
        });

        let per_cell =
            [frame.rows, frame.columns].map(|ruler| ruler.per_width as f32 / bed.cells());
        let shadow = shadow_heights(&height, per_cell);
        blur(&mut height, per_cell.map(|texels| SHELTERING * texels));
        let dark = Array2::zeros(frame.shape());
        (
            Self { glow, per_cell, firelight: dark.clone(), far_light: dark },
            Relief { shadow, mean: height },
        )
    }

    pub fn frame(&self) -> Frame {
        self.glow.frame
    }

    pub fn light_up(&mut self, waves: &Waves) {
        let reds: [f32; LEVELS] = core::array::from_fn(|level| self.glow.lights()[level][0]);
        self.glow.shine(waves, 0, &reds, self.firelight.view_mut());
        blur(&mut self.firelight, self.per_cell.map(|texels| NEAR_GLOW * texels));
        self.far_light.assign(&self.firelight);
        blur(&mut self.far_light, self.per_cell.map(|texels| FAR_GLOW * texels));
        self.firelight.scaled_add(FAR_SHARE, &self.far_light);
    }
}

fn coarse(fine: Ruler, cells: f32) -> Ruler {
    let per_width = (fine.per_width / COARSENING)
        .min((MOST_TEXELS_PER_CELL * cells) as usize)
        .max(FEWEST_TEXELS);
    let [first, last] = fine.ends().map(|place| libm::floorf(place * per_width as f32) as i64);
    let margin = (MARGIN * per_width as f32 / cells) as usize + 2;
    Ruler { per_width, first, count: (last - first + 1) as usize }.grown(margin)
}

fn shadow_heights(height: &Array2<f32>, per_cell: [f32; 2]) -> Array2<f32> {
    const STEPS: u8 = 8;
    let [right, up, out] = KEY;
    let level = libm::hypotf(right, up);
    let (rows, columns) = height.dim();
    let mut shadow = Array2::zeros((rows, columns));
    for step in 1..=STEPS {
        // The key is up and to the left, so shadows fall down and to the right.
        let distance = LONGEST_SHADOW * f32::from(step) / f32::from(STEPS);
        let down = libm::roundf(distance * up / level * per_cell[0]) as usize;
        let across = libm::roundf(distance * -right / level * per_cell[1]) as usize;
        let drop = distance * out / level;
        Zip::from(shadow.slice_mut(s![down.., across..]))
            .and(height.slice(s![..rows - down, ..columns - across]))
            .for_each(|shadow: &mut f32, &caster| *shadow = shadow.max(caster - drop));
    }
    blur(&mut shadow, per_cell.map(|texels| SHADOW_BLUR * texels));
    shadow
}
