use xshell::{Shell, cmd};

use crate::layering;

pub fn run(shell: &Shell, bless: bool) -> anyhow::Result<()> {
    layering::check(shell)?;
    if bless {
        // Starting from nothing also drops the stale ones.
        shell.remove_path("xtask/tests/snapshots")?;
    }
    let test = |filter: &str, update: &str| {
        let test = cmd!(shell, "cargo test --quiet --package xtask --test snapshots {filter}");
        test.env("INSTA_UPDATE", update).run()
    };
    if bless {
        test("every_scene", "always")?;
    }
    test("", "no")?;
    println!("The layering holds, and every snapshot matches.");
    Ok(())
}
