//! The light curve of a long asteroid over one turn, as CSV. One shape serves every frame.

use std::error::Error;
use std::io::{self, Write};

use gloaming::body::{BodyScene, Camera, Lighting, Shape, ShapeSettings};
use gloaming::spectral_relief::{Normalization, SphereSettings};

const PHASE_DEG: f64 = 30.0;
const SIDE_PX: usize = 96;

fn main() -> Result<(), Box<dyn Error>> {
    let relief = SphereSettings {
        rms: 0.04,
        normalization: Normalization::Surface,
        ..SphereSettings::default()
    };
    let settings = ShapeSettings {
        semi_axes_px: [40.0, 22.0, 20.0],
        relief,
        craters: 200,
        radius_km: 17.0,
        ..ShapeSettings::default()
    };
    let asteroid = Shape::new(7, settings)?;

    let mut out = io::stdout().lock();
    writeln!(out, "longitude_deg,flux")?;
    for longitude_deg in (0..360).step_by(15).map(f64::from) {
        let camera = Camera::over([longitude_deg, 0.0], 0.0)?;
        let lighting = Lighting::over([longitude_deg + PHASE_DEG, 0.0]);
        let scene = BodyScene::of(&asteroid, lighting, camera)?;
        let picture = scene.draw([0.5 * SIDE_PX as f64; 2], (SIDE_PX, SIDE_PX))?;
        writeln!(out, "{longitude_deg},{:.1}", picture.sum())?;
    }
    Ok(())
}
