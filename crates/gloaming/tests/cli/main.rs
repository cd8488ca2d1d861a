//! The command as a user meets it: files in; files, one line and an exit code out.
#![cfg(test)]
#![cfg(feature = "cli")]

mod bodies;
mod calendar;
mod cog;
mod colors;
mod elevation;
mod elevation_notes;
mod extremes;
mod failures;
mod fixtures;
mod folder;
mod fuzz;
mod ground;
mod idle_options;
mod lamps;
mod losses;
mod manual;
mod mosaics;
mod pictures;
mod planes;
mod real_files;
mod sunlight;
mod windows;
