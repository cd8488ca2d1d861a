//! The flashes in the light that a lamp gives, by the definitions of WCAG 2.2.
//!
//! Two things are watched: the lamp itself, and the ground that it lights, whose area goes with the
//! square of its range. Each is followed through coming on, looping, and being switched off at the
//! worst moment.

mod counters;
mod stretch;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use self::counters::{Change, Counter, General, Red, luminance};
use self::stretch::{Moment, Stretch};
use crate::color::Color;
use crate::curve::Key;
use crate::program::{Program, Switching};
use crate::sample::{BRIGHTNESS, Channels, HUE, RANGE, SATURATION};

/// Changes that are a whole second apart, but for rounding, are not within one.
const WINDOW_SECONDS: f64 = 1.0 - 1e-5;
/// A change that goes further after this long counts from then, since it may start a burst. Sooner, it
/// is the rest of one swing.
const SWING_SECONDS: f64 = 0.2;
/// Bounds the work of trying a long decay after each moment.
const MOST_TRIED_MOMENTS: usize = 1_000_000;

/// Where a lamp's colour changes, it is tried in these hues at these saturations.
const HUES: u16 = 36;
const SATURATIONS: [f32; 4] = [1.0, 0.7, 0.4, 0.15];
/// A darker colour can bring a trough under the luminance at which changes count. Once the peak is
/// under it too, still darker ones only make the changes smaller.
const DIMMED_PEAKS: [f32; 8] = [0.975, 0.95, 0.925, 0.9, 0.875, 0.85, 0.825, 0.8];

/// The most of each kind in any one second.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flashes {
    pub general: u32,
    pub red: u32,
}

/// A program's channels at every moment that may matter.
pub(crate) struct Course {
    attack: Stretch,
    sustain: Stretch,
    decay: Stretch,
    /// How far into its loop the lamp starts, in seconds.
    phase_seconds: f64,
    is_smooth: bool,
    moments_while_on: usize,
}

/// What is watched, at each moment of the three stretches, in linear Rec.709.
struct Lights([Vec<[f32; 3]>; 3]);

/// The changes of the last second, and the most that there have been.
#[derive(Clone)]
struct Tally<C> {
    counter: C,
    recent: VecDeque<f64>,
    most: usize,
    /// Since the start.
    changes: usize,
}

impl Course {
    pub fn new<K: AsRef<[Key]>>(program: &Program<K>) -> Self {
        let timing = program.timing();
        let (start, end) = (program.attack_end, program.sustain_end);
        let sustain = if timing.period > 0.0 {
            Stretch::new(program, [start, end], timing.period)
        } else {
            Stretch::held(program, start)
        };
        let attack = Stretch::new(program, [0.0, start], timing.attack);
        let phase_seconds = program.phase % 1.0 * timing.period;
        Self {
            moments_while_on: attack.moments.len() + sustain.moments_in_play(phase_seconds),
            attack,
            sustain,
            decay: Stretch::new(program, [end, 1.0], timing.decay),
            phase_seconds,
            is_smooth: program.switching == Switching::Smooth,
        }
    }

    pub fn flashes_in(&self, base: Color) -> Flashes {
        self.flashes(base, &[], Flashes::default())
    }

    pub fn flashes_in_any_color(&self) -> Flashes {
        let first = self.sustain.moments[0].channels;
        let mut colors = alloc::vec![Color::from_hsv(0.0, 0.0)];
        if self.changes(HUE) || self.changes(SATURATION) {
            let hues_deg = (0..HUES).map(|step| f32::from(step * 360 / HUES));
            colors
                .extend(hues_deg.flat_map(|hue| {
                    SATURATIONS.map(|saturation| Color::from_hsv(hue, saturation))
                }));
        } else {
            // White has the most luminance, and this one comes out reddest.
            colors.push(Color::from_hsv(-first[HUE], 1.0));
        }
        colors
            .into_iter()
            .fold(Flashes::default(), |known, color| self.flashes(color, &DIMMED_PEAKS, known))
    }

    /// Those of a colour, or the `known` ones if they are more. `dimmed_peaks` stand for its darker shades.
    fn flashes(&self, base: Color, dimmed_peaks: &[f32], known: Flashes) -> Flashes {
        let lamp = self.lamp_lights(base);
        // Ground that is lit and unlit counts in any colour, so the colour's own darkness is undone.
        let ground_gain = 1.0 / luminance(base.linear()).max(f32::EPSILON);
        let ground = self.changes(RANGE).then(|| (self.ground_lights(&lamp), ground_gain, &[][..]));
        let mut most = known;
        for (lights, gain, dimmed_peaks) in [(lamp, 1.0, dimmed_peaks)].into_iter().chain(ground) {
            let peak = gain * lights.peak_luminance();
            let dimmed =
                dimmed_peaks.iter().filter(|&&dimmed| dimmed < peak).map(|dimmed| dimmed / peak);
            for shade in [1.0 / peak.max(1.0)].into_iter().chain(dimmed) {
                most.general = self.most_flashes(&lights, General::new(gain * shade), most.general);
            }
            if lights.has_red() {
                most.red = self.most_flashes(&lights, Red::new(), most.red);
            }
        }
        most
    }

    fn stretches(&self) -> [&[Moment]; 3] {
        [&self.attack.moments, &self.sustain.moments, &self.decay.moments]
    }

    fn values(&self, channel: usize) -> impl Iterator<Item = f32> {
        self.stretches().into_iter().flatten().map(move |moment| moment.channels[channel])
    }

    fn changes(&self, channel: usize) -> bool {
        self.values(channel).any(|value| value != self.sustain.moments[0].channels[channel])
    }

    fn lamp_lights(&self, base: Color) -> Lights {
        let mut last = ([f32::NAN; 2], [0.0; 3]);
        let mut light = |channels: Channels| {
            let change = [channels[HUE], channels[SATURATION]];
            if change != last.0 {
                last = (change, base.changed(channels[HUE], channels[SATURATION]).linear());
            }
            last.1.map(|part| part * channels[BRIGHTNESS])
        };
        Lights(
            self.stretches()
                .map(|moments| moments.iter().map(|moment| light(moment.channels)).collect()),
        )
    }

    /// The mean light over the widest circle that the lamp ever lights.
    fn ground_lights(&self, lamp: &Lights) -> Lights {
        let farthest = self.values(RANGE).fold(0.0, f32::max);
        let spread = |(moment, light): (&Moment, &[f32; 3])| {
            let reach = moment.channels[RANGE] / farthest;
            light.map(|part| part * reach * reach)
        };
        Lights(
            [0, 1, 2].map(|stage| {
                self.stretches()[stage].iter().zip(&lamp.0[stage]).map(spread).collect()
            }),
        )
    }

    /// Or `known`, if that is more.
    fn most_flashes(&self, lights: &Lights, counter: impl Counter, known: u32) -> u32 {
        let dark = Tally { counter, recent: VecDeque::new(), most: 0, changes: 0 };
        let decay = || self.decay.moments.iter().zip(&lights.0[2]);
        let switch_off = |mut tally: Tally<_>, time: f64, brightness: f32, seconds: f64| {
            let first =
                self.decay.moments.first().map_or(0.0, |moment| moment.channels[BRIGHTNESS]);
            let scale = if self.is_smooth && brightness < first { brightness / first } else { 1.0 };
            for (moment, light) in decay().take_while(|(moment, _)| moment.seconds <= seconds) {
                tally.add(time + moment.seconds, light.map(|part| part * scale));
            }
            tally.add(time + self.decay.seconds, [0.0; 3]);
            tally.most
        };

        // A switch and the decay's first second add no more changes than these to those before them.
        let most_added = 1 + switch_off(dark.clone(), 0.0, f32::INFINITY, 1.0);
        let tried_moments = 1 + decay().take_while(|(moment, _)| moment.seconds <= 1.0).count();
        let stride = (self.moments_while_on * tried_moments).div_ceil(MOST_TRIED_MOMENTS);
        let mut tally = dark;
        let mut most = 2 * known as usize;
        let mut brightest = (0.0, 0.0, tally.clone());
        for (index, (time, brightness, light)) in self.while_on(lights).enumerate() {
            tally.add(time, light);
            most = most.max(tally.most);
            // A hand that switches on and straight off makes a flash of its own, and not the program's.
            let has_just_lit = tally.changes == 1 && tally.recent.len() == 1;
            let could_be_worse = (tally.recent.len() + most_added) / 2 > most / 2;
            if index % stride == 0 && could_be_worse && !has_just_lit {
                most = most.max(switch_off(tally.clone(), time, brightness, 1.0));
            }
            if brightness > brightest.0 && !has_just_lit {
                brightest = (brightness, time, tally.clone());
            }
        }
        // The rest of the decay owes nothing to what came before, but its scale.
        let (brightness, time, tally) = brightest;
        (most.max(switch_off(tally, time, brightness, f64::INFINITY)) / 2) as u32
    }

    /// The time, the brightness and the light, until every second of the loop has been seen.
    fn while_on<'a>(
        &'a self,
        lights: &'a Lights,
    ) -> impl Iterator<Item = (f64, f32, [f32; 3])> + 'a {
        let timed = |start: f64, (moment, light): (&Moment, &[f32; 3])| {
            (start + moment.seconds, moment.channels[BRIGHTNESS], *light)
        };
        let Stretch { moments, seconds: period } = &self.sustain;
        let each_loop = move |index: usize| {
            let start = self.attack.seconds - self.phase_seconds + index as f64 * period;
            let is_played =
                move |(moment, _): &(&Moment, _)| index > 0 || moment.seconds >= self.phase_seconds;
            moments.iter().zip(&lights.0[1]).filter(is_played).map(move |pair| timed(start, pair))
        };
        let attack = self.attack.moments.iter().zip(&lights.0[0]).map(move |pair| timed(0.0, pair));
        attack.chain((0..).flat_map(each_loop)).take(self.moments_while_on)
    }
}

impl Lights {
    fn peak_luminance(&self) -> f32 {
        self.0.iter().flatten().map(|&light| luminance(light)).fold(0.0, f32::max)
    }

    fn has_red(&self) -> bool {
        self.0.iter().flatten().any(|&light| Red::is_saturated(light))
    }
}

impl<C: Counter> Tally<C> {
    fn add(&mut self, time: f64, light: [f32; 3]) {
        while self.recent.front().is_some_and(|first| time - first >= WINDOW_SECONDS) {
            self.recent.pop_front();
        }
        match self.counter.step(light) {
            Some(Change::Opposite) => self.changes += 1,
            Some(Change::Further)
                if self.recent.back().is_none_or(|last| time - last >= SWING_SECONDS) =>
            {
                self.recent.pop_back();
            }
            _ => return,
        }
        self.recent.push_back(time);
        self.most = self.most.max(self.recent.len());
    }
}
