//! Hours of sun, from dates or from any list of suns.

use dem_grid::Window;
use ndarray::Array2;
use terminator_march::{Moment, Surroundings, Tally};

use super::error::MapError;
use super::product::{SunMeasure, Suns};
use super::progress::{Progress, Stage};
use super::site::Site;
use super::sweep::Sweep;

pub(super) fn tally(
    sweep: &Sweep<'_>,
    part: &Window,
    suns: &Suns,
    measure: SunMeasure,
) -> Result<Array2<f32>, MapError> {
    match suns {
        Suns::Days(days) => {
            let centre = Site::required(&sweep.pass.dem, sweep.pass.place)?.centre_on_earth()?;
            // The lowest cell would promise every summit a sea horizon at dawn and dusk.
            tally_moments(sweep, part, days.moments(centre)?, Surroundings::Rim, measure)
        }
        Suns::Moments(moments) => {
            tally_moments(sweep, part, moments.iter().copied(), Surroundings::Lowest, measure)
        }
    }
}

fn tally_moments(
    sweep: &Sweep<'_>,
    part: &Window,
    moments: impl ExactSizeIterator<Item = Moment>,
    surroundings: Surroundings,
    measure: SunMeasure,
) -> Result<Array2<f32>, MapError> {
    let tally = match measure {
        SunMeasure::Hours | SunMeasure::Share => Tally::Sum,
        SunMeasure::First => Tally::First,
        SunMeasure::Last => Tally::Last,
    };
    let count = moments.len() as f64;
    let [before, after] = [part.rows.start, part.rows.end].map(|row| sweep.pass.share_before(row));
    let mut hours = 0.0;
    let counted = moments.zip(0..).map(|(moment, index)| {
        hours += moment.duration as f32;
        let share = before + (after - before) * f64::from(index) / count;
        (sweep.pass.progress)(Progress { stage: Stage::Summing, share: Some(share) });
        moment
    });
    let tallies = sweep.with_terrain(part, |terrain| {
        Ok(terrain.with_surroundings(surroundings).tally(tally, counted)?)
    })?;
    // The hours were added as each cell's were, so ground that is always lit has exactly 1.
    Ok(if measure == SunMeasure::Share { tallies / hours } else { tallies })
}
