//! Where a map's cells are on a planet, kept as a coarse lattice of frames.

use alloc::vec::Vec;

use ndarray::Array2;

use crate::cell_size::require_length_in_range;
use crate::error::{Error, require};
use crate::frame::Frame;
use crate::vector::{Vector, dot, length, moved, normalized, scaled, toward};

/// How far a frame may turn or stretch between two nodes. Interpolation errs by an eighth of its
/// square, which is 0.005°.
const NODE_CHANGE: f64 = 0.025;
const MOST_INTERVALS: usize = 256;
/// Steps are measured this many cells to each side, which is still inside the map.
const NUDGE_CELLS: f64 = 0.25;
/// The lattice is carried on this many cells past the centres of the outer ones.
const OVERHANG_CELLS: f64 = 1.0;

/// Where the cells of a map lie on a planet, in any projection.
///
/// ```
/// use terminator_march::{DistantSun, Places, Terrain, ndarray::Array2};
///
/// // A smooth Moon, in cells of 10°, under a sun over longitude 0.
/// let heights = Array2::zeros((18, 36));
/// let place = |[row, column]: [f64; 2]| Some([10.0 * column - 180.0, 90.0 - 10.0 * row]);
/// let places = Places::new(heights.dim(), [1_737_400.0; 2], place)?;
/// let moon = Terrain::on_planet(heights.view(), &places)?;
///
/// assert_eq!(moon.sunlit_by(DistantSun::over([0.0, 0.0], 0.0)?)?.mean(), Some(0.5));
/// # Ok::<(), terminator_march::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Places {
    shape: (usize, usize),
    mean_radius: f64,
    /// From the first cell's centre to the last's, at least two each way.
    nodes: Array2<Frame>,
    /// The rows and the columns from one node to the next.
    spacing: [f64; 2],
}

struct Survey<F> {
    semi_axes: [f64; 2],
    place: F,
}

impl Places {
    /// `semi_axes` are the planet's equatorial and polar radius, in the unit of the heights.
    ///
    /// `place` gives the longitude and the latitude, in degrees, of a `[row, column]` in the map, or
    /// `None` off the planet. It is asked about a few points only, and must be smooth between them.
    ///
    /// # Errors
    ///
    /// If a radius is outside 1e-12 to 1e12, or no cell is on the planet.
    pub fn new(
        shape: (usize, usize),
        semi_axes: [f64; 2],
        place: impl Fn([f64; 2]) -> Option<[f64; 2]>,
    ) -> Result<Self, Error> {
        for radius in semi_axes {
            require((1e-12..=1e12).contains(&radius), "a semi-axis", radius, "from 1e-12 to 1e12")?;
        }
        let survey = Survey { semi_axes, place };
        let spans = [shape.0, shape.1].map(|count| count.saturating_sub(1) as f64);
        let intervals = [0, 1].map(|axis| survey.intervals(spans, axis));
        let spacing = [0, 1].map(|axis| spans[axis] / intervals[axis] as f64);
        let nodes = Array2::from_shape_fn((intervals[0] + 1, intervals[1] + 1), |(row, column)| {
            survey.frame([row as f64 * spacing[0], column as f64 * spacing[1]])
        });
        let nodes = filled(nodes).ok_or(Error::OffPlanet)?;
        let mean_radius = (2.0 * semi_axes[0] + semi_axes[1]) / 3.0;
        Ok(Self { shape, mean_radius, nodes, spacing })
    }

    /// Gives every cell this width and height, whatever its place implies.
    ///
    /// # Errors
    ///
    /// If a size is outside 1e-12 to 1e12.
    pub fn with_cell_size(mut self, [width, height]: [f64; 2]) -> Result<Self, Error> {
        require_length_in_range(width).and(require_length_in_range(height))?;
        for node in &mut self.nodes {
            node.across = scaled(normalized(node.across), width);
            node.down = scaled(normalized(node.down), height);
        }
        Ok(self)
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        self.shape
    }

    pub(crate) fn mean_radius(&self) -> f64 {
        self.mean_radius
    }

    /// The rows and the columns over which the ground may be taken to change evenly.
    pub(crate) fn even_cells(&self) -> [f64; 2] {
        self.spacing.map(|spacing| 2.0 * spacing)
    }

    /// The sines of the lowest and the highest that a distant sun stands over any node.
    pub(crate) fn sines(&self, sun: Vector) -> [f64; 2] {
        let sines = self.nodes.iter().map(|node| dot(node.up, sun));
        sines.fold([1.0, -1.0], |[lowest, highest], sine| [sine.min(lowest), sine.max(highest)])
    }

    /// At a point counted from the first cell's centre.
    pub(crate) fn frame(&self, [row, column]: [f64; 2]) -> Frame {
        let (top, down) = locate(row, self.spacing[0], self.nodes.nrows());
        let (left, across) = locate(column, self.spacing[1], self.nodes.ncols());
        let along =
            |row: usize| self.nodes[[row, left]].toward(&self.nodes[[row, left + 1]], across);
        let frame = along(top).toward(&along(top + 1), down);
        Frame { up: normalized(frame.up), ..frame }
    }
}

/// The node before a cell, and the share of the way to the next.
fn locate(cell: f64, spacing: f64, nodes: usize) -> (usize, f64) {
    if spacing == 0.0 {
        return (0, 0.0);
    }
    let overhang = OVERHANG_CELLS / spacing;
    let at = (cell / spacing).clamp(-overhang, (nodes - 1) as f64 + overhang);
    let before = (at as usize).min(nodes - 2);
    (before, at - before as f64)
}

impl<F: Fn([f64; 2]) -> Option<[f64; 2]>> Survey<F> {
    /// Enough for the fastest change at nine points of the map. If it can, the middle gets a node.
    fn intervals(&self, spans: [f64; 2], axis: usize) -> usize {
        let shares = [1.0 / 6.0, 0.5, 5.0 / 6.0];
        let points = shares
            .iter()
            .flat_map(|down| shares.map(|across| [down * spans[0], across * spans[1]]));
        let rates = points.map(|point| self.change_per_cell(point, axis).unwrap_or(f64::INFINITY));
        let change = rates.fold(0.0, f64::max) * spans[axis];
        let wanted = libm::ceil(change / NODE_CHANGE).clamp(2.0, MOST_INTERVALS as f64) as usize;
        wanted.next_multiple_of(2).min(spans[axis] as usize).max(1)
    }

    fn change_per_cell(&self, point: [f64; 2], axis: usize) -> Option<f64> {
        let here = self.frame(point)?;
        let next = self.frame(nudged(point, axis, NUDGE_CELLS))?;
        let change = |from: Vector, to: Vector| length(moved(to, -1.0, from)) / length(from);
        let changes = [
            change(here.up, next.up),
            change(here.across, next.across),
            change(here.down, next.down),
        ];
        Some(changes.into_iter().fold(0.0, f64::max) / NUDGE_CELLS)
    }

    fn frame(&self, point: [f64; 2]) -> Option<Frame> {
        let up = self.vertical(point)?;
        Some(Frame { up, across: self.step(point, 1, up)?, down: self.step(point, 0, up)? })
    }

    /// At the planet's outline the difference is one-sided.
    fn step(&self, point: [f64; 2], axis: usize, up: Vector) -> Option<Vector> {
        let beside = |offset: f64| match self.vertical(nudged(point, axis, offset)) {
            Some(there) => (offset, self.surface(there)),
            None => (0.0, self.surface(up)),
        };
        let (before, from) = beside(-NUDGE_CELLS);
        let (after, to) = beside(NUDGE_CELLS);
        (after > before).then(|| scaled(moved(to, -1.0, from), 1.0 / (after - before)))
    }

    fn vertical(&self, [row, column]: [f64; 2]) -> Option<Vector> {
        let place = (self.place)([row + 0.5, column + 0.5])?;
        (place[0].is_finite() && place[1].abs() <= 90.0).then(|| toward(place))
    }

    /// The point of the ellipsoid that has this vertical.
    fn surface(&self, up: Vector) -> Vector {
        let [equatorial, polar] = self.semi_axes.map(|radius| radius * radius);
        let outward = [equatorial * up[0], equatorial * up[1], polar * up[2]];
        scaled(outward, 1.0 / libm::sqrt(dot(outward, up)))
    }
}

fn nudged(mut point: [f64; 2], axis: usize, cells: f64) -> [f64; 2] {
    point[axis] += cells;
    point
}

/// Carries the lattice on past the planet's outline, along its rows and then its columns, so that
/// cells between the last node and the outline are served too.
fn filled(mut nodes: Array2<Option<Frame>>) -> Option<Array2<Frame>> {
    for axis in [ndarray::Axis(1), ndarray::Axis(0)] {
        for mut line in nodes.lanes_mut(axis) {
            for _ in 0..2 {
                for index in 1..line.len() {
                    let before = line[index.saturating_sub(2)].filter(|_| index > 1);
                    let carried = line[index - 1]
                        .map(|last| before.map_or(last, |before| before.toward(&last, 2.0)));
                    line[index] = line[index].or(carried);
                }
                line.invert_axis(ndarray::Axis(0));
            }
        }
    }
    let frames: Option<Vec<Frame>> = nodes.iter().copied().collect();
    Array2::from_shape_vec(nodes.dim(), frames?).ok()
}
