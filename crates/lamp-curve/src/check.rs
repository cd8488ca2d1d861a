//! What is wrong with a program that is not an error.

use crate::color::Color;
use crate::curve::{Curve, Key};
use crate::error::Error;
use crate::flashes::{Course, Flashes};
use crate::program::{Program, Switching, Timing};

/// The markers are looked at one `f32` away, which a slope makes into a jump under this.
const LEAST_JUMP: f32 = 1e-5;

/// The result of [`Program::check`]. A jump is the largest in any channel, on that channel's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Whether `sustain_end` is before `attack_end`, so that the lamp holds in place of looping.
    pub inverted_markers: bool,
    /// The jump from the end of the loop to its start.
    pub loop_seam: f32,
    /// The jump of a switch at the worst moment.
    pub worst_switch: f32,
    /// The jump from the end of the decay to darkness.
    pub end_of_decay: f32,
    /// The most flashes of either kind in any one second, from switching on to darkness.
    pub flashes_per_second: u32,
    /// The most pairs of opposite changes in relative luminance, of 0.1 or more, whose darker end is
    /// under 0.8. A program that passes a luminance of 1 is measured against its brightest moment.
    pub general_flashes_per_second: u32,
    /// The most pairs of changes to and from a saturated red, over 0.2 apart in u′v′.
    pub red_flashes_per_second: u32,
}

impl Report {
    /// Whether there are over three flashes a second, which can cause seizures (WCAG 2.3.1).
    pub fn flashes_too_often(&self) -> bool {
        self.flashes_per_second > 3
    }
}

impl<K: AsRef<[Key]>> Curve<K> {
    /// Past any jump that is drawn exactly there.
    fn just_after(&self, position: f64) -> f32 {
        self.sample((position as f32).next_up())
    }

    /// Values that include the lowest and the highest of a stretch.
    fn extremes(&self, from: f64, to: f64) -> impl Iterator<Item = f32> {
        let (start, end) = (from as f32, to as f32);
        let within = self.keys().iter().filter(move |key| (start..end).contains(&key.x));
        within.map(|key| key.y).chain([start, end].map(|position| self.sample(position)))
    }
}

impl<K: AsRef<[Key]>> Program<K> {
    /// Looks for jumps, and for the flashes in whichever base colour has the most.
    ///
    /// # Errors
    ///
    /// As [`Self::validate`].
    pub fn check(&self) -> Result<Report, Error> {
        self.validate()?;
        Ok(self.report(Course::new(self).flashes_in_any_color()))
    }

    /// As [`Self::check`], in one base colour.
    ///
    /// # Errors
    ///
    /// As [`Self::validate`].
    pub fn check_in(&self, base: Color) -> Result<Report, Error> {
        self.validate()?;
        Ok(self.report(Course::new(self).flashes_in(base)))
    }

    fn report(&self, flashes: Flashes) -> Report {
        let has_decay = self.timing().decay > 0.0;
        let [brightness, others @ ..] = self.channels();
        // Every channel but the brightness keeps its last value in the dark.
        let other_switches = others.map(|curve| self.worst_switch(curve, curve.sample(1.0)));
        let switches = other_switches.into_iter().chain([self.worst_switch(brightness, 0.0)]);
        Report {
            inverted_markers: self.sustain_end < self.attack_end,
            loop_seam: largest_jump(self.channels().map(|curve| self.loop_seam(curve))),
            worst_switch: largest_jump(switches),
            end_of_decay: if has_decay { brightness.sample(1.0) } else { 0.0 },
            flashes_per_second: flashes.general.max(flashes.red),
            general_flashes_per_second: flashes.general,
            red_flashes_per_second: flashes.red,
        }
    }

    fn loop_seam(&self, curve: &Curve<K>) -> f32 {
        let loops =
            self.timing().period > 0.0 && (self.attack_end as f32) < self.sustain_end as f32;
        if !loops {
            return 0.0;
        }
        (curve.sample(self.sustain_end as f32) - curve.just_after(self.attack_end)).abs()
    }

    /// `dark` is the channel's value once the lamp is out.
    fn worst_switch(&self, curve: &Curve<K>, dark: f32) -> f32 {
        self.worst_switch_on(curve, dark).max(self.worst_switch_off(curve, dark))
    }

    /// From the dark, or from anywhere in the decay, to the first value that is played.
    fn worst_switch_on(&self, curve: &Curve<K>, dark: f32) -> f32 {
        let Timing { attack, period, decay } = self.timing();
        if self.switching == Switching::Smooth && attack > 0.0 {
            return 0.0;
        }
        let first = if attack > 0.0 {
            curve.just_after(0.0)
        } else if period > 0.0 {
            let into_loop = (self.sustain_end - self.attack_end) * (self.phase % 1.0);
            curve.just_after(self.attack_end + into_loop)
        } else {
            curve.sample(self.attack_end as f32)
        };
        let while_decaying = curve.extremes(self.sustain_end, 1.0).filter(|_| decay > 0.0);
        farthest_from(first, while_decaying.chain([dark]))
    }

    /// From anywhere in the attack or the loop to the start of the decay.
    fn worst_switch_off(&self, curve: &Curve<K>, dark: f32) -> f32 {
        let Timing { attack, period, decay } = self.timing();
        if self.switching == Switching::Smooth && decay > 0.0 {
            return 0.0;
        }
        let first = if decay > 0.0 { curve.just_after(self.sustain_end) } else { dark };
        let on_from = if attack > 0.0 { 0.0 } else { self.attack_end };
        let on_to = if period > 0.0 { self.sustain_end } else { self.attack_end };
        farthest_from(first, curve.extremes(on_from, on_to))
    }
}

fn farthest_from(target: f32, values: impl Iterator<Item = f32>) -> f32 {
    values.map(|value| (value - target).abs()).fold(0.0, f32::max)
}

fn largest_jump(jumps: impl IntoIterator<Item = f32>) -> f32 {
    jumps.into_iter().filter(|&jump| jump > LEAST_JUMP).fold(0.0, f32::max)
}
