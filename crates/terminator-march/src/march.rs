//! Stepping toward the sun from chosen points.

use alloc::{vec, vec::Vec};

use ndarray::ArrayView2;

use crate::angle::Azimuth;
use crate::cell_size::{CellSize, require_length_in_range};
use crate::error::{Error, require, require_length, require_shape};
use crate::math::{blend, split};
use crate::terrain::require_radius;

/// The points to march from. All slices have one length.
#[derive(Clone, Copy, Debug, Default)]
pub struct Points<'a> {
    /// Each point's `[row, column]`. The first cell's centre is `[0.5, 0.5]`.
    pub places: &'a [[f64; 2]],
    /// Each point's own height, which need not be on the ground.
    pub heights: &'a [f32],
    /// The sun's angle from the vertical there, from 0 to 180.
    pub incidences_deg: &'a [f64],
    /// The planet's radius there; infinite on a flat world.
    pub radii: &'a [f64],
}

/// What a march cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarchStats {
    /// The points that had to take a step at all.
    pub points_started: usize,
    /// The steps of the longest march.
    pub longest_steps: usize,
    /// The most steps that any point's cap allowed.
    pub step_bound: usize,
}

/// A height map and a direction in which to march over it.
///
/// A point steps toward the sun until the ground shadows it, it leaves the map, or not even the
/// map's highest cell could shadow it any more. The ground is bilinear between the centres of the
/// cells, and is looked at only once a step: a ridge narrower than a step can be missed.
///
/// ```
/// use terminator_march::{Azimuth, CellSize, March, Points, ndarray::array};
///
/// let heights = array![[0.0, 25.0, 0.0, 0.0, 0.0]];
/// let march = March::new(heights.view(), CellSize::square(10.0)?, Azimuth::from_degrees(270.0)?)?;
/// // On the ground 20 m behind the wall, and on a 6 m pole there.
/// let (places, radii) = (&[[0.5, 3.5]; 2], &[f64::INFINITY; 2]);
/// let (lit, _) = march.run(Points { places, heights: &[0.0, 6.0], incidences_deg: &[45.0; 2], radii })?;
/// assert_eq!(lit, [false, true]);
/// # Ok::<(), terminator_march::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct March<'a> {
    heights: ArrayView2<'a, f32>,
    valid: Option<ArrayView2<'a, bool>>,
    cell_size: CellSize,
    cell_lengths: Option<ArrayView2<'a, f32>>,
    toward_sun: [f64; 2],
    step: Option<f64>,
}

/// What is the same for every point.
struct Limits {
    lowest: f64,
    highest: f64,
    step: f64,
    diagonal: f64,
}

impl<'a> March<'a> {
    /// A march in steps of one cell. NaN and infinite heights are not valid.
    ///
    /// # Errors
    ///
    /// If the cell sizes are per row, and their count is not that of the rows.
    pub fn new(
        heights: ArrayView2<'a, f32>,
        cell_size: CellSize,
        toward_sun: Azimuth,
    ) -> Result<Self, Error> {
        cell_size.require_rows(heights.nrows())?;
        Ok(Self {
            heights,
            valid: None,
            cell_size,
            cell_lengths: None,
            toward_sun: toward_sun.east_south(),
            step: None,
        })
    }

    /// Only cells that are `true` here cast shadows.
    ///
    /// # Errors
    ///
    /// If the mask has another shape.
    pub fn with_valid(self, valid: ArrayView2<'a, bool>) -> Result<Self, Error> {
        require_shape(self.heights.dim(), valid.dim())?;
        Ok(Self { valid: Some(valid), ..self })
    }

    /// Gives each cell a ground length of its own, in place of the cell size. In a picture of a
    /// body, a pixel near the limb covers far more ground than one at the centre. A NaN is off the map.
    ///
    /// # Errors
    ///
    /// If the lengths have another shape, or one is outside `1e-12..=1e12`.
    pub fn with_cell_lengths(self, lengths: ArrayView2<'a, f32>) -> Result<Self, Error> {
        require_shape(self.heights.dim(), lengths.dim())?;
        lengths
            .iter()
            .filter(|length| !length.is_nan())
            .try_for_each(|&length| require_length_in_range(length.into()))?;
        Ok(Self { cell_lengths: Some(lengths), ..self })
    }

    /// The ground distance of each step. The default is the shortest side of any cell.
    ///
    /// # Errors
    ///
    /// If it is not positive and finite.
    pub fn with_step(self, step: f64) -> Result<Self, Error> {
        require(step > 0.0 && step.is_finite(), "the step", step, "positive and finite")?;
        Ok(Self { step: Some(step), ..self })
    }

    /// Whether each point sees the sun's centre. One with a NaN place or height is not lit.
    ///
    /// # Errors
    ///
    /// If the slices differ in length, an incidence or radius is out of range, or the step is so
    /// short that crossing the map would take over 1e8.
    pub fn run(&self, points: Points<'_>) -> Result<(Vec<bool>, MarchStats), Error> {
        let mut lit = vec![false; points.places.len()];
        self.run_into(points, &mut lit).map(|stats| (lit, stats))
    }

    /// [`Self::run`] into the caller's slice.
    ///
    /// # Errors
    ///
    /// As [`Self::run`].
    pub fn run_into(&self, points: Points<'_>, lit: &mut [bool]) -> Result<MarchStats, Error> {
        let Points { places, heights, incidences_deg, radii } = points;
        for length in [heights.len(), incidences_deg.len(), radii.len(), lit.len()] {
            require_length(places.len(), length)?;
        }
        for (&incidence, &radius) in incidences_deg.iter().zip(radii) {
            require(
                (0.0..=180.0).contains(&incidence),
                "incidence",
                incidence,
                "from 0 to 180 degrees",
            )?;
            require_radius(radius)?;
        }
        let limits = self.limits();
        let mut stats = MarchStats::default();
        require(
            limits.diagonal <= 1e8 * limits.step,
            "the step",
            limits.step,
            "at least 1e-8 of the map's diagonal",
        )?;
        for (i, lit) in lit.iter_mut().enumerate() {
            let is_there = heights[i].is_finite() && places[i].iter().all(|part| part.is_finite());
            let rise = libm::tan((90.0 - incidences_deg[i]).to_radians());
            *lit = is_there
                && self.is_lit(
                    &limits,
                    places[i],
                    heights[i].into(),
                    [rise, 1.0 / radii[i]],
                    &mut stats,
                );
        }
        Ok(stats)
    }

    fn limits(&self) -> Limits {
        let extremes = |(low, high): (f64, f64), x: f64| (low.min(x), high.max(x));
        let none = (f64::INFINITY, f64::NEG_INFINITY);
        let ground = self
            .heights
            .indexed_iter()
            .map(|((row, column), _)| self.cell(row as isize, column as isize));
        let (lowest, highest) = ground.map(f64::from).fold(none, extremes);
        let (shortest, longest) = match self.cell_lengths {
            Some(lengths) => lengths.iter().map(|&length| length.into()).fold(none, extremes),
            None => (0..self.heights.nrows())
                .flat_map(|row| self.cell_size.of_row(row))
                .fold(none, extremes),
        };
        let diagonal = longest.max(0.0)
            * libm::hypot(self.heights.nrows() as f64, self.heights.ncols() as f64);
        Limits { lowest, highest, step: self.step.unwrap_or(shortest), diagonal }
    }

    /// The ray to the sun is `rise · d + curvature · d² / 2` above the point, at the distance `d`.
    fn is_lit(
        &self,
        limits: &Limits,
        mut place: [f64; 2],
        height: f64,
        [rise, curvature]: [f64; 2],
        stats: &mut MarchStats,
    ) -> bool {
        // At night the ray first sinks, by rise² / 2 curvature. Under the lowest ground it is lost.
        if rise < 0.0
            && limits.lowest.is_finite()
            && (height - limits.lowest) * 2.0 * curvature < rise * rise
        {
            return false;
        }
        // The cap is where the ray passes the highest ground for good: the larger root of the rule,
        // in whichever form does not cancel.
        let above = limits.highest - height;
        let root = libm::sqrt(rise * rise + 2.0 * curvature * above);
        let cap = if rise >= 0.0 { 2.0 * above / (root + rise) } else { (root - rise) / curvature };
        let bound = if cap > 0.0 { (cap.min(limits.diagonal) / limits.step) as usize } else { 0 };
        stats.step_bound = stats.step_bound.max(bound);
        stats.points_started += usize::from(bound > 0);
        for steps in 1..=bound {
            let Some([width, length]) = self.size_at(place) else { break };
            stats.longest_steps = stats.longest_steps.max(steps);
            let [east, south] = self.toward_sun.map(|part| part * limits.step);
            place = [place[0] + south / length, place[1] + east / width];
            let distance = steps as f64 * limits.step;
            if f64::from(self.ground(place)) - height
                > distance * (rise + 0.5 * curvature * distance)
            {
                return false;
            }
        }
        true
    }

    /// `None` off the map.
    #[inline(always)]
    fn size_at(&self, [row, column]: [f64; 2]) -> Option<[f64; 2]> {
        let cell = (row as usize, column as usize);
        self.heights.get(cell).filter(|_| row >= 0.0 && column >= 0.0)?;
        match self.cell_lengths {
            Some(lengths) => {
                Some([lengths[cell].into(); 2]).filter(|[length, _]: &[f64; 2]| !length.is_nan())
            }
            None => Some(self.cell_size.of_row(cell.0)),
        }
    }

    #[inline(always)]
    fn cell(&self, row: isize, column: isize) -> f32 {
        let cell = (row as usize, column as usize);
        let is_valid =
            |height: &&f32| height.is_finite() && self.valid.is_none_or(|valid| valid[cell]);
        self.heights.get(cell).filter(is_valid).copied().unwrap_or(f32::NAN)
    }

    #[inline(always)]
    fn ground(&self, place: [f64; 2]) -> f32 {
        let [(row, down), (column, across)] =
            place.map(|part| split((part - 0.5).clamp(-2.0, 1e9)));
        let along = |row| blend(self.cell(row, column), self.cell(row, column + 1), across);
        blend(along(row), along(row + 1), down)
    }
}
