use std::path::{Path, PathBuf};

/// Why a command failed. It prints as one line that names the file or option, and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The arguments make no sense.
    #[error("{0}")]
    Usage(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file, as the user named it.
        path: PathBuf,
        /// What went wrong with it.
        cause: FileError,
    },
    /// The job needs more memory than the system gives.
    #[error("this needs {megabytes} MB of memory, which the system refused; try a smaller size")]
    Memory {
        /// How much it needs.
        megabytes: usize,
    },
    /// The system would start no threads.
    #[error("--threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Failure {
    /// 2 for a mistake in the arguments, 1 for anything else.
    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

impl From<clap::Error> for Failure {
    /// Keeps the mistake and any suggestion, and drops the usage text that follows them.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let wanted = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
        let lines = text.lines().take_while(wanted).map(str::trim).filter(|line| !line.is_empty());
        let line = lines.collect::<Vec<_>>().join(" ");
        Self::Usage(line.trim_start_matches("error: ").replace(" tip: ", "; "))
    }
}

/// The libraries' errors are all about settings, and name them.
macro_rules! settings_errors {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Usage(error.to_string())
            }
        }
    )+};
}

settings_errors!(
    crate::Error,
    sea_rays::Error,
    lamp_curve::Error,
    terminator_march::Error,
    spectral_relief::Error,
    fuel_bed::Error,
    horn_hillshade::Error,
    noise_hash::Error
);

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The file ends before the data that its header promises.
    #[error("the file is truncated: it has {found} {unit}, and its header needs {needed}")]
    Truncated {
        /// How many there are.
        found: u64,
        /// How many there must be.
        needed: u64,
        /// What was counted.
        unit: &'static str,
    },
    /// The file is past a limit.
    #[error("{claim}; the limit is {limit}")]
    TooLarge {
        /// What the file claims.
        claim: String,
        /// The most that is accepted.
        limit: u64,
    },
    /// The file is sound, but of a kind that is not read.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file breaks its format.
    #[error("{0}")]
    Malformed(String),
    /// A line of a text file breaks its format.
    #[error("line {number}: {problem}")]
    Line {
        /// Counted from 1.
        number: u64,
        /// What is wrong there.
        problem: String,
    },
    /// A format's library refused.
    #[error("{0}")]
    Format(Box<dyn std::error::Error + Send + Sync>),
}

macro_rules! format_errors {
    ($($error:ty),+) => {$(
        impl From<$error> for FileError {
            fn from(error: $error) -> Self {
                Self::Format(error.into())
            }
        }
    )+};
}

format_errors!(
    exr::error::Error,
    crate::Error,
    csv::Error,
    gltf::Error,
    toml_edit::ser::Error,
    serde_json::Error,
    geotiff_core::geokeys::GeoKeySerializeError,
    horn_hillshade::Error,
    png::DecodingError,
    png::EncodingError,
    tiff_reader::TiffError,
    tiff_writer::Error
);

pub(crate) trait InFile<T> {
    /// Names the file that an error is about.
    fn in_file(self, path: &Path) -> Result<T, Failure>;
}

impl<T, E: Into<FileError>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, Failure> {
        self.map_err(|cause| Failure::File { path: path.to_owned(), cause: cause.into() })
    }
}
