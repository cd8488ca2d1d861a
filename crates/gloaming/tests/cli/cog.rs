//! Cloud-optimised GeoTIFF files, read back by another library.

use gloaming::ndarray::{Array2, ArrayD, Axis, Slice, s};
use tiff_reader::{TiffFile, TiffSample};

use crate::fixtures::{GeoTiff, hills};
use crate::folder::Folder;

/// The full grid and its two overviews, after checking the first and the order of the file.
fn levels<T: TiffSample + Into<f64> + Copy>(work: &str, heights: &Array2<f32>) -> Vec<ArrayD<f64>> {
    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::local([10.0, -10.0]).encode(heights));
    folder.ok(&format!("{work} a.tif -o plain.tif"));
    folder.ok(&format!("{work} a.tif --cog -o cog.tif"));
    let [plain, cog] =
        ["plain.tif", "cog.tif"].map(|name| TiffFile::open(folder.path(name)).unwrap());
    let read = |file: &TiffFile, level| file.read_image::<T>(level).unwrap().mapv(Into::into);
    assert!(read(&cog, 0).mapv(f64::to_bits) == read(&plain, 0).mapv(f64::to_bits));
    let offsets: Vec<u64> =
        cog.ifds().iter().rev().flat_map(|ifd| ifd.tile_offsets().unwrap()).collect();
    assert!(offsets.is_sorted() && offsets.len() == 1 + 2 + 6 && offsets[0] < 2000, "{offsets:?}");
    assert_eq!(folder.names(), ["a.tif", "cog.tif", "plain.tif"]);
    (0..3).map(|level| read(&cog, level)).collect()
}

fn holed_hills() -> Array2<f32> {
    let mut heights = hills((1031, 601));
    heights.slice_mut(s![501..530, 9..100]).fill(f32::NAN);
    heights
}

/// Each cell of each overview, with the up to four that it stands for.
fn for_each_cell(levels: &[ArrayD<f64>], check: impl Fn(Vec<f64>, Vec<Vec<f64>>)) {
    for pair in levels.windows(2) {
        let (fine, coarse) = (&pair[0], &pair[1]);
        assert_eq!(coarse.shape()[..2], [0, 1].map(|axis| fine.shape()[axis].div_ceil(2)));
        let pixel = |grid: &ArrayD<f64>, row: usize, column: usize| {
            let row = grid.slice_axis(Axis(0), Slice::from(row..=row));
            row.slice_axis(Axis(1), Slice::from(column..=column)).iter().copied().collect()
        };
        for (row, column) in ndarray::indices((coarse.shape()[0], coarse.shape()[1])) {
            let four = [[0, 0], [0, 1], [1, 0], [1, 1]]
                .map(|[down, across]| [2 * row + down, 2 * column + across]);
            let inside =
                four.into_iter().filter(|at| at[0] < fine.shape()[0] && at[1] < fine.shape()[1]);
            check(pixel(coarse, row, column), inside.map(|at| pixel(fine, at[0], at[1])).collect());
        }
    }
}

fn assert_means(levels: &[ArrayD<f64>], is_present: impl Fn(&[f64]) -> bool, tolerance: f64) {
    for_each_cell(levels, |found, four| {
        let present: Vec<_> = four.iter().filter(|pixel| is_present(pixel)).collect();
        assert_eq!(is_present(&found), !present.is_empty());
        for (channel, found) in found.iter().enumerate().filter(|_| !present.is_empty()) {
            let mean =
                present.iter().map(|pixel| pixel[channel]).sum::<f64>() / present.len() as f64;
            assert!((found - mean).abs() <= tolerance, "{found} for {four:?}");
        }
    });
}

#[test]
fn the_few_slopes_of_whole_heights_take_under_two_bytes_each() {
    let mut random = noise_hash::Seed::new(1).stream([0]);
    let heights = holed_hills().mapv(|height| (0.1 * height + 4.0 * random.next_unit()).round());
    assert_means(&levels::<f32>("slope", &heights), |pixel| !pixel[0].is_nan(), 1e-4);

    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::local([10.0, -10.0]).encode(&heights));
    folder.ok("slope a.tif --cog -o cog.tif");
    let cog = TiffFile::open(folder.path("cog.tif")).unwrap();
    let bytes: u64 = cog.ifds()[0].tile_byte_counts().unwrap().iter().sum();
    assert!(bytes < 2 * heights.len() as u64, "{bytes}");
}

#[test]
fn an_empty_top_does_not_cost_the_rest_its_predictor() {
    let folder = Folder::new();
    for top in [f32::NAN, 0.0] {
        let mut heights = hills((700, 600));
        heights.slice_mut(s![..520, ..]).fill(top);
        folder.write("a.tif", GeoTiff::local([10.0, -10.0]).encode(&heights));
        for (work, predictor) in [("hillshade", 2), ("hillshade --tint atlas", 2), ("slope", 3)] {
            folder.ok(&format!("{work} a.tif --cog -o cog.tif"));
            let cog = TiffFile::open(folder.path("cog.tif")).unwrap();
            assert_eq!(cog.ifds()[0].predictor(), predictor, "{work} under {top}");
        }
    }
}

#[test]
fn overviews_are_the_means_of_the_cells_that_are_not_missing() {
    let heights = holed_hills();
    assert_means(&levels::<u8>("hillshade", &heights), |pixel| pixel[0] > 0.0, 0.5);
    assert_means(&levels::<u8>("hillshade --tint atlas", &heights), |pixel| pixel[3] > 0.0, 0.5);
    assert_means(&levels::<f32>("slope", &heights), |pixel| !pixel[0].is_nan(), 1e-4);
}

#[test]
fn aspect_is_not_averaged_across_north() {
    // It falls northward, in furrows that turn each cell a little east or west.
    let heights =
        Array2::from_shape_fn((1031, 601), |(row, column)| 9.0 * row as f32 + (column % 3) as f32);
    let levels = levels::<f32>("aspect", &heights);
    assert!(
        levels[0].iter().any(|&aspect| aspect > 350.0)
            && levels[0].iter().any(|&aspect| aspect < 10.0)
    );
    for_each_cell(&levels, |found, four| {
        let signed = |aspect: f64| libm::remainder(aspect, 360.0);
        let mean = four.iter().map(|pixel| signed(pixel[0])).sum::<f64>() / four.len() as f64;
        assert!(
            (0.0..360.0).contains(&found[0]) && (signed(found[0]) - mean).abs() < 0.01,
            "{found:?} {four:?}"
        );
    });
}
