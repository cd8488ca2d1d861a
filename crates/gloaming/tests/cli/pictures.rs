//! The subcommands that need no input give their libraries' results.

use gloaming::ndarray::{Array2, Axis};

use crate::folder::Folder;

/// The mean step across the seam of a tiled picture, over that between other neighbours.
pub fn seam(grid: &Array2<f32>, axis: Axis) -> f32 {
    let count = grid.len_of(axis);
    let step = |i: usize| {
        (&grid.index_axis(axis, i) - &grid.index_axis(axis, (i + 1) % count)).abs().sum()
    };
    step(count - 1) / ((0..count - 1).map(step).sum::<f32>() / (count - 1) as f32)
}

#[test]
fn noise_is_the_librarys_in_every_format() {
    use noise_hash::{Grid, Noise, Settings};
    let (folder, line) = (Folder::new(), "noise --size 90x40 --cells 3 --octaves 2 --seed 5");
    let noise = Noise::new(5, Settings { octaves: 2, ..Settings::default() }).unwrap();
    let expected = noise.grid(&Grid::new([90, 40], 3.0 / 90.0).unwrap());
    assert_eq!(folder.grid(line), expected);
    folder.ok(&format!("{line} -o a.tif"));
    assert_eq!(folder.tiff::<f32>("a.tif"), expected);
    folder.ok(&format!("{line} -o a.png"));
    let grey = folder
        .png("a.png")
        .map_axis(Axis(2), |two| f32::from(u16::from_be_bytes([two[0], two[1]])));
    assert!((grey / 32767.5 - 1.0 - expected).iter().all(|error| error.abs() < 2e-5));
}

#[test]
fn tiled_noise_has_no_seam() {
    for axis in [Axis(0), Axis(1)] {
        let seam =
            |options| seam(&Folder::new().grid(&format!("noise --size 333x217 {options}")), axis);
        assert!(seam("--tile") < 1.5 && seam("--tile --warp 1") < 1.5 && seam("--cells 6.5") > 3.0);
    }
}
