//! Which site a point belongs to.

use fearless_simd::dispatch;

use crate::chunk::{CHUNK, Chunk};
use crate::coordinate::{Coordinate, padded};
use crate::error::{Error, require_length};
use crate::formula::cellular::{Ranked, Site, displacement, search};
use crate::grid::Grid;
use crate::lattice::lowbias32;
use crate::math::{round, sqrt};
use crate::noise::Noise;

/// Wide enough for the second-nearest site.
const WINDOW: usize = 4;
type Search = Ranked<1, WINDOW>;

/// The region around one site of cellular noise, as seen from a point in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell<const D: usize> {
    /// 32 random bits, the same all over the region, and in each of its tiles.
    pub id: u32,
    /// The site, with the same bits all over the region.
    pub centre: [f64; D],
    /// The distance to the site, in cells.
    pub nearest: f32,
    /// The distance to the next site, up to 1.5 cells. On a border it equals `nearest`.
    pub second_nearest: f32,
}

impl<const D: usize> Default for Cell<D> {
    fn default() -> Self {
        Self { id: 0, centre: [0.0; D], nearest: 0.0, second_nearest: 0.0 }
    }
}

/// The sites of a chunk's points, field by field, so that each is stored a vector at a time.
struct Found {
    hashes: [u32; CHUNK],
    to_centres: [[f32; CHUNK]; 3],
    /// Squared distances.
    nearests: [f32; CHUNK],
    seconds: [f32; CHUNK],
}

impl Found {
    const NOTHING: Self = Self {
        hashes: [0; CHUNK],
        to_centres: [[0.0; CHUNK]; 3],
        nearests: [0.0; CHUNK],
        seconds: [0.0; CHUNK],
    };
}

impl Noise {
    /// The region that holds a point, among the sites of the first octave of
    /// [`Kind::Cellular`](crate::Kind::Cellular). Only the seed, period and jitter count.
    ///
    /// ```
    /// use noise_hash::{Kind, Noise, Settings};
    ///
    /// let regions = Noise::new(7, Settings { kind: Kind::Cellular, ..Settings::default() })?;
    /// let here = regions.cell([12.3, -4.5]);
    /// let biome = ["desert", "forest", "tundra"][here.id as usize % 3];
    /// let capital = regions.cell(here.centre);
    /// assert!(capital.id == here.id && capital.nearest < 1e-6, "{biome}");
    /// # Ok::<(), noise_hash::Error>(())
    /// ```
    pub fn cell<const D: usize>(&self, point: [impl Coordinate; D]) -> Cell<D> {
        let point = padded(point);
        let octave = self.octaves.at(0);
        let spots = octave.spots::<D>(self.on_lattice::<D, Search>(point));
        let [nearest, second] = search::<D, WINDOW>(&octave, spots);
        self.describe(point, nearest, second.squared_distance)
    }

    /// The region that holds each point.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn cells_into<const D: usize>(
        &self,
        points: &[[impl Coordinate; D]],
        out: &mut [Cell<D>],
    ) -> Result<(), Error> {
        require_length(points.len(), out.len())?;
        Chunk::each_of_points(self.level, points, out, |chunk, out| self.find_cells(chunk, out));
        Ok(())
    }

    /// The region that holds each point of a grid, with x running fastest.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the grid has points.
    pub fn cell_grid_into_slice<const D: usize>(
        &self,
        grid: &Grid<D>,
        out: &mut [Cell<D>],
    ) -> Result<(), Error> {
        require_length(grid.count(), out.len())?;
        grid.spans().share(out, &|spans, out| {
            Chunk::each_of_grid(self.level, spans, out, |chunk, out| self.find_cells(chunk, out));
        });
        Ok(())
    }

    fn find_cells<const D: usize>(&self, chunk: &mut Chunk, out: &mut [Cell<D>]) {
        let count = out.len().min(CHUNK);
        let [xs, ys, zs] = chunk.coordinates;
        let mut found = Found::NOTHING;
        dispatch!(self.level, _ => self.search_chunk::<D>(chunk, count, &mut found));
        let [across, down, deep] = &found.to_centres;
        for (i, out) in out[..count].iter_mut().enumerate() {
            let to_centre = [across[i], down[i], deep[i]];
            let site =
                Site { hash: found.hashes[i], squared_distance: found.nearests[i], to_centre };
            *out = self.describe([xs[i], ys[i], zs[i]], site, found.seconds[i]);
        }
    }

    #[inline(always)]
    fn search_chunk<const D: usize>(&self, chunk: &mut Chunk, count: usize, found: &mut Found) {
        let octave = self.octaves.at(0);
        chunk.move_to_lattice::<D, Search>(self, count);
        chunk.find_spots::<D>(&octave, count);
        let [across, down, deep] = &mut found.to_centres;
        for i in 0..count.min(CHUNK) {
            let [nearest, second] = search::<D, WINDOW>(&octave, chunk.spots::<D>(i));
            found.hashes[i] = nearest.hash;
            found.nearests[i] = nearest.squared_distance;
            found.seconds[i] = second.squared_distance;
            [across[i], down[i], deep[i]] = nearest.to_centre;
        }
    }

    #[inline(always)]
    fn describe<const D: usize>(
        &self,
        point: [f64; 3],
        site: Site,
        second_squared: f32,
    ) -> Cell<D> {
        let octave = self.octaves.at(0);
        let step = octave.step.in_cells;
        let displacement = displacement::<D, _>(site.hash);
        let centre = |axis: usize| {
            // Through the cell's whole number, so that no trace of the point is left.
            let offset = octave.axes[axis].offset;
            let cell = round(point[axis] + offset + f64::from(site.to_centre[axis] * step));
            cell + (f64::from(displacement[axis] * step) - offset)
        };
        Cell {
            // Mixed again, so that its low bits are as good, and it says nothing of the site's place.
            id: lowbias32(site.hash),
            centre: core::array::from_fn(centre),
            nearest: sqrt(site.squared_distance) * step,
            second_nearest: sqrt(second_squared) * step,
        }
    }
}
