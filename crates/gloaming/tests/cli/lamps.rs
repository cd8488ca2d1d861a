//! Program files, and what `lamp` writes.

use lamp_curve::{Curve, Ease, Key, Program, Switching, presets};

use crate::folder::Folder;

const EXAMPLE: &str = "attack_end = 0.2\nsustain_end = 0.8\nduration = 2\n\
    brightness = [[0, 0], [0.2, 1], [0.5, 0.6], [0.8, 1], [1, 0]]\n";

fn as_read(folder: &Folder, name: &str) -> Program<Vec<Key>> {
    folder.ok(&format!("lamp {name} -o read.json"));
    serde_json::from_slice(&folder.read("read.json")).unwrap()
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn files_of_the_first_format_open_whole() {
    let eased = [
        (0.0, 0.0, Ease::In),
        (0.25, 1.0, Ease::Out),
        (0.5, 0.5, Ease::Step),
        (0.5, 1.25, Ease::InOut),
    ];
    let keys = eased
        .map(|(x, y, ease)| Key { x, y, ease })
        .into_iter()
        .chain([Key::new(0.75, 1.0), Key::new(1.0, 0.0)]);
    let expected = Program {
        brightness: Curve::Keys(keys.collect()),
        range: Curve::Constant(2.0),
        saturation: Curve::Keys(vec![Key::new(0.5, 0.5)]),
        hue: Curve::Keys(vec![Key::new(0.0, 0.25), Key::new(1.0, 0.75)]),
        attack_end: 0.25,
        sustain_end: 0.75,
        duration: 4.0,
        attack: Some(0.5),
        period: Some(3.5),
        decay: Some(2.0),
        saturation_scale: 1.5,
        hue_shift_deg: -20.0,
        switching: Switching::Smooth,
        phase: 0.125,
    };
    let folder = Folder::new();
    for (name, stored) in [
        ("a.toml", include_str!("../programs/format-1.toml")),
        ("a.JSON", include_str!("../programs/format-1.json")),
    ] {
        let windows = format!(
            "\u{feff}{}",
            stored
                .replace('\n', "\r\n")
                .replace("attack_end", "attackEnd")
                .replace("smooth", "Smooth")
        );
        for saved in [stored, &windows] {
            folder.write(name, saved);
            assert_eq!(as_read(&folder, name), expected);
        }
    }
}

#[test]
fn every_preset_survives_being_written_for_editing() {
    let folder = Folder::new();
    for (name, preset) in presets::ALL {
        folder.ok(&format!("lamp {name} -o mine.toml"));
        assert_eq!(as_read(&folder, "mine.toml"), preset.with_keys(Vec::from));
    }
    folder.ok("lamp fireplace -o mine.toml");
    assert!(
        text(&folder, "mine.toml").contains("\n  { x = 0.02, y = 0.2, ease = \"ease-in-out\" },\n")
    );
}

#[test]
fn the_table_has_the_worked_example() {
    let folder = Folder::new();
    folder.write("a.toml", EXAMPLE);
    folder.ok("lamp a.toml --switch 0,2.2 --until 2.6 --rate 5 --color red -o a.csv");
    let table = text(&folder, "a.csv");
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!((lines.len(), lines[0]), (15, "time,position,brightness,range,red,green,blue"));
    assert_eq!(
        [lines[6], lines[12], lines[14]],
        [
            "1.0,0.5,0.6,1.0,1.0,0.0,0.0",
            "2.2,0.8,1.0,1.0,1.0,0.0,0.0",
            "2.6,1.0,0.0,1.0,1.0,0.0,0.0"
        ]
    );
}

#[test]
fn a_mistake_names_the_file_and_the_field() {
    let folder = Folder::new();
    for (from, to, words) in [
        ("duration", "durration", ["line 3", "durration"]),
        ("[0.5, 0.6]", "[0.1, 0.6]", ["brightness, key 3", "order"]),
        ("= 2", "= nan", ["duration", "NaN"]),
        ("[0.2, 1]", "[0.2, \"high\"]", ["line 4", "brightness[1]"]),
        ("0.8\n", "0,8\n", ["line 2", "expected"]),
    ] {
        folder.write("bad.toml", EXAMPLE.replace(from, to));
        folder.fails("lamp bad.toml -o a.csv", 1, &["bad.toml", words[0], words[1]]);
    }
    folder.write("bad.json", r#"{"hue": [{"x": 0, "why": 1}]}"#);
    folder.fails("lamp bad.json --check", 1, &["bad.json", "hue[0]", "why"]);
    folder.fails("lamp candel -o a.csv", 2, &["candel", "candle"]);
    folder.fails("lamp candle --switch 3,1 -o a.csv", 2, &["--switch"]);
}

#[test]
fn the_check_warns_of_a_strobe() {
    let report = |line| String::from_utf8(Folder::new().run(line).stdout).unwrap();
    assert!(report("lamp --quake az --check").contains("second: 5\n  warning"));
    assert!(!report("lamp flickery --check").contains("warning"));
}

#[test]
#[cfg(unix)]
fn a_name_stays_text_in_a_plot_and_a_style_sheet() {
    let (folder, name) = (Folder::new(), "<b>&{x}");
    folder.write(&format!("{name}.toml"), EXAMPLE);
    folder.ok(&format!("lamp {name}.toml -o a.svg"));
    let svg = text(&folder, "a.svg");
    let plot = roxmltree::Document::parse(&svg).unwrap();
    let words: Vec<&str> =
        plot.descendants().filter_map(|node| node.text()).map(str::trim).collect();
    assert!([name, "attack", "sustain", "decay"].iter().all(|word| words.contains(word)));
    folder.ok(&format!("lamp {name}.toml -o a.css"));
    assert!(text(&folder, "a.css").starts_with(".lamp--b---x- {"));
}

#[test]
fn the_warning_follows_the_colour_and_is_never_quiet() {
    let folder = Folder::new();
    folder
        .write("a.toml", "duration = 0.1\nsaturation = [{x = 0, y = 0, ease = 'step'}, [0.5, 1]]");
    for (color, is_strobe) in [("", true), ("--color red", true), ("--color white", false)] {
        assert_eq!(
            folder.ok(&format!("lamp a.toml --quiet {color} -o a.css")).contains("seizures"),
            is_strobe
        );
        let report =
            String::from_utf8(folder.run(&format!("lamp a.toml --check {color}")).stdout).unwrap();
        assert_eq!(report.contains("second: 10\n"), is_strobe, "{report}");
    }
}

#[test]
fn a_temperature_is_a_colour() {
    let folder = Folder::new();
    let color = |typed: &str| {
        folder.ok(&format!("lamp steady --color {typed} --until 0 -o a.csv"));
        let fields = text(&folder, "a.csv").lines().nth(1).unwrap().to_owned();
        fields
            .split(',')
            .skip(4)
            .map(|field| (255.0 * field.parse::<f32>().unwrap()).round())
            .collect::<Vec<_>>()
    };
    // From the chromaticities of the Planckian locus: (0.5378, 0.4112) and (0.31352, 0.32363).
    assert_eq!([color("1900K"), color("6500k")], [[255.0, 132.0, 0.0], [255.0, 248.0, 254.0]]);
    assert_eq!((color("600K"), color("black")), (vec![255.0, 0.0, 0.0], vec![0.0; 3]));
    folder.fails("lamp steady --color 20K -o a.csv", 2, &["20K", "500K"]);
}

#[test]
fn a_style_sheet_holds_still_on_request_and_keeps_names_apart() {
    let folder = Folder::new();
    folder.ok("lamp --quake am --color white -o a.css");
    let still = text(&folder, "a.css")
        .split_once("@media (prefers-reduced-motion: reduce)")
        .unwrap()
        .1
        .to_owned();
    // Half of the light, give or take a frame.
    assert!(
        still.contains(".lamp-quake { animation: none; color: #b")
            || still.contains("none; color: #c"),
        "{still}"
    );
    assert!(still.contains(".lamp-quake.off { animation: none; color: #000000;"));
    for name in ["蝋燭", "松明"] {
        folder.write(&format!("{name}.toml"), EXAMPLE);
        folder.ok(&format!("lamp {name}.toml --until 3 -o a.css"));
        let sheet = text(&folder, "a.css");
        assert!(
            sheet.starts_with(&format!("@charset \"utf-8\";\n\n.lamp-{name} {{"))
                && sheet.contains("reduced-motion")
        );
    }
}

#[test]
fn a_gltf_light_plays_the_worked_example() {
    let folder = Folder::new();
    folder.write("a.toml", EXAMPLE);
    folder.ok("lamp a.toml --switch 0,2.2 --until 2.6 --rate 5 -o a.glb");
    let bytes = folder.read("a.glb");
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    let document: serde_json::Value = serde_json::from_slice(&glb.json).unwrap();
    let animation = &document["animations"][0];
    let target = &animation["channels"][0]["target"]["extensions"]["KHR_animation_pointer"];
    assert!(document.pointer(target["pointer"].as_str().unwrap()).unwrap() == 20.0);
    let floats = |part: &str| {
        let index = |value: &serde_json::Value| value.as_u64().unwrap() as usize;
        let accessor = &document["accessors"][index(&animation["samplers"][0][part])];
        let view = &document["bufferViews"][index(&accessor["bufferView"])];
        let bytes =
            &glb.bin.as_ref().unwrap()[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect::<Vec<_>>()
    };
    let (times, intensities) = (floats("input"), floats("output"));
    assert_eq!((times.len(), times[5], times[13]), (14, 1.0, 2.6));
    assert_eq!([1, 5, 11, 13].map(|frame| intensities[frame]), [10.0, 12.0, 20.0, 0.0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_with_too_many_keys_is_refused_in_little_memory_and_the_largest_is_read() {
    let folder = Folder::new();
    let list = |name: &str, item: &str, count| format!("{name} = [{}]\n", item.repeat(count));
    let many_lists: String =
        (0..120).map(|index| list(&format!("a{index}"), "0,", 65_000)).collect();
    for toml in [list("hue", "[0,0],", 2_700_000), list("hue", "[", 16_000_000), many_lists] {
        folder.write("a.toml", toml);
        let output =
            folder.after("ulimit -v 200000", "lamp a.toml --threads 1 --check").output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("too many keys"));
    }
    let largest = ["brightness", "range", "saturation", "hue"]
        .map(|name| list(name, "{x=0.5,y=0.5,ease='step',},", 65_536));
    folder.write("a.toml", largest.concat());
    folder.ok("lamp a.toml --check");
}
