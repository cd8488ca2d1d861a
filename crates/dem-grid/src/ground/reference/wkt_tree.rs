//! The syntax of well-known text: `KEYWORD[value, KEYWORD[...], ...]`.

use std::fmt;

use crate::error::{Result, malformed};

/// Real systems nest under ten deep.
const MAX_DEPTH: usize = 32;
/// A GeoTIFF key holds no more, and real systems take a tenth of it.
const MAX_BYTES: usize = 60_000;

#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    /// In upper case.
    keyword: String,
    /// As written, with their quotes.
    values: Vec<&'a str>,
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// A node with no keyword, whose children are those of the text. Esri writes two in a row.
    pub fn parse(text: &'a str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return malformed(format!("its reference system has over {MAX_BYTES} bytes"));
        }
        let mut open = vec![Self::default()];
        let mut start = 0;
        let mut in_quotes = false;
        for (at, mark) in text.match_indices(['"', '[', '(', ',', ']', ')']) {
            in_quotes ^= mark == "\"";
            if in_quotes || mark == "\"" {
                continue;
            }
            let word = text[start..at].trim();
            start = at + 1;
            let depth = open.len();
            match mark {
                "[" | "(" if depth < MAX_DEPTH => {
                    open.push(Self { keyword: word.to_ascii_uppercase(), ..Self::default() })
                }
                "," => open[depth - 1].values.extend(Some(word).filter(|word| !word.is_empty())),
                "]" | ")" if depth > 1 => {
                    let mut node = open.remove(depth - 1);
                    node.values.extend(Some(word).filter(|word| !word.is_empty()));
                    open[depth - 2].children.push(node);
                }
                _ => return malformed("its reference system has unmatched brackets"),
            }
        }
        match <[Self; 1]>::try_from(open) {
            Ok([root]) => Ok(root),
            Err(_) => malformed("its reference system has unmatched brackets"),
        }
    }

    pub fn is(&self, keywords: &[&str]) -> bool {
        keywords.contains(&self.keyword.as_str())
    }

    pub fn text(&self, index: usize) -> Option<&'a str> {
        Some(self.values.get(index)?.trim_matches('"'))
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.text(index)?.parse().ok()
    }

    pub fn children(&self, keywords: &'static [&str]) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.is(keywords))
    }

    pub fn child(&self, keywords: &'static [&str]) -> Option<&Self> {
        self.children(keywords).next()
    }

    /// The first node with one of the keywords, at any depth. The system that a bound one is shifted
    /// to is passed over.
    pub fn find(&self, keywords: &[&str]) -> Option<&Self> {
        let mut children = self.children.iter().filter(|child| !child.is(&["TARGETCRS"]));
        children
            .find_map(|child| if child.is(keywords) { Some(child) } else { child.find(keywords) })
    }
}

/// On one line, with square brackets and upper-case keywords.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.values.iter().map(ToString::to_string);
        let items: Vec<String> = values.chain(self.children.iter().map(Self::to_string)).collect();
        write!(f, "{}[{}]", self.keyword, items.join(","))
    }
}
