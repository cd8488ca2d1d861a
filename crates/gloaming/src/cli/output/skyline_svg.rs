//! A skyline as an SVG, with the sun's paths behind it.

use svg::Document;
use svg::node::element::{
    Circle, Definitions, Group, Line, LinearGradient, Polygon, Polyline, Rectangle, Stop, Text,
};
use terminator_march::DistantSun;

use crate::map::Skyline;

const DEGREE_WIDTH_PX: f64 = 3.0;
const SKY_HEIGHT_PX: f64 = 440.0;
const MARGIN_PX: f64 = 52.0;
const NIGHT: &str = "#14131a";
const INK: &str = "#b0aaa4";
const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/// The tilt of the Earth's axis.
const OBLIQUITY_DEG: f64 = 23.44;
/// Each path's name, the sun's latitude and a colour.
const SEASONS: [(&str, f64, &str); 3] = [
    ("June solstice", OBLIQUITY_DEG, "#ffe9a8"),
    ("equinox", 0.0, "#ffc27a"),
    ("December solstice", -OBLIQUITY_DEG, "#ff9470"),
];
const POINTS_PER_HOUR: i32 = 30;

/// From azimuths and altitudes to the page.
struct Chart {
    /// The azimuth at the left edge, chosen so that noon is in the middle.
    left_deg: f64,
    lowest_deg: f64,
    highest_deg: f64,
}

pub fn draw(skyline: &Skyline) -> String {
    let chart = Chart::fitting(skyline);
    let [width, height] = [360.0 * DEGREE_WIDTH_PX, SKY_HEIGHT_PX];
    let stop =
        |offset: f64, color: &str| Stop::new().set("offset", offset).set("stop-color", color);
    let dusk = LinearGradient::new().set("id", "sky").set("x2", 0).set("y2", 1);
    let dusk = dusk.add(stop(0.0, "#1d2650")).add(stop(0.6, "#4a4a86")).add(stop(1.0, "#b9798c"));
    let sky = Rectangle::new().set("width", width).set("height", height).set("fill", "url(#sky)");
    let mut scene =
        Document::new().set("width", width).set("height", height).add(sky).add(chart.grid());
    let mut names = Group::new();
    for &(name, latitude_deg, color) in SEASONS.iter().filter(|_| skyline.is_on_earth) {
        let points = chart.sun_points(skyline.place_deg, latitude_deg);
        let noon_y = points[points.len() / 2][1].max(26.0);
        names = names
            .add(label(name.into(), [0.5 * width, noon_y - 11.0], "middle").set("fill", color));
        scene = scene.add(sun_path(&points).set("fill", color).set("stroke", color));
    }
    let scene = scene.add(chart.ground(skyline)).add(names);

    let [longitude, latitude] = skyline.place_deg;
    let title = label(format!("The skyline from {longitude}, {latitude}"), [0.0, -18.0], "start")
        .set("font-size", 17);
    let placed = format!("translate({MARGIN_PX} {MARGIN_PX})");
    let page = [width + 2.0 * MARGIN_PX, height + 2.0 * MARGIN_PX];
    Document::new()
        .set("viewBox", (0, 0, page[0], page[1]))
        .set("width", page[0])
        .set("height", page[1])
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Definitions::new().add(dusk))
        .add(Rectangle::new().set("width", page[0]).set("height", page[1]).set("fill", NIGHT))
        .add(
            Group::new()
                .set("transform", placed)
                .set("fill", INK)
                .add(scene)
                .add(chart.labels())
                .add(title),
        )
        .to_string()
}

impl Chart {
    fn fitting(skyline: &Skyline) -> Self {
        let latitude = skyline.place_deg[1];
        let noon_deg =
            if skyline.is_on_earth { 90.0 - latitude.abs() + OBLIQUITY_DEG } else { 0.0 };
        let altitudes = skyline.altitudes_deg.iter().map(|&altitude| f64::from(altitude));
        let highest_deg = altitudes.clone().fold(noon_deg, f64::max);
        let lowest_deg = altitudes.fold(0.0, f64::min).max(-20.0);
        Self {
            left_deg: if latitude < 0.0 { 180.0 } else { 0.0 },
            lowest_deg: lowest_deg - 0.06 * highest_deg - 1.0,
            highest_deg: (1.12 * highest_deg + 2.0).min(90.0),
        }
    }

    fn x(&self, azimuth_deg: f64) -> f64 {
        (azimuth_deg - self.left_deg).rem_euclid(360.0) * DEGREE_WIDTH_PX
    }

    fn y(&self, altitude_deg: f64) -> f64 {
        (self.highest_deg - altitude_deg) / (self.highest_deg - self.lowest_deg) * SKY_HEIGHT_PX
    }

    fn marked_altitudes(&self) -> impl Iterator<Item = f64> {
        let step = if self.highest_deg > 30.0 { 10 } else { 2 };
        let range = self.lowest_deg..=self.highest_deg;
        (-90..=90).step_by(step).map(f64::from).filter(move |altitude| range.contains(altitude))
    }

    fn grid(&self) -> Group {
        let line = |[x1, y1, x2, y2]: [f64; 4]| {
            Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2)
        };
        let level = self
            .marked_altitudes()
            .map(|altitude| [0.0, self.y(altitude), 360.0 * DEGREE_WIDTH_PX, self.y(altitude)]);
        let upright = (0..8)
            .map(|eighth| self.x(45.0 * f64::from(eighth)))
            .map(|x| [x, 0.0, x, SKY_HEIGHT_PX]);
        level
            .chain(upright)
            .map(line)
            .fold(Group::new().set("stroke", "#fff").set("stroke-opacity", 0.1), Group::add)
    }

    fn labels(&self) -> Group {
        let altitudes = self
            .marked_altitudes()
            .map(|altitude| label(format!("{altitude}°"), [-8.0, self.y(altitude) + 4.0], "end"));
        let points = (0..=8).map(|eighth| {
            let name = COMPASS[(eighth + self.left_deg as usize / 45) % 8];
            label(
                name.into(),
                [45.0 * eighth as f64 * DEGREE_WIDTH_PX, SKY_HEIGHT_PX + 22.0],
                "middle",
            )
        });
        altitudes.chain(points).fold(Group::new(), Group::add)
    }

    /// From midnight to midnight.
    fn sun_points(&self, place_deg: [f64; 2], latitude_deg: f64) -> Vec<[f64; 2]> {
        let point = |index: i32| {
            let longitude_deg = place_deg[0] - 15.0 * f64::from(index) / f64::from(POINTS_PER_HOUR);
            let sun =
                DistantSun::over([longitude_deg, latitude_deg], 0.0).expect("it is in the tropics");
            let (azimuth, altitude) = sun.refracted().seen_from(place_deg);
            [self.x(azimuth.degrees()), self.y(altitude.degrees())]
        };
        (-12 * POINTS_PER_HOUR..=12 * POINTS_PER_HOUR).map(point).collect()
    }

    /// Not quite opaque, so that the hidden part of each path still shows.
    fn ground(&self, skyline: &Skyline) -> Polygon {
        let ridge = (0..=360).map(|degree| {
            let altitude = skyline.altitudes_deg[(degree + self.left_deg as usize) % 360];
            [degree as f64 * DEGREE_WIDTH_PX, self.y(altitude.into()).min(SKY_HEIGHT_PX)]
        });
        let corners = [[360.0 * DEGREE_WIDTH_PX, SKY_HEIGHT_PX], [0.0, SKY_HEIGHT_PX]];
        let points: Vec<[f64; 2]> = ridge.chain(corners).collect();
        Polygon::new()
            .set("points", listed(&points))
            .set("fill", "#0c0b12")
            .set("fill-opacity", 0.88)
    }
}

/// With a dot at each solar hour.
fn sun_path(points: &[[f64; 2]]) -> Group {
    // A path may leave by one side of the chart, and come back by the other.
    let pieces = points.chunk_by(|a, b| (a[0] - b[0]).abs() < 180.0 * DEGREE_WIDTH_PX);
    let lines = pieces.map(|piece| {
        Polyline::new().set("points", listed(piece)).set("fill", "none").set("stroke-width", 1.6)
    });
    let dots = points
        .iter()
        .step_by(POINTS_PER_HOUR as usize)
        .map(|&[x, y]| Circle::new().set("cx", x as f32).set("cy", y as f32).set("r", 2.6));
    dots.fold(lines.fold(Group::new(), Group::add), Group::add)
}

fn label(text: String, [x, y]: [f64; 2], anchor: &str) -> Text {
    Text::new(text).set("x", x as f32).set("y", y as f32).set("text-anchor", anchor)
}

fn listed(points: &[[f64; 2]]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
