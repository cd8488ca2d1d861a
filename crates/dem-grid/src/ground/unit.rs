use super::reference::epsg;
use crate::text::quoted;

/// The unit of a grid's coordinates or of its heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// A length.
    Length {
        /// In one of this unit.
        metres: f64,
    },
    /// An angle of longitude and latitude.
    Angle {
        /// In one of this unit.
        degrees: f64,
    },
}

const fn length(metres: f64) -> Unit {
    Unit::Length { metres }
}

/// The usual units with their spellings, the first of which is printed. EPSG has names for the rest.
const USUAL: [(Unit, &[&str]); 13] = [
    (Unit::METRE, &["m", "metre", "meter", "masl", "m asl", "m a.s.l."]),
    (length(0.3048), &["ft", "foot", "feet", "international foot", "international feet"]),
    (
        Unit::US_FOOT,
        &["us-ft", "ftus", "us survey foot", "us survey feet", "foot us", "survey foot"],
    ),
    (length(1000.0), &["km", "kilometre", "kilometer"]),
    (length(0.1), &["dm", "decimetre", "decimeter"]),
    (length(0.01), &["cm", "centimetre", "centimeter"]),
    (length(0.001), &["mm", "millimetre", "millimeter"]),
    (length(0.0254), &["in", "inch", "inches"]),
    (length(0.304_797_265_4), &["clarke-ft"]),
    (length(0.304_800_749_1), &["british-ft"]),
    (Unit::DEGREE, &["degrees", "degree", "deg", "dd"]),
    (Unit::Angle { degrees: 1.0 / 60.0 }, &["arcmin"]),
    (Unit::Angle { degrees: 1.0 / 3600.0 }, &["arcsec", "ds"]),
];

impl Unit {
    /// The metre.
    pub const METRE: Self = length(1.0);
    /// The degree.
    pub const DEGREE: Self = Self::Angle { degrees: 1.0 };
    pub(crate) const US_FOOT: Self = length(1200.0 / 3937.0);

    /// From a symbol such as `m`, `ft`, `us-ft` or `arcsec`, or a name, in any letter case.
    ///
    /// ```
    /// use dem_grid::Unit;
    ///
    /// assert_eq!(Unit::from_name("Fathoms"), Some(Unit::Length { metres: 1.8288 }));
    /// ```
    pub fn from_name(name: &str) -> Option<Self> {
        let plain = |name: &str| name.trim().to_ascii_lowercase().replace(['-', '_'], " ");
        let name = plain(name);
        // A symbol takes no plural: `ms` is not metres.
        let singular = name.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(&name);
        let found = Self::named().find(|(_, known)| [&name, singular].contains(&&*plain(known)));
        found.map(|(unit, _)| unit)
    }

    /// Metres or degrees in one of this unit.
    pub fn size(self) -> f64 {
        let (Self::Length { metres: size } | Self::Angle { degrees: size }) = self;
        size
    }

    /// Whether it measures longitude and latitude.
    pub fn is_angle(self) -> bool {
        matches!(self, Self::Angle { .. })
    }

    /// The error is the name, fit for a message.
    pub(crate) fn length_named(name: &str) -> Result<Self, String> {
        Self::from_name(name).filter(|unit| !unit.is_angle()).ok_or_else(|| quoted(name))
    }

    /// Files give a unit's size with more digits or fewer, so this is the known unit that it means.
    pub(crate) fn snapped(self) -> Self {
        self.known().map_or(self, |(unit, _)| unit)
    }

    fn known(self) -> Option<(Self, &'static str)> {
        let is_same = |other: Self| (other.size() / self.size() - 1.0).abs() < 1e-9;
        Self::named().find(|&(other, _)| other.is_angle() == self.is_angle() && is_same(other))
    }

    fn named() -> impl Iterator<Item = (Self, &'static str)> {
        let usual =
            USUAL.into_iter().flat_map(|(unit, names)| names.iter().map(move |&name| (unit, name)));
        usual.chain(epsg::units())
    }
}

impl std::fmt::Display for Unit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.known() {
            Some((_, name)) => f.write_str(name),
            None if self.is_angle() => write!(f, "units of {:?} degrees", self.size()),
            None => write!(f, "units of {:?} m", self.size()),
        }
    }
}
