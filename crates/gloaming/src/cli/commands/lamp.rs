use std::io::Write;
use std::path::{Path, PathBuf};

use dem_grid::write::Staged;
use lamp_curve::{Color, Program, Report, presets};

use crate::cli::failure::{Failure, InFile};
use crate::cli::lamp::{OwnedProgram, Timeline, css, plot, program_file, table};
use crate::cli::output::{self, Output};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::error::require;

/// A lamp's animation, from a preset, a program file or a Quake light style
///
/// Writes .csv (time, position, brightness, range, and the colour as red, green, blue), .svg (a
/// plot), .css (keyframes for the class lamp-NAME), or .toml or .json (the program itself, to edit).
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming lamp candle --switch 0,8 -o candle.svg")]
pub struct Lamp {
    /// steady, fluorescent, flickery, brownout, candle, fireplace, or a .toml or .json file; a plot
    /// takes several [default: a lamp that fades in and out]
    #[arg(value_name = "PRESET|FILE", num_args = 0..=16)]
    programs: Vec<PathBuf>,
    /// The file to write; its extension picks the format
    #[arg(long, short, value_name = "FILE", required_unless_present = "check")]
    output: Option<PathBuf>,
    /// Letters from a (dark) through m (normal) to z, ten a second
    #[arg(long, value_name = "STYLE")]
    quake: Option<String>,
    /// When it is switched on, off, on, ..., in seconds [default: on at 0, off after one loop]
    #[arg(long, value_name = "T,T,...", value_delimiter = ',', value_parser = values::number)]
    switch: Vec<f64>,
    /// The last time, in seconds [default: shortly after it is dark]
    #[arg(long, value_name = "SECONDS")]
    until: Option<f64>,
    /// Rows or keyframes a second, 0.000001 to 1000000
    #[arg(long, value_name = "HERTZ", default_value_t = 60.0)]
    rate: f64,
    /// The base colour, as in CSS
    #[arg(long, default_value = "#ffb46b", value_parser = color)]
    color: Color,
    /// Give a table's colours as linear light, in place of sRGB from 0 to 1
    #[arg(long)]
    linear: bool,
    /// Print the program's jumps, and its flashes a second
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Csv,
    Svg,
    Css,
    Toml,
    Json,
}

const FORMATS: [(&str, Format); 5] = [
    ("csv", Format::Csv),
    ("svg", Format::Svg),
    ("css", Format::Css),
    ("toml", Format::Toml),
    ("json", Format::Json),
];

fn color(text: &str) -> Result<Color, csscolorparser::ParseColorError> {
    csscolorparser::parse(text).map(|color| Color::from_srgb([color.r, color.g, color.b]))
}

impl Lamp {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        typed.refuse_if(!self.programs.is_empty(), &["--quake"], "beside a preset or a file")?;
        let output = self.output.clone().map(|path| Output { path });
        let format = output.as_ref().map(|output| output.format(&FORMATS)).transpose()?;
        refuse_idle_options(typed, format)?;
        require(
            (1e-6..=1e6).contains(&self.rate),
            "--rate",
            self.rate,
            "from 0.000001 to 1000000",
        )?;
        let programs = match (&self.quake, &self.programs[..]) {
            (Some(style), _) => vec![("quake".into(), Program::from_quake_style(style.trim())?)],
            (None, []) => vec![("default".into(), Program::default().with_keys(Vec::from))],
            (None, names) => names.iter().map(|name| load(name)).collect::<Result<_, _>>()?,
        };
        let timeline = |(name, program)| Timeline::new(name, program, &self.switch, self.until);
        let timelines: Vec<Timeline> =
            programs.into_iter().map(timeline).collect::<Result<_, _>>()?;
        if let Some((output, format)) = output.zip(format) {
            self.write(&output, format, &timelines)?;
        }
        for timeline in &timelines {
            let (name, report) =
                (timeline.name.replace(char::is_control, " "), timeline.program().check()?);
            if self.check {
                output::printed(std::io::stdout().write_all(describe(&name, report).as_bytes()))?;
            } else {
                warnings(report)
                    .for_each(|warning| console.say(format_args!("{name}: warning: {warning}")));
            }
        }
        Ok(())
    }

    fn write(
        &self,
        output: &Output,
        format: Format,
        timelines: &[Timeline],
    ) -> Result<(), Failure> {
        let first = &timelines[0];
        if timelines.len() > 1 && format != Format::Svg {
            return Err(output.refusal("only an .svg takes several programs"));
        }
        let mut files = self.programs.iter().filter(|name| preset(name).is_none());
        files.try_for_each(|input| output.require_apart_from(input))?;
        let file = Staged::create(&output.path)?;
        let text = match format {
            Format::Csv => {
                return Ok(table::write(file, first, self.rate, self.color, self.linear)?.commit()?);
            }
            Format::Svg => plot::draw(timelines, self.color)?,
            Format::Css if self.switch.is_empty() && self.until.is_none() => {
                css::of_program(&first.name, first.program(), self.rate, self.color)?
            }
            Format::Css => css::of_timeline(first, self.rate, self.color)?,
            Format::Toml => program_file::to_toml(first.program()).in_file(&output.path)?,
            Format::Json => program_file::to_json(first.program()).in_file(&output.path)?,
        };
        Ok(file.write_text(&text)?.commit()?)
    }
}

fn refuse_idle_options(typed: &Typed, format: Option<Format>) -> Result<(), Failure> {
    let is_sampled = matches!(format, Some(Format::Csv | Format::Css));
    let has_timeline = is_sampled || format == Some(Format::Svg);
    typed.refuse_if(format != Some(Format::Csv), &["--linear"], "on anything but a .csv")?;
    typed.refuse_if(!is_sampled, &["--rate"], "on anything but a .csv or a .css")?;
    let of_timeline = ["--switch", "--until", "--color"];
    typed.refuse_if(!has_timeline, &of_timeline, "on anything but a .csv, a .css or an .svg")
}

fn preset(name: &Path) -> Option<OwnedProgram> {
    Some(presets::named(name.to_str()?)?.with_keys(Vec::from))
}

fn load(path: &Path) -> Result<(String, OwnedProgram), Failure> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    match preset(path) {
        Some(preset) => Ok((name.to_ascii_lowercase(), preset)),
        None if path.extension().is_none() && !path.exists() => {
            let known = presets::ALL.map(|(name, _)| name).join(", ");
            Err(Failure::Usage(format!("{}: it must be a file, or one of {known}", path.display())))
        }
        None => Ok((name, program_file::read(path)?)),
    }
}

fn warnings(report: Report) -> impl Iterator<Item = &'static str> {
    let inverted = "the markers are inverted, so the lamp holds at attack_end";
    let flashing = "over three flashes a second can cause seizures";
    report
        .inverted_markers
        .then_some(inverted)
        .into_iter()
        .chain(report.flashes_too_often().then_some(flashing))
}

fn describe(name: &str, report: Report) -> String {
    let Report { loop_seam, worst_switch, end_of_decay, flashes_per_second, .. } = report;
    let warnings: String =
        warnings(report).map(|warning| format!("  warning: {warning}\n")).collect();
    format!(
        "{name}\n  jump at the loop's seam: {loop_seam:.3}\n  jump at the worst switch: {worst_switch:.3}\n  \
         jump at the end of the decay: {end_of_decay:.3}\n  most flashes in a second: {flashes_per_second}\n{warnings}"
    )
}
