//! Global maps from files.

use std::path::Path;

use dem_grid::{Dem, Error, ErrorKind, Options};
use ndarray::{Array2, s};

use super::globe::Globe;

const NOT_GLOBAL: &str = "it must cover a whole planet, in even steps of longitude and latitude";
/// Of Rec.709's red, green and blue.
const LUMINANCE_SHARES: [f32; 3] = [0.2126, 0.7152, 0.0722];
/// Those of 4 GiB.
const MOST_CELLS: u64 = 1 << 30;

impl Globe {
    /// A global elevation file, as shares of the planet's radius, and that radius in kilometres.
    /// Distances from the planet's centre are taken for such, and not for heights.
    ///
    /// `radius_km` stands in for the file's own. A file with no place needs it, and is taken to
    /// start at 180° west.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not global, has over 2³⁰ cells, or has no radius.
    pub fn read_heights(
        path: impl AsRef<Path>,
        radius_km: Option<f64>,
    ) -> Result<(Self, f64), Error> {
        let dem = Dem::open(path)?;
        let unit_km = dem.ground().height_unit().size() / 1000.0;
        let globe = Self::of(&dem, cells(&dem)?)?;
        let radius = radius_km.map(|km| km / unit_km).or(dem.ground().planet_radius());
        let radius =
            radius.ok_or_else(|| malformed(&dem, "it names no planet; give its radius"))?;
        let datum = if globe.mean() > 0.5 * radius { radius } else { 0.0 };
        Ok((globe.mapped(|height| (height - datum) / radius), radius * unit_km))
    }

    /// A global map of albedo. Numbers count as linear, and a colour picture as sRGB. A file with no
    /// place is taken to start at 180° west.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not global, or has over 2³⁰ cells.
    pub fn read_albedo(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let grey = Dem::open(path).and_then(|dem| Self::of(&dem, cells(&dem)?));
        if !matches!(&grey, Err(error) if matches!(error.kind, ErrorKind::ColorPicture)) {
            return grey;
        }
        let band = |band| Dem::open_with(path, Options { band: Some(band), ..Options::default() });
        let bands = [band(1)?, band(2)?, band(3)?];
        let channels = [cells(&bands[0])?, cells(&bands[1])?, cells(&bands[2])?];
        let is_wide = channels.iter().flatten().any(|&value| value > 255.0);
        let white = if is_wide { 65535.0 } else { 255.0 };
        let mut luminance = Array2::zeros(bands[0].shape());
        for (channel, share) in channels.iter().zip(LUMINANCE_SHARES) {
            luminance.zip_mut_with(channel, |sum, value| {
                *sum += share * crate::srgb::decode(value / white)
            });
        }
        Self::of(&bands[0], luminance)
    }

    fn of(dem: &Dem, values: Array2<f32>) -> Result<Self, Error> {
        let ground = dem.ground();
        let (rows, columns) = dem.shape();
        let place = |row: usize| ground.place([row as f64 + 0.5, 0.5]);
        let refused = |error: crate::Error| malformed(dem, &error.to_string());
        if ground.planet_radius().is_none() && !ground.is_scaled() && columns == 2 * rows {
            return Self::new(values, -180.0).map_err(refused);
        }
        let (Some(around), Some(first), Some(last)) =
            (ground.columns_around(), place(0), place(rows - 1))
        else {
            return Err(malformed(dem, NOT_GLOBAL));
        };
        let (north, south) = (first.latitude_deg, last.latitude_deg);
        let step = (north - south) / (rows - 1) as f64;
        let is_even = |row: usize| {
            place(row)
                .is_some_and(|at| (north - at.latitude_deg - step * row as f64).abs() < 0.1 * step)
        };
        let reaches_poles = north.min(-south) + 1.1 * step > 90.0;
        if !(reaches_poles && is_even(rows / 4)) {
            return Err(malformed(dem, NOT_GLOBAL));
        }
        Self::placed(values.slice_move(s![.., ..around]), first.longitude_deg, [north, south])
            .map_err(refused)
    }
}

fn cells(dem: &Dem) -> Result<Array2<f32>, Error> {
    let (rows, columns) = dem.shape();
    if rows as u64 * columns as u64 > MOST_CELLS {
        let claim = "a global map has too many cells".into();
        return Err(dem.error(ErrorKind::TooLarge { claim, limit: MOST_CELLS }));
    }
    dem.heights()
}

fn malformed(dem: &Dem, problem: &str) -> Error {
    dem.error(ErrorKind::Malformed(problem.into()))
}
