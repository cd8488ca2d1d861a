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
