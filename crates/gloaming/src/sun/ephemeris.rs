use jiff::Timestamp;
use solar_positioning::time::JulianDate;
use solar_positioning::{Location, SolarPositions, delta_t};
use terminator_march::DistantSun;

use crate::error::{Error, require};

pub(super) const DAY_SECONDS: f64 = 86_400.0;
const UNIX_EPOCH_JULIAN: f64 = 2_440_587.5;
/// The Gregorian year.
const YEAR_DAYS: f64 = 365.2425;

/// The Earth's sun at an instant, by NREL's SPA (Reda and Andreas 2004), with standard refraction.
///
/// # Errors
///
/// If the year is outside 1 to 2999, or the diameter outside 0° to 30°.
pub fn at(time: Timestamp, diameter_deg: f64) -> Result<DistantSun, Error> {
    at_seconds(time.as_duration().as_secs_f64(), diameter_deg)
}

/// At a Unix time.
pub(super) fn at_seconds(seconds: f64, diameter_deg: f64) -> Result<DistantSun, Error> {
    let days = seconds / DAY_SECONDS;
    let year = 1970.0 + days / YEAR_DAYS;
    // The two calendars' years part by a day or two.
    require((0.99..3000.01).contains(&year), "the year", year.floor(), "from 1 to 2999")?;
    let seen = delta_t::estimate(year.min(3000.0))
        .and_then(|delta_t| JulianDate::new(UNIX_EPOCH_JULIAN + days, delta_t))
        .and_then(|date| SolarPositions::new().for_time_from_julian(date))
        .and_then(|sky| {
            Ok((sky.at(Location { latitude: 90.0, longitude: 0.0 }, 0.0, None)?, sky.declination()))
        });
    let (from_pole, declination_deg) = seen.expect("the algorithm covers these years");
    // From the north pole, azimuths are longitudes: 180° is the way down the prime meridian.
    Ok(DistantSun::over([180.0 - from_pole.azimuth(), declination_deg], diameter_deg)?.refracted())
}
