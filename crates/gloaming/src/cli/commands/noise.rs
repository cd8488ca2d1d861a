use std::path::PathBuf;

use dem_grid::write::{Format, Pixel, Staged};
use ndarray::Array2;
use noise_hash::{Grid, Kind, Settings, Warp};

use crate::cli::failure::Failure;
use crate::cli::output::{Output, write_field, write_pixels};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, tint, values};
use crate::error::require;

/// Fractal noise, from -1 to 1
///
/// Writes .png (16-bit; black is -1 and white is 1), .tif or .npy (floats).
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming noise --cells 4 --tile -o clouds.png")]
pub struct Noise {
    #[command(flatten)]
    output: Output,
    /// Pixels, up to 16384 each way
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1024x1024", value_parser = values::shape)]
    size: (usize, usize),
    /// Any whole number; each gives another picture
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The formula of each octave
    #[arg(long, default_value = "gradient")]
    kind: KindName,
    /// Cells of the first octave across the width, 0.001 to 100000; a whole number with --tile
    #[arg(long, value_name = "N", default_value = "6", value_parser = values::number)]
    cells: f64,
    /// Where the top left pixel lies in the endless picture, in pixels, so that pictures join
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = values::pixel, allow_hyphen_values = true)]
    origin: [i64; 2],
    /// Layers of ever finer noise, 1 to 32
    #[arg(long, value_name = "N", default_value_t = 6)]
    octaves: u32,
    /// Each octave's frequency over that of the one before, 1 to 16
    #[arg(long, value_name = "RATIO", default_value_t = Settings::default().lacunarity)]
    lacunarity: f32,
    /// Each octave's amplitude over that of the one before, 0 to 16
    #[arg(long, value_name = "RATIO", default_value_t = Settings::default().gain)]
    gain: f32,
    /// Fold each octave into sharp crests
    #[arg(long)]
    ridged: bool,
    /// Make the picture repeat without a seam
    #[arg(long)]
    tile: bool,
    /// Swirl it, by moving each point by more noise of up to this many cells, 0 to 100
    #[arg(long, value_name = "CELLS", default_value = "0", value_parser = values::number)]
    warp: f64,
    /// Colour by value: atlas, grey, lunar, or a gdaldem colour file
    #[arg(long, value_name = "NAME|FILE")]
    tint: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum KindName {
    /// Random values on squares; a little blocky
    Value,
    /// Random gradients on squares (Perlin noise)
    Gradient,
    /// Gradients on triangles; it favours no direction, and cannot tile
    Simplex,
    /// The distance to the nearest of scattered sites (Worley noise)
    Cellular,
}

impl From<KindName> for Kind {
    fn from(name: KindName) -> Self {
        match name {
            KindName::Value => Self::Value,
            KindName::Gradient => Self::Gradient,
            KindName::Simplex => Self::Simplex,
            KindName::Cellular => Self::Cellular,
        }
    }
}

/// A warp's fine octaves are a little weaker than the picture's, or they would fray it. Artistic.
const WARP_GAIN: f32 = 0.85;

impl Noise {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        typed.refuse_if(self.octaves == 1, &["--lacunarity", "--gain"], "with --octaves 1")?;
        if self.tile && self.kind == KindName::Simplex {
            return Err(Failure::Usage("--kind simplex cannot --tile; choose another kind".into()));
        }
        let format = self.output.format(&Format::ALL)?;
        let colors =
            self.tint.as_deref().map(|name| tint::colors(name, &self.output)).transpose()?;
        let file = Staged::create(&self.output.path)?;
        memory::require(8, self.size)?;
        console.with_progress("Drawing", None, |_| {
            let field = self.field()?;
            let finished = match colors {
                Some(colors) => {
                    write_pixels(file, format, Pixel::Rgba, &colors.paint(field.view())?)
                }
                None => write_field(file, format, &field, [-1.0, 1.0]),
            };
            Ok(finished?.commit()?)
        })
    }

    fn field(&self) -> Result<Array2<f32>, Failure> {
        let Self { size: (rows, columns), cells, octaves, lacunarity, gain, ridged, warp, .. } =
            *self;
        require((1e-3..=1e5).contains(&cells), "--cells", cells, "from 0.001 to 100000")?;
        require(!self.tile || cells.fract() == 0.0, "--cells", cells, "whole with --tile")?;
        require((0.0..=100.0).contains(&warp), "--warp", warp, "from 0 to 100")?;
        let cells_down = (cells * rows as f64 / columns as f64).round().max(1.0);
        let [across, down] = [cells, cells_down].map(|cells| cells as u32);
        let (grid, period) = match self.tile {
            true => {
                (Grid::tile([columns, rows], [across, down])?, [Some(across), Some(down), None])
            }
            false => (Grid::new([columns, rows], cells / columns as f64)?, [None; 3]),
        };
        let grid = grid.with_origin(self.origin);
        let kind = self.kind.into();
        let settings =
            Settings { kind, octaves, lacunarity, gain, ridged, period, ..Settings::default() };
        let noise = noise_hash::Noise::new(self.seed, settings)?;
        if warp == 0.0 {
            return Ok(noise.grid(&grid));
        }
        // Cells have creases, which would fold the picture and not swirl it.
        let kind = if kind == Kind::Cellular { Kind::Gradient } else { kind };
        let swirls = Settings { kind, ridged: false, gain: WARP_GAIN * gain, ..settings };
        Ok(noise.warped_grid(&Warp::new(self.seed, swirls, warp as f32)?, &grid))
    }
}
