//! The stored forms. Whatever reads today must read the same in every later release.
//!
//! Text has the short forms that people write. A binary format such as postcard cannot tell a reader
//! what comes next, so there each thing has one form only.

mod curve;
mod program;
mod state;
mod words;
