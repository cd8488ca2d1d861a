//! Colour files: those of `gdaldem color-relief`, the exports of QGIS, and the palettes of GMT.

mod color;
mod commas;
mod cpt;
mod list;

use std::path::Path;

use dem_grid::{ErrorKind, text};
use horn_hillshade::{Ramp, Stop};

/// sRGB and opacity.
type Color = [u8; 4];

const CLEAR: Color = [0; 4];
/// The values that mark missing cells in a grid that declares none.
const CUSTOMARY_NODATA: [f32; 2] = [-32768.0, -9999.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Level {
    Height(f64),
    /// Of the way from the lowest height to the highest.
    Percent(f64),
    /// From −1 at the lowest height, through 0 at 0, to 1 at the highest.
    Hinged(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    level: Level,
    color: Color,
    /// Whether the level itself belongs to the next colour.
    is_just_under: bool,
}

/// What the heights between two entries get.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Between {
    Blend,
    /// The colour of the upper one. Over the last they are clear.
    Upper,
    Clear,
}

/// Colours at heights, from a colour file of `gdaldem`, an export of QGIS, or a `.cpt` of GMT.
#[derive(Clone, Debug, PartialEq)]
pub struct ColorFile {
    entries: Vec<Entry>,
    between: Between,
    missing: Option<Color>,
    /// Whether an entry at the nodata value is the colour of missing cells, as in `gdaldem`.
    may_name_nodata: bool,
}

impl Entry {
    fn at(level: Level, color: Color) -> Self {
        Self { level, color, is_just_under: false }
    }

    fn is_at_any(&self, values: &[f32]) -> bool {
        matches!(self.level, Level::Height(height) if values.contains(&(height as f32)))
    }

    fn height(&self, [lowest, highest]: [f64; 2]) -> f64 {
        let height = match self.level {
            Level::Height(height) => height,
            Level::Percent(percent) => lowest + (highest - lowest) * percent / 100.0,
            Level::Hinged(share) if share < 0.0 => -share * lowest.min(0.0),
            Level::Hinged(share) => share * highest.max(0.0),
        };
        if self.is_just_under { height.next_down() } else { height }
    }
}

impl ColorFile {
    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has no colour, or has a line that is not understood or is ambiguous.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, dem_grid::Error> {
        let path = path.as_ref();
        let is_named_cpt = text::extension(path) == "cpt";
        Self::parse(&text::read(path)?, is_named_cpt)
            .map_err(|kind| dem_grid::Error::new(path, kind))
    }

    fn parse(text: &str, is_named_cpt: bool) -> Result<Self, ErrorKind> {
        let text = text.to_ascii_lowercase();
        let file = if is_named_cpt || cpt::is_palette(&text) {
            cpt::parse(&text)?
        } else {
            list::parse(&text)?
        };
        if file.entries.is_empty() {
            return Err(ErrorKind::Malformed("it has no line like \"1200 110 220 110\"".into()));
        }
        Ok(file)
    }

    pub(super) fn needs_height_range(&self) -> bool {
        self.entries.iter().any(|entry| !matches!(entry.level, Level::Height(_)))
    }

    /// The colour of missing cells, in a grid that declares these nodata values.
    pub(super) fn missing(&self, nodata: &[f32]) -> Color {
        let marks = if nodata.is_empty() { &CUSTOMARY_NODATA } else { nodata };
        let named =
            self.entries.iter().find(|entry| self.may_name_nodata && entry.is_at_any(marks));
        self.missing.or(named.map(|entry| entry.color)).unwrap_or(CLEAR)
    }

    pub(super) fn ramp(
        &self,
        range: [f64; 2],
        nodata: &[f32],
    ) -> Result<Ramp, horn_hillshade::Error> {
        let mut entries: Vec<(f64, &Entry)> =
            self.entries.iter().map(|entry| (entry.height(range), entry)).collect();
        entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_nodata = |entry: &Entry| self.may_name_nodata && entry.is_at_any(nodata);
        let is_ground = |(_, entry): &&(f64, &Entry)| !is_nodata(entry);
        let mut stops = Vec::new();
        for (index, &(height, entry)) in entries.iter().enumerate() {
            let color = entry.color;
            let mut step =
                |height, under, over| stops.extend([stop(height, under), stop(height, over)]);
            let later = &entries[index + 1..];
            match self.between {
                // Its colour must not blend into the ground's, so each neighbour holds up to it.
                Between::Blend if is_nodata(entry) => {
                    let [under, over] = [index.checked_sub(1).map(|i| &entries[i]), later.first()]
                        .map(|neighbour| neighbour.filter(is_ground).map(|(_, entry)| entry.color));
                    if let (Some(under), Some(over)) = (under, over) {
                        step(height, under, over);
                    }
                }
                Between::Blend => stops.push(stop(height, color)),
                Between::Upper if height == f64::INFINITY => {}
                Between::Upper => {
                    step(height, color, later.first().map_or(CLEAR, |next| next.1.color))
                }
                Between::Clear => {
                    // A height that was stored as an `f32` has lost the digits past these.
                    let rounding = height.abs() * f64::from(f32::EPSILON);
                    step((height - rounding).next_down(), CLEAR, color);
                    step(height + rounding, color, CLEAR);
                }
            }
        }
        if stops.is_empty() {
            stops.push(stop(0.0, self.entries[0].color));
        }
        Ramp::new(stops)
    }
}

fn stop(height: f64, [red, green, blue, opacity]: Color) -> Stop {
    Stop { opacity: f32::from(opacity) / 255.0, ..Stop::from_srgb(height, [red, green, blue]) }
}

/// The lines that are no comments, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (&str, u64)> {
    let is_padding = |c: char| c.is_whitespace() || "\";,".contains(c);
    let trimmed = text.lines().map(move |line| line.trim_matches(is_padding)).zip(1..);
    trimmed.filter(|(line, _)| !line.is_empty() && !line.starts_with(['#', '/']))
}

#[cfg(test)]
mod tests;
