//! The command's one real sun, its lamp, and ground that wraps.

#[path = "../../../terminator-march/tests/rays/space.rs"]
mod space;

use gloaming::dem_grid::Dem;
use gloaming::ndarray::{Array2, s};
use gloaming::terminator_march::Sun;

use crate::fixtures::{GeoTiff, esri_ascii, hills};
use crate::folder::{Folder, bits};
use crate::ground::{MOON_M, moon};
use crate::real_files::dem_folder;

/// A square around the Moon's south pole.
fn save_polar(folder: &Folder, heights: &Array2<f32>, cell_m: f64) {
    let corner = -0.5 * cell_m * heights.nrows() as f64;
    folder.write(
        "a.asc",
        esri_ascii(heights, &format!("xllcorner {corner}\nyllcorner {corner}\ncellsize {cell_m}")),
    );
    folder.write("a.prj", moon("Polar_Stereographic", -90));
}

#[test]
fn the_sun_sets_across_a_smooth_moon_but_the_lamp_does_not() {
    let folder = Folder::new();
    save_polar(&folder, &Array2::zeros((300, 300)), 2000.0);
    let sunlit = folder.grid("shadows a.asc --azimuth 90 --altitude 1.5");
    assert!((sunlit.mean().unwrap() - 0.576).abs() < 0.001 && sunlit[[150, 299]] == 1.0);
    assert!(
        (folder.grid("shadows a.asc --sub-solar 90,-1.5") - &sunlit)
            .abs()
            .iter()
            .all(|&error| error < 1e-3)
    );
    assert!(
        (folder.grid("shadows a.asc --altitude -1.5 --azimuth 0").mean().unwrap() - 0.424).abs()
            < 0.001
    );
    assert_eq!(
        folder.grid("hillshade a.asc --altitude 1.5 --shadows"),
        folder.grid("hillshade a.asc --altitude 1.5")
    );
    folder.fails(
        "shadows a.asc --sub-solar 0,0 --azimuth 3 -o b.tif",
        2,
        &["--azimuth 3", "no effect"],
    );
    folder.write("a.prj", "");
    folder.fails("shadows a.asc --sub-solar 0,0 -o b.tif", 1, &["a.asc", "no reference system"]);
}

#[test]
fn a_shadow_falls_away_from_true_north_unless_told() {
    // On the x axis of EPSG:3031, north is to the right.
    let (folder, mut heights) = (Folder::new(), Array2::zeros((41, 41)));
    heights[[20, 20]] = 100.0_f32;
    let file = GeoTiff { corner: [1e6, 205.0], ..GeoTiff::projected(3031, [10.0, -10.0]) };
    folder.write("a.tif", file.encode(&heights));
    let dark = |line: &str| {
        let shares = folder.grid(&format!("{line} a.tif --azimuth 0 --altitude 45"));
        [[20, 13], [27, 20]].map(|cell| shares[cell] == 0.0)
    };
    assert_eq!([dark("shadows"), dark("hillshade --shadows --north true")], [[true, false]; 2]);
    assert_eq!([dark("shadows --north grid"), dark("hillshade --shadows")], [[false, true]; 2]);
}

#[test]
fn a_whole_planet_has_no_seam_and_a_tile_none_if_told() {
    let (folder, heights) = (Folder::new(), hills((18, 36)) * 2000.0);
    let turned = |grid: &Array2<f32>| {
        Array2::from_shape_fn(grid.dim(), |(row, column)| grid[[row, (column + 18) % 36]])
    };
    let in_degrees = "xllcorner -180\nyllcorner -90\ncellsize 10";
    for (placement, lines) in [
        (in_degrees, ["slope --grid-unit degrees", "sky-view --directions 4 --grid-unit degrees"]),
        (
            "xllcorner 0\nyllcorner 0\ncellsize 1e5",
            [
                "shadows --azimuth 90 --altitude 5 --edges wrap",
                "sky-view --directions 8 --edges wrap",
            ],
        ),
    ] {
        folder.write("a.asc", esri_ascii(&heights, placement));
        folder.write("b.asc", esri_ascii(&turned(&heights), placement));
        for line in lines {
            let errors = turned(&folder.grid(&format!("{line} a.asc")))
                - folder.grid(&format!("{line} b.asc"));
            assert!(errors.iter().all(|error| error.abs() < 1e-3), "{line}");
            let open = folder.grid(&format!("{line} a.asc --edges extrapolate"));
            assert_ne!(bits(&open), bits(&folder.grid(&format!("{line} a.asc"))), "{line}");
        }
    }
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn the_moons_terminator_agrees_with_rays_in_space_whole_and_on_a_polar_map() {
    let folder = Folder::new();
    folder.write("whole.tif", std::fs::read(dem_folder().join("moon_dem.tif")).unwrap());
    let globe = Dem::open(folder.path("whole.tif")).unwrap().heights::<f32>().unwrap();
    let places = |name| {
        let dem = Dem::open(folder.path(name)).unwrap();
        let place = |(row, column)| dem.ground().cell([row, column]).unwrap().place.unwrap();
        Array2::from_shape_fn(dem.shape(), place)
            .mapv(|place| [place.longitude_deg, place.latitude_deg])
    };
    let west = places("whole.tif")[[0, 0]][0] - 180.0 / 1024.0;
    let height = |[longitude, latitude]: [f64; 2]| {
        space::bilinear(&globe, [longitude - west - 180.0, latitude])
    };
    save_polar(&folder, &Array2::zeros((300, 300)), 6000.0);
    save_polar(&folder, &places("a.asc").mapv(|place| height(place) as f32), 6000.0);
    // A cell is clear-cut if it sees all of the sun or none. The ground is rough within a cell, so it
    // must also not matter where a ray starts.
    let spheres = [500.0, 10_000.0].map(|start| space::Sphere {
        radius: MOON_M,
        height,
        highest: 11_000.0,
        start,
        step: 2500.0,
    });
    let is_clearly_lit = |place, sub_solar| {
        let [near, far] = spheres
            .each_ref()
            .map(|sphere| sphere.is_clearly_lit(place, sub_solar, 0.5 * Sun::DIAMETER_DEG));
        near.filter(|_| near == far)
    };
    // The polar map lacks the ground that shadows its rim.
    for (name, part) in [("whole.tif", s![.., ..;5]), ("a.asc", s![40..260, 40..260])] {
        let places = places(name);
        for sub_solar @ [longitude, latitude] in [[0.0, 1.5], [100.0, -1.5], [-135.0, 0.0]] {
            let sunlit = folder.grid(&format!(
                "shadows {name} --sub-solar {longitude},{latitude} --sun-diameter 0"
            ));
            let is_near =
                |place| space::dot(space::toward(place), space::toward(sub_solar)).abs() < 0.1;
            let near = places
                .slice(part)
                .into_iter()
                .zip(sunlit.slice(part))
                .filter(|(place, _)| is_near(**place));
            let agreements: Vec<bool> = near
                .filter_map(|(&place, &share)| {
                    Some(is_clearly_lit(place, sub_solar)? == (share == 1.0))
                })
                .collect();
            let wrong = agreements.iter().filter(|agrees| !**agrees).count();
            assert!(
                wrong * 100 < agreements.len(),
                "{name}, {sub_solar:?}: {wrong} of {}",
                agreements.len()
            );
        }
    }
}
