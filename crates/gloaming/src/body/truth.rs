//! What is really at the centre of each pixel.

use std::f64::consts::TAU;

use ndarray::{Array2, ArrayViewMut1};
use terminator_march::ShadowMap;

use super::ray_cast::first_hits;
use super::render::Renderer;
use super::render::sunlight::Disc;
use super::vector::{Vector, divided, dot, length, moved, normalized, times};
use crate::error::Error;
use crate::rows::for_each_in;

/// What is at the centre of each pixel. All are NaN off the body, and vectors are in its frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Truth {
    /// The point of the surface that is seen, in pixels.
    pub point: Array2<[f32; 3]>,
    /// The share of the sun that it sees.
    pub sunlit: Array2<f32>,
    /// Its unit normal.
    pub normal: Array2<[f32; 3]>,
    /// What its brightness is multiplied by.
    pub albedo: Array2<f32>,
}

/// One row of each array of a [`Truth`].
struct Row<'a> {
    point: ArrayViewMut1<'a, [f32; 3]>,
    sunlit: ArrayViewMut1<'a, f32>,
    normal: ArrayViewMut1<'a, [f32; 3]>,
    albedo: ArrayViewMut1<'a, f32>,
}

impl Truth {
    fn rows(&mut self) -> Vec<Row<'_>> {
        let vectors = self.point.outer_iter_mut().zip(self.normal.outer_iter_mut());
        let numbers = self.sunlit.outer_iter_mut().zip(self.albedo.outer_iter_mut());
        let row = |((point, normal), (sunlit, albedo))| Row { point, sunlit, normal, albedo };
        vectors.zip(numbers).map(row).collect()
    }
}

impl Renderer<'_> {
    pub(super) fn truth(&self, shape: (usize, usize)) -> Result<Truth, Error> {
        let shadows = self.shadows()?;
        let mut truth = Truth {
            point: Array2::from_elem(shape, [0.0; 3]),
            sunlit: Array2::zeros(shape),
            normal: Array2::from_elem(shape, [0.0; 3]),
            albedo: Array2::zeros(shape),
        };
        for_each_in(truth.rows(), |row, out| self.look_along(row, shadows.as_ref(), out));
        Ok(truth)
    }

    fn look_along(&self, row: usize, shadows: Option<&ShadowMap>, mut out: Row<'_>) {
        out.point.fill([f32::NAN; 3]);
        out.sunlit.fill(f32::NAN);
        out.normal.fill([f32::NAN; 3]);
        out.albedo.fill(f32::NAN);

        let Self { shape, view, lighting, window, .. } = *self;
        let line = |column: usize| {
            view.line_of_sight([
                column as f64 + 0.5 - window.centre[0],
                window.centre[1] - row as f64 - 0.5,
            ])
        };
        let lines: Vec<_> = (0..out.point.len()).map(line).collect();
        let least_step = shape.relief_detail().min(0.002);
        let hits = first_hits(shape, &lines, least_step).into_iter().enumerate();
        let hits =
            hits.filter_map(|(column, hit)| Some((column, hit.filter(|&at| self.is_kept(at))?)));
        let (columns, points): (Vec<usize>, Vec<Vector>) = hits.unzip();

        let ups: Vec<Vector> = points.iter().copied().map(normalized).collect();
        let mut albedos = vec![0.0; ups.len()];
        shape.sample(&ups, &mut albedos.clone(), Some(&mut albedos));
        let mut clearances = vec![1.0; ups.len()];
        if let Some(shadows) = shadows {
            shadows.clearances_into(&ups, &mut clearances).expect("each has one");
        }
        let disc = Disc::new(lighting);
        for (index, slope) in shape.slopes(&ups).into_iter().enumerate() {
            let tilted = moved(ups[index], -1.0 / length(points[index]), slope);
            let normal = normalized(divided(tilted, view.semi_axes));
            let incidence = dot(normal, lighting.toward_sun) as f32;
            let column = columns[index];
            out.point[column] = times(points[index], view.semi_axes).map(|part| part as f32);
            out.sunlit[column] = disc.share(incidence, clearances[index]);
            out.normal[column] = normal.map(|part| part as f32);
            out.albedo[column] = albedos[index];
        }
    }

    /// Only the default camera has a trim, so its spokes lie in the plane of x and y.
    fn is_kept(&self, [x, y, _]: Vector) -> bool {
        self.trim
            .is_none_or(|limb| libm::hypot(x, y) < limb.reach_at(libm::atan2(y, x) / TAU + 1.0))
    }
}
