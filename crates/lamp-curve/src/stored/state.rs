//! A lamp in mid-flicker.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::id::Id;
use crate::playback::Event;
use crate::sample::{Channels, HUE};
use crate::state::State;

/// Far over what any program gives, and far from overflow.
const MAX_CHANNEL: f32 = 1e15;

#[derive(Deserialize, Serialize)]
#[serde(rename = "State", deny_unknown_fields)]
struct Stored {
    event: Event,
    since: f64,
    before: Channels,
    id: Option<u64>,
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { event, since, before, id } = *self;
        Stored { event, since, before, id: id.get() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { event, since, before, id } = Stored::deserialize(deserializer)?;
        let are_factors = before[..HUE].iter().all(|factor| (0.0..=MAX_CHANNEL).contains(factor));
        if !(since.is_finite() && are_factors && before[HUE].abs() <= MAX_CHANNEL) {
            return Err(de::Error::custom(
                "a lamp's time must be finite, and its channels in range",
            ));
        }
        Ok(Self { event, since, before, id: id.map_or(Id::NONE, Id::new) })
    }
}
