//! The project's own checks and chores: `cargo xtask <task>`.
#![allow(clippy::print_stdout, reason = "the tasks report on a terminal")]

mod bench;
mod cross;
mod gallery;
mod gpu;
mod layering;
mod metadata;
mod package;
mod readme;
mod spectrum_plot;
mod verify;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check the layering of the crates, then the snapshots
    Verify {
        /// Rewrite the snapshots from today's results
        #[arg(long)]
        bless: bool,
    },
    /// Redraw the pictures in the READMEs and docs
    Gallery,
    /// Rehearse publishing, then use each packaged crate alone; publishes nothing
    Package,
    /// Check the snapshots on other processors, `no_std`, each feature, and the oldest Rust
    Cross,
    /// Hold the shaders to the Rust, on a GPU or a software driver
    Gpu,
    /// Time the crates beside their peers
    Bench {
        /// Run only the suites whose names contain one of these
        suites: Vec<String>,
    },
}

fn main() -> anyhow::Result<()> {
    let shell = workspace_shell()?;
    match Task::parse() {
        Task::Verify { bless } => verify::run(&shell, bless),
        Task::Gallery => gallery::run(&shell),
        Task::Package => package::run(&shell),
        Task::Cross => cross::run(&shell),
        Task::Gpu => gpu::run(&shell),
        Task::Bench { suites } => bench::run(&shell, &suites),
    }
}

fn workspace_shell() -> anyhow::Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""));
    Ok(shell)
}
