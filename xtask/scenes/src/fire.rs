//! Coals, and the lamps that dim them.

use gloaming::fuel_bed::{Bed, Moment, Settings, coal_radiance};
use gloaming::lamp_curve::{Color, Lamp, Program, State, phase_of, presets};
use gloaming::ndarray::Array2;

use crate::Described;
use crate::describe::exactly;

pub fn coals() -> Described {
    let bed = Bed::new(7, Settings::default())?;
    let moment = Moment { time: 2.0, ..Moment::default() };
    let field = bed.bake((60, 101))?;
    let maps = bed.material(moment, (60, 60))?;
    let preview = bed.preview(moment, (40, 60))?;
    let round = Bed::new(7, Settings { round: true, ..Settings::default() })?;
    let campfire = round.preview(moment, (170, 170))?.draw(0.0)?;
    let described = [
        ("field", field.clone()),
        ("red of the ramp", field.mapv(|value| coal_radiance(value)[0])),
        ("emissive red", maps.emissive.mapv(|[red, ..]| red)),
        ("albedo red", maps.albedo.mapv(|[red, ..]| red)),
        ("normal x", maps.normal.mapv(|[x, ..]| x)),
        ("height", maps.height.clone()),
        ("roughness", maps.roughness.clone()),
        ("occlusion", maps.occlusion.clone()),
        ("lit green", preview.light().mapv(|[_, green, _]| green)),
        ("red bytes of a round bed", campfire.mapv(|[red, ..]| red.into())),
        ("its alpha", campfire.mapv(|[.., alpha]| alpha.into())),
    ];
    Ok(described.map(|(title, map)| exactly(title, map.view())).concat())
}

pub fn lamps() -> Described {
    let (mut brightness, mut green) = (Array2::zeros((7, 480)), Array2::zeros((7, 480)));
    for (row, (_, preset)) in presets::ALL.into_iter().enumerate() {
        let mut lamp = Lamp::new(Program { phase: phase_of(row as u64), ..preset })?;
        for column in 0..480 {
            let time = column as f64 / 30.0;
            lamp.switch(time < 12.0 && !(5.0..5.1).contains(&time), time);
            brightness[[row, column]] = lamp.sample(time).brightness;
            green[[row, column]] =
                lamp.sample(time).color(Color::from_srgb_bytes([255, 170, 80])).linear()[1];
        }
    }
    let crowd = Array2::from_shape_fn((8, 48), |(id, frame)| {
        let mut torch = State::DARK.with_id(id as u64);
        torch.switch(&presets::TORCH, true, 0.0);
        torch.sample(&presets::TORCH, frame as f64 / 16.0).brightness
    });
    let described =
        [("brightness of each preset", brightness), ("green", green), ("torches by id", crowd)];
    Ok(described.map(|(title, grid)| exactly(title, grid.view())).concat())
}

pub fn lamp_dimming_coals() -> Described {
    let glow =
        Bed::new(7, Settings::default())?.bake((24, 48))?.mapv(|field| coal_radiance(field)[0]);
    let mut lamp = Lamp::new(presets::FIREPLACE)?;
    lamp.switch(true, 0.0);
    lamp.switch(false, 10.0);
    let at =
        |time: f64| exactly(&format!("at {time} s"), (&glow * lamp.sample(time).brightness).view());
    Ok([10.0, 12.0, 14.0].map(at).concat())
}
