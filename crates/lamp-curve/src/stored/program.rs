//! A whole program.

use alloc::vec::Vec;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::curve::Described;
use crate::curve::{Curve, Key};
use crate::program::{Program, Switching};

type Owned = Program<Vec<Key>>;
/// Left out if the outer option is `None`, which only text may do.
type Seconds = Option<Option<f64>>;

/// Those of [`Stored`], in its order.
const FIELDS: &[&str] = &[
    "switching",
    "attack_end",
    "sustain_end",
    "duration",
    "attack",
    "period",
    "decay",
    "phase",
    "saturation_scale",
    "hue_shift_deg",
    "brightness",
    "range",
    "saturation",
    "hue",
];

/// `C` is how its curves are read.
#[derive(Deserialize, Serialize)]
#[serde(rename = "Program", default = "blank", deny_unknown_fields)]
#[serde(bound(deserialize = "C: Deserialize<'de> + From<Curve<Vec<Key>>>"))]
struct Stored<C> {
    switching: Switching,
    #[serde(alias = "attackEnd", alias = "attack-end")]
    attack_end: f64,
    #[serde(alias = "sustainEnd", alias = "sustain-end")]
    sustain_end: f64,
    duration: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Seconds,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Seconds,
    #[serde(skip_serializing_if = "Option::is_none")]
    decay: Seconds,
    phase: f64,
    #[serde(alias = "saturationScale", alias = "saturation-scale")]
    saturation_scale: f32,
    #[serde(alias = "hueShiftDeg", alias = "hue-shift-deg")]
    hue_shift_deg: f32,
    brightness: C,
    range: C,
    saturation: C,
    hue: C,
}

struct ProgramReader {
    is_text: bool,
}

fn blank<C: From<Curve<Vec<Key>>>>() -> Stored<C> {
    Stored::new(Owned::BLANK, true)
}

impl<C> Stored<C> {
    fn new<K>(program: Program<K>, is_text: bool) -> Self
    where
        C: From<Curve<K>>,
    {
        let seconds = |given: Option<f64>| (given.is_some() || !is_text).then_some(given);
        Self {
            switching: program.switching,
            attack_end: program.attack_end,
            sustain_end: program.sustain_end,
            duration: program.duration,
            attack: seconds(program.attack),
            period: seconds(program.period),
            decay: seconds(program.decay),
            phase: program.phase,
            saturation_scale: program.saturation_scale,
            hue_shift_deg: program.hue_shift_deg,
            brightness: program.brightness.into(),
            range: program.range.into(),
            saturation: program.saturation.into(),
            hue: program.hue.into(),
        }
    }

    fn into_program(self) -> Owned
    where
        C: Into<Curve<Vec<Key>>>,
    {
        Program {
            switching: self.switching,
            attack_end: self.attack_end,
            sustain_end: self.sustain_end,
            duration: self.duration,
            attack: self.attack.flatten(),
            period: self.period.flatten(),
            decay: self.decay.flatten(),
            phase: self.phase,
            saturation_scale: self.saturation_scale,
            hue_shift_deg: self.hue_shift_deg,
            brightness: self.brightness.into(),
            range: self.range.into(),
            saturation: self.saturation.into(),
            hue: self.hue.into(),
        }
    }
}

impl<K: AsRef<[Key]>> Serialize for Program<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let borrowed = self.with_keys(<&[Key]>::from);
        Stored::<Curve<&[Key]>>::new(borrowed, serializer.is_human_readable()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Owned {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let reader = ProgramReader { is_text: deserializer.is_human_readable() };
        let program = deserializer.deserialize_struct("Program", FIELDS, reader)?;
        program.validate().map(|()| program).map_err(de::Error::custom)
    }
}

impl<'de> Visitor<'de> for ProgramReader {
    type Value = Owned;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of a lamp's fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Owned, A::Error> {
        Stored::<Described>::deserialize(MapAccessDeserializer::new(fields))
            .map(Stored::into_program)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<Owned, A::Error> {
        if self.is_text {
            return Err(de::Error::invalid_type(Unexpected::Seq, &self));
        }
        Stored::<Curve<Vec<Key>>>::deserialize(SeqAccessDeserializer::new(fields))
            .map(Stored::into_program)
    }
}
