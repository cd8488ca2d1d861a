//! Small seeded results of every crate, alone and together, described as text.

mod describe;
mod fire;
mod terrain;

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
    ("tinted_island", terrain::tinted_island),
];
