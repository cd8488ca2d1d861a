//! The part that runs on the board. It needs neither `std` nor an allocator.

use lamp_curve::presets::CANDLE;
use lamp_curve::{Clock, Color, Dither, State};

/// How many there are on the strip.
pub const LEDS: usize = 60;

/// A strip of WS2812, each LED a candle of its own.
#[derive(Debug)]
pub struct Strip {
    clock: Clock,
    color: Color,
    /// 31 bytes each. The program is in flash.
    leds: [(State, Dither); LEDS],
}

impl Strip {
    /// All dark.
    pub fn new(color: Color) -> Self {
        let leds = core::array::from_fn(|id| (State::DARK.with_id(id as u64), Dither::new()));
        Self { clock: Clock::new(), color, leds }
    }

    /// The bytes to send, in the strip's order of green, red and blue. `level` is a dimmer from 0 to 1.
    pub fn frame(&mut self, millis: u32, is_on: bool, level: f32) -> [[u8; 3]; LEDS] {
        let time = self.clock.seconds(millis);
        self.leds.each_mut().map(|(lamp, dither)| {
            lamp.switch(&CANDLE, is_on, time);
            let [red, green, blue] =
                dither.bytes(lamp.sample(&CANDLE, time).duty(self.color, level));
            [green, red, blue]
        })
    }
}
