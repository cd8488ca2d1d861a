//! The READMEs show the command's gallery or their own examples, made small enough to ship in a package.

use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use xshell::{Shell, cmd};

use crate::readme;

/// Their examples print the path of the picture that they draw.
const SELF_DRAWN: [&str; 2] = ["fuel-bed", "sea-rays"];
const PICTURES: &[(&str, &str)] = &[
    ("planet.png", "crates/spectral-relief/picture.jpg"),
    ("mountains.png", "crates/terminator-march/picture.jpg"),
    ("winter.png", "docs/winter.jpg"),
    ("moon.png", "crates/gloaming/picture.jpg"),
    ("noise.png", "crates/noise-hash/picture.jpg"),
    ("island.png", "crates/horn-hillshade/picture.jpg"),
];

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let drawn = folder.path();
    cmd!(shell, "cargo run --quiet --release -- gallery --quiet {drawn}").run()?;
    for (name, destination) in PICTURES {
        shrink(shell, &drawn.join(name), Path::new(destination))?;
    }
    for name in SELF_DRAWN {
        let library = shell.current_dir().join("crates").join(name);
        let _outside = shell.push_dir(drawn);
        let source = format!("{{ path = '{}' }}", library.display());
        let printed = readme::run_example(shell, name, &library, &source)?;
        shrink(shell, Path::new(printed.trim()), &library.join("picture.jpg"))?;
    }
    shell.copy_file(drawn.join("lamps.svg"), "crates/lamp-curve/picture.svg")?;
    Ok(shell.write_file("docs/spectrum.svg", crate::spectrum_plot::draw()?)?)
}

fn shrink(shell: &Shell, source: &Path, destination: &Path) -> anyhow::Result<()> {
    let picture = image::open(source)?.resize(960, 960, FilterType::Lanczos3);
    let mut jpeg = Vec::new();
    picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 85))?;
    shell.write_file(destination, jpeg)?;
    println!("Drew {}", destination.display());
    Ok(())
}
