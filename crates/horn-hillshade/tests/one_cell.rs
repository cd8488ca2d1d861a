//! A cell alone is that cell of the whole grid.
#![cfg(test)]

use horn_hillshade::ndarray::Array2;
use horn_hillshade::{CellSize, Edges, Footprint, Run, Shading, Terrain};

const SIDE: usize = 23;

#[test]
fn one_cell_has_the_bits_of_the_grid_at_borders_and_holes_and_in_a_window() {
    let heights = Array2::from_shape_fn((SIDE, SIDE), |(row, column)| {
        let wave = 40.0 * libm::sinf((3 * row * row + column * column) as f32);
        if wave > 39.0 { f32::NAN } else { wave }
    });
    let first = Footprint { across: [10.0, 1.0], down: [1.0, -7.0], north: [0.0, 1.0] };
    let last = Footprint { across: [10.1, 1.0], north: [0.2, 1.0], ..first };
    let leaning = CellSize::from_runs(vec![vec![Run { columns: 2..SIDE, first, last }]; SIDE]);
    let bits = |shade: f32| (!shade.is_nan()).then_some(shade.to_bits());
    let shading = Shading::default();

    for cell_size in [CellSize::new([10.0, 7.0]).unwrap(), leaning.unwrap()] {
        for view in [heights.view(), heights.t()] {
            let whole = Terrain::new(view, cell_size.clone()).unwrap();
            let window = whole.clone().with_rows(3..9).unwrap().with_columns(5..SIDE).unwrap();
            for terrain in [whole.clone().with_edges(Edges::Wrap), window, whole] {
                for (cell, shade) in terrain.shade(shading).indexed_iter() {
                    let alone = terrain.shade_at(shading, cell.into()).unwrap();
                    assert_eq!(bits(alone), bits(*shade), "{cell:?}");
                }
                let (rows, columns) = terrain.shape();
                for outside in [[rows, 0], [0, columns], [usize::MAX; 2]] {
                    assert_eq!(terrain.shade_at(shading, outside), None);
                }
            }
        }
    }
}
