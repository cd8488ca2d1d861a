//! The spectra of planar fields as measured from their heights, beside the ones asked for.

use std::f64::consts::TAU;

use plotters::prelude::*;
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;
use spectral_relief::{PlaneSettings, Spectrum, plane};

const SIDE: usize = 512;
const CORRELATION: f64 = 12.0;

/// The mean power of the modes in each ring of whole waves, over a few seeds.
fn measure(spectrum: Spectrum) -> anyhow::Result<Vec<f64>> {
    let (fft, mut rings) = (FftPlanner::new().plan_fft_forward(SIDE), vec![(0.0, 0.0); SIDE]);
    for seed in 0..16 {
        let settings =
            PlaneSettings { spectrum, correlation_cells: CORRELATION, ..Default::default() };
        let mut modes = plane::<f64>(seed, settings, (SIDE, SIDE))?.mapv(Complex64::from);
        for _ in 0..2 {
            modes = modes.t().as_standard_layout().into_owned();
            fft.process(modes.as_slice_mut().expect("that layout is one slice"));
        }
        for ((row, column), mode) in modes.indexed_iter() {
            let [down, across] = [row, column].map(|index| index.min(SIDE - index) as f64);
            let (power, count) = &mut rings[libm::hypot(down, across).round() as usize];
            (*power, *count) = (*power + mode.norm_sqr(), *count + 1.0);
        }
    }
    Ok(rings.into_iter().map(|(power, count)| power / count).collect())
}

pub fn draw() -> anyhow::Result<String> {
    type Law = fn(f64) -> f64;
    let spectra: [(&str, Spectrum, Law, RGBColor); 3] = [
        ("Gaussian", Spectrum::Gaussian, |ka| libm::exp(-ka * ka / 4.0), RGBColor(217, 95, 60)),
        (
            "von Kármán, ν = 0.5",
            Spectrum::VonKarman { smoothness: 0.5 },
            |ka| libm::pow(1.0 + ka * ka, -1.5),
            RGBColor(46, 139, 120),
        ),
        (
            "power law, β = 3",
            Spectrum::PowerLaw { exponent: 3.0 },
            |ka| libm::pow(ka / 0.4, -3.0),
            RGBColor(70, 90, 170),
        ),
    ];
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (760, 440)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d((0.4..40.0).log_scale(), (1e-7..2.0).log_scale())?;
    (chart.configure_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.08)))
        .label_style(("sans-serif", 16))
        .y_label_formatter(&|variance| format!("{variance:.0e}"))
        .x_desc("wavenumber × correlation length")
        .y_desc("variance of a mode")
        .draw()?;
    let ka = |ring: usize| TAU * ring as f64 / SIDE as f64 * CORRELATION;
    for (name, spectrum, law, color) in spectra {
        let (measured, rings) =
            (measure(spectrum)?, (3..SIDE / 2).filter(|&ring| law(ka(ring)) > 2e-7));
        // The rms sets the level, so one ring fixes it for all.
        let level = law(ka(12)) / measured[12];
        let place = |ring: usize| (10.0 * libm::log(ring as f64)) as u32;
        let rings = rings.filter(|&ring| place(ring) > place(ring - 1));
        let asked = LineSeries::new(rings.clone().map(|ring| (ka(ring), law(ka(ring)))), color);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], color.stroke_width(2));
        chart.draw_series(asked)?.label(name).legend(key);
        chart.draw_series(
            rings.map(|ring| Circle::new((ka(ring), level * measured[ring]), 3, color.filled())),
        )?;
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 16))
        .draw()?;
    page.present()?;
    drop((chart, page));
    Ok(svg)
}
