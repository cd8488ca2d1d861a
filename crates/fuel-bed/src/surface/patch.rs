//! One tile of the surface, texel by texel.

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Zip, s};

use crate::frame::Frame;
use crate::math::{sqrt, to_byte};

/// The count of [`Fields`].
pub(super) const FIELDS: usize = 9;

/// One of everything that is known of the surface. All but the height run from 0 to 1.
#[derive(Default)]
pub(crate) struct Fields<T> {
    /// In coarse cells.
    pub height: T,
    /// The next three are the channels of the glow's texture.
    pub heat: T,
    pub breaths: [T; 2],
    pub openness: T,
    pub reflectance: T,
    pub roughness: T,
    pub occlusion: T,
    pub alpha: T,
}

impl<T> Fields<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Fields<U> {
        Fields {
            height: change(self.height),
            heat: change(self.heat),
            breaths: self.breaths.map(&mut change),
            openness: change(self.openness),
            reflectance: change(self.reflectance),
            roughness: change(self.roughness),
            occlusion: change(self.occlusion),
            alpha: change(self.alpha),
        }
    }

    #[inline(always)]
    pub fn each_mut(&mut self) -> [&mut T; FIELDS] {
        let Self { height, heat, breaths, openness, reflectance, roughness, occlusion, alpha } =
            self;
        let [first, second] = breaths;
        [height, heat, first, second, openness, reflectance, roughness, occlusion, alpha]
    }
}

pub(crate) struct Patch {
    /// With a margin of at least one texel.
    maps: Fields<Array2<f32>>,
    frame: Frame,
    cells: f32,
}

impl Patch {
    pub(super) fn new(maps: Fields<Array2<f32>>, frame: Frame, cells: f32) -> Self {
        Self { maps, frame, cells }
    }

    /// One of the maps, without its margin.
    pub fn view(&self, pick: impl Fn(&Fields<Array2<f32>>) -> &Array2<f32>) -> ArrayView2<'_, f32> {
        self.shifted(pick(&self.maps), [1, 1])
    }

    fn shifted<'a>(&self, map: &'a Array2<f32>, [top, left]: [usize; 2]) -> ArrayView2<'a, f32> {
        let (rows, columns) = self.frame.shape();
        map.slice(s![top..top + rows, left..left + columns])
    }

    pub fn write_glow(&self, out: ArrayViewMut2<'_, [u8; 4]>) {
        Zip::from(out)
            .and(self.view(|maps| &maps.heat))
            .and(self.view(|maps| &maps.breaths[0]))
            .and(self.view(|maps| &maps.breaths[1]))
            .and(self.view(|maps| &maps.openness))
            .for_each(|out, &heat, &first, &second, &openness| {
                *out = [to_byte(heat), to_byte(first), to_byte(second), to_byte(openness)];
            });
    }

    pub fn write_normals(&self, out: ArrayViewMut2<'_, [f32; 3]>) {
        // A difference of heights spans two texels.
        let per_u = 0.5 * self.frame.columns.per_width as f32 / self.cells;
        let per_v = 0.5 * self.frame.rows.per_width as f32 / self.cells;
        let [left, right, above, below] =
            [[1, 0], [1, 2], [0, 1], [2, 1]].map(|shift| self.shifted(&self.maps.height, shift));
        Zip::from(out).and(left).and(right).and(above).and(below).for_each(
            |out, left, right, above, below| {
                let x = (left - right) * per_u;
                let y = (below - above) * per_v;
                let z = 1.0 / sqrt(1.0 + x * x + y * y);
                *out = [x * z, y * z, z];
            },
        );
    }
}
