use std::io::Write;
use std::path::{Path, PathBuf};

use dem_grid::write::Staged;
use fuel_bed::{Kelvin, blackbody};
use lamp_curve::{Color, Program, Report, presets};

use crate::cli::failure::{Failure, InFile};
use crate::cli::lamp::clips::Clips;
use crate::cli::lamp::{OwnedProgram, Timeline, css, light_glb, plot, program_file, table};
use crate::cli::output::{self, Output};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::error::require;

/// A lamp's animation, from a preset, a program file or a Quake light style
///
/// Writes .csv (time, position, brightness, range, and the colour as red, green, blue), .svg (a
/// plot), .css (keyframes for the class lamp-NAME), .glb (an animated point light), or .toml or .json
/// (the program itself, to edit). It warns of flashes that could cause seizures, even with --quiet.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming lamp candle --switch 0,8 -o candle.svg")]
pub struct Lamp {
    /// steady, fluorescent, flickery, brownout, candle, fireplace, torch, or a .toml or .json file; a
    /// plot takes several [default: a lamp that fades in and out]
    #[arg(value_name = "PRESET|FILE", num_args = 0..=16)]
    programs: Vec<PathBuf>,
    /// The file to write; its extension picks the format
    #[arg(long, short, value_name = "FILE", required_unless_present = "check")]
    output: Option<PathBuf>,
    /// Letters from a (dark) through m (normal) to z, ten a second
    #[arg(long, value_name = "STYLE")]
    quake: Option<String>,
    /// Fade each of those letters into the next
    #[arg(long)]
    smooth: bool,
    /// When it is switched on, off, on, ..., in seconds [default: on at 0, off after one loop]
    #[arg(long, value_name = "T,T,...", value_delimiter = ',', value_parser = values::number)]
    switch: Vec<f64>,
    /// The last time, in seconds [default: shortly after it is dark]
    #[arg(long, value_name = "SECONDS")]
    until: Option<f64>,
    /// Rows or keyframes a second, 0.000001 to 1000000
    #[arg(long, value_name = "HERTZ", default_value_t = 60.0)]
    rate: f64,
    /// The base colour, as in CSS or as a temperature such as 1900K [default: #ffb46b; flashes are
    /// then counted in the worst colour]
    #[arg(long, value_parser = color)]
    color: Option<Color>,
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
    Glb,
    Toml,
    Json,
}

const FORMATS: [(&str, Format); 6] = [
    ("csv", Format::Csv),
    ("svg", Format::Svg),
    ("css", Format::Css),
    ("glb", Format::Glb),
    ("toml", Format::Toml),
    ("json", Format::Json),
];

const INVERTED: &str = "the markers are inverted, so the lamp holds at attack_end";
const FLASHING: &str = "over three flashes a second can cause seizures";

const WARM_WHITE: [u8; 3] = [0xff, 0xb4, 0x6b];
/// Under this nothing glows.
const COOLEST_KELVIN: f32 = 500.0;

fn color(text: &str) -> Result<Color, Box<dyn std::error::Error + Send + Sync>> {
    let degrees =
        text.trim().strip_suffix(['K', 'k']).and_then(|digits| digits.trim().parse().ok());
    let Some(degrees) = degrees else {
        let color = csscolorparser::parse(text)?;
        return Ok(Color::from_srgb([color.r, color.g, color.b]));
    };
    let temperature = Kelvin::new(degrees).ok().filter(|_| degrees >= COOLEST_KELVIN);
    let light = blackbody(temperature.ok_or("it must be from 500K to 1000000K")?).color;
    let brightest = light.into_iter().fold(0.0, f32::max);
    Ok(Color::from_linear(light.map(|channel| channel / brightest)))
}

impl Lamp {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let output = self.output.clone().map(|path| Output { path });
        let format = output.as_ref().map(|output| output.format(&FORMATS)).transpose()?;
        self.refuse_idle_options(typed, format)?;
        require(
            (1e-6..=1e6).contains(&self.rate),
            "--rate",
            self.rate,
            "from 0.000001 to 1000000",
        )?;
        let programs = match (&self.quake, &self.programs[..]) {
            (Some(style), _) => {
                let read = if self.smooth {
                    Program::from_smooth_quake_style
                } else {
                    Program::from_quake_style
                };
                vec![("quake".into(), read(style.trim())?)]
            }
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
            self.report_on(timeline, console)?;
        }
        Ok(())
    }

    fn report_on(&self, timeline: &Timeline, console: Console) -> Result<(), Failure> {
        let name = timeline.name.replace(char::is_control, " ");
        let program = timeline.program();
        let report = self.color.map_or_else(|| program.check(), |base| program.check_in(base))?;
        let colors = if self.color.is_some() { "in this colour" } else { "in the worst colour" };
        if self.check {
            return output::printed(
                std::io::stdout().write_all(describe(&name, report, colors).as_bytes()),
            );
        }
        if report.inverted_markers {
            console.say(format_args!("{name}: warning: {INVERTED}"));
        }
        if report.flashes_too_often() {
            Console { quiet: false }.say(format_args!("{name}: warning: {FLASHING} ({colors})"));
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
        let base = self.color.unwrap_or(Color::from_srgb_bytes(WARM_WHITE));
        let has_own_times = !self.switch.is_empty() || self.until.is_some();
        let clips = || {
            (if has_own_times { Clips::of_timeline } else { Clips::of_stages })(first, self.rate)
        };
        let finished = match format {
            Format::Csv => table::write(file, first, self.rate, base, self.linear)?,
            Format::Svg => file.write_text(&plot::draw(timelines, base)?)?,
            Format::Css => file.write_text(&css::sheet(&first.name, &clips()?, base))?,
            Format::Glb => light_glb::write(file, first, &clips()?, base)?,
            Format::Toml => {
                file.write_text(&program_file::to_toml(first.program()).in_file(&output.path)?)?
            }
            Format::Json => {
                file.write_text(&program_file::to_json(first.program()).in_file(&output.path)?)?
            }
        };
        Ok(finished.commit()?)
    }

    fn refuse_idle_options(&self, typed: &Typed, format: Option<Format>) -> Result<(), Failure> {
        typed.refuse_if(!self.programs.is_empty(), &["--quake"], "beside a preset or a file")?;
        typed.refuse_if(self.quake.is_none(), &["--smooth"], "without --quake")?;
        let is_sampled = matches!(format, Some(Format::Csv | Format::Css | Format::Glb));
        let has_timeline = is_sampled || format == Some(Format::Svg);
        typed.refuse_if(format != Some(Format::Csv), &["--linear"], "on anything but a .csv")?;
        typed.refuse_if(!is_sampled, &["--rate"], "on anything but a .csv, a .css or a .glb")?;
        let on_program = "on the program itself, which has no times and no colour";
        typed.refuse_if(!has_timeline, &["--switch", "--until"], on_program)?;
        typed.refuse_if(!has_timeline && !self.check, &["--color"], on_program)
    }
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

fn describe(name: &str, report: Report, colors: &str) -> String {
    let mut lines = vec![
        format!("jump at the loop's seam: {:.3}", report.loop_seam),
        format!("jump at the worst switch: {:.3}", report.worst_switch),
        format!("jump at the end of the decay: {:.3}", report.end_of_decay),
        format!(
            "{colors}: {} general flashes and {} red",
            report.general_flashes_per_second, report.red_flashes_per_second
        ),
        format!("most flashes in a second: {}", report.flashes_per_second),
    ];
    lines.extend(report.inverted_markers.then(|| format!("warning: {INVERTED}")));
    lines.extend(report.flashes_too_often().then(|| format!("warning: {FLASHING}")));
    format!("{name}\n  {}\n", lines.join("\n  "))
}
