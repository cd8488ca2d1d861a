use dem_grid::write::{Finished, Staged};
use lamp_curve::Color;

use super::Timeline;
use crate::cli::failure::Failure;

pub fn write(
    file: Staged,
    timeline: &Timeline,
    rate: f64,
    base: Color,
    is_linear: bool,
) -> Result<Finished, Failure> {
    let samples = timeline.samples(rate)?;
    let written = file.write_with(|file| {
        let mut table = csv::Writer::from_writer(file);
        table.write_record(["time", "position", "brightness", "range", "red", "green", "blue"])?;
        for (time, sample) in samples {
            let color =
                if is_linear { sample.color(base).linear() } else { sample.color(base).srgb() };
            table.serialize((
                time,
                sample.position as f32,
                sample.brightness,
                sample.range,
                color,
            ))?;
        }
        Ok(table.flush()?)
    });
    Ok(written?)
}
