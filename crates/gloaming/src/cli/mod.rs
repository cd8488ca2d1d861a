//! The `gloaming` command: arguments, progress and wiring.

mod commands;
mod failure;
mod gdaldem;
mod lamp;
mod memory;
mod output;
mod progress;
mod tint;
mod typed;
mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};

use self::commands::Command;
pub use self::failure::Failure;
use self::progress::Console;
use self::typed::Typed;

/// Light and shade from numbers.
///
/// Each subcommand needs only -o FILE, whose extension picks the format. Angles are degrees and
/// times are seconds.
#[derive(Debug, Parser)]
#[command(name = "gloaming", version, max_term_width = 100, args_override_self = true)]
#[command(after_help = "Example:\n  gloaming hillshade N44W072.hgt -o shade.png")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to work with, 1 to 256; the result is the same [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256), allow_hyphen_values = true)]
    threads: Option<u16>,
    /// Print nothing but errors, and warnings of seizures
    #[arg(long, short, global = true, display_order = 901)]
    quiet: bool,
}

/// Runs the process's own arguments, and reports a failure in one line.
pub fn main() -> ExitCode {
    match run(std::env::args_os()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

/// Runs a command line, whose first word is the program's name.
///
/// # Errors
///
/// If the arguments are wrong, or a file cannot be read or written.
pub fn run<T: Into<OsString> + Clone>(words: impl IntoIterator<Item = T>) -> Result<(), Failure> {
    let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    gdaldem::refuse_its_spelling(&words)?;
    let (arguments, typed) = match parse(&words) {
        Ok(parsed) => parsed,
        Err(help) if !help.use_stderr() => return output::printed(help.print()),
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            let _ = help.print();
            return Err(Failure::Usage("name a subcommand".into()));
        }
        Err(mistake) => {
            let of_gdaldem = gdaldem::positional_output(&words, &mistake);
            return Err(of_gdaldem.unwrap_or_else(|| failure::of_arguments(&mistake)));
        }
    };
    let threads = arguments.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|refusal| Failure::Threads(refusal.into()))?;
    let console = Console { quiet: arguments.quiet };
    pool.install(|| arguments.command.run(&typed, console)).map_err(|failure| typed.blame(failure))
}

fn parse(words: &[OsString]) -> Result<(Arguments, Typed), clap::Error> {
    // So that `--azimuth -45` and `--center -3,4` are values, and `--variant Igor` is `igor`.
    let lenient = |option: clap::Arg| {
        let takes_value = !option.is_positional() && option.get_action().takes_values();
        let is_number = takes_value && option.get_value_hint() == clap::ValueHint::Unknown;
        option.allow_hyphen_values(is_number).ignore_case(takes_value)
    };
    let mut command = Arguments::command().mut_subcommands(|command| command.mut_args(lenient));
    let matches = command.try_get_matches_from_mut(words)?;
    let (name, options) = matches.subcommand().expect("a subcommand is required");
    let typed = Typed::new(command.find_subcommand(name).expect("it was just parsed"), options);
    Ok((Arguments::from_arg_matches(&matches)?, typed))
}
