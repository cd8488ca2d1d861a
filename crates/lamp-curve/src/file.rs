//! The stored form of a program. Whatever reads today must read the same in every later release.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::curve::{Curve, Ease, Key, MAX_KEYS};
use crate::program::{Program, Switching};

#[derive(Deserialize, Serialize)]
#[serde(remote = "Program<Vec<Key>>", default = "blank", deny_unknown_fields)]
#[serde(expecting = "a table of a lamp's fields")]
struct Stored {
    switching: Switching,
    #[serde(alias = "attackEnd", alias = "attack-end")]
    attack_end: f64,
    #[serde(alias = "sustainEnd", alias = "sustain-end")]
    sustain_end: f64,
    duration: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decay: Option<f64>,
    phase: f64,
    #[serde(alias = "saturationScale", alias = "saturation-scale")]
    saturation_scale: f32,
    #[serde(alias = "hueShiftDeg", alias = "hue-shift-deg")]
    hue_shift_deg: f32,
    brightness: Curve<Vec<Key>>,
    range: Curve<Vec<Key>>,
    saturation: Curve<Vec<Key>>,
    hue: Curve<Vec<Key>>,
}

fn blank() -> Program<Vec<Key>> {
    Program::BLANK
}

impl<K: AsRef<[Key]>> Serialize for Program<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::serialize(&self.with_keys(Vec::from), serializer)
    }
}

impl<'de> Deserialize<'de> for Program<Vec<Key>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let program = Stored::deserialize(deserializer)?;
        program.validate().map(|()| program).map_err(de::Error::custom)
    }
}

/// An enum stored as a word, which reads in any letter case and with or without its hyphens.
macro_rules! words {
    ($type:ty: $($word:literal = $variant:path),+) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(match self { $($variant => $word),+ })
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let found = String::deserialize(deserializer)?;
                let plain = |word: &str| word.replace(['-', '_'], "").to_ascii_lowercase();
                let known = [$(($word, $variant)),+].into_iter().find(|(word, _)| plain(word) == plain(&found));
                known.map(|(_, variant)| variant).ok_or_else(|| de::Error::unknown_variant(&found, &[$($word),+]))
            }
        }
    };
}

words!(Switching: "cut" = Switching::Cut, "smooth" = Switching::Smooth);
words!(Ease: "linear" = Ease::Linear, "step" = Ease::Step, "ease-in" = Ease::In, "ease-out" = Ease::Out, "ease-in-out" = Ease::InOut);

#[derive(Deserialize, Serialize)]
#[serde(remote = "Key", deny_unknown_fields)]
struct NamedKey {
    x: f32,
    y: f32,
    #[serde(default)]
    ease: Ease,
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.ease == Ease::Linear {
            [self.x, self.y].serialize(serializer)
        } else {
            NamedKey::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeyVisitor)
    }
}

struct KeyVisitor;

impl<'de> Visitor<'de> for KeyVisitor {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key: [x, y] or {x, y, ease}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Key, A::Error> {
        let x = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let y = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        match parts.next_element::<IgnoredAny>()? {
            None => Ok(Key::new(x, y)),
            Some(_) => Err(de::Error::invalid_length(3, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, parts: A) -> Result<Key, A::Error> {
        NamedKey::deserialize(MapAccessDeserializer::new(parts))
    }
}

impl<K: AsRef<[Key]>> Serialize for Curve<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Constant(value) => value.serialize(serializer),
            Self::Keys(keys) => keys.as_ref().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Curve<Vec<Key>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CurveVisitor)
    }
}

struct CurveVisitor;

impl<'de> Visitor<'de> for CurveVisitor {
    type Value = Curve<Vec<Key>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a list of up to 65536 keys")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Curve::Constant(value as f32))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Curve::Constant(value as f32))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Curve::Constant(value as f32))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut keys = Vec::new();
        while let Some(key) = list.next_element()? {
            if keys.len() == MAX_KEYS {
                return Err(de::Error::invalid_length(MAX_KEYS + 1, &self));
            }
            keys.push(key);
        }
        Ok(Curve::Keys(keys))
    }
}
