//! What is wrong with a program that is not an error.

use alloc::vec::Vec;

use crate::curve::{Curve, Ease, Key};
use crate::error::Error;
use crate::flashes;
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
    /// The most flashes in any one second from switching on to darkness. A flash is a pair of opposite
    /// changes in brightness, of 0.1 or more, whose darker end is under 0.8.
    pub flashes_per_second: u32,
}

impl Report {
    /// Whether there are over three flashes a second, which can cause seizures (WCAG 2.3.1).
    pub fn flashes_too_often(&self) -> bool {
        self.flashes_per_second > 3
    }
}

impl<K: AsRef<[Key]>> Curve<K> {
    /// The positions and values between which a stretch of the curve only rises or only falls. A jump
    /// has two at one position.
    pub(crate) fn corners(&self, from: f64, to: f64) -> Vec<(f64, f32)> {
        let (start, end) = (from as f32, to as f32);
        let mut corners = alloc::vec![(from, self.sample(start))];
        let mut held = None;
        for key in self.keys() {
            let at = f64::from(key.x).clamp(from, to);
            corners.extend(held.filter(|_| start < key.x && key.x <= end).map(|value| (at, value)));
            corners.extend((start <= key.x && key.x < end).then_some((at, key.y)));
            held = (key.ease == Ease::Step).then_some(key.y);
        }
        corners.push((to, self.sample(end)));
        corners
    }
}

impl<K: AsRef<[Key]>> Program<K> {
    /// Looks for jumps and flashes.
    ///
    /// # Errors
    ///
    /// As [`Self::validate`].
    pub fn check(&self) -> Result<Report, Error> {
        self.validate()?;
        let (Timing { period, decay, .. }, [a, b]) =
            (self.timing(), [self.attack_end, self.sustain_end].map(|x| x as f32));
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
        Ok(Report {
            inverted_markers: self.sustain_end < self.attack_end,
            loop_seam: if period > 0.0 && a < b { largest(&mut seams.into_iter()) } else { 0.0 },
            worst_switch: largest(&mut { switches }),
            end_of_decay: if decay > 0.0 { self.brightness.sample(1.0) } else { 0.0 },
            flashes_per_second: flashes::most_in_a_second(self),
        })
    }

    fn worst_switch(&self, curve: &Curve<K>, is_brightness: bool) -> f32 {
        let (Timing { attack, period, decay }, a, b) =
            (self.timing(), self.attack_end, self.sustain_end);
        let values = |from, to| curve.corners(from, to).into_iter().map(|(_, value)| value);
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
