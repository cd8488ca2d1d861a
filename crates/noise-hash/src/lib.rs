//! Randomness as a pure function of a position and a seed.

#![no_std]

mod lattice;

pub use lattice::{lattice, value_noise};
