use crate::curve::Key;
use crate::error::Error;
use crate::program::Program;
use crate::sample::Sample;
use crate::state::State;

/// A lamp that plays a [`Program`]. It starts dark, and remembers only its last switch.
///
/// For many lamps that share one program, keep a [`State`] for each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(
        deny_unknown_fields,
        bound(serialize = "K: AsRef<[Key]>", deserialize = "Program<K>: serde::Deserialize<'de>")
    )
)]
pub struct Lamp<K> {
    program: Program<K>,
    state: State,
}

impl<K: AsRef<[Key]>> Lamp<K> {
    /// A dark lamp.
    ///
    /// # Errors
    ///
    /// As [`Program::validate`].
    pub fn new(program: Program<K>) -> Result<Self, Error> {
        program.validate()?;
        Ok(Self { program, state: State::DARK })
    }

    /// A lamp that has always been burning, as when a level is loaded.
    ///
    /// # Errors
    ///
    /// As [`Program::validate`].
    pub fn burning(program: Program<K>) -> Result<Self, Error> {
        Ok(Self { state: State::BURNING, ..Self::new(program)? })
    }

    /// The same lamp, out of step with those of other ids. See [`State::with_id`].
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Self { state: self.state.with_id(id), ..self }
    }

    /// What it plays.
    pub fn program(&self) -> &Program<K> {
        &self.program
    }

    /// How it was last switched. A lamp that is off may still be going out.
    pub fn is_on(&self) -> bool {
        self.state.is_on()
    }

    /// Switches it on or off at a time in seconds. See [`State::switch`].
    pub fn switch(&mut self, on: bool, time: f64) {
        self.state.switch(&self.program, on, time);
    }

    /// Plays another program from this time on, without a jump. See [`State::leave_program`].
    ///
    /// # Errors
    ///
    /// As [`Program::validate`]. The lamp is then as it was.
    pub fn change_program(&mut self, program: Program<K>, time: f64) -> Result<(), Error> {
        program.validate()?;
        self.state.leave_program(&self.program, time);
        self.program = program;
        Ok(())
    }

    /// The lamp at a time in seconds. See [`State::sample`].
    #[inline]
    pub fn sample(&self, time: f64) -> Sample {
        self.state.sample(&self.program, time)
    }
}
