use xshell::{Shell, cmd};

use crate::metadata::Metadata;

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let target = Metadata::read(shell)?.target_directory.join("gpu");
    let manifest = "xtask/gpu/Cargo.toml";
    cmd!(shell, "cargo run --quiet --locked --manifest-path {manifest} --target-dir {target}")
        .run()?;
    Ok(())
}
