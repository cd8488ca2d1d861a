//! Units, planet and projection from well-known text (versions 1 and 2, and Esri's dialect).
//!
//! Only those few nodes are looked at, so a projection or a planet that no library knows is fine.

use super::projection::{Cylinder, Projection};
use super::{Reference, ReferenceName, Unit, ellipsoid};
use crate::cli::failure::FileError;

/// `KEYWORD[value, value, ...]`, without the nodes inside it.
struct Node<'a> {
    keyword: String,
    values: Vec<&'a str>,
    parent: Option<usize>,
}

impl Node<'_> {
    fn is(&self, keywords: &[&str]) -> bool {
        keywords.contains(&self.keyword.as_str())
    }

    fn name(&self) -> String {
        self.values.first().unwrap_or(&"").to_ascii_lowercase().replace('_', " ")
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.values.get(index)?.parse().ok()
    }
}

struct Tree<'a>(Vec<Node<'a>>);

impl<'a> Tree<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (mut nodes, mut open) = (Vec::<Node<'a>>::new(), None::<usize>);
        let (mut start, mut in_quotes) = (0, false);
        for (at, mark) in text.match_indices(['"', '[', '(', ',', ']', ')']) {
            in_quotes ^= mark == "\"";
            if in_quotes || mark == "\"" {
                continue;
            }
            let word = text[start..at].trim();
            start = at + 1;
            if matches!(mark, "[" | "(") {
                let keyword = word.to_ascii_uppercase();
                nodes.push(Node { keyword, values: Vec::new(), parent: open });
                open = Some(nodes.len() - 1);
                continue;
            }
            if !word.is_empty() {
                nodes[open?].values.push(word.trim_matches('"'));
            }
            if mark != "," {
                open = nodes[open?].parent;
            }
        }
        open.is_none().then_some(Self(nodes))
    }

    fn find(&self, keywords: &[&str]) -> Option<usize> {
        self.0.iter().position(|node| node.is(keywords))
    }

    /// The size of a system's unit, which stands in the system itself or in one of its axes.
    fn unit_size(&self, system: usize) -> Option<f64> {
        let belongs = |parent: usize| {
            let axis = &self.0[parent];
            parent == system || (axis.is(&["AXIS"]) && axis.parent == Some(system))
        };
        let mut units = self.0.iter().filter(|node| node.is(&["UNIT", "LENGTHUNIT", "ANGLEUNIT"]));
        units.find(|unit| unit.parent.is_some_and(belongs))?.number(1)
    }

    fn epsg(&self, system: usize) -> Option<u16> {
        let is_code = |node: &&Node<'_>| node.is(&["AUTHORITY", "ID"]) && node.name() == "epsg";
        let node = self.0.iter().filter(is_code).find(|node| node.parent == Some(system))?;
        node.values.get(1)?.parse().ok()
    }

    fn parameter(&self, names: &[&str]) -> Option<f64> {
        let is_named = |node: &&Node<'_>| node.is(&["PARAMETER"]) && names.contains(&&*node.name());
        self.0.iter().find(is_named)?.number(1)
    }

    fn projection(&self, system: usize) -> Projection {
        let method = self.find(&["PROJECTION", "METHOD"]).map(|at| self.0[at].name());
        let method = method.unwrap_or_default();
        let or = |names: &[&str], default| self.parameter(names).unwrap_or(default);
        let cylinder = Cylinder {
            standard_parallel_deg: or(
                &["standard parallel 1", "latitude of 1st standard parallel"],
                0.0,
            ),
            origin_latitude_deg: or(&["latitude of origin", "latitude of natural origin"], 0.0),
            scale_factor: or(&["scale factor", "scale factor at natural origin"], 1.0),
            false_northing: or(&["false northing"], 0.0),
        };
        let starts = |names: &[&str]| names.iter().any(|name| method.starts_with(name));
        if starts(&["mercator", "popular"]) {
            let names = format!("{method} {}", self.0[system].name());
            let is_web = Projection::names_web_mercator(&names);
            if is_web { Projection::WebMercator } else { Projection::Mercator(cylinder) }
        } else if starts(&["equirectangular", "equidistant cylindrical", "plate carree"]) {
            Projection::Equirectangular(cylinder)
        } else {
            Projection::Local
        }
    }
}

pub fn parse(text: &str) -> Result<Reference, FileError> {
    let malformed = |problem: &str| FileError::Malformed(format!("its reference system {problem}"));
    let tree = Tree::parse(text).ok_or_else(|| malformed("has unmatched brackets"))?;
    let planar = tree.find(&["PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS"]);
    let system = planar.or(tree.find(&["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS"]));
    let system = system.ok_or_else(|| malformed("is neither projected nor geographic"))?;
    let size = tree.unit_size(system).ok_or_else(|| malformed("has no unit"))?;
    let figure = tree.find(&["SPHEROID", "ELLIPSOID"]).map(|at| &tree.0[at]);
    let figure = figure.and_then(|node| node.number(1).zip(node.number(2)));
    let vertical = tree.find(&["VERT_CS", "VERTCS", "VERTCRS"]);
    let wkt = || ReferenceName::Wkt(text.lines().map(str::trim).collect());
    Ok(Reference {
        grid_unit: Some(match planar {
            Some(_) => Unit::Length { metres: size },
            None => Unit::Angle { degrees: size.to_degrees() },
        }),
        height_unit: vertical
            .and_then(|at| tree.unit_size(at))
            .map(|metres| Unit::Length { metres }),
        planet: figure.map(|(radius, inverse)| ellipsoid(radius, inverse)).transpose()?,
        projection: tree.projection(system),
        name: Some(tree.epsg(system).map_or_else(wkt, ReferenceName::Epsg)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn epsg_codes_give_their_units_and_projections() {
        let unit = |code| Reference::from_epsg(code).unwrap().grid_unit.unwrap().to_string();
        assert_eq!([4326, 4807, 3437, 32643].map(unit), ["degrees", "grads", "us-ft", "m"]);
        let projection = |code| Reference::from_epsg(code).unwrap().projection.name();
        let expected = [Some("Web Mercator"), Some("Mercator"), Some("equirectangular"), None];
        assert_eq!([3857, 3395, 4087, 32643].map(projection), expected);
    }

    #[test]
    fn heights_may_have_a_unit_of_their_own() {
        let text = r#"PROJCS["a [b], c",GEOGCS["g",DATUM["d",SPHEROID["s",1737400.0,0.0]],
            UNIT["Degree",0.0174]],UNIT["Meter",1.0]],VERTCS["v",UNIT["Foot",0.3048]]"#;
        let reference = parse(text).unwrap();
        assert_eq!(reference.grid_unit, Some(Unit::METRE));
        assert_eq!(reference.height_unit, Unit::from_name("ft"));
        assert_eq!(reference.planet.unwrap().equatorial_radius(), 1_737_400.0);
        assert!(parse(&text[..text.len() - 1]).is_err());
    }
}
