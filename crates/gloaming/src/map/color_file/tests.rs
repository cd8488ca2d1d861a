use super::*;
use crate::srgb;

const RED: Color = [255, 0, 0, 255];
const GREEN: Color = [0, 255, 0, 255];
const BLUE: Color = [0, 0, 255, 255];

fn parse(text: &str) -> ColorFile {
    ColorFile::parse(text, false).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// On ground from −100 to 800.
fn colors<const N: usize>(file: &ColorFile, nodata: &[f32], heights: [f64; N]) -> [Color; N] {
    let ramp = file.ramp([-100.0, 800.0], nodata).unwrap();
    heights.map(|height| srgb::to_pixel(ramp.color(height), ramp.opacity(height)))
}

#[test]
fn every_spelling_gives_the_same_stops() {
    let clean = parse("0.5 0 0 255\n50% 255 255 255\nnv 1 2 3 4");
    assert_eq!(clean.missing(&[]), [1, 2, 3, 4]);
    for text in [
        "# sea\n\n0.5:0:0:255\n50%\tWhite # snow\nNV,1,2,3,4",
        "0.50;0;0;255;255\n50 % white\nnv, 1, 2, 3, 4",
        "INTERPOLATION:INTERPOLATED\n0.5,0,0,255,255,Sea level\n50%,255,255,255,255,50\nnv 1 2 3 4",
        "/ a note\n.5 #0000FF sea # deep\n50% #fff\nnv #01020304",
        "height;R;G;B\n0,5;0;0;255;the sea;\n\"50,0%\"\t255\t255\t255\t255\t7 km\nnv 1 2 3 4 none",
    ] {
        assert_eq!(parse(text), clean, "{text}");
    }
    assert_eq!(colors(&clean, &[], [0.0, 70.4, 350.0]), [BLUE, [51, 51, 255, 255], [255; 4]]);
}

#[test]
fn a_bad_line_is_named() {
    for (line, cause) in [
        ("10 0 0 256", "\"256\""),
        ("10 0 0 255 300", "\"300\""),
        ("10 0 0", "R G B"),
        ("ten red", "\"ten\""),
        ("inf red", "\"inf\""),
        ("10 mauve", "\"mauve\""),
        ("10 #12345g", "R G B"),
        ("120% red", "\"120%\""),
        ("12,5 0 0 255", "ambiguous"),
        ("1,250;0;0;255", "ambiguous"),
        ("10 0.5 0.5 0.5", "whole number"),
        ("INTERPOLATION:CUBIC", "\"cubic\""),
    ] {
        let message = ColorFile::parse(&format!("0 red\n{line}"), false).unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
    }
    assert!(ColorFile::parse("# nothing\nnv red", false).is_err());
}

#[test]
fn a_decimal_comma_among_commas_is_refused_and_a_comma_in_a_label_is_not() {
    for text in [
        "0,0,0,255\n12,5,255,0,0",
        "0,0,0,255,255\n12,5,255,0,0,255",
        "INTERPOLATION:INTERPOLATED\n12,5,255,0,0,255,12,5",
        "INTERPOLATION:DISCRETE\n-12,500000,255,0,0,255,low",
    ] {
        let message = ColorFile::parse(text, false).unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains("ambiguous"), "{message}");
    }
    for line in ["100,0000", "50,0 - 100,0", "1", "low, wet"]
        .map(|label| format!("100,255,0,0,255,{label}"))
    {
        let file = parse(&format!("INTERPOLATION:INTERPOLATED\n{line}"));
        assert_eq!(file.entries, [Entry::at(Level::Height(100.0), RED)]);
    }
    assert_eq!(parse("0,0,0,0,0\n1000,255,0,0\n2000,0,0,255,255,2,000").entries.len(), 3);
}

#[test]
fn the_classes_of_qgis_have_sharp_ends() {
    let classes = "0,255,0,0,255,<= 0\n10.1,0,255,0,255,0 - 10.1\n";
    let heights = [-5.0, 0.0, 1e-9, 10.1, f64::from(10.1_f32), 11.0];
    let open = parse(&format!("INTERPOLATION:DISCRETE\n{classes}inf,0,0,255,255,> 10.1"));
    assert_eq!(colors(&open, &[0.0], heights), [RED, RED, GREEN, GREEN, BLUE, BLUE]);
    let closed =
        parse(&format!("INTERPOLATION:DISCRETE\n{classes}").replace(',', ";").replace('.', ","));
    assert_eq!(colors(&closed, &[], [10.0, 11.0]), [GREEN, CLEAR]);
    let exact = parse(&format!("INTERPOLATION:EXACT\n{classes}").replace(',', "\t"));
    assert_eq!(colors(&exact, &[], heights), [CLEAR, RED, CLEAR, GREEN, GREEN, CLEAR]);
}

#[test]
fn a_line_for_the_nodata_value_paints_missing_cells_and_no_ground() {
    let file = parse("-9999 red\n0 green\n100 blue");
    assert_eq!(
        [file.missing(&[-9999.0]), file.missing(&[]), file.missing(&[7.0])],
        [RED, RED, CLEAR]
    );
    assert_eq!(colors(&file, &[-9999.0], [-5000.0]), [GREEN]);
    assert_eq!(colors(&file, &[0.0], [-1.0, 1.0]), [RED, BLUE]);
    assert_eq!(parse("-9999 red\nnv blue").missing(&[-9999.0]), BLUE);
}

#[test]
fn a_palette_of_gmt_has_slices_in_any_spelling() {
    for text in [
        "-10 255 0 0 0 255 0 0\n0 0 255 0 100 0 0 255\nB 0 0 0\nF 255 255 255\nN 9 9 9",
        "-10\t255/0/0\t0\t255/0/0\tL\t;sea\n0 green 100 #0000ff B\nB black\nF gray100\nN 9",
        "# COLOR_MODEL = RGB\n-10;red;0;0-1-1\n0;0/255.0/0;100;blue@0\nB;0\nF;white\nN;9/9/9",
    ] {
        let file = parse(text);
        let expected = [[0, 0, 0, 255], RED, RED, GREEN, [0, 204, 51, 255], BLUE, [255; 4]];
        assert_eq!(
            colors(&file, &[0.0], [-11.0, -10.0, -1e-9, 0.0, 20.0, 100.0, 101.0]),
            expected,
            "{text}"
        );
        assert_eq!(file.missing(&[0.0]), [9, 9, 9, 255]);
    }
    assert_eq!(colors(&parse("# COLOR_MODEL = hsv\n0 0 1 1 10 240 1 1"), &[], [5.0]), [GREEN]);
}

#[test]
fn a_palette_without_heights_is_stretched_about_its_hinge() {
    let slices = "-1 0/0/255 0 0/0/255\n0 0/255/0 1 255/0/0";
    let hinged = parse(&format!("# HARD_HINGE\n{slices}"));
    assert_eq!(colors(&hinged, &[], [-1.0, 0.0, 800.0]), [BLUE, GREEN, RED]);
    let ranged = parse(&format!("# RANGE = -9/20\n# HARD_HINGE\n{slices}"));
    assert_eq!(colors(&ranged, &[], [-1.0, 0.0, 20.0]), [BLUE, GREEN, RED]);
    assert_eq!(colors(&parse(slices), &[], [349.0, 350.0, 800.0]), [BLUE, GREEN, RED]);
}
