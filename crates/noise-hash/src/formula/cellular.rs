//! Cellular noise (Worley 1996): distances to one random site in each cell.
//!
//! A window `W` cells wide around a point holds every site within `(W − 1) / 2` cells of it, whatever
//! the jitter. Distances stop there, so they are exact, and no cell's side shows as a cut.

use super::{Formula, corner_hash, layer_key};
use crate::lanes::{Floats, Words};
use crate::math::{sqrt, unrolled};
use crate::octave::{Octave, Spot, Step};

/// The `W` cells around a coordinate along one axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window<const W: usize> {
    pub keys: [u32; W],
    /// From the coordinate to each cell's centre, in steps.
    pub to_centres: [f32; W],
}

impl<const W: usize> Window<W> {
    /// In cells.
    const REACH: f32 = (W - 1) as f32 / 2.0;

    #[inline(always)]
    pub fn new(octave: &Octave, axis: usize, spot: Spot) -> Self {
        let axis = &octave.axes[axis];
        let off_centre = spot.off_centre();
        // An even window has its extra cell on the side that the point is nearer to.
        let leans_back = W == 4 && off_centre < 0.0;
        let before = axis.previous_key(axis.key::<true>(spot.cell));
        let mut key = if leans_back { axis.previous_key(before) } else { before };
        let first = if leans_back { -2.0 } else { -1.0 };
        let mut window = Self { keys: [0; W], to_centres: [0.0; W] };
        unrolled(
            W,
            #[inline(always)]
            |index| {
                window.keys[index] = key;
                window.to_centres[index] =
                    (first + index as f32 - off_centre) * octave.step.per_cell;
                key = axis.next_key::<true>(key);
            },
        );
        window
    }
}

/// From a cell's centre to its site, in steps. In the plane, the third component means nothing.
#[inline(always)]
pub(crate) fn displacement<const D: usize, W: Words>(hash: W) -> [W::Floats; 3] {
    let bits_per_axis = if D == 3 { 10 } else { 16 };
    [hash.signed(0), (hash << bits_per_axis).signed(0), (hash << 20).signed(0)]
}

/// A site as the points of one column see it, whatever their y. All is in steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting<T> {
    /// The squared distance along x, and along z too once the layer is known.
    pub aside: T,
    /// The site's displacement along y.
    pub down: T,
}

impl<T: Floats> Sighting<T> {
    /// Also gives the site's displacement along z.
    #[inline(always)]
    pub fn new<const D: usize, W: Words<Floats = T>>(hash: W, to_centre_x: T) -> (Self, T) {
        let [across, down, deep] = displacement::<D, W>(hash);
        let x = to_centre_x + across;
        (Self { aside: x * x, down }, deep)
    }

    #[inline(always)]
    pub fn in_layer<const D: usize>(self, deep: T, to_centre_z: f32) -> Self {
        let z = deep + to_centre_z;
        if D == 3 { Self { aside: self.aside + z * z, ..self } } else { self }
    }

    #[inline(always)]
    pub fn squared_distance(self, to_centre_y: f32) -> T {
        let y = self.down + to_centre_y;
        self.aside + y * y
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    pub hash: u32,
    /// In steps, as is the next.
    pub squared_distance: f32,
    /// From the point to the centre of the site's cell.
    pub to_centre: [f32; 3],
}

impl Site {
    #[inline(always)]
    fn new<const D: usize>(hash: u32, to_centre: [f32; 3]) -> Self {
        let (sighting, deep) = Sighting::new::<D, _>(hash, to_centre[0]);
        let sighting = sighting.in_layer::<D>(deep, to_centre[2]);
        Self { hash, squared_distance: sighting.squared_distance(to_centre[1]), to_centre }
    }

    /// Field by field, so that the fields that a caller ignores cost nothing.
    #[inline(always)]
    fn choose(is_first: bool, first: Self, second: Self) -> Self {
        let pick = |first: f32, second: f32| if is_first { first } else { second };
        let to_centre = |axis: usize| pick(first.to_centre[axis], second.to_centre[axis]);
        Self {
            hash: if is_first { first.hash } else { second.hash },
            squared_distance: pick(first.squared_distance, second.squared_distance),
            to_centre: [to_centre(0), to_centre(1), to_centre(2)],
        }
    }
}

/// The squared distance in steps at which a window stops looking.
#[inline(always)]
pub(crate) fn squared_reach<const W: usize>(step: Step) -> f32 {
    let reach = Window::<W>::REACH * step.per_cell;
    reach * reach
}

/// The nearest site and the second-nearest.
#[inline(always)]
pub(crate) fn search<const D: usize, const W: usize>(
    octave: &Octave,
    spots: [Spot; 3],
) -> [Site; 2] {
    let x = Window::<W>::new(octave, 0, spots[0]);
    let y = Window::<W>::new(octave, 1, spots[1]);
    let z = Window::<W>::new(octave, 2, spots[2]);
    // No site is nearer than NaN, so a NaN coordinate comes through.
    let zero_or_nan = (spots[0].off_centre() + spots[1].off_centre() + spots[2].off_centre()) * 0.0;
    let squared_distance = squared_reach::<W>(octave.step) + zero_or_nan;
    let mut best = [Site { squared_distance, ..Site::default() }; 2];
    unrolled(
        if D == 3 { W } else { 1 },
        #[inline(always)]
        |k| {
            unrolled(
                W,
                #[inline(always)]
                |j| {
                    let row_key = layer_key::<D>(y.keys[j], z.keys[k]);
                    best =
                        search_row::<D, W>(best, &x, row_key, [y.to_centres[j], z.to_centres[k]]);
                },
            );
        },
    );
    best
}

/// The best two, once the sites of one row of cells have been tried too.
#[inline(always)]
fn search_row<const D: usize, const W: usize>(
    mut best: [Site; 2],
    x: &Window<W>,
    row_key: u32,
    [down, deep]: [f32; 2],
) -> [Site; 2] {
    unrolled(
        W,
        #[inline(always)]
        |i| {
            let hash = corner_hash(x.keys[i] ^ row_key);
            best = best_two(best, Site::new::<D>(hash, [x.to_centres[i], down, deep]));
        },
    );
    best
}

#[inline(always)]
fn best_two([nearest, second]: [Site; 2], site: Site) -> [Site; 2] {
    let is_nearest = site.squared_distance < nearest.squared_distance;
    let loser = Site::choose(is_nearest, nearest, site);
    let is_second = loser.squared_distance < second.squared_distance;
    [Site::choose(is_nearest, site, nearest), Site::choose(is_second, loser, second)]
}

/// The distance to the site of this rank, from 0, in a window `W` cells wide.
pub(crate) struct Ranked<const RANK: usize, const W: usize>;

impl<const RANK: usize, const W: usize> Ranked<RANK, W> {
    /// The value's rise per cell of distance.
    #[inline(always)]
    fn rate<const D: usize>(octave: &Octave) -> f32 {
        octave.weight::<D>() * (2.0 / Window::<W>::REACH)
    }

    #[inline(always)]
    pub fn value_at<const D: usize, T: Floats>(octave: &Octave, steps: T) -> T {
        steps * (octave.step.in_cells * Self::rate::<D>(octave)) - octave.weight::<D>()
    }
}

impl<const RANK: usize, const W: usize> Formula for Ranked<RANK, W> {
    const TILES: bool = true;

    #[inline(always)]
    fn value<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> f32 {
        Self::value_at::<D, _>(octave, sqrt(search::<D, W>(octave, spots)[RANK].squared_distance))
    }

    #[inline(always)]
    fn sloped<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> (f32, [f32; 3]) {
        let Site { hash, squared_distance, to_centre } = search::<D, W>(octave, spots)[RANK];
        // The distance has no slope at a site's own tip, nor past the reach.
        let is_level =
            (squared_distance == 0.0) | (squared_distance >= squared_reach::<W>(octave.step));
        let distance = sqrt(squared_distance);
        let displacement = displacement::<D, _>(hash);
        let rise = |axis: usize| {
            let away = -(to_centre[axis] + displacement[axis]) / distance;
            if is_level { 0.0 } else { away * Self::rate::<D>(octave) }
        };
        (Self::value_at::<D, _>(octave, distance), [rise(0), rise(1), rise(2)])
    }
}
