//! Cast shadows, alone and with the crates that make and shade terrain.

use gloaming::body::{BodyScene, BodySettings};
use gloaming::ndarray::Array2;
use gloaming::noise_hash::{Grid, Noise, Settings};
use gloaming::terminator_march::{
    Body, CellSize, DistantSun, March, Moment, Openness, Places, Points, Tally, Terrain, Wrap,
};
use gloaming::{horn_hillshade as horn, map};

use crate::Described;
use crate::describe::{exactly, roughly};

pub fn shadows() -> Described {
    let noise = Noise::new(7, Settings { octaves: 3, ..Settings::default() })?;
    let heights = noise.grid(&Grid::new([101, 60], 0.05)?) * 30.0;
    let sizes = CellSize::per_row((0..60).map(|row| [2.0 + 0.02 * f64::from(row), 3.0]))?;
    let round = Terrain::new(heights.view(), sizes.clone())?.with_planet_radius(900.0)?;
    let sun = |diameter| {
        map::sun(horn::Azimuth::from_degrees(290.0)?, horn::Altitude::from_degrees(12.0)?, diameter)
    };
    let mut text = exactly(
        "hard",
        Terrain::new(heights.view(), CellSize::square(3.0)?)?.sunlit(sun(0.0)?).view(),
    );
    text += &exactly("soft", round.sunlit(sun(5.0)?).view());
    text += &exactly("horizon", round.horizon_degrees(Default::default()).view());
    text += &exactly("sky view", round.sky_view(8)?.view());

    let in_degrees = |[row, column]: [f64; 2]| Some([column * 360.0 / 101.0, 90.0 - 3.0 * row]);
    let globe = Places::new(heights.dim(), [500.0, 490.0], in_degrees)?;
    let planet = Terrain::on_planet(heights.view(), &globe)?.with_wrap(Wrap::Planet);
    text += &exactly("planet", planet.sunlit_by(DistantSun::over([150.0, 20.0], 5.0)?)?.view());

    let moments = (0..8).map(f64::from).filter_map(|start| {
        let sun = DistantSun::over([45.0 * start, -10.0], 2.0).ok()?.refracted();
        Some(Moment { sun, start, duration: 1.0 })
    });
    text += &exactly("hours", planet.tally(Tally::Sum, moments)?.view());
    let nearby = round.with_view_radius(12.0)?;
    text += &exactly("openness", nearby.openness_degrees(Openness::Positive, 8)?.view());

    let places: Vec<_> =
        heights.indexed_iter().map(|((r, c), _)| [r as f64 + 0.5, c as f64 + 0.5]).collect();
    let own: Vec<f32> = heights.iter().copied().collect();
    let points = Points {
        places: &places,
        heights: &own,
        incidences_deg: &[78.0; 6060],
        radii: &[900.0; 6060],
    };
    let (lit, stats) = March::new(heights.view(), sizes, Default::default())?.run(points)?;
    text += &exactly(
        &format!("{stats:?}"),
        Array2::from_shape_fn((60, 101), |(r, c)| lit[r * 101 + c].into()).view(),
    );

    let hills = |directions: &[[f64; 3]], out: &mut [f32]| {
        directions
            .iter()
            .zip(out)
            .for_each(|(at, out)| *out = 0.1 * noise.sample(at.map(|x| 3.0 * x as f32)));
    };
    let shadows = Body::new([3.0, 2.0, 2.5], hills)?
        .with_resolution_deg(2.0)?
        .shadows([1.0, 0.2, 0.0], 3.0)?;
    let sunlit = Array2::from_shape_fn((40, 96), |(y, x)| {
        shadows.sunlit([x as f64 - 48.0, 40.0 - 2.0 * y as f64, 80.0])
    });
    Ok(text + &exactly("body", sunlit.view()))
}

/// The bright side of the hill and its shadow must lie opposite each other.
pub fn shade_and_shadow_of_a_hill() -> Described {
    let hill = Array2::from_shape_fn((48, 48), |(r, c)| {
        (8.0 - (r.abs_diff(24) + c.abs_diff(24)) as f32).max(0.0)
    });
    let (shaded, swept) = (
        horn::Terrain::new(hill.view(), horn::CellSize::square(1.0)?)?,
        Terrain::new(hill.view(), CellSize::square(1.0)?)?,
    );
    let mut text = String::new();
    for degrees in [0.0, 90.0, 225.0] {
        let (azimuth, altitude) =
            (horn::Azimuth::from_degrees(degrees)?, horn::Altitude::from_degrees(22.0)?);
        let (sunlit, mut shade) =
            (swept.sunlit(map::sun(azimuth, altitude, 0.0)?), Array2::zeros((48, 48)));
        let occlusion = map::Occlusion { sunlit: Some(sunlit.view()), sky_view: None };
        occlusion.shade_into(&shaded, horn::Shading::new(azimuth, altitude), shade.view_mut())?;
        text += &exactly(&format!("sun at {degrees}"), shade.view());
    }
    Ok(text)
}

pub fn moon() -> Described {
    let settings = BodySettings {
        semi_axes_px: [44.0; 3],
        phase_deg: 80.0,
        craters: 300,
        ..Default::default()
    };
    Ok(roughly("moon", BodyScene::new(7, settings)?.draw([48.0; 2], (96, 96))?.view()))
}
