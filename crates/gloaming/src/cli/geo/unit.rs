/// The unit of a grid's coordinates or of its heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Length { metres: f64 },
    Angle { degrees: f64 },
}

const fn length(metres: f64) -> Unit {
    Unit::Length { metres }
}

/// Each unit with its EPSG code and its spellings, the first of which is printed.
const KNOWN: [(Unit, u16, &[&str]); 14] = [
    (Unit::METRE, 9001, &["m", "metre", "meter", "metres", "meters"]),
    (length(0.3048), 9002, &["ft", "foot", "feet", "international foot"]),
    (
        length(1200.0 / 3937.0),
        9003,
        &["us-ft", "ftus", "us survey foot", "us survey feet", "foot us", "survey foot"],
    ),
    (length(0.304_797_265_4), 9005, &["clarke-ft"]),
    (length(0.304_800_749_1), 9095, &["british-ft"]),
    (length(1.8288), 9014, &["fathom", "fathoms"]),
    (length(1000.0), 9036, &["km", "kilometre", "kilometer", "kilometres", "kilometers"]),
    (length(0.01), 1033, &["cm", "centimetre", "centimeter", "centimetres", "centimeters"]),
    (length(0.001), 1025, &["mm", "millimetre", "millimeter", "millimetres", "millimeters"]),
    (Unit::DEGREE, 9102, &["degrees", "degree", "deg", "dd"]),
    (Unit::DEGREE, 9122, &["degrees"]),
    (Unit::Angle { degrees: 1.0 / 3600.0 }, 9104, &["arcsec", "ds"]),
    (Unit::Angle { degrees: 0.9 }, 9105, &["grads"]),
    (Unit::Angle { degrees: 180.0 / std::f64::consts::PI }, 9101, &["radians"]),
];

impl Unit {
    pub const METRE: Self = length(1.0);
    pub const DEGREE: Self = Self::Angle { degrees: 1.0 };

    pub fn from_epsg(code: u16) -> Option<Self> {
        KNOWN.iter().find(|known| known.1 == code).map(|known| known.0)
    }

    /// The unit of an EPSG vertical reference system; all but these few are in metres.
    pub fn of_vertical_epsg(code: u16) -> Option<Self> {
        Self::from_epsg(match code {
            5614 | 6130..=6132 | 8050 | 8051 | 8228 | 8897 => 9002,
            5702 | 6358..=6360 | 8052 | 8053 | 10919 => 9003,
            5754 => 9095,
            _ => 9001,
        })
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let plain = |name: &str| name.trim().to_ascii_lowercase().replace(['-', '_'], " ");
        let is_named = |spellings: &[&str]| spellings.iter().any(|s| plain(s) == plain(name));
        KNOWN.iter().find(|known| is_named(known.2)).map(|known| known.0)
    }

    /// Metres or degrees in one of this unit.
    pub fn size(self) -> f64 {
        let (Self::Length { metres: size } | Self::Angle { degrees: size }) = self;
        size
    }

    pub fn is_angle(self) -> bool {
        matches!(self, Self::Angle { .. })
    }
}

impl std::fmt::Display for Unit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_same = |other: Self| {
            other.is_angle() == self.is_angle() && (other.size() / self.size() - 1.0).abs() < 1e-9
        };
        match KNOWN.iter().find(|known| is_same(known.0)) {
            Some(known) => f.write_str(known.2[0]),
            None if self.is_angle() => write!(f, "units of {} degrees", self.size()),
            None => write!(f, "units of {} m", self.size()),
        }
    }
}
