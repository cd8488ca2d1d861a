//! How seeds and periods are stored, so that every format can hold them and people can type them.

use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::seed::Seed;

/// A seed is stored as the number that [`Seed::new`] takes. TOML has no unsigned integers, so the
/// upper half is written as negative; both spellings are read.
impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.number() as i64)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(WholeNumber)
    }
}

struct WholeNumber;

impl Visitor<'_> for WholeNumber {
    type Value = Seed;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a seed, which is a whole number of up to 64 bits")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Seed, E> {
        Ok(Seed::new(number as u64))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Seed, E> {
        Ok(Seed::new(number))
    }
}

/// 0 stands for no period, since a TOML array cannot hold a null.
pub(crate) mod period {
    use super::{Deserialize, Deserializer, Serialize, Serializer};

    type Period = [Option<u32>; 3];

    pub fn serialize<S: Serializer>(period: &Period, serializer: S) -> Result<S::Ok, S::Error> {
        period.map(|cells| cells.unwrap_or(0)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Period, D::Error> {
        Ok(<[u32; 3]>::deserialize(deserializer)?.map(|cells| (cells > 0).then_some(cells)))
    }
}
