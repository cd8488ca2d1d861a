use crate::spectrum::Spectrum;

/// What a [`plane`](crate::plane) looks like. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct PlaneSettings {
    /// The standard deviation of the result, whose mean is 0. Default 1.
    pub rms: f64,
    /// From 1.5 cells, under which a grid cannot hold the spectrum, to 1e6. Default 32.
    pub correlation_cells: f64,
    /// If given, the field has a grain: this is its correlation length along y, down the columns, and
    /// the one above is along x. They are within a factor of 1000. A power law heeds only their ratio.
    pub y_correlation_cells: Option<f64>,
    /// How far the axes of those two lengths are turned clockwise, from x toward y. Default 0.
    pub grain_angle_deg: f64,
    /// Default Gaussian.
    pub spectrum: Spectrum,
    /// Longer waves are left out.
    pub longest_wavelength_cells: Option<f64>,
    /// Shorter waves are left out, from 2 cells up. Default 2.
    pub shortest_wavelength_cells: f64,
    /// Whether the field repeats without a seam, as it does by default. If not, it is cut from a
    /// field twice as long and wide, so that its opposite edges have nothing in common.
    pub tiling: bool,
}

impl Default for PlaneSettings {
    fn default() -> Self {
        Self {
            rms: 1.0,
            correlation_cells: 32.0,
            y_correlation_cells: None,
            grain_angle_deg: 0.0,
            spectrum: Spectrum::Gaussian,
            longest_wavelength_cells: None,
            shortest_wavelength_cells: 2.0,
            tiling: true,
        }
    }
}
