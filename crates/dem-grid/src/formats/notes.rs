//! What the numbers of a band mean, as a file, its sidecar or a VRT says.

use crate::error::{Result, malformed};
use crate::ground::Unit;
use crate::text;

#[derive(Clone, Default)]
pub(crate) struct BandNotes {
    /// A file declares at most one. Each VRT around it may add others.
    pub nodata: Vec<f64>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// Its name, if it is not known.
    pub unit: Option<Result<Unit, String>>,
    /// Whether the values grow downward, if a VRT's vertical system says.
    pub is_depth: Option<bool>,
}

/// Each note as it is written.
#[derive(Default)]
pub(crate) struct NoteTexts<'a> {
    pub nodata: Option<&'a str>,
    pub scale: Option<&'a str>,
    pub offset: Option<&'a str>,
    pub unit: Option<&'a str>,
}

impl NoteTexts<'_> {
    pub fn parse(self) -> Result<BandNotes> {
        let is_given = |text: &&str| !text.trim().is_empty();
        let number = |what, text: Option<&str>| {
            text.filter(is_given).map(|text| text::number(what, text)).transpose()
        };
        let finite = |what, text| match number(what, text)? {
            Some(value) if !value.is_finite() => malformed(format!("its {what} is {value}")),
            value => Ok(value),
        };
        Ok(BandNotes {
            nodata: Vec::from_iter(number("nodata value", self.nodata)?),
            scale: finite("scale", self.scale)?,
            offset: finite("offset", self.offset)?,
            unit: self.unit.filter(is_given).map(Unit::length_named),
            is_depth: None,
        })
    }
}

impl BandNotes {
    /// Each of these notes, or the other's where there is none.
    pub fn or(self, other: Self) -> Self {
        Self {
            nodata: if self.nodata.is_empty() { other.nodata } else { self.nodata },
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            unit: self.unit.or(other.unit),
            is_depth: self.is_depth.or(other.is_depth),
        }
    }

    /// As [`Self::or`], for a VRT and a part of it. What either calls missing is missing.
    pub fn around(mut self, inner: Self) -> Self {
        for &value in &inner.nodata {
            if !self.nodata.contains(&value) {
                self.nodata.push(value);
            }
        }
        self.or(inner)
    }
}
