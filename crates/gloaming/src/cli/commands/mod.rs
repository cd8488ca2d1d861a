//! One module for each subcommand, and what the ones on elevation files share.

mod body;
mod coals;
mod field_options;
mod file_options;
mod gallery;
mod gradient_options;
mod hillshade;
mod horizon;
mod lamp;
mod noise;
mod observer_options;
mod rays;
mod relief;
mod shadows;
mod slope;
mod sun_hours;
mod terrain_options;

use std::io::Write;

use clap::CommandFactory;

use super::failure::Failure;
use super::progress::Console;
use super::typed::Typed;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Gallery(gallery::Gallery),
    Hillshade(hillshade::Hillshade),
    Slope(slope::Slope),
    Aspect(slope::Aspect),
    Noise(noise::Noise),
    Coals(coals::Coals),
    Relief(relief::Relief),
    Body(Box<body::Body>),
    Shadows(shadows::Shadows),
    SkyView(shadows::SkyView),
    SunHours(sun_hours::SunHours),
    Horizon(horizon::Horizon),
    Lamp(lamp::Lamp),
    Rays(rays::Rays),
    /// Print a script that completes subcommands and options in a shell
    #[command(after_help = "Example:\n  source <(gloaming completions bash)")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, typed: &Typed, console: Console) -> Result<(), Failure> {
        match self {
            Self::Gallery(gallery) => gallery.run(console),
            Self::Hillshade(hillshade) => hillshade.run(typed, console),
            Self::Slope(slope) => slope.run(typed, console),
            Self::Aspect(aspect) => aspect.run(typed, console),
            Self::Noise(noise) => noise.run(typed, console),
            Self::Coals(command) => command.run(typed, console),
            Self::Relief(command) => command.run(typed, console),
            Self::Body(command) => command.run(typed, console),
            Self::Shadows(command) => command.run(typed, console),
            Self::SkyView(command) => command.run(typed, console),
            Self::SunHours(command) => command.run(typed, console),
            Self::Horizon(command) => command.run(typed, console),
            Self::Lamp(command) => command.run(typed, console),
            Self::Rays(command) => command.run(typed, console),
            Self::Completions { shell } => {
                let mut command = super::Arguments::command();
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command, "gloaming", &mut script);
                super::output::printed(std::io::stdout().write_all(&script))
            }
        }
    }
}
