//! A crate's README, used as a newcomer would.

use std::path::Path;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

/// Runs the README's first example in a new project under `users`, with that crate as its one
/// dependency, and gives what it printed. `source` is the dependency's value in TOML.
pub fn run_example(
    shell: &Shell,
    name: &str,
    folder: &Path,
    source: &str,
) -> anyhow::Result<String> {
    let readme = shell.read_file(folder.join("README.md"))?;
    let _inside = shell.push_dir(shell.create_dir(format!("users/{name}"))?);
    shell.write_file("src/main.rs", between(&readme, "```rust\n", "```")?)?;
    let package = format!("[package]\nname = 'uses-{name}'\nedition = '2024'\n");
    shell.write_file("Cargo.toml", format!("{package}[dependencies]\n{name} = {source}\n"))?;
    // The patches that this crate has no use for would each draw a warning.
    let output = cmd!(shell, "cargo run --quiet").ignore_status().output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the README's example failed:\n{complaint}");
    Ok(String::from_utf8(output.stdout)?)
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> anyhow::Result<&'a str> {
    let inner = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(inner.with_context(|| format!("the README has no {start:?}"))?.0)
}
