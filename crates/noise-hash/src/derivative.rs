//! Analytic derivatives.

use fearless_simd::dispatch;

use crate::batch::CHUNK;
use crate::cell::{self, Place, corner_gradient, corner_hash, corner_value, lerp};
use crate::error::{Error, require_length};
use crate::grid::Grid;
use crate::noise::{Noise, specialised};
use crate::octave::Octave;

impl Noise {
    /// How fast the noise rises along each axis at a point, per cell.
    pub fn derivative<const D: usize>(&self, point: [f32; D]) -> [f32; D] {
        let mut out = [[0.0; D]];
        specialised!(self.sum_derivatives(&[point], &mut out));
        out[0]
    }

    /// The derivative at each point.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn derivatives_into<const D: usize>(
        &self,
        points: &[[f32; D]],
        out: &mut [[f32; D]],
    ) -> Result<(), Error> {
        require_length(points.len(), out.len())?;
        for (points, out) in points.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            dispatch!(self.level, _ => specialised!(self.sum_derivatives(points, out)));
        }
        Ok(())
    }

    /// The derivative at each point of a grid, with x running fastest.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the grid has points.
    pub fn derivative_grid_into_slice<const D: usize>(
        &self,
        grid: &Grid<D>,
        out: &mut [[f32; D]],
    ) -> Result<(), Error> {
        require_length(grid.count(), out.len())?;
        let (mut points, mut source) = ([[0.0; D]; CHUNK], grid.points());
        out.chunks_mut(CHUNK).try_for_each(|out| {
            points.iter_mut().zip(&mut source).for_each(|(slot, point)| *slot = point);
            self.derivatives_into(&points[..out.len()], out)
        })
    }

    #[inline(always)]
    fn sum_derivatives<const D: usize, const GRADIENT: bool, const TILES: bool>(
        &self,
        points: &[[f32; D]],
        sums: &mut [[f32; D]],
    ) {
        sums.fill([0.0; D]);
        for octave in self.octaves() {
            for (&point, sum) in points.iter().zip(&mut *sums) {
                let places = octave.places::<D, TILES>(self.confined::<D, TILES>(point));
                let rises = self.derivative_term::<D, GRADIENT>(octave, places);
                for axis in 0..D {
                    sum[axis] += rises[axis];
                }
            }
        }
    }

    #[inline(always)]
    fn derivative_term<const D: usize, const GRADIENT: bool>(
        &self,
        octave: &Octave,
        places: [Place; 3],
    ) -> [f32; 3] {
        // A ridge turns the sign of the derivative wherever it turns that of the value.
        let turned = !cell::value::<D, GRADIENT>(places, 1.0).to_bits() & self.forced_sign;
        let weight = f32::from_bits(octave.weights[D - 2].to_bits() ^ turned);
        let mut all = face::<D, GRADIENT>(places, 0);
        if D == 3 {
            all = blend(all, face::<D, GRADIENT>(places, 1), places[2], 2);
        }
        let ([x, y, z], [across, down, deep]) = (all.rises, octave.axes);
        [x * weight * across.frequency, y * weight * down.frequency, z * weight * deep.frequency]
    }
}

/// A value with its derivatives.
#[derive(Clone, Copy)]
struct Sloped {
    value: f32,
    rises: [f32; 3],
}

#[inline(always)]
fn face<const D: usize, const GRADIENT: bool>(places: [Place; 3], k: usize) -> Sloped {
    let corner = corner::<D, GRADIENT>;
    let above = blend(corner(places, [0, 0, k]), corner(places, [1, 0, k]), places[0], 0);
    let below = blend(corner(places, [0, 1, k]), corner(places, [1, 1, k]), places[0], 0);
    blend(above, below, places[1], 1)
}

#[inline(always)]
fn corner<const D: usize, const GRADIENT: bool>(
    [x, y, z]: [Place; 3],
    [i, j, k]: [usize; 3],
) -> Sloped {
    let hash = corner_hash(x.keys[i] ^ y.keys[j] ^ z.keys[k]);
    if !GRADIENT {
        return Sloped { value: corner_value(hash), rises: [0.0; 3] };
    }
    let rises = corner_gradient::<D>(hash);
    let [dx, dy, dz] = [x.along - i as f32, y.along - j as f32, z.along - k as f32];
    Sloped { value: rises[0] * dx + rises[1] * dy + rises[2] * dz, rises }
}

/// The product rule for `a + (b − a) · fade(t)`, with `fade′(t) = 30 t² (1 − t)²`.
#[inline(always)]
fn blend(a: Sloped, b: Sloped, Place { along, fade, .. }: Place, axis: usize) -> Sloped {
    let ([ax, ay, az], [bx, by, bz]) = (a.rises, b.rises);
    let mut rises = [lerp(ax, bx, fade), lerp(ay, by, fade), lerp(az, bz, fade)];
    let bump = along * (1.0 - along);
    rises[axis] += (b.value - a.value) * (30.0 * bump * bump);
    Sloped { value: lerp(a.value, b.value, fade), rises }
}
