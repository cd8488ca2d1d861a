//! Timelines as an SVG: brightness over time, the stages, and the light itself along the bottom.

use lamp_curve::{Color, Sample};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::Color as _;

use super::{Timeline, seen};
use crate::cli::failure::Failure;

/// The library rounds to whole units, so the drawing is far larger than it is shown.
const PANEL: (u32, u32) = (3200, 1320);
const SHOWN_SMALLER: u32 = 4;
const STEPS: f64 = 2400.0;
const NIGHT: RGBColor = RGBColor(24, 23, 31);
const INK: RGBColor = RGBColor(176, 170, 164);

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn draw(timelines: &[Timeline], base: Color) -> Result<String, Failure> {
    let columns = if timelines.len() > 2 { 2 } else { 1 };
    let rows = timelines.len().div_ceil(columns);
    let size = (PANEL.0 * columns as u32, PANEL.1 * rows as u32);
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let in_memory = "a drawing in memory cannot fail";
    page.fill(&NIGHT).expect(in_memory);
    // A last one that has no partner takes the whole row.
    let each_row = timelines.chunks(columns).zip(page.split_evenly((rows, 1)));
    for (timeline, panel) in
        each_row.flat_map(|(row, area)| row.iter().zip(area.split_evenly((1, row.len()))))
    {
        let samples: Vec<_> = timeline.samples(STEPS / timeline.until.max(1e-6))?.collect();
        draw_panel(&panel, timeline, &samples, base).expect(in_memory);
    }
    drop(page);
    let sized =
        |smaller: u32| format!("width=\"{}\" height=\"{}\"", size.0 / smaller, size.1 / smaller);
    // Anti-aliased patches would show hairlines between them.
    let styled = svg.replacen('>', "><style>rect { shape-rendering: crispEdges }</style>", 1);
    Ok(styled.replacen(&sized(1), &sized(SHOWN_SMALLER), 1))
}

fn draw_panel(
    panel: &DrawingArea<SVGBackend<'_>, Shift>,
    timeline: &Timeline,
    samples: &[(f64, Sample)],
    base: Color,
) -> Drawn {
    let font = |size: u32, color: &RGBColor| ("sans-serif", size).into_font().color(color);
    let until = timeline.until.max(1e-6);
    let top = samples.iter().fold(1.0, |top, (_, sample)| sample.brightness.max(top));
    let strip = [-0.2 * top, -0.05 * top];
    let label = 1.2 * top;
    let name = timeline.name.replace(|c: char| c.is_control() || c >= '\u{fffe}', " ");
    panel.draw_text(&name, &font(110, &RGBColor(245, 240, 232)), (220, 80))?;
    let mut chart = (ChartBuilder::on(panel).margin(70).margin_top(200).margin_right(110))
        .x_label_area_size(110)
        .y_label_area_size(150)
        .build_cartesian_2d(0.0..until, strip[0]..1.25 * top)?;
    (chart.configure_mesh().disable_mesh().axis_style(TRANSPARENT).label_style(font(66, &INK)))
        .set_all_tick_mark_size(14)
        .x_labels(9)
        .y_labels(4)
        .x_label_formatter(&|seconds| format!("{} s", *seconds as f32))
        .y_label_formatter(&|brightness| format!("{brightness}"))
        .draw()?;

    let stretches = |same: &dyn Fn(Sample, Sample) -> bool| {
        let mut starts = samples.chunk_by(|a, b| same(a.1, b.1)).map(|run| run[0]).peekable();
        std::iter::from_fn(|| {
            starts
                .next()
                .map(|(from, sample)| (from, starts.peek().map_or(until, |next| next.0), sample))
        })
        .collect::<Vec<_>>()
    };
    for (from, to, sample) in stretches(&|a, b| a.stage == b.stage) {
        chart.draw_series([PathElement::new(
            [(from, 0.0), (from, label)],
            INK.mix(0.35).stroke_width(3),
        )])?;
        let word = format!("{:?}", sample.stage).to_lowercase();
        if (to - from) / until > 0.011 * word.len() as f64 {
            chart.draw_series([Text::new(word, (from + 0.005 * until, label), font(58, &INK))])?;
        }
    }
    let [r, g, b] = base.srgb().map(|channel| (255.0 * channel + 0.5) as u8);
    let curve = samples.iter().map(|(time, sample)| (*time, sample.brightness));
    let lamp = RGBColor(r, g, b);
    chart.draw_series(AreaSeries::new(curve.clone(), 0.0, lamp.mix(0.12)))?;
    chart.draw_series(LineSeries::new(curve, lamp.stroke_width(7)))?;
    let patches =
        stretches(&|a, b| seen(a, base) == seen(b, base)).into_iter().map(|(from, to, sample)| {
            let [r, g, b] = seen(sample, base);
            Rectangle::new([(from, strip[0]), (to, strip[1])], RGBColor(r, g, b).filled())
        });
    chart.draw_series(patches).map(drop)
}
