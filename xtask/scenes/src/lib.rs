//! Small seeded results of every crate, alone and together, described as text.

mod describe;
mod fire;
mod relief;
mod shadows;
mod sea;
mod terrain;

pub use describe::agree;

/// A scene's description, or why it could not be made.
pub type Described = Result<String, Box<dyn std::error::Error>>;

/// A snapshot's name, and what computes its text.
pub type Scene = (&'static str, fn() -> Described);

/// Every scene.
pub const ALL: &[Scene] = &[
    ("lattice", terrain::lattice),
    ("noise", terrain::noise),
    ("hillshade_of_noise", terrain::hillshade_of_noise),
    ("coals", fire::coals),
    ("sphere", relief::sphere),
    ("hillshade_of_plane", relief::hillshade_of_plane),
    ("shadows", shadows::shadows),
    ("shade_and_shadow_of_a_hill", shadows::shade_and_shadow_of_a_hill),
    ("moon", shadows::moon),
    ("lamps", fire::lamps),
    ("lamp_dimming_coals", fire::lamp_dimming_coals),
    ("rays", sea::rays),
    ("tinted_island", terrain::tinted_island),
];

/// The text of a scene's snapshot, without the header that `insta` gives it.
pub fn stored(name: &str) -> Option<String> {
    let path = format!("{}/../tests/snapshots/{name}.snap", env!("CARGO_MANIFEST_DIR"));
    let file = std::fs::read_to_string(path).ok()?.replace('\r', "");
    Some(file.split_once("\n---\n")?.1.to_owned())
}
