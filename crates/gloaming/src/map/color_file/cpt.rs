//! The palettes of GMT. Each line is a slice: its lowest height and the colour there, then its highest.

use dem_grid::ErrorKind;
use dem_grid::text::quoted;

use super::color::{self, opaque};
use super::{Between, Color, ColorFile, Entry, Level, lines};

/// A slice that runs through hues becomes this many that run straight.
const HUE_STEPS: u32 = 24;

/// One end of a slice.
#[derive(Clone, Copy)]
enum Paint {
    Rgb(Color),
    /// Hue in degrees, and saturation and value from 0 to 1.
    Hsv([f32; 3]),
}

#[derive(Default)]
struct Palette {
    is_hsv: bool,
    slices: Vec<[(f64, Paint); 2]>,
    categories: Vec<Entry>,
    under: Option<Color>,
    over: Option<Color>,
    missing: Option<Color>,
}

/// For a file that has another ending than `.cpt`.
pub(super) fn is_palette(text: &str) -> bool {
    let is_slice = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_number = |word: &&str| word.parse::<f64>().is_ok();
        (words.len() == 8 && words.iter().all(is_number))
            || words.get(1).is_some_and(|word| word.split('/').filter(is_number).count() == 3)
    };
    let is_export = lines(text).any(|(line, _)| line.starts_with("interpolation"));
    setting(text, "color_model").is_some()
        || (!is_export && lines(text).any(|(line, _)| is_slice(line)))
}

pub(super) fn parse(text: &str) -> Result<ColorFile, ErrorKind> {
    let model = setting(text, "color_model").unwrap_or("rgb");
    if model.contains("cmyk") {
        return Err(ErrorKind::Unsupported("a palette in CMYK".into()));
    }
    let mut palette = Palette { is_hsv: model.contains("hsv"), ..Palette::default() };
    for (line, number) in lines(text) {
        palette.add_line(line).map_err(|problem| ErrorKind::Line { number, problem })?;
    }
    let (entries, between) = if palette.slices.is_empty() {
        (palette.categories.clone(), Between::Clear)
    } else {
        (palette.entries(text), Between::Blend)
    };
    Ok(ColorFile { entries, between, missing: palette.missing, may_name_nodata: false })
}

/// What follows the `=` of a comment such as `# RANGE = -8000/8000`.
fn setting<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let value = |line: &'a str| {
        let comment = line.trim_start_matches([' ', '"']).strip_prefix('#')?;
        let value = comment.trim_start().strip_prefix(name)?.trim_start().strip_prefix('=')?;
        Some(value.trim_matches(|c: char| c.is_whitespace() || "\";,".contains(c)))
    };
    text.lines().find_map(value)
}

impl Palette {
    fn add_line(&mut self, line: &str) -> Result<(), String> {
        // A semicolon starts a label, unless it is all that separates the fields.
        let fields = line.split_once(';').map_or(line, |(fields, _)| fields);
        let fields = if fields.contains([' ', '\t']) { fields } else { line };
        let is_separator = |c: char| c.is_whitespace() || ";,\"".contains(c);
        let words: Vec<&str> = fields.split(is_separator).filter(|word| !word.is_empty()).collect();
        let is_number = |word: &&&str| word.parse().is_ok_and(f64::is_finite);
        let numbers = words.iter().take_while(is_number).count();
        // Which of a slice's ends a legend marks.
        let words = match words[..] {
            [ref slice @ .., "l" | "u" | "b"] if slice.len() >= 4 => slice,
            ref all => all,
        };
        match *words {
            ["b" | "f" | "n", "-"] => {}
            ["b", ref paint @ ..] => self.under = Some(self.paint(paint)?.color()),
            ["f", ref paint @ ..] => self.over = Some(self.paint(paint)?.color()),
            ["n", ref paint @ ..] => self.missing = Some(self.paint(paint)?.color()),
            _ if numbers == 0 && self.slices.is_empty() && self.categories.is_empty() => {}
            _ if numbers == 8 => self.add_slice([&words[..4], &words[4..8]])?,
            [_, _, _, _, ..] if numbers <= 4 => self.add_slice([&words[..2], &words[2..4]])?,
            [key, paint] => {
                let entry = Entry::at(Level::Height(height(key)?), self.paint(&[paint])?.color());
                self.categories.push(entry);
            }
            _ => {
                return Err(
                    "it must be a height and its colour, and then the next height and its colour"
                        .into(),
                );
            }
        }
        Ok(())
    }

    fn add_slice(&mut self, [low, high]: [&[&str]; 2]) -> Result<(), String> {
        let slice = [
            (height(low[0])?, self.paint(&low[1..])?),
            (height(high[0])?, self.paint(&high[1..])?),
        ];
        if slice[0].0 > slice[1].0 {
            return Err(format!("its second height, {}, is under its first", high[0]));
        }
        self.slices.push(slice);
        Ok(())
    }

    fn paint(&self, words: &[&str]) -> Result<Paint, String> {
        let typed = words.join("/");
        let (paint, transparency) = typed.split_once('@').unwrap_or((&typed, "0"));
        let numbers = |separator: char| {
            let numbers: Option<Vec<f32>> =
                paint.split(separator).map(|part| part.parse().ok()).collect();
            numbers.unwrap_or_default()
        };
        let is_hsv = |&[hue, saturation, value]: &[f32; 3]| {
            hue.abs() <= 360.0
                && [saturation, value].iter().all(|share| (0.0..=1.0).contains(share))
        };
        let of_levels = |levels: [f32; 3]| {
            let are_bytes = levels.iter().all(|level| (0.0..=255.0).contains(level));
            are_bytes.then(|| opaque(levels.map(|level| level.round() as u8)))
        };
        let color = match (&numbers('/')[..], &numbers('-')[..]) {
            // A slice that is skipped.
            _ if paint == "-" => Some(super::CLEAR),
            (_, &[h, s, v]) if is_hsv(&[h, s, v]) => return Ok(Paint::Hsv([h, s, v])),
            (&[h, s, v], _) if self.is_hsv && is_hsv(&[h, s, v]) => {
                return Ok(Paint::Hsv([h, s, v]));
            }
            (&[red, green, blue], _) => of_levels([red, green, blue]),
            (&[grey], _) => of_levels([grey; 3]),
            _ => color::of_gmt(paint),
        };
        let percent = transparency.parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
        let (mut color, percent): (Color, f32) = color.zip(percent).ok_or_else(|| {
            format!("{} is no colour; write R/G/B, #RRGGBB or a name", quoted(&typed))
        })?;
        color[3] = (f32::from(color[3]) * (1.0 - percent / 100.0)).round() as u8;
        Ok(Paint::Rgb(color))
    }

    /// There must be a slice.
    fn entries(&mut self, text: &str) -> Vec<Entry> {
        self.slices.sort_by(|a, b| a[0].0.total_cmp(&b[0].0));
        let ends = [self.slices[0][0].0, self.slices[self.slices.len() - 1][1].0];
        let level = leveller(ends, text);
        let mut entries = Vec::new();
        entries.extend(
            self.under
                .map(|color| Entry { is_just_under: true, ..Entry::at(level(ends[0]), color) }),
        );
        for &[(low, from), (high, to)] in self.slices.iter().filter(|slice| slice[0].0 < slice[1].0)
        {
            if let (Paint::Hsv(from), Paint::Hsv(to), true) = (from, to, self.is_hsv) {
                for share in (0..HUE_STEPS).map(|step| step as f32 / HUE_STEPS as f32) {
                    let between =
                        Paint::Hsv([0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share));
                    entries.push(Entry::at(
                        level(low + (high - low) * f64::from(share)),
                        between.color(),
                    ));
                }
            } else {
                entries.push(Entry::at(level(low), from.color()));
            }
            entries.push(Entry {
                is_just_under: high < ends[1],
                ..Entry::at(level(high), to.color())
            });
        }
        entries.extend(self.over.map(|color| Entry::at(level(ends[1]), color)));
        entries
    }
}

/// GMT's own palettes run from 0 or −1 to 1. They are stretched to the range that they name, or else
/// to that of the heights, and a hinge stays at 0.
fn leveller(ends: [f64; 2], text: &str) -> impl Fn(f64) -> Level {
    let named_range = setting(text, "range").and_then(|range| {
        let (lowest, highest) = range.split_once('/')?;
        Some([height(lowest).ok()?, height(highest).ok()?])
    });
    let is_normalised = ends == [0.0, 1.0] || ends == [-1.0, 1.0];
    let has_hinge =
        ends[0] < 0.0 && (text.contains("hard_hinge") || setting(text, "hinge").is_some());
    move |at| {
        let stretched = match at {
            _ if !is_normalised => return Level::Height(at),
            _ if has_hinge => Level::Hinged(at),
            _ => Level::Percent(100.0 * (at - ends[0]) / (ends[1] - ends[0])),
        };
        named_range.map_or(stretched, |range| {
            Level::Height(Entry::at(stretched, super::CLEAR).height(range))
        })
    }
}

impl Paint {
    fn color(self) -> Color {
        match self {
            Self::Rgb(color) => color,
            Self::Hsv([hue, saturation, value]) => {
                csscolorparser::Color::from_hsva(hue, saturation, value, 1.0).to_rgba8()
            }
        }
    }
}

fn height(word: &str) -> Result<f64, String> {
    let height = word.parse().ok().filter(|height: &f64| height.is_finite());
    height.ok_or_else(|| format!("{} must be a height", quoted(word)))
}
