//! A rehearsal of publishing, and of what users will do with the packages. Nothing is published.

use std::path::Path;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::metadata::{Metadata, Package};
use crate::readme::{self, between};

const MOST_BYTES: u64 = 500_000;
/// The one library that draws nothing.
const READER: &str = "dem-grid";

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let (metadata, checkout, scratch) =
        (Metadata::read(shell)?, shell.current_dir(), tempfile::tempdir()?);
    // A target folder that was used before would check against a stale noise-hash.
    let target = scratch.path().join("target");
    let _target = shell.push_env("CARGO_TARGET_DIR", &target);
    cmd!(shell, "cargo publish --workspace --dry-run --allow-dirty --locked --quiet").run()?;

    // From here on, our crates come from the packages and never from the checkout.
    let _outside = shell.push_dir(scratch.path());
    let unpacked =
        |package: &Package| target.join(format!("package/{}-{}", package.name, package.version));
    let patch = |package: &Package| {
        format!("{} = {{ path = '{}' }}\n", package.name, unpacked(package).display())
    };
    let patches: String = metadata.published().map(patch).collect();
    shell.write_file("users/.cargo/config.toml", format!("[patch.crates-io]\n{patches}"))?;
    for package in metadata.published() {
        let folder = unpacked(package);
        check_contents(shell, package, &folder)
            .and_then(|()| {
                let source = format!("'{}'", package.version);
                readme::run_example(shell, &package.name, &folder, &source)
            })
            .context(package.name.clone())?;
    }

    let gloaming = unpacked(
        metadata.published().find(|package| package.name == "gloaming").context("no gloaming")?,
    );
    let patches = scratch.path().join("users/.cargo/config.toml");
    cmd!(shell, "cargo install --quiet --root from-package --path {gloaming} --config {patches}")
        .run()?;
    let url = format!("file://{}", checkout.display());
    cmd!(shell, "cargo install --quiet --root from-git --git {url} gloaming").run()?;
    for root in ["from-package", "from-git"] {
        let (program, gallery) =
            (scratch.path().join(root).join("bin/gloaming"), format!("{root}/gallery"));
        cmd!(shell, "{program} gallery {gallery}").run()?;
        let page = shell.read_file(format!("{gallery}/index.html"))?;
        for library in
            metadata.published().filter(|package| !["gloaming", READER].contains(&&*package.name))
        {
            ensure!(page.contains(&library.name), "the gallery has no picture by {}", library.name);
        }
    }
    println!("All nine crates are ready to publish.");
    Ok(())
}

fn check_contents(shell: &Shell, package: &Package, folder: &Path) -> anyhow::Result<()> {
    let is_described = package.description.is_some()
        && !package.keywords.is_empty()
        && !package.categories.is_empty();
    ensure!(is_described, "it lacks a description, keywords or categories");
    for (licence, name) in [("LICENSE-MIT", "MIT License"), ("LICENSE-APACHE", "Apache License")] {
        ensure!(
            shell.read_file(folder.join(licence))?.contains(name),
            "{licence} is not the licence"
        );
    }
    if package.name != READER {
        let readme = shell.read_file(folder.join("README.md"))?;
        let picture = between(between(&readme, "![", "\n")?, "](", ")")?;
        ensure!(folder.join(picture).is_file(), "the README's {picture} is not in the package");
    }
    let archive = format!("tmp-crate/{}-{}.crate", package.name, package.version);
    let bytes = folder.with_file_name(archive).metadata()?.len();
    ensure!(bytes <= MOST_BYTES, "it has {bytes} bytes, over {MOST_BYTES}");
    println!("{}: {} kB", package.name, bytes / 1000);
    Ok(())
}
