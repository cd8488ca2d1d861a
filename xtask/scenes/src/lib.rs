//! Small seeded results of every crate, alone and together, described as text.

mod describe;
mod fire;
mod relief;
mod sea;
mod shadows;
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

/// What separates the scenes in a report.
const PAGE_BREAK: &str = "\u{c}";

/// Every scene's description, as this machine computes it.
pub fn report() -> String {
    let described =
        ALL.iter().map(|(_, describe)| describe().unwrap_or_else(|error| error.to_string()));
    described.collect::<Vec<_>>().join(PAGE_BREAK)
}

/// The scenes in which a report, from any machine, differs from the snapshots.
pub fn differences(report: &str) -> Vec<&'static str> {
    let mut pages = report.split(PAGE_BREAK);
    let differs = |name: &&str| {
        !pages.next().zip(stored(name)).is_some_and(|(ours, stored)| agree(ours, &stored))
    };
    ALL.iter().map(|&(name, _)| name).filter(differs).collect()
}

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/elevation-files.md")]
    struct ElevationFiles;
    #[doc = include_str!("../../../docs/fuel-bed.md")]
    struct FuelBed;
    #[doc = include_str!("../../../docs/horn-hillshade.md")]
    struct HornHillshade;
    #[doc = include_str!("../../../docs/lamp-curve.md")]
    struct LampCurve;
    #[doc = include_str!("../../../docs/noise-hash.md")]
    struct NoiseHash;
    #[doc = include_str!("../../../docs/sea-rays.md")]
    struct SeaRays;
    #[doc = include_str!("../../../docs/spectral-relief.md")]
    struct SpectralRelief;
    #[doc = include_str!("../../../docs/sun-and-shade.md")]
    struct SunAndShade;
}
