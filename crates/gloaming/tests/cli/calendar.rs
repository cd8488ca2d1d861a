//! The sun by date and place: instants, hours of sun, and skylines.

use gloaming::dem_grid::Dem;
use gloaming::ndarray::Array2;
use solar_positioning::time::JulianDate;
use solar_positioning::{Horizon, Location, RefractionCorrection, SolarEvents, SolarPositions};

use crate::fixtures::{GeoTiff, esri_ascii, hills, plane};
use crate::folder::{Folder, assert_all_near};
use crate::ground::moon;
use crate::real_files::dem_folder;

const DELTA_T_SECONDS: f64 = 70.0;

/// The Julian date of the mean midnight that starts a day of 2026 at a longitude.
fn midnight([month, day]: [u32; 2], longitude: f64) -> f64 {
    JulianDate::from_utc_simple(2026, month, day, 0, 0, 0.0).unwrap().julian_date()
        - longitude / 360.0
}

/// The apparent azimuth and altitude, straight from the algorithm.
fn spa(julian: f64, [longitude, latitude]: [f64; 2]) -> [f64; 2] {
    let time = JulianDate::new(julian, DELTA_T_SECONDS).unwrap();
    let air = Some(RefractionCorrection::standard());
    let sun = SolarPositions::new()
        .at_from_julian(time, Location { latitude, longitude }, 0.0, air)
        .unwrap();
    [sun.azimuth(), sun.elevation_angle()]
}

fn save_in_degrees(folder: &Folder, heights: &Array2<f32>, [longitude, latitude]: [f64; 2]) {
    let (rows, columns) = heights.dim();
    let corner = [longitude - 1e-4 * columns as f64, latitude + 1e-4 * rows as f64];
    let file =
        GeoTiff { corner, keys: vec![[1024, 2], [2048, 4326]], ..GeoTiff::local([2e-4, -2e-4]) };
    folder.write("a.tif", file.encode(heights));
}

#[test]
fn flat_ground_has_the_days_length() {
    let folder = Folder::new();
    let places = [
        [8.5, 47.4],
        [-70.6, -33.4],
        [179.9, -16.8],
        [-179.9, 51.0],
        [15.6, 78.2],
        [166.7, -77.8],
        [-21.9, 64.1],
    ];
    for (place @ [longitude, latitude], day) in
        places.into_iter().flat_map(|place| [[3, 20], [6, 21], [12, 21]].map(|day| (place, day)))
    {
        save_in_degrees(&folder, &Array2::zeros((5, 5)), place);
        let line = format!("sun-hours a.tif --from 2026-{:02}-{}", day[0], day[1]);
        let start = midnight(day, longitude);
        let up = (0..1440)
            .filter(|&minute| spa(start + (f64::from(minute) + 0.5) / 1440.0, place)[1] > 0.0);
        let hours = up.count() as f32 / 60.0;
        assert_all_near(&folder.grid(&line), hours, 0.03);
        assert_all_near(&folder.grid(&format!("{line} --measure share")), hours / 24.0, 0.002);
        let [first, last] = ["first", "last"]
            .map(|measure| folder.grid(&format!("{line} --measure {measure}"))[[2, 2]]);
        let is_timed =
            (first - (12.0 - 0.5 * hours)).abs().max((last - (12.0 + 0.5 * hours)).abs()) < 0.12;
        assert!(
            if hours > 0.0 { is_timed } else { first.is_nan() && last.is_nan() },
            "{line} at {place:?}: {first}, {last}"
        );
        if latitude.abs() < 55.0 {
            // An almanac's day runs from the sun's upper edge to its upper edge, and is a little longer.
            let (events, at) = (SolarEvents::new(), Location { latitude, longitude });
            let rise = events.next_rise_from_julian(
                start,
                start + 1.0,
                at,
                DELTA_T_SECONDS,
                Horizon::SunriseSunset,
            );
            let set = events.next_set_from_julian(
                start,
                start + 1.0,
                at,
                DELTA_T_SECONDS,
                Horizon::SunriseSunset,
            );
            assert_all_near(
                &folder.grid(&line),
                24.0 * (set.unwrap().unwrap() - rise.unwrap().unwrap()) as f32,
                0.1,
            );
        }
    }
}

#[test]
fn a_towers_shadow_has_the_suns_bearing_where_north_is_14_degrees_off() {
    let (folder, mut heights) = (Folder::new(), Array2::zeros((201, 201)));
    heights[[100, 100]] = 300.0_f32;
    let file =
        GeoTiff { corner: [1_066_000.0, 7_837_000.0], ..GeoTiff::projected(25833, [10.0, -10.0]) };
    folder.write("a.tif", file.encode(&heights));
    let middle = Dem::open(folder.path("a.tif")).unwrap().ground().middle();
    let place = middle.place.unwrap();
    assert!((middle.footprint.north_deg() + 14.0).abs() < 0.2);
    for (time, hours_utc) in [("07:00+02:00", 5.0), ("10:00Z", 10.0), ("17:30[Europe/Oslo]", 15.5)]
    {
        let [azimuth, altitude] = spa(
            midnight([6, 21], 0.0) + hours_utc / 24.0,
            [place.longitude_deg, place.latitude_deg],
        );
        for line in ["shadows", "hillshade --shadows"] {
            let shares = folder.grid(&format!("{line} a.tif --time 2026-06-21T{time}"));
            let dark = shares
                .indexed_iter()
                .filter(|(_, share)| **share < 0.1)
                .map(|((row, column), _)| [column as f64 - 100.0, 100.0 - row as f64]);
            let dark: Vec<[f64; 2]> = dark.collect();
            let [right, up] = [0, 1]
                .map(|axis| dark.iter().map(|cell| cell[axis]).sum::<f64>() / dark.len() as f64);
            let bearing = libm::atan2(right, up).to_degrees() - middle.footprint.north_deg();
            assert!(
                libm::remainder(bearing - azimuth - 180.0, 360.0).abs() < 1.0,
                "{line} {time}: {bearing}"
            );
            assert!(
                (libm::hypot(right, up) - 15.0 / libm::tan(altitude.to_radians())).abs() < 2.0,
                "{line} {time}"
            );
        }
    }
}

#[test]
fn a_long_span_is_within_a_hundredth_of_every_five_minutes() {
    let folder = Folder::new();
    save_in_degrees(&folder, &hills((24, 24)), [8.0, 46.0]);
    for span in ["--from 2026-01-01 --to 2026-12-31", "--from 2026-11-01 --to 2027-01-15"] {
        let fine = folder.grid(&format!("sun-hours a.tif {span} --step 5"));
        let errors = (folder.grid(&format!("sun-hours a.tif {span}")) - &fine).abs();
        let worst = errors.fold(0.0, |worst: f32, &error| worst.max(error));
        assert!(
            worst < 0.01 * fine.fold(0.0, |most: f32, &hours| most.max(hours)),
            "{span}: {worst}"
        );
        assert!(errors.sum() < 0.005 * fine.sum(), "{span}");
    }
}

#[test]
fn a_table_of_suns_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    folder.write(
        "a.asc",
        esri_ascii(&Array2::zeros((3, 3)), "xllcenter 0\nyllcenter 0\ncellsize 10"),
    );
    folder.write("a.prj", moon("Polar_Stereographic", -90));
    for text in [
        "lon,lat,hours\n10,-1.5,2.5\n100,1.5,7.5\n",
        "Suns, by lon and lat\r\n\r\nHours;LAT;Lon (deg);note\r\n2,5;-1,5;10;\"a;b\"\r\n;;;\r\n7,5;1,5;100;\r\n",
        "# lon lat hours\n 10   -1.5 2.5\n# later\n100 +1.5 7.5",
    ] {
        folder.write("suns.csv", text);
        assert_all_near(&folder.grid("sun-hours a.asc --suns suns.csv"), 2.5, 0.0);
        assert_all_near(&folder.grid("sun-hours a.asc --suns suns.csv --measure share"), 0.25, 0.0);
    }
    // From 1 km up, the Moon's horizon dips by 1.9°.
    assert_all_near(&folder.grid("sun-hours a.asc --suns suns.csv --height 1000"), 10.0, 0.0);
    for (text, cause) in [
        ("lon,lat\n1,2\n\n3,north\n", "line 4: lat is \"north\""),
        ("lon,lat\n1,5,2,5\n", "line 2: it has more than"),
        ("lon;lat;hours\n1;2;1,000\n", "ambiguous"),
        ("lon,lat\n1,91\n", "from -90 to 90"),
        ("x,y\n1,2\n", "lon and lat"),
        ("lon,lat\n", "no sun"),
    ] {
        folder.write("suns.csv", text);
        folder.fails("sun-hours a.asc --suns suns.csv -o b.tif", 1, &["suns.csv", cause]);
    }
    folder.fails(
        "shadows a.asc --time 2026-01-01T12:00Z -o b.tif",
        2,
        &["not on the Earth", "--sub-solar"],
    );
}

#[test]
fn a_skyline_is_from_true_north_on_any_grid() {
    // On the x axis of EPSG:3031, at 90° E, north is to the right.
    let folder = Folder::new();
    let file = GeoTiff { corner: [1e6, 205.0], ..GeoTiff::projected(3031, [10.0, -10.0]) };
    folder.write("a.tif", file.encode(&plane((41, 41), 5.0, 0.0)));
    folder.write(
        "b.asc",
        esri_ascii(&plane((41, 41), 0.0, 5.0), "xllcorner 900\nyllcorner 0\ncellsize 10"),
    );
    let middle = Dem::open(folder.path("a.tif")).unwrap().ground().middle();
    let at_pole = format!("a.tif --at 90,{}", middle.place.unwrap().latitude_deg);
    for (line, cell_m) in [
        (&*at_pole, middle.footprint.size()[0]),
        ("b.asc --place 179.9995,-40 --at -179.9999,-40", 10.0),
    ] {
        folder.ok(&format!("horizon {line} -o b.csv"));
        let mut table = csv::Reader::from_path(folder.path("b.csv")).unwrap();
        assert_eq!(table.headers().unwrap(), vec!["azimuth", "altitude"]);
        let rows: Vec<(u16, f64)> = table.deserialize().map(Result::unwrap).collect();
        for azimuth in [0, 30, 89, 300] {
            let expected =
                libm::atan(5.0 / cell_m * libm::cos(f64::from(azimuth).to_radians())).to_degrees();
            let found = rows[usize::from(azimuth)];
            assert!(
                rows.len() == 360 && found.0 == azimuth && (found.1 - expected).abs() < 0.02,
                "{line}: {found:?}"
            );
        }
        folder.ok(&format!("horizon {line} -o b.svg"));
        let svg = String::from_utf8(folder.read("b.svg")).unwrap();
        assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains("June solstice"));
    }
    assert!((folder.grid("horizon b.asc --azimuth 0")[[20, 20]] - 26.565).abs() < 1e-3);
    assert!((folder.grid("horizon b.asc --azimuth 0 --height 100")[[20, 20]]).abs() < 1e-3);
}

#[test]
fn each_mistake_has_one_clear_line() {
    let folder = Folder::new();
    save_in_degrees(&folder, &hills((9, 9)), [8.0, 46.0]);
    folder.write("a.npy", crate::fixtures::npy(&hills((9, 9)), npyz::Order::C));
    for (line, code, words) in [
        ("shadows a.tif --time 2026-12-21T12:00", 2, ["--time", "ambiguous"]),
        ("shadows a.tif --time 2026-10-25T02:30[Europe/Zurich]", 2, ["--time", "ambiguous"]),
        ("hillshade a.tif --time 2026-12-21T23:00Z", 2, ["--time", "over the horizon"]),
        ("shadows a.tif --time 3500-12-21T12:00Z", 2, ["--time", "2999"]),
        ("shadows a.npy --time 2026-12-21T12:00Z", 1, ["a.npy", "--place"]),
        ("shadows a.tif --time 2026-12-21T12:00Z --place 1,2", 2, ["--place", "no effect"]),
        ("sun-hours a.tif --from 2026-02-29", 2, ["2026-02-29", "calendar"]),
        ("sun-hours a.tif --from 2026-02-01 --to 2026-01-31", 2, ["--to 2026-01-31", "1 to 3660"]),
        ("sun-hours a.tif --from 2026-02-01 --to 2046-01-31", 2, ["--to 2046-01-31", "1 to 3660"]),
        ("sun-hours a.tif --from 2026-02-01 --to 2030-01-31 --step 1", 2, ["--step 1", "1000000"]),
        (
            "sun-hours a.tif --from 2026-02-01 --to 2026-02-02 --measure last",
            2,
            ["--measure", "one day"],
        ),
        ("sun-hours a.npy --from 2026-02-01 --place 1,2", 1, ["a.npy", "--cell-size"]),
        ("horizon a.npy --azimuth 3", 1, ["a.npy", "--cell-size"]),
        ("sky-view a.npy --radius 3", 1, ["a.npy", "--cell-size"]),
    ] {
        folder.fails(&format!("{line} -o b.tif"), code, &words);
    }
    for place in ["8.01,46", "-172,-46", "46,8"] {
        folder.fails(&format!("horizon a.tif --at {place} -o b.csv"), 2, &["no ground", "--at"]);
    }
    assert_eq!(folder.names(), ["a.npy", "a.tif"]);
}

#[test]
fn a_picture_of_the_sky_is_stretched_and_says_how() {
    let folder = Folder::new();
    save_in_degrees(&folder, &(hills((30, 30)) / 20.0), [8.0, 46.0]);
    let said = folder.ok("sky-view a.tif -o b.png");
    let ends: Vec<f32> =
        said.lines().last().unwrap().split(' ').filter_map(|word| word.parse().ok()).collect();
    let shown = folder
        .png("b.png")
        .mapv(|level| ends[0] + (ends[1] - ends[0]) * f32::from(level - 1) / 254.0);
    let shares = folder.grid("sky-view a.tif");
    assert!(
        ends[0] > 0.8
            && shown
                .iter()
                .zip(&shares)
                .all(|(shown, share)| (shown - share.clamp(ends[0], ends[1])).abs() < 1e-3)
    );
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn a_winter_day_on_a_glacier_agrees_with_brute_force() {
    let folder = Folder::new();
    folder.write("a.tif", std::fs::read(dem_folder().join("dem_SouthGlacier.tif")).unwrap());
    let dem = Dem::open(folder.path("a.tif")).unwrap();
    let (heights, middle) = (dem.heights::<f64>().unwrap(), dem.ground().middle());
    let place = middle.place.map(|place| [place.longitude_deg, place.latitude_deg]).unwrap();
    let (rows, columns) = heights.dim();
    let is_lit = |(row, column): (usize, usize), [azimuth, altitude]: [f64; 2]| {
        let (right, up) = libm::sincos((azimuth + middle.footprint.north_deg()).to_radians());
        let points = (3..)
            .map(|thirds| f64::from(thirds) / 3.0)
            .map(|cells| (row as f64 - cells * up, column as f64 + cells * right, 20.0 * cells));
        let on_map = points.take_while(|(y, x, _)| {
            (0.0..(rows - 1) as f64).contains(y) && (0.0..(columns - 1) as f64).contains(x)
        });
        let rise = libm::tan(altitude.to_radians());
        on_map.into_iter().all(|(y, x, way_m)| {
            let at = |down: usize, across: usize| heights[[y as usize + down, x as usize + across]];
            let along = |down| at(down, 0) + x.fract() * (at(down, 1) - at(down, 0));
            along(0) + y.fract() * (along(1) - along(0)) - heights[[row, column]]
                <= way_m * (rise + way_m / 12.742e6)
        })
    };
    let suns = (0..720)
        .map(|step| spa(midnight([12, 21], place[0]) + (f64::from(step) + 0.5) / 720.0, place));
    let suns: Vec<[f64; 2]> = suns.filter(|sun| sun[1] > 0.0).collect();
    let found = folder.grid("sun-hours a.tif --from 2026-12-21");
    let errors = found.indexed_iter().step_by(37).map(|(cell, &hours)| {
        (hours - suns.iter().filter(|&&sun| is_lit(cell, sun)).count() as f32 / 30.0).abs()
    });
    let errors: Vec<f32> = errors.collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(mean < 0.1 && found.mean() > Some(1.0), "{mean}");
}
