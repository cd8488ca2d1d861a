//! Sea rays as an SVG.
//!
//! SVG cannot blend across a triangle's corners, so each shaft is a stack of ever narrower wedges,
//! each with the shaft's fade as its gradient, under a slight blur. Layers that each cover a share
//! add up to `1 − exp(−sum)`, as the light does in a PNG.

use sea_rays::{Rays, Shaft, fade};
use svg::Document;
use svg::node::element::{
    Definitions, Filter, FilterEffectGaussianBlur, Group, LinearGradient, Polygon, Rectangle, Stop,
};

use crate::underwater::{COVER, colors};

const LAYERS: u8 = 10;
const STOPS: u8 = 16;

pub fn draw(rays: &Rays) -> String {
    let [width, height] = rays.size_px();
    let blur = FilterEffectGaussianBlur::new().set("stdDeviation", format!("{} 0", 0.0022 * width));
    let soft = (Filter::new().set("id", "soft").set("color-interpolation-filters", "sRGB"))
        .set("filterUnits", "userSpaceOnUse")
        .add(blur);
    let water = gradient("water", |down| (colors(rays, down)[0], 1.0));
    let (mut definitions, mut shafts) =
        (Definitions::new().add(soft).add(water), Group::new().set("filter", "url(#soft)"));
    for (index, shaft) in rays.shafts().enumerate() {
        let id = format!("shaft-{index}");
        let cover = |down: f32| -libm::expm1f(-COVER * shaft.glow * fade(down) / f32::from(LAYERS));
        definitions = definitions
            .add(gradient(&id, |down| (colors(rays, down * shaft.reach / height)[1], cover(down))));
        let layers =
            (0..LAYERS).map(|layer| wedge(&shaft, (f32::from(layer) + 0.5) / f32::from(LAYERS)));
        shafts =
            shafts.add(layers.fold(Group::new().set("fill", format!("url(#{id})")), Group::add));
    }
    let background =
        Rectangle::new().set("width", width).set("height", height).set("fill", "url(#water)");
    let document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height));
    document.add(definitions).add(background).add(shafts).to_string()
}

/// From the top of a shape to its bottom, given the sRGB colour and the opacity on the way.
fn gradient(id: &str, at: impl Fn(f32) -> ([f32; 3], f32)) -> LinearGradient {
    let stop = |index: u8| {
        let down = f32::from(index) / f32::from(STOPS);
        let (color, opacity) = at(down);
        let [r, g, b] = color.map(|channel| (255.0 * channel + 0.5) as u8);
        Stop::new()
            .set("offset", down)
            .set("stop-color", format!("#{r:02x}{g:02x}{b:02x}"))
            .set("stop-opacity", opacity)
    };
    (0..=STOPS)
        .map(stop)
        .fold(LinearGradient::new().set("id", id).set("x2", 0).set("y2", 1), LinearGradient::add)
}

/// The part of a shaft where its cross-section, `(1 − u²)²`, is over `level`.
fn wedge(shaft: &Shaft, level: f32) -> Polygon {
    let half = (1.0 - level.sqrt()).sqrt();
    let corner = |down: f32, across: f32| {
        let [left, right] = shaft.edges(down);
        format!("{:.2},{:.2}", 0.5 * (left + right + across * (right - left)), down * shaft.reach)
    };
    Polygon::new().set(
        "points",
        [corner(0.0, -half), corner(0.0, half), corner(1.0, half), corner(1.0, -half)].join(" "),
    )
}
