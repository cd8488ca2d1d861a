//! A terrain editor's brush: each stroke digs a pit, and only the cells that it touched are shaded
//! again.

use std::error::Error;
use std::io::{self, Write};
use std::ops::Range;

use horn_hillshade::ndarray::{Array2, s};
use horn_hillshade::{CellSize, Shading, Terrain};

const SIDE: usize = 1024;
const CELL_M: f64 = 2.0;
const BRUSH_CELLS: usize = 24;
const DEPTH_M: f32 = 15.0;

fn main() -> Result<(), Box<dyn Error>> {
    let shading = Shading::default();
    let cell_size = CellSize::square(CELL_M)?;
    let mut heights = Array2::<f32>::zeros((SIDE, SIDE));
    let mut picture = Terrain::new(heights.view(), cell_size.clone())?.shade_bytes(shading);

    for [row, column] in [[500, 500], [510, 520], [3, 1020]] {
        dig(&mut heights, [row, column]);

        // A slope also changes where only a neighbour's height did.
        let rows = around(row, BRUSH_CELLS + 1);
        let columns = around(column, BRUSH_CELLS + 1);
        let terrain = Terrain::new(heights.view(), cell_size.clone())?;
        let touched = terrain.clone().with_rows(rows.clone())?.with_columns(columns.clone())?;
        touched.shade_bytes_into(shading, picture.slice_mut(s![rows, columns]))?;

        let wall = terrain.gradient_at([row + BRUSH_CELLS / 2, column]).ok_or("off the map")?;
        writeln!(io::stdout(), "the south wall slopes {:.1}°", wall.slope_degrees())?;
    }
    assert_eq!(picture, Terrain::new(heights.view(), cell_size)?.shade_bytes(shading));
    Ok(())
}

/// The rows or columns of the map that are within reach of one.
fn around(middle: usize, reach: usize) -> Range<usize> {
    middle.saturating_sub(reach)..SIDE.min(middle + reach + 1)
}

/// Takes a smooth bowl out of the ground.
fn dig(heights: &mut Array2<f32>, [middle_row, middle_column]: [usize; 2]) {
    for row in around(middle_row, BRUSH_CELLS) {
        for column in around(middle_column, BRUSH_CELLS) {
            let squared = row.abs_diff(middle_row).pow(2) + column.abs_diff(middle_column).pow(2);
            let inside = (1.0 - squared as f32 / BRUSH_CELLS.pow(2) as f32).max(0.0);
            heights[[row, column]] -= DEPTH_M * inside * inside;
        }
    }
}
