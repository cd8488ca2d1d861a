//! What is wrong with a program that is not an error.

use crate::color::Color;
use crate::curve::{Curve, Key};
use crate::error::Error;
use crate::flashes::{Course, Flashes};
use crate::program::{Program, Switching, Timing};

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
        let Timing { period, decay, .. } = self.timing();
        let [a, b] = [self.attack_end, self.sustain_end].map(|x| x as f32);
        let seams =
            self.channels().map(|curve| (curve.sample(b) - curve.sample(a.next_up())).abs());
        let switches = self
            .channels()
            .into_iter()
            .enumerate()
            .map(|(index, curve)| self.worst_switch(curve, index == 0));
        // The markers are looked at a hair's breadth away, which a slope makes into a tiny jump.
        let largest = |jumps: &mut dyn Iterator<Item = f32>| {
            jumps.filter(|&jump| jump > 1e-5).fold(0.0, f32::max)
        };
        Report {
            inverted_markers: self.sustain_end < self.attack_end,
            loop_seam: if period > 0.0 && a < b { largest(&mut seams.into_iter()) } else { 0.0 },
            worst_switch: largest(&mut { switches }),
            end_of_decay: if decay > 0.0 { self.brightness.sample(1.0) } else { 0.0 },
            flashes_per_second: flashes.general.max(flashes.red),
            general_flashes_per_second: flashes.general,
            red_flashes_per_second: flashes.red,
        }
    }

    fn worst_switch(&self, curve: &Curve<K>, is_brightness: bool) -> f32 {
        let Timing { attack, period, decay } = self.timing();
        let a = self.attack_end;
        let b = self.sustain_end;
        let values = |from, to| curve.extremes(from, to);
        let just_after = |position: f64| curve.sample((position as f32).next_up());
        let dark = if is_brightness { 0.0 } else { curve.sample(1.0) };
        let while_on = values(if attack > 0.0 { 0.0 } else { a }, if period > 0.0 { b } else { a });
        let while_off = values(b, 1.0).filter(|_| decay > 0.0).chain([dark]);
        let loop_start = if period > 0.0 {
            just_after(a + (b - a) * (self.phase % 1.0))
        } else {
            curve.sample(a as f32)
        };

        let jump = |from: &mut dyn Iterator<Item = f32>, to: f32, seconds: f64| {
            let is_carried = self.switching == Switching::Smooth && seconds > 0.0;
            if is_carried { 0.0 } else { from.map(|value| (value - to).abs()).fold(0.0, f32::max) }
        };
        let on = jump(
            &mut { while_off },
            if attack > 0.0 { just_after(0.0) } else { loop_start },
            attack,
        );
        on.max(jump(&mut { while_on }, if decay > 0.0 { just_after(b) } else { dark }, decay))
    }
}
