use xshell::{Shell, cmd};

use crate::metadata::Metadata;

pub fn run(shell: &Shell, suites: &[String]) -> anyhow::Result<()> {
    let target = Metadata::read(shell)?.target_directory;
    cmd!(shell, "cargo build --quiet --release --package gloaming").run()?;
    let bench = "run --quiet --release --manifest-path xtask/bench/Cargo.toml".split(' ');
    cmd!(shell, "cargo {bench...} -- {suites...}")
        .env("CARGO_TARGET_DIR", target.join("bench"))
        .env("GLOAMING", target.join("release/gloaming"))
        .run()?;
    Ok(())
}
