//! Our spelling of what people type who come from `gdaldem`.

use std::ffi::OsString;

use super::failure::Failure;

const ON_TERRAIN: [&str; 7] =
    ["hillshade", "slope", "aspect", "shadows", "sky-view", "sun-hours", "horizon"];
const SCALE: &str =
    "the scale is read from the file; to override it, give --cell-size or --height-unit";

/// Each of its flags that is not ours, and what to do.
const FLAGS: [(&str, &str); 20] = [
    ("-az", "give --azimuth"),
    ("-alt", "give --altitude"),
    ("-s", SCALE),
    ("-scale", SCALE),
    ("-xscale", SCALE),
    ("-yscale", SCALE),
    ("-co", "for tiles, Deflate and overviews, give --cog"),
    ("-of", "the extension of -o FILE picks the format; for a COG, add --cog"),
    ("-b", "give --band"),
    ("-alg", "give --gradient-alg"),
    ("-combined", "give --variant combined"),
    ("-multidirectional", "give --variant multidirectional"),
    ("-igor", "give --variant igor"),
    ("-compute_edges", "leave it out: edges are computed, as --edges says"),
    ("-alpha", "leave it out: --tint always gives an opacity"),
    ("-exact_color_entry", "start the --tint file with the line INTERPOLATION:EXACT"),
    (
        "-nearest_color_entry",
        "for classes, start the --tint file with the line INTERPOLATION:DISCRETE",
    ),
    ("-zero_for_flat", "flat ground has no aspect, and is always missing"),
    ("-trigonometric", "aspect is always clockwise from north"),
    ("-projwin", "give --window WEST,SOUTH,EAST,NORTH"),
];

/// This comes before parsing, which would take `-of GTiff` for the output `f` and a tile.
pub fn refuse_its_spelling(words: &[OsString]) -> Result<(), Failure> {
    let words: Vec<_> = words.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let options = || words.iter().take_while(|word| *word != "--");
    if words.first().is_some_and(|word| word == "color-relief") {
        let ours = "give hillshade DEM --tint COLORS -o FILE, and --tint-strength 0 for no shading";
        return Err(Failure::Usage(format!("color-relief is gdaldem's; {ours}")));
    }
    let flag = options().find_map(|word| FLAGS.iter().find(|(flag, _)| flag == word));
    match flag.filter(|_| is_on_terrain(&words)) {
        Some((flag, ours)) => Err(Failure::Usage(format!("{flag} is gdaldem's; {ours}"))),
        None => Ok(()),
    }
}

/// For a command line that lacks only its output.
pub fn positional_output(words: &[OsString], mistake: &clap::Error) -> Option<Failure> {
    let lacking = mistake.get(clap::error::ContextKind::InvalidArg)?.to_string();
    let is_lacking = mistake.kind() == clap::error::ErrorKind::MissingRequiredArgument;
    let words: Vec<_> = words.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let line =
        "name the result with -o FILE (--output): unlike in gdaldem, every other file is an input";
    (is_lacking && lacking == "--output <FILE>" && is_on_terrain(&words))
        .then(|| Failure::Usage(line.into()))
}

/// The subcommand is the first word that is neither a global option nor its number.
fn is_on_terrain(words: &[impl AsRef<str>]) -> bool {
    let subcommand =
        words.iter().map(AsRef::as_ref).find(|word| word.starts_with(char::is_alphabetic));
    subcommand.is_some_and(|name| ON_TERRAIN.contains(&name))
}
