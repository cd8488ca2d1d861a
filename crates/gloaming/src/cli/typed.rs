//! The options as the user typed them, for messages that repeat them.

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::failure::Failure;

/// What a library calls a number, and the options that set it or bear on it.
const OPTIONS_OF: &[(&str, &[&str])] = &[
    ("a period in cells of the finest octave", &["--cells", "--octaves", "--lacunarity", "--size"]),
    ("a radius", &["--radius"]),
    ("altitude", &["--altitude"]),
    ("burn", &["--burn"]),
    ("coarse_cells", &["--cells"]),
    ("count", &["--count"]),
    ("craters", &["--craters"]),
    ("depth", &["--depth"]),
    ("fine_cells", &["--cells"]),
    ("gain", &["--gain"]),
    ("Hapke's B0", &["--hapke"]),
    ("Hapke's Hg1", &["--hapke"]),
    ("Hapke's Hg2", &["--hapke"]),
    ("Hapke's Hh", &["--hapke"]),
    ("Hapke's Theta", &["--hapke"]),
    ("Hapke's Wh", &["--hapke"]),
    ("lacunarity", &["--lacunarity"]),
    ("Minnaert's exponent", &["--minnaert-exponent"]),
    ("octaves", &["--octaves"]),
    ("rms", &["--rms", "--albedo-rms"]),
    ("the albedo's rms", &["--albedo-rms"]),
    ("the albedo map's mean", &["--albedo-map"]),
    ("the centre", &["--center"]),
    ("the correlation length", &["--correlation", "--albedo-correlation"]),
    ("the count of days", &["--from", "--to"]),
    ("the count of frames", &["--loop", "--rate"]),
    ("the count of keyframes", &["--rate", "--until", "--switch"]),
    ("the count of rows", &["--rate", "--until", "--switch"]),
    ("the count of suns", &["--from", "--to", "--step"]),
    ("the count of electrons", &["--electrons"]),
    ("the craters' wear", &["--crater-wear"]),
    ("the distance", &["--distance", "--views"]),
    ("the exponent", &["--exponent"]),
    ("the eye's height", &["--height"]),
    ("the finest octave's frequency", &["--octaves", "--lacunarity"]),
    ("the focal length over the distance", &["--distance", "--views"]),
    ("the grain's angle", &["--grain-angle"]),
    ("the highest degree", &["--max-degree"]),
    ("the longest wavelength", &["--longest-wavelength", "--shortest-wavelength"]),
    ("the loop", &["--loop"]),
    ("the lunar weight", &["--lunar-weight"]),
    ("the map's highest point", &["--dem", "--radius-km"]),
    ("the maria's share", &["--maria"]),
    ("the phase", &["--phase"]),
    ("the picture's side", &["--radius", "--center", "--distance"]),
    ("the pixels of all frames", &["--size", "--loop", "--rate"]),
    ("the pole's angle", &["--pole-angle"]),
    ("the PSF's sigma", &["--psf"]),
    ("the ratio of the correlation lengths", &["--correlation"]),
    ("the read noise", &["--read-noise"]),
    ("the relief's lowest point", &["--rms", "--craters", "--dem", "--radius-km"]),
    ("the shortest wavelength", &["--shortest-wavelength"]),
    ("the smoothness", &["--smoothness"]),
    ("the step in minutes", &["--step"]),
    ("the sun's altitude", &["--time"]),
    ("the sun's angle", &["--sun-angle"]),
    ("the sun's diameter", &["--sun-diameter"]),
    ("the sun's zenith angle", &["--sun-zenith"]),
    ("the surge", &["--surge"]),
    ("the surge's width", &["--surge-width"]),
    ("the view's radius", &["--radius"]),
    ("the year", &["--time", "--from", "--to"]),
    ("time", &["--time"]),
    ("tint strength", &["--tint-strength"]),
];

/// Each option on the command line, such as `--burn`, with its value.
#[derive(Debug)]
pub struct Typed(Vec<(String, Option<String>)>);

impl Typed {
    pub fn new(command: &clap::Command, matches: &ArgMatches) -> Self {
        let typed = |option: &clap::Arg| {
            let id = option.get_id().as_str();
            let name = format!("--{}", option.get_long()?);
            matches.try_contains_id(id).ok()?;
            matches.value_source(id).filter(|&source| source == ValueSource::CommandLine)?;
            let values: Vec<_> =
                matches.get_raw(id)?.map(|value| value.to_string_lossy()).collect();
            Some((name, option.get_action().takes_values().then(|| values.join(","))))
        };
        Self(command.get_arguments().filter_map(typed).collect())
    }

    pub fn has(&self, option: &str) -> bool {
        self.0.iter().any(|(name, _)| name == option)
    }

    /// Gives an option another default.
    pub fn or<T>(&self, option: &str, value: &mut T, default: T) {
        if !self.has(option) {
            *value = default;
        }
    }

    /// Refuses any of `options` if `is_idle`. `when` ends the sentence "It has no effect".
    pub fn refuse_if(&self, is_idle: bool, options: &[&str], when: &str) -> Result<(), Failure> {
        match options.iter().find_map(|option| self.echo(option)) {
            Some(typed) if is_idle => Err(Failure::Usage(format!("{typed} has no effect {when}"))),
            _ => Ok(()),
        }
    }

    /// Names the options behind a number that is out of range.
    pub fn blame(&self, failure: Failure) -> Failure {
        if let Failure::Conflict { options, .. } = failure {
            return self.prefixed(options, failure);
        }
        let Failure::OutOfRange { name, value, accepted } = failure else { return failure };
        let listed = OPTIONS_OF.iter().find(|(known, _)| *known == name);
        let options = listed.map_or(std::slice::from_ref(&name), |(_, options)| options);
        let direct = options.iter().find(|option| self.holds(option, value));
        if let Some(typed) = direct.and_then(|option| self.echo(option)) {
            return Failure::Usage(format!("{typed}: it must be {accepted}"));
        }
        self.prefixed(options, failure)
    }

    fn prefixed(&self, options: &[&str], failure: Failure) -> Failure {
        let typed: Vec<String> = options.iter().filter_map(|option| self.echo(option)).collect();
        if typed.is_empty() {
            failure
        } else {
            Failure::Usage(format!("{}: {failure}", typed.join(" ")))
        }
    }

    fn echo(&self, option: &str) -> Option<String> {
        let (name, value) = self.0.iter().find(|(name, _)| name == option)?;
        Some(value.as_ref().map_or(name.clone(), |value| format!("{name} {value}")))
    }

    /// Compared as `f32`, to which some options are narrowed.
    fn holds(&self, option: &str, number: f64) -> bool {
        let is_same =
            |typed: f64| typed as f32 == number as f32 || (typed.is_nan() && number.is_nan());
        let values = self
            .0
            .iter()
            .filter(|(name, _)| name == option)
            .filter_map(|(_, value)| value.as_ref());
        values.flat_map(|value| value.split(',')).any(|part| part.trim().parse().is_ok_and(is_same))
    }
}
