//! Enums as words.

use alloc::string::String;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::curve::Ease;
use crate::program::Switching;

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
