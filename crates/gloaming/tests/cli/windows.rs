//! A window, or a map that is made in parts, against the whole; and where the result lies.

use gloaming::dem_grid::{Dem, Window};
use gloaming::map::{Colors, Hillshade, Map, Product, SkyView, sun};
use gloaming::ndarray::s;
use horn_hillshade::{Altitude, Azimuth};

use crate::fixtures::{GeoTiff, esri_ascii, hills, npy};
use crate::folder::{Folder, bits};

/// Grids of 90 by 180 cells, each with the bounds of its rows 10..50 and its columns 0..70 or 30..70.
fn grids(folder: &Folder) -> [(&'static str, &'static str, usize); 5] {
    let mut heights = hills((90, 180));
    heights.slice_mut(s![9..12, 25..35]).fill(f32::NAN);
    let polar = GeoTiff { corner: [-500.0, 300.0], ..GeoTiff::projected(3031, [10.0, -10.0]) };
    folder.write("polar.tif", polar.encode(&heights));
    folder.write("south-up.tif", GeoTiff::projected(32632, [10.0, 10.0]).encode(&heights));
    let keys = vec![[1024, 2], [2048, 4326]];
    let world = GeoTiff { corner: [-180.0, 90.0], keys, ..GeoTiff::local([2.0, -2.0]) };
    folder.write("world.tif", world.encode(&(&heights * 90.0)));
    // A zone of UTM in feet, which has no code.
    let keys = vec![[1024, 1], [2048, 4326], [3072, 32767], [3074, 16032], [3076, 9002]];
    folder.write("custom.tif", GeoTiff { keys, ..GeoTiff::local([10.0, -10.0]) }.encode(&heights));
    folder.write(
        "plain.asc",
        esri_ascii(&(heights + 0.1), "xllcorner 1000\nyllcorner 2000\ncellsize 10"),
    );
    [
        ("polar.tif", "-200,-200,200,200", 30),
        ("south-up.tif", "500300,5000400,500700,5000800", 30),
        ("world.tif", "-190,-10,-40,70", 0),
        ("custom.tif", "500300,4999500,500700,4999900", 30),
        ("plain.asc", "1309,2409,1691,2791", 30),
    ]
}

#[test]
fn a_window_equals_the_crop_of_the_whole() {
    let folder = Folder::new();
    for (name, bounds, left) in grids(&folder) {
        let works = [
            "slope --edges wrap",
            "aspect",
            "hillshade --zfactor auto --shadows --sky-view --altitude 12",
            "shadows --azimuth 100 --altitude 6",
            "shadows --altitude -0.1",
            "sky-view --measure openness",
            "sky-view --radius 70",
            "horizon --azimuth 200",
            "sun-hours --from 2026-12-21 --step 90",
        ];
        for work in works.into_iter().filter(|work| name != "plain.asc" || !work.starts_with("sun"))
        {
            let whole = bits(&folder.grid(&format!("{work} {name}")));
            let window = bits(&folder.grid(&format!("{work} {name} --window {bounds}")));
            assert!(window == whole.slice(s![10..50, left..70]), "{work} {name}");
        }
        folder.ok(&format!("hillshade {name} --tint atlas -o whole.png"));
        folder.ok(&format!("hillshade {name} --tint atlas --window {bounds} -o part.png"));
        assert!(folder.png("part.png") == folder.png("whole.png").slice(s![10..50, left..70, ..]));
    }
}

#[test]
fn a_window_keeps_its_place_as_a_tiff_a_cog_and_a_png() {
    let folder = Folder::new();
    for (name, bounds, left) in grids(&folder) {
        let whole = Dem::open(folder.path(name)).unwrap();
        for (output, option) in [("a.tif", ""), ("a.tif", "--cog"), ("a.png", "")] {
            folder.ok(&format!("hillshade {name} --window {bounds} -o {output} {option}"));
            let part = Dem::open(folder.path(output)).unwrap();
            assert_eq!(part.shape(), (40, 70 - left));
            assert_eq!(part.ground().map_steps(), whole.ground().map_steps());
            assert_eq!(
                part.ground().place([5.0, 7.0]),
                whole.ground().place([15.0, left as f64 + 7.0]),
                "{name} {output}"
            );
        }
    }
    assert_eq!(folder.read("a.pgw"), b"10\n0\n0\n-10\n1305\n2795\n");
    assert!(!folder.path("a.png.aux.xml").exists());
    folder.ok("noise --size 9 -o a.png");
    assert!(!folder.path("a.pgw").exists());
}

#[test]
fn a_window_that_is_empty_or_off_the_grid_is_refused() {
    let folder = Folder::new();
    grids(&folder);
    folder.write("bare.npy", npy(&hills((9, 9)), npyz::Order::C));
    folder.fails(
        "slope plain.asc --window 0,0,1000,9000 -o a.tif",
        2,
        &["--window", "1000,2000,2800,2900"],
    );
    folder.fails(
        "slope plain.asc --window 1500,2900,1600,2100 -o a.tif",
        2,
        &["--window", "south"],
    );
    folder.fails(
        "hillshade bare.npy --window 0,0,5,5 -o a.tif",
        2,
        &["--window", "no coordinates"],
    );
    folder.fails("slope plain.asc --cog -o a.png", 2, &["--cog"]);
    let dem = Dem::open(folder.path("plain.asc")).unwrap();
    for rows in [5..5, 0..91] {
        let window = Some(Window { rows, columns: 0..9 });
        assert!(Map { window, ..Map::new(Product::Aspect) }.values(&dem).is_err());
    }
}

#[test]
fn a_map_that_is_made_in_parts_equals_the_whole() {
    let folder = Folder::new();
    let lamp =
        sun(Azimuth::from_degrees(140.0).unwrap(), Altitude::from_degrees(9.0).unwrap(), 0.5)
            .unwrap();
    let relief = Hillshade {
        colors: Some(Colors::Atlas),
        shadows: Some(lamp),
        sky_directions: Some(4),
        ..Hillshade::default()
    };
    for (name, ..) in grids(&folder) {
        let dem = Dem::open(folder.path(name)).unwrap();
        for product in [Product::Hillshade(relief.clone()), Product::SkyView(SkyView::default())] {
            let whole = Map::new(product);
            let in_parts = Map { memory_bytes: Some(100_000), ..whole.clone() };
            assert!(in_parts.draw(&dem).unwrap() == whole.draw(&dem).unwrap(), "{name}");
        }
    }
}
