use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use dem_grid::ErrorKind;

use crate::map::MapError;

/// Why a command failed. It prints as one line that names the file or option, and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The arguments make no sense.
    #[error("{0}")]
    Usage(String),
    /// A number is out of range, and no option that was typed stands for it.
    #[error("{name} is {value:?}; it must be {accepted}")]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
        /// The range that is accepted.
        accepted: &'static str,
    },
    /// Some settings are each in range, but leave nothing to draw together.
    #[error("{problem}")]
    Conflict {
        /// The options that can bear on it.
        options: &'static [&'static str],
        /// What is wrong.
        problem: String,
    },
    /// A file could not be read or written.
    #[error("{0}{advice}", advice = advice(&.0.kind))]
    File(dem_grid::Error),
    /// Standard output could not be written.
    #[error("cannot print: {0}")]
    Print(std::io::Error),
    /// The job needs more memory than the system gives.
    #[error("the system refused another {} MB of memory; try a smaller size", bytes.div_ceil(1_000_000))]
    Memory {
        /// How much was asked for.
        bytes: usize,
    },
    /// The system would start no threads.
    #[error("--threads: {0}")]
    Threads(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The system would not tell the program of signals.
    #[error("cannot watch for signals: {0}")]
    Signals(std::io::Error),
}

impl Failure {
    /// 2 for a mistake in the arguments, 1 for anything else.
    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Usage(_) | Self::OutOfRange { .. } | Self::Conflict { .. }) {
            2
        } else {
            1
        }
    }

    /// Prints the one line to standard error.
    pub fn report(&self) -> ExitCode {
        // A file's name or content may hold line breaks and terminal escapes.
        let line = self.to_string().replace(char::is_control, " ");
        let _ = writeln!(std::io::stderr(), "gloaming: {line}");
        ExitCode::from(self.exit_code())
    }
}

/// The option that gets past what is wrong with a file.
fn advice(kind: &ErrorKind) -> &'static str {
    match kind {
        ErrorKind::ColorPicture => "; give --encoding terrain-rgb or terrarium",
        ErrorKind::NoColors => "; leave out --encoding",
        ErrorKind::NoSuchBand { .. } => "; give another --band",
        ErrorKind::Projection(_) | ErrorKind::Reference(_) => "; give --north grid --cell-size X",
        ErrorKind::HeightUnit(_) => "; give --height-unit",
        ErrorKind::AmbiguousGridUnit => "; give --grid-unit degrees or m",
        ErrorKind::NoCellSize => "; give --cell-size",
        ErrorKind::NoLatitude => "; give another --grid-unit",
        ErrorKind::NoTrueNorth => "; give --north grid",
        ErrorKind::NoPlace => "; give --place LON,LAT",
        _ => "",
    }
}

impl From<dem_grid::Error> for Failure {
    fn from(error: dem_grid::Error) -> Self {
        match error.kind {
            ErrorKind::SameName => Self::Usage(format!("--output {error}")),
            _ => Self::File(error),
        }
    }
}

impl From<MapError> for Failure {
    fn from(error: MapError) -> Self {
        match error {
            MapError::File(error) => error.into(),
            MapError::Setting(error) => error.into(),
            MapError::NotEarth(_) => {
                Self::Usage(format!("{error}; give shadows --sub-solar, or sun-hours --suns"))
            }
            MapError::NoGround { .. } => Self::Usage(format!("{error}; give another --at")),
            other => Self::Usage(other.to_string()),
        }
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::OutOfRange { name, value, accepted } => {
                Self::OutOfRange { name, value, accepted }
            }
            crate::Error::NoExactLimb => Self::Usage(error.to_string()),
            crate::Error::Noise(error) => error.into(),
            crate::Error::Relief(error) => error.into(),
            crate::Error::Shadows(error) => error.into(),
            crate::Error::Hillshade(error) => error.into(),
        }
    }
}

/// The libraries' errors are all about settings.
macro_rules! settings_errors {
    ($($library:ident),+) => {$(
        impl From<$library::Error> for Failure {
            fn from(error: $library::Error) -> Self {
                match error {
                    $library::Error::OutOfRange { name, value, accepted } => {
                        Self::OutOfRange { name, value, accepted }
                    }
                    other => Self::Usage(other.to_string()),
                }
            }
        }
    )+};
}

settings_errors!(sea_rays, lamp_curve, terminator_march, fuel_bed, horn_hillshade, noise_hash);

impl From<spectral_relief::Error> for Failure {
    fn from(error: spectral_relief::Error) -> Self {
        match error {
            spectral_relief::Error::OutOfRange { name, value, accepted } => {
                Self::OutOfRange { name, value, accepted }
            }
            other => Self::Conflict {
                options: &[
                    "--size",
                    "--correlation",
                    "--longest-wavelength",
                    "--shortest-wavelength",
                ],
                problem: other.to_string(),
            },
        }
    }
}

/// Keeps the mistake and any suggestion, and drops the usage text that follows them.
pub(super) fn of_arguments(error: &clap::Error) -> Failure {
    let text = error.to_string();
    let wanted = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
    let lines = text.lines().take_while(wanted).map(str::trim).filter(|line| !line.is_empty());
    let line = lines.collect::<Vec<_>>().join(" ");
    Failure::Usage(line.trim_start_matches("error: ").replace(" tip: ", "; "))
}

pub(super) trait InFile<T> {
    /// Names the file that an error is about.
    fn in_file(self, path: &Path) -> Result<T, Failure>;
}

impl<T, E: Into<ErrorKind>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, Failure> {
        self.map_err(|cause| dem_grid::Error::new(path, cause).into())
    }
}
