use horn_hillshade::{CellSize, Ellipsoid, Error};

/// How distances on a map compare with those on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Projection {
    /// They are taken as equal, as they nearly are in UTM and in national grids.
    #[default]
    Local,
    WebMercator,
    Mercator(Cylinder),
    Equirectangular(Cylinder),
}

/// The parameters of a projection whose scale changes from row to row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    pub standard_parallel_deg: f64,
    pub origin_latitude_deg: f64,
    pub scale_factor: f64,
    /// In the grid's unit.
    pub false_northing: f64,
}

impl Projection {
    /// Whether a name is one of the many that Web Mercator goes by.
    pub fn names_web_mercator(name: &str) -> bool {
        let name = name.to_ascii_lowercase().replace(['_', '-'], " ");
        ["pseudo mercator", "web mercator", "auxiliary sphere", "popular visualisation", "google"]
            .iter()
            .any(|alias| name.contains(alias))
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Local => None,
            Self::WebMercator => Some("Web Mercator"),
            Self::Mercator(_) => Some("Mercator"),
            Self::Equirectangular(_) => Some("equirectangular"),
        }
    }

    /// Ground sizes in metres. `north` and `step` are in the grid's unit, which is `unit_m` long.
    pub fn cell_size(
        self,
        planet: Ellipsoid,
        (north, step, unit_m): (f64, [f64; 2], f64),
        rows: usize,
    ) -> Result<CellSize, Error> {
        let step_m = step.map(|step| step * unit_m);
        let radius = planet.equatorial_radius();
        match self {
            Self::Local => CellSize::new(step_m),
            Self::WebMercator => CellSize::web_mercator(north * unit_m, step_m, rows),
            Self::Equirectangular(cylinder) => {
                let degrees = |metres: f64| (metres / radius).to_degrees();
                let above_origin = degrees((north - cylinder.false_northing) * unit_m);
                let squeeze = libm::cos(cylinder.standard_parallel_deg.to_radians());
                let step_deg = [degrees(step_m[0]) / squeeze, degrees(step_m[1])];
                let north_deg = cylinder.origin_latitude_deg + above_origin;
                CellSize::geographic(planet, north_deg, step_deg, rows)
            }
            Self::Mercator(cylinder) => {
                // The map is conformal, and draws every parallel as long as the standard one.
                let parallel = |latitude| planet.degree_lengths(latitude)[0].to_degrees();
                let drawn = cylinder.scale_factor * parallel(cylinder.standard_parallel_deg);
                CellSize::per_row((0..rows).map(|row| {
                    let northing = north - cylinder.false_northing - (row as f64 + 0.5) * step[1];
                    let latitude = mercator_latitude_deg(planet, northing * unit_m / drawn);
                    step_m.map(|step| step * parallel(latitude) / drawn)
                }))
            }
        }
    }
}

/// Solves `ψ = asinh(tan φ) − e atanh(e sin φ)`. Each round gains a factor of e², about 150.
fn mercator_latitude_deg(planet: Ellipsoid, isometric: f64) -> f64 {
    let e = planet.eccentricity_squared().sqrt();
    let improve = |latitude: f64, _| {
        libm::atan(libm::sinh(isometric + e * libm::atanh(e * libm::sin(latitude))))
    };
    (0..5).fold(0.0, improve).to_degrees()
}
