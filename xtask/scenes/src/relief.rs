//! Spectral fields. Their last bits may differ between machines, so they have no digest.

use gloaming::horn_hillshade::{CellSize, Edges, Shading, Terrain};
use gloaming::spectral_relief::{PlaneSettings, Spectrum, Sphere, SphereSettings, plane};

use crate::Described;
use crate::describe::{roughly, sampled};

pub fn sphere() -> Described {
    let settings = SphereSettings { rms: 1.0, ..SphereSettings::default() };
    let rough = SphereSettings {
        spectrum: Spectrum::PowerLaw { exponent: 3.0 },
        max_degree: 150,
        ..settings
    };
    let relief = Sphere::relief(7, settings)?.equirectangular((48, 96))?;
    let albedo = Sphere::albedo(7, rough)?.equirectangular((48, 96))?;
    Ok(sampled("relief", relief.view()) + &sampled("power-law albedo", albedo.view()))
}

pub fn hillshade_of_plane() -> Described {
    let spectrum = Spectrum::VonKarman { smoothness: 1.5 };
    let settings = PlaneSettings { spectrum, correlation_cells: 9.0, ..PlaneSettings::default() };
    let heights = plane::<f32>(7, settings, (60, 101))?;
    let terrain = Terrain::new(heights.view(), CellSize::square(0.3)?)?.with_edges(Edges::Wrap);
    Ok(sampled("heights", heights.view())
        + &roughly("shade", terrain.shade(Shading::default()).view()))
}
