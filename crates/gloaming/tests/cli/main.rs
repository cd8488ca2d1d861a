//! The command as a user meets it: files in; files, one line and an exit code out.
#![cfg(test)]
#![cfg(feature = "cli")]

mod elevation;
mod extremes;
mod failures;
mod fixtures;
mod folder;
mod fuzz;
mod lamps;
mod manual;
mod pictures;
mod real_files;
