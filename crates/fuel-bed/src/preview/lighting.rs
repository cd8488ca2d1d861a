//! The part of the picture that does not change with time.

use alloc::vec;

use ndarray::{Array2, ArrayViewMut2, Zip};

use super::coarse::enlarge;
use super::surroundings::{KEY, Relief};
use crate::bands::RUN;
use crate::frame::Frame;
use crate::math::{max, sqrt, step};
use crate::surface::Patch;

/// Halfway from the key light to the camera.
const HALFWAY: [f32; 3] = [-0.262, 0.306, 0.915];
/// What a white surface would show, in cd/m², facing the key or the open ceiling.
const KEY_CD_M2: f32 = 62.0;
const CEILING_CD_M2: f32 = 17.0;
const SHEEN_CD_M2: f32 = 30.0;
/// The share of the firelight that the lens scatters over any pixel.
const GLARE: f32 = 0.02;
/// The share of the coals around it that a top faces, and what a slope and a hollow add.
const TOP_FACING: f32 = 0.04;
const SLOPE_FACING: f32 = 0.7;
const HOLLOW_FACING: f32 = 0.2;
/// In coarse cells: the soft edge of a shadow, and the height over the mean that sees all the ceiling.
const PENUMBRA: [f32; 2] = [-0.16, 0.04];
const OPEN_HEIGHT: f32 = 0.04;
const DIMMING_PER_CELL: f32 = 4.5;

/// One tile's share of the picture's lasting maps.
pub(super) struct Lit<'a> {
    /// The light of the room that a pixel sends to the camera, in cd/m².
    pub room: ArrayViewMut2<'a, f32>,
    /// The share of the firelight around it that it does.
    pub bounce: ArrayViewMut2<'a, f32>,
}

impl Lit<'_> {
    /// `frames` are those of the relief and of this tile.
    #[inline(always)]
    pub fn fill(&mut self, patch: &Patch, relief: &Relief, frames: [Frame; 2]) {
        let mut normals = Array2::from_elem(self.room.dim(), [0.0; 3]);
        patch.write_normals(normals.view_mut());
        let width = self.room.ncols();
        let mut shadows = vec![0.0; width + RUN];
        let mut means = shadows.clone();
        let heights = patch.view(|maps| &maps.height);
        let occlusions = patch.view(|maps| &maps.occlusion);
        let reflectances = patch.view(|maps| &maps.reflectance);
        let roughnesses = patch.view(|maps| &maps.roughness);
        let mut reaches = vec![Reach::default(); width];

        for (row, normals) in normals.outer_iter().enumerate() {
            enlarge(&relief.shadow, frames, row, 0..width, &mut shadows);
            enlarge(&relief.mean, frames, row, 0..width, &mut means);
            Zip::from(&mut reaches[..])
                .and(heights.row(row))
                .and(occlusions.row(row))
                .and(&shadows[..width])
                .and(&means[..width])
                .for_each(|reach, &height, &occlusion, &shadow, &mean| {
                    *reach = Reach::new(height - shadow, height - mean, occlusion);
                });
            Zip::from(self.room.row_mut(row))
                .and(self.bounce.row_mut(row))
                .and(&reaches[..])
                .and(normals)
                .and(reflectances.row(row))
                .and(roughnesses.row(row))
                .for_each(|room, bounce, reach, &normal, &reflectance, &roughness| {
                    *room = reflectance * reach.diffuse(normal) + reach.sheen(normal, roughness);
                    let facing = TOP_FACING
                        + SLOPE_FACING * (1.0 - normal[2])
                        + HOLLOW_FACING * (1.0 - reach.ceiling);
                    *bounce = reflectance * facing + GLARE;
                });
        }
    }
}

/// The shares of the room's two lights that reach a place.
#[derive(Clone, Copy, Default)]
struct Reach {
    key: f32,
    ceiling: f32,
}

impl Reach {
    /// From its heights over the shadow and over the mean nearby, in coarse cells.
    #[inline(always)]
    fn new(over_shadow: f32, over_mean: f32, occlusion: f32) -> Self {
        let sunk = DIMMING_PER_CELL * max(OPEN_HEIGHT - over_mean, 0.0);
        let ceiling = occlusion / (1.0 + sunk + sunk * sunk);
        Self { key: step(PENUMBRA, over_shadow) * sqrt(ceiling), ceiling }
    }

    #[inline(always)]
    fn diffuse(self, normal: [f32; 3]) -> f32 {
        let from_key = KEY_CD_M2 * self.key * max(dot(normal, KEY), 0.0);
        from_key + CEILING_CD_M2 * self.ceiling * (0.5 + 0.5 * normal[2])
    }

    /// Blinn's highlight, with an exponent of 24.
    #[inline(always)]
    fn sheen(self, normal: [f32; 3], roughness: f32) -> f32 {
        let square = |x: f32| x * x;
        let eighth = square(square(square(max(dot(normal, HALFWAY), 0.0))));
        SHEEN_CD_M2 * self.key * square(1.0 - roughness) * eighth * eighth * eighth
    }
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
