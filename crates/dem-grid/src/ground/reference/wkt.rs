//! Well-known text: versions 1 and 2, and Esri's dialect.
//!
//! The library reads the projection. Units, the planet and the vertical system are read here, so that
//! they are known even where the projection is not.

use super::wkt_tree::Node;
use super::{
    Ellipsoid, Horizontal, Method, Planet, Reference, Unit, Vertical, epsg, geo_keys, methods,
};
use crate::error::{Result, malformed};
use crate::text::quoted;

const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS", "GEODETICCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const VERTICAL: &[&str] = &["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"];
const UNIT: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

pub(super) fn read(text: &str) -> Result<Reference> {
    let root = Node::parse(text)?;
    let Some(system) = [PROJECTED, LOCAL, GEOGRAPHIC].into_iter().find_map(|kind| root.find(kind))
    else {
        return malformed("its reference system is neither projected nor geographic");
    };
    let listed = epsg_code(system).map(Reference::from_epsg);
    let horizontal = horizontal(system).map(|mut horizontal| {
        // The text is trusted over its code, but the table knows methods that the library does not.
        if let (Method::Unknown(_), Some(Reference { horizontal: Ok(listed), .. })) =
            (&horizontal.method, &listed)
            && matches!(listed.method, Method::Proj(_))
        {
            horizontal.method = listed.method.clone();
        }
        horizontal
    });
    let keys = listed
        .and_then(|listed| listed.keys)
        .unwrap_or_else(|| geo_keys::spelling_out(&system.to_string()));
    let vertical = root.find(VERTICAL).map(vertical).unwrap_or_default();
    Ok(Reference { horizontal, vertical, keys: Some(keys) })
}

fn horizontal(system: &Node<'_>) -> Result<Horizontal> {
    let Some(size) = unit_size(system) else {
        return malformed("its reference system has no unit");
    };
    let unit = if system.is(GEOGRAPHIC) {
        Unit::Angle { degrees: size.to_degrees() }
    } else {
        Unit::Length { metres: size }
    };
    let method = if system.is(PROJECTED) { method(system) } else { Method::None };
    Ok(Horizontal { unit: Some(unit.snapped()), planet: planet(system)?, method })
}

fn method(system: &Node<'_>) -> Method {
    // The library knows this method only by its older name.
    let text = system.to_string().replace("Mercator_Variant_A", "Mercator_1SP");
    let name = system.find(&["PROJECTION", "METHOD"]).and_then(|method| method.text(0));
    let note = system.child(&["EXTENSION"]).and_then(|extension| extension.text(1));
    // GDAL's way to write a projection for which version 1 has no word.
    if let (Some("custom_proj4"), Some(terms)) = (name, note) {
        return Method::Proj(terms.into());
    }
    let Ok(mut terms) = proj4wkt::wkt_to_projstring(&text) else {
        return Method::Unknown(name.map_or("unnamed".into(), quoted));
    };
    // The library turns the axes only for the methods that are named after them.
    let directions = system.children(&["AXIS"]).filter_map(|axis| axis.text(1)).collect::<String>();
    if !terms.contains("+axis=") {
        match &*directions.to_ascii_lowercase() {
            "southwest" => terms.push_str(" +axis=swu"),
            "westnorth" => terms.push_str(" +axis=wnu"),
            "westsouth" => terms.push_str(" +axis=wsu"),
            _ => {}
        }
    }
    // Version 1 has no word for Web Mercator. It says Mercator, with a hint in a name or a note.
    let is_web = note.is_some_and(|note| note.contains("+nadgrids=@null"))
        || system.text(0).is_some_and(methods::names_web_mercator);
    Method::Proj(if is_web { terms.replace("+proj=merc ", "+proj=webmerc ") } else { terms })
}

fn planet(system: &Node<'_>) -> Result<Option<Planet>> {
    let Some(figure) = system.find(&["SPHEROID", "ELLIPSOID"]) else { return Ok(None) };
    let [radius, inverse] = [1, 2].map(|index| figure.number(index).unwrap_or(f64::NAN));
    let ellipsoid =
        Ellipsoid::from_inverse_flattening(radius * unit_size(figure).unwrap_or(1.0), inverse)?;
    // In version 1 a meridian has no unit of its own, and GDAL and Esri both write degrees.
    let longitude_deg = |meridian: &Node<'_>| {
        Some(meridian.number(1)? * unit_size(meridian).map_or(1.0, f64::to_degrees))
    };
    let prime_meridian_deg =
        system.find(&["PRIMEM", "PRIMEMERIDIAN"]).and_then(longitude_deg).unwrap_or(0.0);
    Ok(Some(Planet { ellipsoid, prime_meridian_deg }))
}

fn vertical(system: &Node<'_>) -> Vertical {
    let says = |node: &Node<'_>, index, word: &str| {
        node.text(index).is_some_and(|text| text.eq_ignore_ascii_case(word))
    };
    let has_axis_down = system.children(&["AXIS"]).any(|axis| says(axis, 1, "down"));
    let is_esri_depth = system
        .children(&["PARAMETER"])
        .any(|p| says(p, 0, "direction") && p.number(1) == Some(-1.0));
    Vertical {
        unit: unit_size(system).map(|metres| Ok(Unit::Length { metres }.snapped())),
        is_depth: has_axis_down || is_esri_depth,
    }
}

/// The size of a node's unit, which stands in the node itself or in its first axis.
fn unit_size(node: &Node<'_>) -> Option<f64> {
    let unit = node.child(UNIT).or_else(|| node.child(&["AXIS"])?.child(UNIT))?;
    unit.number(1).filter(|size| size.is_finite() && *size > 0.0)
}

fn epsg_code(system: &Node<'_>) -> Option<u16> {
    let is_epsg = |id: &&Node<'_>| id.text(0).is_some_and(|name| name.eq_ignore_ascii_case("epsg"));
    let code = system.children(&["AUTHORITY", "ID"]).find(is_epsg)?.text(1)?.parse().ok()?;
    (epsg::projected(code).is_some() || epsg::geographic(code).is_some()).then_some(code)
}
