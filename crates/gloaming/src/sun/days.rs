use jiff::civil::{Date, date};
use terminator_march::{DistantSun, Moment, Sun};

use super::ephemeris::{DAY_SECONDS, at_seconds};
use crate::error::{Error, require};

const HOUR_SECONDS: f64 = 3600.0;
const DAY_MINUTES: f64 = 1440.0;
const USUAL_STEP_MINUTES: f64 = 5.0;
const MOST_DAYS: f64 = 3660.0;
const MOST_MOMENTS: f64 = 1e6;
/// A long span has about this many moments unless it is told otherwise: those of 20 usual days.
const LONG_SPAN_MOMENTS: f64 = 5760.0;
/// With this fraction of a moment more each day, their times of day spread as evenly as can be.
const GOLDEN_FRACTION: f64 = 0.381_966;
/// A step up to this long is smoothed over.
const LONGEST_SMOOTHED_HOURS: f64 = 0.5;
/// Discs of this many times their spacing add up to an even band, within a few hundredths.
const SMOOTHING_OVERLAP: f64 = 1.3;

/// Some local solar days, each from one midnight of the sun to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Days {
    /// The first.
    pub from: Date,
    /// The last, which counts too.
    pub to: Date,
    /// From 0.1 to 1440. The default is 5 for up to 20 days. For more it is longer, and falls on
    /// other times each day, which keeps a sum within 1%.
    pub step_minutes: Option<f64>,
}

impl Days {
    /// One day, with the default step.
    pub fn one(date: Date) -> Self {
        Self { from: date, to: date, step_minutes: None }
    }

    /// Their moments at a `[longitude, latitude]`, in solar hours from the first midnight.
    ///
    /// The sun of a short step is as wide as it climbs in that step, so a sunrise within the step
    /// counts for its true part.
    ///
    /// # Errors
    ///
    /// If there are not 1 to 3660 days, a year is outside 1 to 2999, or the step is out of range or
    /// gives over a million moments.
    pub fn moments(
        self,
        place_deg: [f64; 2],
    ) -> Result<impl ExactSizeIterator<Item = Moment>, Error> {
        let count = self.count()?;
        let duration = 24.0 * self.days() / count;
        // The default steps of a long span even each other out instead.
        let is_long = self.step_minutes.is_none() && duration * 60.0 > USUAL_STEP_MINUTES + 1e-9;
        let is_smoothed = duration <= LONGEST_SMOOTHED_HOURS && !is_long;
        let midnight = first_midnight(self.from, place_deg[0])?;
        let sun = move |hours: f64, diameter_deg: f64| -> DistantSun {
            at_seconds(midnight + hours * HOUR_SECONDS, diameter_deg)
                .expect("the years were checked")
        };
        let altitude_deg = move |hours| sun(hours, 0.0).seen_from(place_deg).1.degrees();
        Ok((0..count as u32).map(move |index| {
            let start = f64::from(index) * duration;
            let climb_deg = if is_smoothed {
                altitude_deg(start + duration) - altitude_deg(start)
            } else {
                0.0
            };
            let diameter_deg = Sun::DIAMETER_DEG.max(SMOOTHING_OVERLAP * climb_deg.abs());
            Moment { sun: sun(start + 0.5 * duration, diameter_deg), start, duration }
        }))
    }

    /// How many moments there are.
    pub(crate) fn count(self) -> Result<f64, Error> {
        for year in [self.from.year(), self.to.year()] {
            require((1..=2999).contains(&year), "the year", year.into(), "from 1 to 2999")?;
        }
        let days = self.days();
        require((1.0..=MOST_DAYS).contains(&days), "the count of days", days, "from 1 to 3660")?;
        let usual = days * DAY_MINUTES / USUAL_STEP_MINUTES;
        let count = match self.step_minutes {
            Some(step) => {
                require(
                    (0.1..=DAY_MINUTES).contains(&step),
                    "the step in minutes",
                    step,
                    "from 0.1 to 1440",
                )?;
                (days * DAY_MINUTES / step).round()
            }
            None if usual <= LONG_SPAN_MOMENTS => usual,
            None => (days * ((LONG_SPAN_MOMENTS / days).floor() + GOLDEN_FRACTION)).round(),
        };
        require(count <= MOST_MOMENTS, "the count of suns", count, "at most 1000000")?;
        Ok(count)
    }

    fn days(self) -> f64 {
        self.from.duration_until(self.to).as_secs_f64() / DAY_SECONDS + 1.0
    }
}

/// The Unix time at which the sun is lowest, before its noon of a date at a longitude.
fn first_midnight(day: Date, longitude_deg: f64) -> Result<f64, Error> {
    let degree_seconds = DAY_SECONDS / 360.0;
    let at_greenwich = date(1970, 1, 1).duration_until(day).as_secs_f64();
    let mean_noon =
        at_greenwich + 0.5 * DAY_SECONDS - libm::remainder(longitude_deg, 360.0) * degree_seconds;
    // The equation of time.
    let to_go_deg =
        libm::remainder(at_seconds(mean_noon, 0.0)?.sub_solar_deg()[0] - longitude_deg, 360.0);
    Ok(mean_noon + to_go_deg * degree_seconds - 0.5 * DAY_SECONDS)
}
