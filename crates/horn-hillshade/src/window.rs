//! The gradient of one 3 × 3 window in which neighbours may be missing.

use ndarray::ArrayView2;

use crate::height::Height;

/// How the gradient is estimated from a cell's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// All eight neighbours, the nearer four counting double (Horn 1981). Best on rough ground.
    #[default]
    Horn,
    /// The nearer four alone (Zevenbergen and Thorne 1987). Sharper on smooth surfaces.
    ZevenbergenThorne,
}

impl Method {
    /// The weights of each outer line of the window, and of its middle line.
    pub(crate) fn weights(self) -> [f32; 2] {
        match self {
            Self::Horn => [0.25, 0.5],
            Self::ZevenbergenThorne => [0.0, 1.0],
        }
    }
}

/// What stands in for a neighbour outside the grid.
///
/// A missing neighbour inside the grid is extrapolated in every mode but [`Edges::Missing`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// The ground goes on as it slopes. On a tilted plane, every cell with a neighbour along each
    /// axis gets the exact gradient.
    #[default]
    Extrapolate,
    /// The edge is repeated, which halves the slope across it.
    Clamp,
    /// The opposite edge follows on both axes, as in tileable terrain.
    Wrap,
    /// The west edge follows the east edge, as on a whole planet. The others are extrapolated.
    WrapEastWest,
    /// The north edge follows the south edge. The others are extrapolated.
    WrapNorthSouth,
    /// A cell with any missing neighbour is missing, as in `gdaldem`.
    Missing,
}

impl Edges {
    /// Whether the first row follows the last.
    pub fn wraps_north_south(self) -> bool {
        matches!(self, Self::Wrap | Self::WrapNorthSouth)
    }

    /// Whether the first column follows the last.
    pub fn wraps_east_west(self) -> bool {
        matches!(self, Self::Wrap | Self::WrapEastWest)
    }

    pub(crate) fn rows_around(self, row: usize, rows: usize) -> [Option<usize>; 3] {
        self.around(row, rows, self.wraps_north_south())
    }

    fn columns_around(self, column: usize, columns: usize) -> [Option<usize>; 3] {
        self.around(column, columns, self.wraps_east_west())
    }

    fn around(self, index: usize, count: usize, wraps: bool) -> [Option<usize>; 3] {
        let outside =
            |opposite| if wraps { Some(opposite) } else { (self == Self::Clamp).then_some(index) };
        let before = if index > 0 { Some(index - 1) } else { outside(count - 1) };
        let after = if index + 1 < count { Some(index + 1) } else { outside(0) };
        [before, Some(index), after]
    }
}

/// The rise per cell toward the right and toward the top, at any cell. `None` if it is missing.
pub(crate) fn rises_at<H: Height>(
    heights: &ArrayView2<'_, H>,
    (row, column): (usize, usize),
    method: Method,
    edges: Edges,
) -> Option<[f64; 2]> {
    let columns = edges.columns_around(column, heights.ncols());
    let window = edges.rows_around(row, heights.nrows()).map(|row| {
        columns.map(|column| Some(heights[(row?, column?)].to_f64()).filter(|h| h.is_finite()))
    });
    let incomplete = window.as_flattened().contains(&None);
    if window[1][1].is_none() || (incomplete && edges == Edges::Missing) {
        return None;
    }
    let rightward = window.map(rise_along);
    let upward = [0, 1, 2].map(|i| rise_along([window[2][i], window[1][i], window[0][i]]));
    Some([blend(rightward, method), blend(upward, method)])
}

/// The rise per cell along a line of three, from whichever two heights are there.
fn rise_along(line: [Option<f64>; 3]) -> Option<f64> {
    let rise = match line {
        [Some(first), _, Some(last)] => 0.5 * (last - first),
        [Some(from), Some(to), None] | [None, Some(from), Some(to)] => to - from,
        _ => return None,
    };
    Some(rise.clamp(-1e300, 1e300))
}

fn blend(rises: [Option<f64>; 3], method: Method) -> f64 {
    let [outer, middle] = method.weights().map(f64::from);
    match rises {
        [Some(first), Some(centre), Some(last)] => outer * (first + last) + middle * centre,
        // Extrapolating a missing outer line from the other two cancels the other outer line.
        [_, Some(centre), _] => centre,
        [Some(first), None, Some(last)] => 0.5 * (first + last),
        [Some(only), None, None] | [None, None, Some(only)] => only,
        [None, None, None] => 0.0,
    }
}
