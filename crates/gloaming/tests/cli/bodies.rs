//! The options of `body` that the library has no counterpart for.

use gloaming::ndarray::{Array2, Array3};
use serde_json::Value;

use crate::folder::Folder;

fn table(folder: &Folder, name: &str) -> Vec<Vec<f64>> {
    let text = String::from_utf8(folder.read(name)).unwrap();
    let numbers =
        |line: &str| line.split(',').map(|field| field.parse().unwrap_or(f64::NAN)).collect();
    text.lines().skip(1).map(numbers).collect()
}

#[test]
fn the_truth_projects_onto_the_pixels_as_opencv_counts_them() {
    for view in ["--sub-observer 40,-20 --pole-angle 15 --distance 2.5", ""] {
        let folder = Folder::new();
        folder.ok(&format!(
            "body --radius 20,15,12 --craters 50 --center 30.25,26 {view} --truth t -o a.npy"
        ));
        let truth: Value = serde_json::from_slice(&folder.read("t/truth.json")).unwrap();
        let [matrix, rotation]: [[[f64; 3]; 3]; 2] = ["matrix", "rotation"]
            .map(|name| serde_json::from_value(truth["camera"][name].clone()).unwrap());
        let distance = truth["camera"]["tvec"][2].as_f64().unwrap();
        let (points, albedo): (Array3<f32>, Array2<f32>) =
            (folder.npy("t/point.npy"), folder.npy("t/albedo.npy"));
        assert!(albedo.iter().filter(|albedo| !albedo.is_nan()).count() > 500);
        for ((row, column), _) in albedo.indexed_iter().filter(|(_, albedo)| !albedo.is_nan()) {
            let [x, y, z] = rotation.map(|axis| {
                (0..3).map(|i| axis[i] * f64::from(points[[row, column, i]])).sum::<f64>()
            });
            assert!(
                (matrix[0][0] * x / (z + distance) + matrix[0][2] - column as f64).abs() < 1e-4
            );
            assert!((matrix[1][1] * y / (z + distance) + matrix[1][2] - row as f64).abs() < 1e-4);
        }
        assert_eq!(table(&folder, "t/craters.csv").len(), 50);
        assert_eq!(truth["inputs"]["whole_surface"], !view.is_empty());
        assert!(
            truth["limb"]["correlation"].is_f64() && table(&folder, "t/limb.csv").len() >= 1440
        );
    }
}

#[test]
fn a_sequence_is_its_frames_with_their_light_curve() {
    let (folder, line) = (Folder::new(), "body --radius 12,8,6 --size 30 --sub-solar 70,5");
    folder.write("views.csv", "time,sub_observer_lon,sub_observer_lat\n0,0,10\n1.5,90.5,-10\n");
    folder.ok(&format!("{line} --views views.csv -o turn.npy"));
    let curve = table(&folder, "turn-light-curve.csv");
    for (index, place) in ["0,10", "90.5,-10"].into_iter().enumerate() {
        let frame: Array2<f32> = folder.npy(&format!("turn-000{index}.npy"));
        assert_eq!(frame, folder.grid(&format!("{line} --sub-observer {place}")));
        assert!(
            (curve[index][3] / f64::from(frame.sum()) - 1.0).abs() < 1e-5
                && curve[index][1] == 1.5 * index as f64
        );
    }

    let saved = "A turn, by longitude\r\n\r\nTime (s);Observer Longitude [deg];OBS_LAT;note\r\n0;0;10;a\r\n1,5;90,5;-10;b\r\n";
    folder.write("saved.csv", saved);
    folder.ok(&format!("{line} --views saved.csv -o curve.csv"));
    assert_eq!(folder.read("curve.csv"), folder.read("turn-light-curve.csv"));

    for (text, said) in [
        ("sub_observer_lon,distanse\n0,3\n", "distanse"),
        ("lon,lat\n0,95\n", "line 2"),
        ("lon,obs_lon\n0,0\n", "two columns"),
        ("phase\n10\n", "not both"),
        ("distance\n", "no view"),
        ("1,2\n", "names its columns"),
    ] {
        folder.write("bad.csv", text);
        folder.fails(&format!("{line} --views bad.csv -o a.png"), 1, &["bad.csv", said]);
    }
    folder.fails(&format!("{line} --views views.csv -o views.csv"), 2, &["input"]);
}

#[test]
fn a_fly_by_keeps_its_lens() {
    let folder = Folder::new();
    folder.write("views.csv", "distance\n40\n20\n80\n");
    folder.ok("body --radius 16 --rms 0 --law lommel-seeliger --phase 0 --sun-diameter 0 --views views.csv -o c.csv");
    let fluxes: Vec<f64> = table(&folder, "c.csv").iter().map(|line| line[3]).collect();
    for (flux, radius) in fluxes.into_iter().zip([8.0, 16.0, 4.0]) {
        assert!((flux / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.05, "{flux}");
    }
}

#[test]
fn a_spheres_tif_is_a_globe_that_body_and_slope_read() {
    let folder = Folder::new();
    folder.ok("relief --size 360x180 --whole-surface --seed 4 -o globe.tif");
    let view = "--radius 30 --size 70 --sub-observer 120,30";
    let errors = folder.grid(&format!("body --dem globe.tif {view}"))
        - folder.grid(&format!("body --seed 4 {view}"));
    assert!(errors.iter().all(|error| error.abs() < 0.01));

    let settings = spectral_relief::SphereSettings {
        normalization: spectral_relief::Normalization::Surface,
        ..Default::default()
    };
    let [east, north] = spectral_relief::Sphere::relief(4, settings).unwrap().slope(59.5, 100.5);
    let slope_deg = f64::from(folder.grid("slope globe.tif")[[30, 100]]);
    assert!((slope_deg / libm::atan(libm::hypot(east, north)).to_degrees() - 1.0).abs() < 0.02);

    folder.ok("relief --plane --size 64 --correlation 4 -o flat.tif");
    folder.fails("body --dem flat.tif -o a.png", 1, &["flat.tif", "whole planet"]);
}

#[test]
fn options_that_do_not_fit_are_refused_and_typed_ones_beat_a_preset() {
    let folder = Folder::new();
    for (options, said) in [
        ("--outline limb --whole-surface", "--whole-surface"),
        ("--outline limb --sub-observer 0,0", "attitude"),
        ("--sub-solar 0,0 --phase 10", "--phase"),
        ("--distance 1.01", "--distance"),
        ("--hapke 0.2,1,0.1,20,0.2,0.5", "--law hapke"),
        ("--law hapke --hapke 2,1,0.1,20,0.2,0.5", "--hapke"),
        ("--correlation 5,9", "--plane"),
        ("--read-noise 3", "--electrons"),
    ] {
        folder.fails(&format!("body --radius 9 {options} -o a.png"), 2, &[said]);
    }
    let bare = "body --radius 9 --rms 0 --craters 0 --albedo-rms 0 --maria 0 --law lambert --sub-observer 0,0";
    assert_eq!(folder.grid(&format!("{bare} --preset MOON")), folder.grid(bare));
}

#[test]
fn a_plane_takes_a_grain_a_hurst_exponent_and_cut_offs() {
    use spectral_relief::{PlaneSettings, Spectrum, plane};
    let line = "relief --plane --size 50x30 --correlation 9,3 --grain-angle 30 --hurst 0.8 \
                --longest-wavelength 20 --shortest-wavelength 3";
    let settings = PlaneSettings {
        rms: 0.01,
        correlation_cells: 9.0,
        y_correlation_cells: Some(3.0),
        grain_angle_deg: 30.0,
        spectrum: Spectrum::PowerLaw { exponent: 3.6 },
        longest_wavelength_cells: Some(20.0),
        shortest_wavelength_cells: 3.0,
        tiling: true,
    };
    assert_eq!(Folder::new().grid(line), plane::<f32>(0, settings, (30, 50)).unwrap());
}
