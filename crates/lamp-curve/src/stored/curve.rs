//! Keys and curves.

use alloc::vec::Vec;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::curve::{Curve, Ease, Key, MAX_KEYS};

/// In binary, every curve is a list, and a constant is a lone key at this position.
const CONSTANT_X: f32 = -1.0;

#[derive(Deserialize, Serialize)]
#[serde(remote = "Key", rename = "Key", deny_unknown_fields)]
struct NamedKey {
    x: f32,
    y: f32,
    #[serde(default)]
    ease: Ease,
}

/// A curve in a format that says what comes next, as CBOR does, though it may be binary.
pub(super) struct Described(Curve<Vec<Key>>);

/// What is known of the format that is being read.
#[derive(Clone, Copy)]
struct Format {
    is_text: bool,
    is_described: bool,
}

struct KeyReader(Format);
struct CurveReader(Format);

impl Format {
    fn of<'de>(deserializer: &impl Deserializer<'de>) -> Self {
        let is_text = deserializer.is_human_readable();
        Self { is_text, is_described: is_text }
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.ease == Ease::Linear && serializer.is_human_readable() {
            [self.x, self.y].serialize(serializer)
        } else {
            NamedKey::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        KeyReader(Format::of(&deserializer)).deserialize(deserializer)
    }
}

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        if self.0.is_described {
            deserializer.deserialize_any(self)
        } else {
            deserializer.deserialize_struct("Key", &["x", "y", "ease"], self)
        }
    }
}

impl<'de> Visitor<'de> for KeyReader {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key: [x, y] or {x, y, ease}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Key, A::Error> {
        let x = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let y = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        if !self.0.is_text {
            return Ok(Key { x, y, ease: parts.next_element()?.unwrap_or_default() });
        }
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
            Self::Constant(value) if serializer.is_human_readable() => value.serialize(serializer),
            Self::Constant(value) => [Key::new(CONSTANT_X, *value)][..].serialize(serializer),
            Self::Keys(keys) => keys.as_ref().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Curve<Vec<Key>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let format = Format::of(&deserializer);
        if format.is_described {
            deserializer.deserialize_any(CurveReader(format))
        } else {
            deserializer.deserialize_seq(CurveReader(format))
        }
    }
}

impl<'de> Deserialize<'de> for Described {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let format = Format { is_described: true, ..Format::of(&deserializer) };
        deserializer.deserialize_any(CurveReader(format)).map(Self)
    }
}

impl From<Curve<Vec<Key>>> for Described {
    fn from(curve: Curve<Vec<Key>>) -> Self {
        Self(curve)
    }
}

impl From<Described> for Curve<Vec<Key>> {
    fn from(described: Described) -> Self {
        described.0
    }
}

impl<'de> Visitor<'de> for CurveReader {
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
        while let Some(key) = list.next_element_seed(KeyReader(self.0))? {
            if keys.len() == MAX_KEYS {
                return Err(de::Error::invalid_length(MAX_KEYS + 1, &self));
            }
            keys.push(key);
        }
        Ok(match keys[..] {
            [Key { x: CONSTANT_X, y, .. }] if !self.0.is_text => Curve::Constant(y),
            _ => Curve::Keys(keys),
        })
    }
}
