//! One stage of a program, sampled at its keys and between them, so that no flash is missed.

use alloc::vec::Vec;

use crate::curve::{Ease, Key};
use crate::program::Program;
use crate::sample::{Channels, HUE};

/// Between two keys, moments lie no further apart than this, in time and in hue.
const STEP_SECONDS: f64 = 0.02;
const STEP_DEG: f32 = 10.0;
/// Two channels that each only rise or fall may peak together between two keys.
const LEAST_STEPS: usize = 2;
/// The steps for the sake of time, of which a slow change needs no more.
const MOST_STEPS: usize = 16;
/// The steps in a whole stretch for the sake of hue, which could spin a million times.
const MOST_HUE_STEPS: usize = 1 << 16;
/// A loop is played this long past one whole turn: a second to forget the attack, and one to look back on.
const OVERRUN_SECONDS: f64 = 2.0;
/// Bounds the work on a very short loop, which flashes far too often well before this many moments.
const MOST_REPEATED_MOMENTS: usize = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// From the start of its stretch.
    pub seconds: f64,
    pub channels: Channels,
}

pub(super) struct Stretch {
    pub moments: Vec<Moment>,
    pub seconds: f64,
}

impl Stretch {
    /// One that takes no time has no moments.
    pub fn new<K: AsRef<[Key]>>(program: &Program<K>, [from, to]: [f64; 2], seconds: f64) -> Self {
        if seconds == 0.0 {
            return Self { moments: Vec::new(), seconds };
        }
        let ends = [from as f32, to as f32];
        if ends[0] >= ends[1] {
            return Self { seconds, ..Self::held(program, from) };
        }
        let moment = |position: f32| Moment {
            seconds: seconds * f64::from((position - ends[0]) / (ends[1] - ends[0])),
            channels: program.channels_at(position),
        };
        let corners = corners(program, ends);
        let most_hue_steps = MOST_STEPS + MOST_HUE_STEPS / corners.len();
        let mut moments = alloc::vec![moment(corners[0])];
        for pair in corners.windows(2) {
            let (first, last) = (moments[moments.len() - 1], moment(pair[1]));
            let for_time = ((last.seconds - first.seconds) / STEP_SECONDS) as usize;
            let for_hue = ((last.channels[HUE] - first.channels[HUE]).abs() / STEP_DEG) as usize;
            let is_jump = pair[0].next_up() == pair[1];
            let steps = if is_jump {
                1
            } else {
                for_time.clamp(LEAST_STEPS, MOST_STEPS).max(for_hue.min(most_hue_steps))
            };
            let between =
                |step: usize| pair[0] + (pair[1] - pair[0]) * (step as f32 / steps as f32);
            moments.extend((1..steps).map(between).map(moment));
            moments.push(last);
        }
        Self { moments, seconds }
    }

    /// How many moments of a loop, from this many seconds into it, show all that it can do.
    pub fn moments_in_play(&self, start: f64) -> usize {
        let count = self.moments.len() as f64;
        let moments_before = |seconds: f64| {
            let in_turn =
                self.moments.partition_point(|moment| moment.seconds < seconds % self.seconds);
            libm::floor(seconds / self.seconds) * count + in_turn as f64
        };
        let wanted = moments_before(start + self.seconds + OVERRUN_SECONDS) - moments_before(start);
        (wanted as usize).saturating_add(1).min(3 * self.moments.len() + MOST_REPEATED_MOMENTS)
    }

    /// A lamp that holds still, as a loop of one second.
    pub fn held<K: AsRef<[Key]>>(program: &Program<K>, position: f64) -> Self {
        let channels = program.channels_at(position as f32);
        Self { moments: alloc::vec![Moment { seconds: 0.0, channels }], seconds: 1.0 }
    }
}

/// The positions between which every channel only rises or only falls. A jump lies between two
/// neighbouring floats. A value that holds at one float only counts too: frames in step with the loop
/// land on it every time.
fn corners<K: AsRef<[Key]>>(program: &Program<K>, [from, to]: [f32; 2]) -> Vec<f32> {
    let mut corners = alloc::vec![from, to];
    for keys in program.channels().map(|curve| curve.keys()) {
        corners.extend(keys.iter().map(|key| key.x));
        for pair in keys.windows(2) {
            corners.extend((pair[0].ease == Ease::Step).then(|| pair[1].x.next_down()));
            corners.extend((pair[0].x == pair[1].x).then(|| pair[1].x.next_up()));
        }
    }
    corners.retain(|corner| (from..=to).contains(corner));
    corners.sort_unstable_by(f32::total_cmp);
    corners.dedup();
    corners
}
