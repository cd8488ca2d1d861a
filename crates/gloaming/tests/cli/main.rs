//! The command as a user meets it: files in; files, one line and an exit code out.
#![cfg(test)]

mod elevation;
mod failures;
mod fixtures;
mod folder;
mod lamps;
mod pictures;
mod real_files;
