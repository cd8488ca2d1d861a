//! Ready programs. Every number in them is artistic.
//!
//! They work through brightness, so they suit any base colour; only [`BROWNOUT`], [`FIREPLACE`] and
//! [`TORCH`] lean the hue. Each switches smoothly, closes its loop, and in any colour flashes at most
//! three times a second. Uneven peaks and odd loop lengths hide the repetition.

use crate::curve::{Curve, Ease, Key};
use crate::program::{Program, Switching};

/// A program that needs no allocator.
pub type Preset = Program<&'static [Key]>;

type Drawn = Curve<&'static [Key]>;

/// Each preset with its name.
pub const ALL: [(&str, Preset); 7] = [
    ("steady", STEADY),
    ("fluorescent", FLUORESCENT),
    ("flickery", FLICKERY),
    ("brownout", BROWNOUT),
    ("candle", CANDLE),
    ("fireplace", FIREPLACE),
    ("torch", TORCH),
];

/// The preset with this name, in any letter case.
pub fn named(name: &str) -> Option<Preset> {
    ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, preset)| preset)
}

/// Keys as `x y`, with the ease after them where it is not the one given first.
macro_rules! keys {
    ($usual:ident: $($x:literal $y:literal $($ease:ident)?),+ $(,)?) => {
        Curve::Keys(&[$(Key { x: $x, y: $y, ease: [$(Ease::$ease,)? Ease::$usual][0] }),+])
    };
}

// After the macro, which it uses.
mod flames;

/// Every preset loops from 0.1 to 0.9, in the seconds given for each stage.
const fn timed([attack, period, decay]: [f64; 3], brightness: Drawn) -> Preset {
    Program {
        brightness,
        attack_end: 0.1,
        sustain_end: 0.9,
        attack: Some(attack),
        period: Some(period),
        decay: Some(decay),
        switching: Switching::Smooth,
        ..Program::BLANK
    }
}

impl Default for Preset {
    fn default() -> Self {
        DEFAULT
    }
}

const DEFAULT: Preset = Program {
    brightness: keys![Out: 0.0 0.0, 0.1 1.0 Linear, 0.9 1.0, 1.0 0.0],
    attack_end: 0.1,
    sustain_end: 0.9,
    duration: 1.0,
    switching: Switching::Smooth,
    ..Program::BLANK
};

/// A filament bulb: it warms quickly, holds, and glows on for a moment.
pub const STEADY: Preset = timed(
    [0.3, 1.0, 0.8],
    keys![Linear: 0.0 0.0 InOut, 0.1 1.0, 0.9 1.0 Out, 0.94 0.12 Out, 1.0 0.0],
);

/// A tube that strikes twice before it catches, warms up, and then barely shimmers.
pub const FLUORESCENT: Preset = timed(
    [3.0, 3.7, 0.3],
    keys![Linear:
        0.0 0.0 Out, 0.012 0.06, 0.0125 0.8, 0.015 0.7, 0.016 0.06, 0.033 0.08, 0.0335 0.9,
        0.039 0.78, 0.04 0.07, 0.053 0.09, 0.0535 0.92 Out, 0.058 0.76 Out, 0.1 1.0,
        0.21 0.985, 0.3 1.0, 0.37 0.975, 0.41 0.995, 0.58 0.98, 0.66 1.0, 0.81 0.985,
        0.9 1.0, 0.91 0.1 Out, 1.0 0.0,
    ],
);

/// A loose contact: mostly on, with sudden dropouts in uneven bursts.
pub const FLICKERY: Preset = timed(
    [0.6, 7.3, 0.25],
    keys![Linear:
        0.0 0.0, 0.012 0.85, 0.04 0.7, 0.046 0.15, 0.075 0.2, 0.085 0.95, 0.1 1.0,
        0.215 0.97, 0.218 0.2, 0.226 0.3, 0.229 0.96, 0.249 0.92, 0.252 0.45, 0.256 0.98,
        0.4 1.0, 0.403 0.82, 0.411 0.99,
        0.52 0.97, 0.522 0.05, 0.556 0.08, 0.559 0.75, 0.566 0.68, 0.569 0.12, 0.596 0.1,
        0.6 1.06 Out, 0.63 0.98, 0.765 1.0, 0.768 0.55, 0.775 0.6, 0.778 0.97,
        0.9 1.0 Out, 1.0 0.0,
    ],
);

/// A failing supply: long sags in which a warm lamp turns redder, and a small surge after each.
pub const BROWNOUT: Preset = Program {
    hue: keys![InOut:
        0.0 0.0 Out, 0.1 0.5, 0.2 0.48, 0.27 0.14, 0.31 0.2, 0.37 0.06, 0.42 0.5, 0.58 0.48,
        0.63 0.3, 0.68 0.48, 0.73 0.46, 0.78 0.2, 0.83 0.26, 0.87 0.5, 0.9 0.5 Out, 1.0 0.0,
    ],
    hue_shift_deg: 10.0,
    ..timed(
        [0.9, 11.3, 1.1],
        keys![InOut:
            0.0 0.0, 0.1 0.95, 0.2 0.92, 0.27 0.42, 0.31 0.5, 0.37 0.3, 0.42 1.04, 0.46 0.95,
            0.58 0.93, 0.63 0.66, 0.68 0.92, 0.73 0.88, 0.78 0.48, 0.83 0.56, 0.87 1.0,
            0.9 0.95 Out, 1.0 0.0,
        ],
    )
};

/// A candle that catches, stands nearly still between draughts that make it flutter, and gutters out.
pub const CANDLE: Preset = timed([1.4, 47.0, 0.7], flames::CANDLE);

/// A wood fire: slow surges with quick licks on top, yellower in flares and redder in lulls.
pub const FIREPLACE: Preset = Program {
    hue: flames::FIREPLACE_HUE,
    hue_shift_deg: 9.0,
    range: flames::FIREPLACE_RANGE,
    ..timed([3.0, 41.0, 4.0], flames::FIREPLACE)
};

/// A torch: it flares as it catches, and is more restless than a hearth, with smaller surges.
pub const TORCH: Preset = Program {
    hue: flames::TORCH_HUE,
    hue_shift_deg: 5.0,
    range: flames::TORCH_RANGE,
    ..timed([1.1, 29.0, 1.2], flames::TORCH)
};
