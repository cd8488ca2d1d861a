//! The subcommands that need no input give their libraries' results.

use gloaming::ndarray::{Array2, Array3, Axis};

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
fn noise_of_every_kind_joins_up_however_far_away() {
    let folder = Folder::new();
    for options in ["--kind value", "--kind simplex", "--kind cellular", "--warp 1"] {
        let at = |x: i64, y: i64| {
            folder.grid(&format!("noise --size 60x40 --cells 2 {options} --origin {x},{y}"))
        };
        let (first, second) = (at(-1_000_000_000_000, -7), at(-1_000_000_000_000 + 25, 3));
        assert_eq!(first.slice(ndarray::s![10.., 25..]), second.slice(ndarray::s![..30, ..35]));
        assert!(first.windows((1, 2)).into_iter().all(|pair| pair[[0, 0]] != pair[[0, 1]]));
    }
    folder.fails("noise --kind simplex --tile -o a.png", 2, &["--kind simplex", "--tile"]);
    folder.fails("noise --origin 1.5,2 -o a.png", 2, &["--origin", "1.5,2"]);
}

#[test]
fn tiled_noise_has_no_seam() {
    for axis in [Axis(0), Axis(1)] {
        let seam =
            |options| seam(&Folder::new().grid(&format!("noise --size 333x217 {options}")), axis);
        assert!(seam("--tile --kind cellular") < 1.5);
        assert!(seam("--tile") < 1.5 && seam("--tile --warp 1") < 1.5 && seam("--cells 6.5") > 3.0);
    }
}

#[test]
fn coals_are_the_librarys_in_every_format() {
    use fuel_bed::{Bed, Moment, Settings};
    let (folder, line) = (Folder::new(), "coals --size 50x30 --seed 7 --time 2");
    let bed = Bed::new(7, Settings::default()).unwrap();
    assert_eq!(folder.grid("coals --size 50x30 --seed 7 --map field"), bed.bake((30, 50)).unwrap());
    let maps = bed.material(Moment { time: 2.0, ..Moment::default() }, (30, 50)).unwrap();
    folder.ok(&format!("{line} --map emissive -o a.npy"));
    let emissive: Array3<f32> = folder.npy("a.npy");
    assert_eq!(emissive.map_axis(Axis(2), |color| [color[0], color[1], color[2]]), maps.emissive);

    folder.ok(&format!("{line} --map emissive -o a.exr"));
    let blank = |size: exr::math::Vec2<usize>, _: &_| Array2::default((size.1, size.0));
    let store =
        |map: &mut Array2<_>, at: exr::math::Vec2<usize>, (r, g, b, _): (f32, f32, f32, f32)| {
            map[[at.1, at.0]] = [r, g, b];
        };
    let exr =
        exr::prelude::read_first_rgba_layer_from_file(folder.path("a.exr"), blank, store).unwrap();
    assert_eq!(exr.layer_data.channel_data.pixels, maps.emissive);

    folder.ok(&format!("{line} -o a.glb"));
    assert_eq!(gltf::Gltf::from_slice(&folder.read("a.glb")).unwrap().textures().count(), 4);
    folder.ok(&format!("{line} -o a.png"));
    assert_eq!(folder.png("a.png").dim(), (30, 50, 3));
}

#[test]
fn relief_is_the_librarys_and_refuses_the_impossible() {
    use spectral_relief::{PlaneSettings, Sphere, SphereSettings, plane};
    let (folder, line) = (Folder::new(), "relief --size 50x30 --seed 7 --rms 2 --correlation 9");
    let round = SphereSettings { rms: 2.0, correlation_deg: 9.0, ..Default::default() };
    let flat = PlaneSettings { rms: 2.0, correlation_cells: 9.0, ..Default::default() };
    assert_eq!(
        folder.grid(line),
        Sphere::relief(7, round).unwrap().equirectangular((30, 50)).unwrap()
    );
    let albedo = Sphere::albedo(7, round).unwrap().equirectangular((30, 50)).unwrap();
    assert_eq!(folder.grid(&format!("{line} --albedo")), albedo);
    assert_eq!(folder.grid(&format!("{line} --plane")), plane::<f32>(7, flat, (30, 50)).unwrap());
    folder.fails("relief --correlation 300 -o a.png", 2, &["correlation", "0.112 to 180"]);
    folder.fails("relief --rms -1 -o a.npy", 2, &["rms", "from 0"]);
    folder.fails("relief --size 100000x100000 -o a.png", 2, &["--size", "16384"]);
}

#[test]
fn a_body_comes_with_its_truth() {
    let folder = Folder::new();
    let picture =
        folder.grid("body --radius 20,30,25 --center 40.25,35 --seed 3 --outline limb --truth t");
    let (points, sunlit): (Array3<f32>, Array2<f32>) =
        (folder.npy("t/point.npy"), folder.npy("t/sunlit.npy"));
    assert_eq!(
        (points.dim(), sunlit.dim()),
        ((picture.nrows(), picture.ncols(), 3), picture.dim())
    );
    assert_eq!([points[[30, 50, 0]], points[[30, 50, 1]], sunlit[[30, 50]]], [10.25, 4.5, 1.0]);
    assert!(sunlit[[0, 0]].is_nan() && picture[[0, 0]] == 0.0);
    let truth: serde_json::Value = serde_json::from_slice(&folder.read("t/truth.json")).unwrap();
    assert_eq!((&truth["inputs"]["seed"], &truth["inputs"]["law"]), (&3.into(), &"lambert".into()));
    assert!((truth["outline"]["center"][0].as_f64().unwrap() - 40.25).abs() < 1e-9);
}

#[test]
fn every_format_of_rays_shows_the_same_shafts() {
    let (folder, line) = (Folder::new(), "rays --size 400x200 --seed 7 --count 3 --time 5");
    let mut rays = sea_rays::Rays::new(
        7,
        sea_rays::Settings { count: 3, ..Default::default() },
        [400.0, 200.0],
    )
    .unwrap();
    rays.seek(5.0);
    assert_eq!(folder.grid(line), rays.draw((200, 400)).unwrap());
    folder.ok(&format!("{line} -o a.json"));
    let json: serde_json::Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
    assert!(
        rays.shafts().enumerate().all(|(i, shaft)| json["shafts"][i]["x"] == f64::from(shaft.x))
    );

    folder.ok(&format!("{line} -o a.png"));
    let scene = rays.scene((200, 400)).unwrap();
    assert!(folder.png("a.png").iter().eq(scene.iter().flat_map(|rgba| &rgba[..3])));
}

#[test]
fn an_svg_of_rays_is_small_and_its_style_moves_the_beams_as_the_library_does() {
    let folder = Folder::new();
    let svg_of = |options: &str| {
        folder.ok(&format!("rays --seed 7 {options} -o a.svg"));
        String::from_utf8(folder.read("a.svg")).unwrap()
    };
    assert!(!svg_of("").contains("animation") && svg_of("--loop 20 --count 60").len() < 50_000);
    let text = svg_of("--loop 30 --count 1 --time 5");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let style = svg.descendants().find(|node| node.has_tag_name("style")).unwrap().text().unwrap();
    let (always, if_wanted) = style.split_once("(prefers-reduced-motion:no-preference)").unwrap();
    assert!(!always.contains("animation:") && if_wanted.contains("animation:"));

    let numbers = |text: &str| -> Vec<f64> {
        text.split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter_map(|n| n.parse().ok())
            .collect()
    };
    let settings = sea_rays::Settings { count: 1, loop_seconds: Some(30.0), ..Default::default() };
    let mut rays = sea_rays::Rays::new(7, settings, [1920.0, 1080.0]).unwrap();
    let swaying = svg.descendants().find(|node| node.attribute("class") == Some("sway")).unwrap();
    let glowing = swaying.first_element_child().unwrap();
    let eased = |node: roxmltree::Node<'_, '_>, since: f64| {
        let timing = numbers(node.attribute("style").unwrap());
        0.5 - 0.5 * libm::cos(std::f64::consts::PI * (since + timing[1]) / timing[0])
    };
    let homes = [0.0, 2.0, 11.0].map(|since| {
        rays.seek(5.0 + since);
        let shaft = rays.shafts().next().unwrap();
        assert!((0.25 + 0.75 * eased(glowing, since) - f64::from(shaft.glow)).abs() < 0.005);
        f64::from(shaft.x) - numbers(always)[0] * (2.0 * eased(swaying, since) - 1.0)
    });
    assert!(homes.iter().all(|home| (home - homes[0]).abs() < 0.5), "{homes:?}");
}

#[test]
fn a_round_fire_has_alpha_and_loops() {
    use fuel_bed::{Bed, Moment, Settings};
    let (folder, line) = (Folder::new(), "coals --round --size 60x40 --loop 2");
    let bed = Bed::new(0, Settings { round: true, ..Settings::default() }).unwrap();
    let moment = Moment { loop_seconds: Some(2.0), ..Moment::default() };
    let mut preview = bed.preview(moment, (40, 60)).unwrap();
    folder.ok(&format!("{line} -o a.png"));
    assert!(folder.png("a.png").iter().eq(preview.draw(0.0).unwrap().iter().flatten()));
    folder.ok(&format!("{line} --map glow -o a.png"));
    let maps = bed.material(moment, (40, 60)).unwrap();
    assert!(folder.png("a.png").iter().eq(maps.glow.texture().iter().flatten()));

    folder.ok(&format!("{line} --rate 4 -o a.apng"));
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(folder.read("a.apng"))).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    assert_eq!((control.num_frames, control.num_plays), (8, 0));
    for index in 0..8 {
        let mut frame = vec![0; 60 * 40 * 4];
        reader.next_frame(&mut frame).unwrap();
        preview.seek(2.0 + f64::from(index) / 4.0).unwrap();
        assert!(preview.draw(0.0).unwrap().iter().flatten().eq(&frame));
    }
    folder.fails("coals --round --tile -o a.png", 2, &["--round", "--tile"]);
    folder.fails("coals --map orm -o a.npy", 2, &[".png"]);
    folder.fails("coals --map height -o a.apng", 2, &["--map"]);
}

#[test]
fn an_animation_of_rays_closes_its_loop() {
    let folder = Folder::new();
    folder.ok("rays --size 96x54 --loop 3 -o a.apng");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(folder.read("a.apng"))).read_info().unwrap();
    let mut next = |_| {
        let mut frame = vec![0; 96 * 54 * 3];
        reader.next_frame(&mut frame).map(|_| frame).unwrap()
    };
    let frames: Vec<Vec<u8>> = (0..30).map(&mut next).collect();
    let step = |a: usize, b: usize| {
        frames[a].iter().zip(&frames[b]).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
    };
    assert!(step(29, 0) < step(0, 1).max(step(28, 29)) * 5 / 4 && step(0, 15) > 3 * step(0, 1));
    folder.fails("rays --count 99999999 -o a.png", 2, &["count", "1000"]);
}
