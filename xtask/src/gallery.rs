//! The READMEs show the command's own gallery, made small enough to ship in a package.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use xshell::{Shell, cmd};

const PICTURES: &[(&str, &str)] = &[
    ("coals.png", "crates/fuel-bed/picture.jpg"),
    ("planet.png", "crates/spectral-relief/picture.jpg"),
    ("mountains.png", "crates/terminator-march/picture.jpg"),
    ("winter.png", "docs/winter.jpg"),
    ("moon.png", "crates/gloaming/picture.jpg"),
    ("rays.png", "crates/sea-rays/picture.jpg"),
    ("noise.png", "crates/noise-hash/picture.jpg"),
    ("island.png", "crates/horn-hillshade/picture.jpg"),
];

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let drawn = folder.path();
    cmd!(shell, "cargo run --quiet --release -- gallery --quiet {drawn}").run()?;
    for (name, destination) in PICTURES {
        let picture = image::open(drawn.join(name))?.resize(960, 960, FilterType::Lanczos3);
        let mut jpeg = Vec::new();
        picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 85))?;
        shell.write_file(destination, jpeg)?;
        println!("Drew {destination}");
    }
    shell.copy_file(drawn.join("lamps.svg"), "crates/lamp-curve/picture.svg")?;
    Ok(shell.write_file("docs/spectrum.svg", crate::spectrum_plot::draw()?)?)
}
