//! Coals, and the lamps that dim them.

use gloaming::fuel_bed::{Bed, Moment, Settings, coal_radiance};

use crate::Described;
use crate::describe::exactly;

pub fn coals() -> Described {
    let bed = Bed::new(7, Settings::default())?;
    let (field, maps) =
        (bed.bake((60, 101))?, bed.material(Moment { time: 2.0, ..Moment::default() }, (60, 60))?);
    let described = [
        ("field", field.clone()),
        ("red of the ramp", field.mapv(|value| coal_radiance(value)[0])),
        ("emissive red", maps.emissive.mapv(|[red, ..]| red)),
        ("albedo red", maps.albedo.mapv(|[red, ..]| red)),
        ("normal x", maps.normal.mapv(|[x, ..]| x)),
        ("height", maps.height.clone()),
        ("roughness", maps.roughness.clone()),
        ("lit green", gloaming::coals::light(&maps, false).mapv(|[_, green, _]| green)),
    ];
    Ok(described.map(|(title, map)| exactly(title, map.view())).concat())
}
