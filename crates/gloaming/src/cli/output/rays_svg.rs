//! Sea rays as an SVG, which moves if the scene loops. Every number here is artistic.
//!
//! No gradient of SVG widens as it fades, so a beam is a fan of soft ellipses. They have no outline
//! to show, and need no filter, which a browser would run again for each frame.

use noise_hash::Seed;
use sea_rays::{Beam, Cycle, Rays, SPREAD, cross_section};
use svg::Document;
use svg::node::element::{
    Definitions, Ellipse, Group, LinearGradient, RadialGradient, Rectangle, Stop, Style, Use,
};

const STOPS: u8 = 12;
/// Each ellipse of a beam: how far it leans and its half-width, as shares of those of a shaft's far
/// end, and its length as a share of the reach.
const FAN: [[f32; 3]; 4] =
    [[-1.0, 0.17, 1.1], [-0.3, 0.27, 1.45], [0.35, 0.22, 1.2], [1.0, 0.16, 1.35]];
/// The glints in a bright place, and those scattered over the rest of the surface.
const POOL_GLINTS: i64 = 14;
const SURFACE_GLINTS: i64 = 70;
/// Half a sine wave, as a timing function.
const SINE: &str = "cubic-bezier(.37,0,.63,1) infinite alternate";

pub fn draw(rays: &Rays) -> String {
    let [width, height] = rays.size_px();
    let mut document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("preserveAspectRatio", "xMidYMin slice");
    if rays.settings().loop_seconds.is_some() {
        document = document.add(motion(rays));
    }
    let water =
        Rectangle::new().set("width", width).set("height", height).set("fill", "url(#water)");
    document = document.add(definitions(rays)).add(water).add(surface(rays));
    for (index, beam) in rays.beams().enumerate() {
        for shift in shifts_into_view(rays, &beam) {
            document = document.add(placed(rays, &beam, index, shift));
        }
    }
    document.to_string()
}

fn definitions(rays: &Rays) -> Definitions {
    let height = rays.size_px()[1];
    let colors = |share: f32| rays.scene_colors_at(share * height);
    let water = stops(|down| {
        // The haze, which lies evenly across the scene.
        let colors = colors(down);
        let haze = 0.19 * (1.0 - down) * (1.0 - down) * (1.0 - 0.5 * down);
        ([0, 1, 2].map(|i| colors.water[i] + (colors.light[i] - colors.water[i]) * haze), 1.0)
    });
    let ray = stops(|out| {
        (
            colors(0.1 + 0.4 * out).light,
            0.33 * cross_section(out) * (1.0 - out * out) * (1.0 - 0.4 * out),
        )
    });
    let glint = stops(|out| (colors(0.0).light, 0.6 * cross_section(out) * (1.0 - 0.6 * out)));
    let radial = |id| RadialGradient::new().set("id", id);
    let downward = LinearGradient::new().set("id", "water").set("x2", 0).set("y2", 1);
    Definitions::new()
        .add(water.fold(downward, LinearGradient::add))
        .add(ray.fold(radial("ray").set("fy", 0.13), RadialGradient::add))
        .add(glint.fold(radial("glint"), RadialGradient::add))
        .add(unit_beam())
        .add(unit_pool(0))
        .add(unit_pool(1))
}

/// From the sRGB colour and the opacity at each share of the way.
fn stops(at: impl Fn(f32) -> ([f32; 3], f32)) -> impl Iterator<Item = Stop> {
    (0..=STOPS).map(move |index| {
        let share = f32::from(index) / f32::from(STOPS);
        let (color, opacity) = at(share);
        let [r, g, b] = color.map(|channel| (255.0 * channel + 0.5) as u8);
        Stop::new()
            .set("offset", short(share))
            .set("stop-color", format!("#{r:02x}{g:02x}{b:02x}"))
            .set("stop-opacity", short(opacity))
    })
}

/// A beam with a span of 1 at its root, and a reach of 1 under that.
fn unit_beam() -> Group {
    let ray = |[lean, half_width, length]: [f32; 3]| {
        let lean = 0.5 * (SPREAD - 1.0) * lean;
        ellipse([0.5 * lean, 0.42 * length], [SPREAD * half_width, 0.58 * length])
            .set("transform", format!("matrix(1 0 {} 1 0 0)", short(lean)))
    };
    FAN.into_iter()
        .map(ray)
        .fold(Group::new().set("id", "beam").set("fill", "url(#ray)"), Group::add)
}

/// A bright place of radius 1: a glow, broken into ripples.
fn unit_pool(kind: u64) -> Group {
    let glint = |index: i64| {
        let mut stream = Seed::new(kind).stream([index]);
        let y = 1.5 * (index as f32 + stream.next_unit()) / POOL_GLINTS as f32 - 0.75;
        let room = 1.0 - y * y;
        let x = room * (stream.next_unit() - 0.5);
        ellipse([x, y], [room * (0.25 + 0.5 * stream.next_unit()), 0.1 - 0.04 * y])
    };
    let pool = Group::new().set("id", format!("pool{kind}")).set("fill", "url(#glint)");
    (0..POOL_GLINTS).map(glint).fold(pool.add(ellipse([0.0; 2], [1.3; 2])), Group::add)
}

/// Glints that shrink toward the horizon, in two sets that take turns.
fn surface(rays: &Rays) -> Group {
    let [width, height] = rays.size_px();
    let glint = |index: i64| {
        let mut stream = Seed::new(2).stream([index]);
        let farness = index as f32 / SURFACE_GLINTS as f32;
        let centre = [width * stream.next_unit(), 0.15 * height * farness * (0.4 + 0.6 * farness)];
        let size = (1.0 - 0.7 * farness) * (0.5 + stream.next_unit());
        ellipse(centre, [0.06 * width.max(height) * size, 0.006 * height * size])
            .set("fill-opacity", short(0.6 * (1.0 - 0.8 * farness)))
    };
    let set = |turn: i64| {
        let glints = (turn..SURFACE_GLINTS).step_by(2).map(glint).fold(Group::new(), Group::add);
        let Some(length) = rays.settings().loop_seconds else {
            return glints;
        };
        let period = length / (length / 5.0).round().max(1.0);
        glints.set("class", "glow").set("style", timing(period, 0.5 * turn as f64))
    };
    Group::new().set("fill", "url(#glint)").add(set(0)).add(set(1))
}

/// The whole repeats by which a beam can be moved, and still be seen.
fn shifts_into_view(rays: &Rays, Beam { shaft, sway_px, .. }: &Beam) -> impl Iterator<Item = f32> {
    let repeat = rays.repeat_px();
    let [top_left, top_right] = shaft.edges(0.0);
    let [left, right] = shaft.edges(1.0);
    let margin = 2.0 * sway_px;
    let first = (-(top_right.max(right) + margin) / repeat).ceil() as i32;
    let last = ((rays.size_px()[0] - top_left.min(left) + margin) / repeat).floor() as i32;
    (first..=last).map(move |copy| copy as f32 * repeat)
}

/// The attributes hold the moment that is shown, and the style sheet takes over from there.
fn placed(rays: &Rays, beam: &Beam, index: usize, shift: f32) -> Group {
    let Beam { shaft, root, sway_px, sway, gain, pulse, .. } = *beam;
    let swayed = sway_px * sway.sine();
    let lean = libm::tanf(shaft.tilt);
    let home = shaft.x - swayed + shift + root * lean;
    let length = shaft.reach - root;
    let pool_height = 0.25 * root + 0.022 * rays.size_px()[1];
    let copy = |id: &str, [across, lean, down]: [f32; 3]| {
        let matrix = format!("matrix({across:.1} 0 {lean:.0} {down:.0} {home:.1} {root:.0})");
        Use::new().set("href", format!("#{id}")).set("transform", matrix)
    };
    let mut glowing = Group::new()
        .set("opacity", short(shaft.glow / gain))
        .set("fill-opacity", short(gain))
        .add(copy("beam", [shaft.span, length * lean, length]))
        .add(copy(&format!("pool{}", index % 2), [1.35 * shaft.span, 0.0, pool_height]));
    let mut swaying = Group::new().set("transform", format!("translate({swayed:.1})"));
    if rays.settings().loop_seconds.is_some() {
        // An animation starts at its least, which is a quarter of a cycle before a sine does.
        let style = |cycle: Cycle| timing(1.0 / cycle.rate_hz, cycle.phase + 0.25);
        glowing = glowing.set("class", "glow").set("style", style(pulse));
        swaying = swaying.set("class", "sway").set("style", style(sway));
    }
    swaying.add(glowing)
}

fn motion(rays: &Rays) -> Style {
    let sway = rays.beams().next().map_or(0.0, |beam| beam.sway_px);
    let [dimmest, brightest] = rays.settings().glow;
    Style::new(format!(
        "@keyframes sway{{from{{transform:translate(-{sway:.1}px)}}to{{transform:translate({sway:.1}px)}}}}\n\
         @keyframes glow{{from{{opacity:{dimmest}}}to{{opacity:{brightest}}}}}\n\
         @media (prefers-reduced-motion:no-preference){{\
         .sway{{animation:sway {SINE}}}.glow{{animation:glow {SINE}}}}}"
    ))
}

/// For a wave that has been running for this many cycles. One run of an animation is half a cycle.
fn timing(period_seconds: f64, cycles: f64) -> String {
    let duration = 0.5 * period_seconds;
    let lead = cycles * period_seconds;
    format!("animation-duration:{duration:.4}s;animation-delay:-{lead:.2}s")
}

fn ellipse([x, y]: [f32; 2], [across, down]: [f32; 2]) -> Ellipse {
    Ellipse::new()
        .set("cx", short(x))
        .set("cy", short(y))
        .set("rx", short(across))
        .set("ry", short(down))
}

/// Rounded to three places, or to one if it is large.
fn short(number: f32) -> f32 {
    let scale = if number.abs() < 10.0 { 1000.0 } else { 10.0 };
    (number * scale).round() / scale
}
