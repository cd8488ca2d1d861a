use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use dem_grid::Dem;
use dem_grid::write::{Format, Pixel, Raster, Staged};
use html_escape::encode_quoted_attribute as escape;
use indicatif::ProgressBar;
use ndarray::Array2;
use rayon::prelude::*;

use crate::cli::failure::{self, Failure, InFile};
use crate::cli::progress::Console;
use crate::scenery;

/// Draw a picture with each library, and a page that shows them; needs no input
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming gallery")]
pub struct Gallery {
    /// The folder to draw into; it is made if it is not there. Only an earlier gallery is replaced
    #[arg(value_name = "DIR", default_value = "gallery")]
    folder: PathBuf,
}

/// A picture is drawn by running the very commands that the page shows, whose last word names it.
struct Exhibit {
    library: &'static str,
    caption: &'static str,
    /// What its commands read.
    landscape: Option<Landscape>,
    commands: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Landscape {
    Island,
    Mountains,
}

const EXHIBITS: &[Exhibit] = &[
    Exhibit {
        library: "horn-hillshade",
        caption: "An island, tinted by height and shaded by slope.",
        landscape: Some(Landscape::Island),
        commands: &["hillshade island.tif --tint atlas --zfactor 1.3 -o island.png"],
    },
    Exhibit {
        library: "noise-hash",
        caption: "Gradient noise, warped by more of itself.",
        landscape: None,
        commands: &[
            "noise --size 1600x1000 --cells 3 --octaves 8 --warp 2 --tint dusk.txt -o noise.png",
        ],
    },
    Exhibit {
        library: "fuel-bed",
        caption: "A bed of coals, lit mostly by itself.",
        landscape: None,
        commands: &["coals --size 1600x1000 --cells 8 --seed 1 -o coals.png"],
    },
    Exhibit {
        library: "spectral-relief",
        caption: "A map of a random planet, from spherical harmonics with a power-law spectrum.",
        landscape: None,
        commands: &[
            "relief --size 1600x800 --spectrum power-law --exponent 3.8 --max-degree 800 --seed 1 -o planet.tif",
            "hillshade planet.tif --tint atlas --tint-strength 0.55 --sea-level 0.005 --zfactor 1.5 -o planet.png",
        ],
    },
    Exhibit {
        library: "terminator-march",
        caption: "Mountains at sunset, with cast shadows and the light of the sky.",
        landscape: Some(Landscape::Mountains),
        commands: &[
            "hillshade mountains.tif --tint alpine.txt --daylight --azimuth 285 --altitude 8 -o mountains.png",
        ],
    },
    Exhibit {
        library: "terminator-march",
        caption: "The same mountains, by their hours of sun on the shortest day.",
        landscape: Some(Landscape::Mountains),
        commands: &["sun-hours mountains.tif --place 8,46 --from 2026-12-21 -o winter.png"],
    },
    Exhibit {
        library: "spectral-relief and terminator-march",
        caption: "A moon with craters by the published laws, in Hapke's light.",
        landscape: None,
        commands: &[
            "body --preset moon --size 1600x1000 --radius 470 --center 700,510 --phase 72 --sun-angle 68 --sub-observer 20,-15 -o moon.png",
        ],
    },
    Exhibit {
        library: "lamp-curve",
        caption: "The seven presets, each switched on for one loop.",
        landscape: None,
        commands: &[
            "lamp steady fluorescent flickery brownout candle torch fireplace -o lamps.svg",
        ],
    },
    Exhibit {
        library: "sea-rays",
        caption: "Sunlight under water.",
        landscape: None,
        commands: &["rays --size 1600x1000 -o rays.png"],
    },
];

const SHAPE: (usize, usize) = (1000, 1600);
const PAGE: &str = include_str!("gallery.html");
/// A sentence of the page, by which an earlier gallery is known.
const MARK: &str = "Run a command in this folder to draw its picture again.";

impl Gallery {
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        std::fs::create_dir_all(&self.folder).in_file(&self.folder)?;
        let index = self.folder.join("index.html");
        self.require_nothing_foreign(&index)?;
        // The page comes first, so that a run that is cut short is known for a gallery too.
        Staged::create(&index)?.write_text(&page())?.commit()?;
        for (name, text) in
            [("dusk.txt", include_str!("dusk.txt")), ("alpine.txt", include_str!("alpine.txt"))]
        {
            Staged::create(&self.folder.join(name))?.write_text(text)?.commit()?;
        }
        console.with_progress("Drawing", Some(EXHIBITS.len()), |progress| {
            // Erosion keeps to one thread, so the other pictures are drawn meanwhile.
            let landscapes = [Some(Landscape::Mountains), Some(Landscape::Island), None];
            let groups = landscapes.into_par_iter().with_max_len(1);
            groups.try_for_each(|landscape| self.draw_all_of(landscape, progress))
        })?;
        console.say(format_args!("Open {} to see the pictures.", index.display()));
        Ok(())
    }

    fn draw_all_of(
        &self,
        landscape: Option<Landscape>,
        progress: &ProgressBar,
    ) -> Result<(), Failure> {
        match landscape {
            Some(Landscape::Island) => {
                write_terrain(&self.folder.join("island.tif"), scenery::island(3, SHAPE)?)?
            }
            Some(Landscape::Mountains) => {
                write_terrain(&self.folder.join("mountains.tif"), scenery::mountains(1, SHAPE)?)?
            }
            None => {}
        }
        for exhibit in EXHIBITS.iter().filter(|exhibit| exhibit.landscape == landscape) {
            exhibit.commands.iter().try_for_each(|command| self.run_in_folder(command))?;
            progress.inc(1);
        }
        Ok(())
    }

    /// Each file that is in the way must be named by an earlier gallery's page.
    fn require_nothing_foreign(&self, index: &Path) -> Result<(), Failure> {
        let is_there = |path: &Path| path.symlink_metadata().is_ok();
        let earlier = if index.is_file() { dem_grid::text::read(index).ok() } else { None };
        let earlier = earlier.filter(|page| page.contains(MARK));
        let is_ours = |name: &str| {
            earlier.as_ref().is_some_and(|page| name == "index.html" || page.contains(name))
        };
        let words = EXHIBITS
            .iter()
            .flat_map(|exhibit| exhibit.commands)
            .flat_map(|command| command.split(' '));
        let names = ["index.html"].into_iter().chain(words.filter(|word| is_file_name(word)));
        let mut foreign = names.filter(|name| !is_ours(name)).map(|name| self.folder.join(name));
        match foreign.find(|path| is_there(path)) {
            Some(path) => Err(std::io::Error::other(
                "it is no part of an earlier gallery; name another folder",
            ))
            .in_file(&path),
            None => Ok(()),
        }
    }

    fn run_in_folder(&self, command: &str) -> Result<(), Failure> {
        let words = ["gloaming"].into_iter().chain(command.split(' ')).map(|word| {
            if is_file_name(word) {
                Path::new(".").join(&self.folder).join(word)
            } else {
                word.into()
            }
        });
        let words: Vec<_> = words.map(PathBuf::into_os_string).collect();
        let (arguments, typed) =
            crate::cli::parse(&words).map_err(|error| failure::of_arguments(&error))?;
        arguments.command.run(&typed, Console { quiet: true })
    }
}

fn is_file_name(word: &str) -> bool {
    [".tif", ".txt", ".png", ".svg"].iter().any(|end| word.ends_with(end))
}

fn write_terrain(path: &Path, heights: Array2<f32>) -> Result<(), Failure> {
    let cell_m = scenery::WIDTH_M / heights.ncols() as f64;
    let dem = Dem::from_heights(heights, [cell_m; 2])?;
    let raster = Raster {
        georeference: dem.georeference().clone(),
        ..Raster::new(Format::Tiff, Pixel::Float)
    };
    let heights = dem.in_memory::<f32>().expect("they were just handed over");
    Ok(raster.write(Staged::create(path)?, heights)?.commit()?)
}

fn page() -> String {
    let mut figures = String::new();
    for Exhibit { library, caption, commands, .. } in EXHIBITS {
        let command = commands.join(" && gloaming ");
        let file = escape(command.rsplit(' ').next().unwrap_or_default());
        let caption = escape(caption);
        let command = escape(&command);
        let _ = writeln!(
            figures,
            "<figure>\n  <a href=\"{file}\"><img src=\"{file}\" alt=\"{caption}\"></a>\n  \
             <figcaption><h2>{library}</h2><p>{caption}</p><code>gloaming {command}</code>\
             </figcaption>\n</figure>"
        );
    }
    PAGE.replace("<!-- figures -->\n", &figures)
}
