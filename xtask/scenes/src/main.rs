//! Prints this machine's report, or with `--check` compares one on standard input with the snapshots.

use std::io::{Write, read_to_string, stdin, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if std::env::args().nth(1).as_deref() != Some("--check") {
        return Ok(stdout().write_all(scenes::report().as_bytes())?);
    }
    match scenes::differences(&read_to_string(stdin())?)[..] {
        [] => Ok(()),
        ref names => Err(format!("these differ from their snapshots: {}", names.join(", ")).into()),
    }
}
