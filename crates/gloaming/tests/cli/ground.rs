//! True size, shape and north on projected maps, against closed forms.

use gloaming::dem_grid::{Cells, Dem, North, Window};
use gloaming::map::{Map, Product};
use gloaming::ndarray::{Array2, s};

use crate::fixtures::{GeoTiff, MERCATOR_WKT, esri_ascii, hills, plane};
use crate::folder::{Folder, assert_all_near, bits};

pub const MOON_M: f64 = 1_737_400.0;

pub fn moon(method: &str, latitude: i32) -> String {
    format!(
        r#"PROJCS["M",GEOGCS["M",DATUM["M",SPHEROID["M",{MOON_M},0]],PRIMEM["M",0],UNIT["degree",0.0174532925199433]],
        PROJECTION["{method}"],PARAMETER["latitude_of_origin",{latitude}],PARAMETER["central_meridian",0],
        PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["metre",1]]"#
    )
}

#[test]
fn a_cone_around_the_pole_has_one_slope_and_faces_one_way() {
    // A stereographic map has a colatitude θ at the distance 2 R tan(θ/2) from its middle.
    let (folder, cell_m) = (Folder::new(), 8000.0);
    let cells_out = |(row, column)| libm::hypot(row as f64 - 150.0, column as f64 - 150.0);
    let heights = Array2::from_shape_fn((301, 301), |at| {
        (0.25 * MOON_M * 2.0 * libm::atan(cells_out(at) * cell_m / (2.0 * MOON_M))) as f32
    });
    folder.write(
        "a.asc",
        esri_ascii(&heights, "xllcenter -1200000\nyllcenter -1200000\ncellsize 8000"),
    );
    for (pole, downhill) in [(-90, 180.0), (90, 0.0)] {
        folder.write("a.prj", moon("Polar_Stereographic", pole));
        let (slopes, aspects) = (folder.grid("slope a.asc --percent"), folder.grid("aspect a.asc"));
        assert!(slopes.iter().all(|slope| slope.is_finite()));
        let is_clear = |at| (15.0..149.0).contains(&cells_out(at));
        for (at, slope) in slopes.indexed_iter().filter(|&(at, _)| is_clear(at)) {
            let turn = libm::remainderf(aspects[at] - downhill, 360.0);
            assert!((slope - 25.0).abs() < 0.05 && turn.abs() < 0.03, "{at:?}: {slope}, {turn}");
        }
    }
}

#[test]
fn aspect_is_from_true_north_and_the_lamp_from_the_top_unless_told() {
    // EPSG:3031 has its pole at the origin, so on the x axis north is to the right.
    let folder = Folder::new();
    let file = GeoTiff { corner: [1e6, 25.0], ..GeoTiff::projected(3031, [10.0, -10.0]) };
    folder.write("a.tif", file.encode(&plane((5, 5), 5.0, 0.0)));
    assert_all_near(&folder.grid("aspect a.tif"), 180.0, 0.01);
    assert_all_near(&folder.grid("aspect a.tif --north grid"), 270.0, 0.01);
    let from_the_left = folder.grid("hillshade a.tif --azimuth 270")[[2, 2]];
    assert!(from_the_left > 0.94);
    assert_all_near(
        &folder.grid("hillshade a.tif --azimuth 180 --north true"),
        from_the_left,
        1e-4,
    );
    assert!(folder.ok("aspect a.tif -o b.tif").contains("true north"));
    assert!(folder.ok("hillshade a.tif -o b.tif").contains("grid north"));
}

#[test]
fn a_turned_grid_shows_the_same_ground() {
    let folder = Folder::new();
    for turn_deg in [10.0_f64, 90.0, 135.0, 260.0] {
        let (sin, cos) = libm::sincos(turn_deg.to_radians());
        let file =
            GeoTiff { skew: [20.0 * sin, 10.0 * sin], ..GeoTiff::local([10.0 * cos, -20.0 * cos]) };
        // Rising by 0.3 toward x and 0.4 toward y.
        let per_column = 10.0 * (0.3 * cos + 0.4 * sin);
        let per_row = 20.0 * (0.3 * sin - 0.4 * cos);
        folder.write("a.tif", file.encode(&plane((6, 7), per_column as f32, -per_row as f32)));
        assert_all_near(&folder.grid("slope a.tif --percent"), 50.0, 1e-3);
        assert_all_near(&folder.grid("aspect a.tif"), 216.8699, 1e-3);
    }
}

#[test]
fn a_projection_that_cannot_be_inverted_is_named_with_the_way_through() {
    let folder = Folder::new();
    folder.write(
        "a.asc",
        esri_ascii(&plane((5, 5), 10.0, 0.0), "xllcorner 0\nyllcorner 0\ncellsize 30"),
    );
    folder.write("a.prj", MERCATOR_WKT.replace("Mercator_1SP", "Orange_Peel"));
    for line in ["slope a.asc", "hillshade a.asc", "aspect a.asc --cell-size 10"] {
        folder.fails(&format!("{line} -o b.tif"), 1, &["Orange_Peel", "--north grid --cell-size"]);
    }
    assert_all_near(&folder.grid("slope a.asc --north grid --cell-size 10"), 45.0, 1e-4);
    assert_all_near(&folder.grid("aspect a.asc --north grid --cell-size 10"), 270.0, 0.0);
}

#[test]
fn cells_in_bulk_are_those_one_by_one_and_a_world_maps_corners_are_missing() {
    let folder = Folder::new();
    folder.write(
        "a.asc",
        esri_ascii(&hills((100, 200)), "xllcorner -5000000\nyllcorner -2500000\ncellsize 50000"),
    );
    for (method, latitude) in
        [("Mollweide", 0), ("Polar_Stereographic", 90), ("Lambert_Azimuthal_Equal_Area", 40)]
    {
        folder.write("a.prj", moon(method, latitude));
        let dem = Dem::open(folder.path("a.asc")).unwrap();
        let slopes = folder.grid("slope a.asc");
        let Cells::Runs(rows) = dem.ground().cells(0..100, North::True) else { panic!("{method}") };
        assert_eq!(dem.ground().cells(37..41, North::True), Cells::Runs(rows[37..41].to_vec()));
        for ((row, column), slope) in slopes.indexed_iter() {
            let exact = dem.ground().cell([row, column]);
            let run = rows[row].iter().find(|run| run.columns.contains(&column));
            assert_eq!(
                [run.is_some(), !slope.is_nan()],
                [exact.is_some(); 2],
                "{method} {row} {column}"
            );
            let Some((run, exact)) = run.zip(exact) else { continue };
            let share = (column - run.columns.start) as f64 / (run.columns.len() - 1).max(1) as f64;
            let down =
                [0, 1].map(|i| run.first.down[i] + share * (run.last.down[i] - run.first.down[i]));
            let error =
                libm::hypot(down[0] - exact.footprint.down[0], down[1] - exact.footprint.down[1]);
            assert!(error < 2e-4 * exact.footprint.size()[1], "{method} {row} {column}");
        }
        assert_eq!(slopes[[0, 0]].is_nan(), method != "Polar_Stereographic");
    }
}

#[test]
fn any_window_in_any_order_is_part_of_the_whole() {
    let (folder, heights) = (Folder::new(), hills((70, 90)) + 1.0);
    let codec = (tiff_core::Compression::Deflate, tiff_core::Predictor::FloatingPoint);
    let turned = heights.slice(s![..;-1, ..;-1]).to_owned();
    let grey: Vec<u8> = heights.iter().map(|&height| height as u8).collect();
    for (name, bytes) in [
        (
            "a.tif",
            GeoTiff { codec, tile: Some(16), ..GeoTiff::local([1.0, -1.0]) }.encode(&heights),
        ),
        ("b.tif", GeoTiff::local([-1.0, 1.0]).encode(&turned)),
        ("a.asc", esri_ascii(&heights, "xllcorner 900\nyllcorner 0\ncellsize 1").into()),
        ("a.npy", crate::fixtures::npy(&heights, npyz::Order::Fortran)),
        (
            "a.png",
            crate::fixtures::png((70, 90), png::ColorType::Grayscale, png::BitDepth::Eight, &grey),
        ),
    ] {
        folder.write(name, bytes);
        let dem = Dem::open(folder.path(name)).unwrap();
        for (rows, columns) in
            [(60..70, 80..90), (0..1, 0..1), (15..49, 3..77), (9..9, 0..90), (2..20, 89..90)]
        {
            let expected = heights.slice(s![rows.clone(), columns.clone()]);
            assert_eq!(dem.window::<f32>(&Window { rows, columns }).unwrap(), expected, "{name}");
        }
        assert!(dem.window::<f32>(&Window { rows: 0..71, columns: 0..1 }).is_err());
    }
}

#[test]
fn one_call_of_the_library_gives_what_the_command_does() {
    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::projected(3413, [30.0, -30.0]).encode(&hills((40, 50))));
    let dem = Dem::open(folder.path("a.tif")).unwrap();
    assert_eq!(
        bits(&Map::new(Product::Aspect).values(&dem).unwrap()),
        bits(&folder.grid("aspect a.tif"))
    );
    folder.ok("hillshade a.tif -o b.png");
    let picture = Map::new(Product::Hillshade(Default::default())).draw(&dem).unwrap();
    assert_eq!(
        picture,
        folder.png("b.png").slice(s![.., .., 0]).mapv(|grey| [grey, grey, grey, 255])
    );
}

#[test]
fn axes_that_point_south_and_west_are_honoured() {
    // Gusterberg's grid is Cassini's, with x to the south and y to the west of its origin.
    let folder = Folder::new();
    let heights = plane((5, 5), 10.0, 0.0);
    folder.write(
        "a.tif",
        GeoTiff { corner: [0.0; 2], ..GeoTiff::projected(8044, [10.0, -10.0]) }.encode(&heights),
    );
    assert_all_near(
        &folder.grid("aspect a.tif").mapv(|aspect| (aspect + 180.0) % 360.0),
        180.0,
        0.01,
    );
    folder.write(
        "a.asc",
        esri_ascii(&plane((5, 5), 0.0, 10.0), "xllcorner 0\nyllcorner 0\ncellsize 10"),
    );
    let axes = r#"UNIT["metre",1],AXIS["X",SOUTH],AXIS["Y",WEST]"#;
    folder.write("a.prj", moon("Cassini_Soldner", 48).replace(r#"UNIT["metre",1]"#, axes));
    assert_all_near(&folder.grid("aspect a.asc"), 90.0, 0.01);
}
