//! An endless world in chunks, with biomes, caves and two levels of detail, drawn as text.
//!
//! `cargo run --release -p noise-hash --example world`
#![allow(clippy::print_stdout, reason = "the example draws on a terminal")]

use noise_hash::{Error, Grid, Kind, Noise, Seed, Settings, Warp};

/// Blocks along a chunk's side.
const SIDE: usize = 32;
/// Blocks to one cell of each noise.
const HILL_BLOCKS: f64 = 40.0;
const BIOME_BLOCKS: f64 = 24.0;
const CAVE_BLOCKS: f64 = 28.0;
/// Heights, in blocks.
const SEA_LEVEL: f32 = 13.0;
const MEAN_GROUND: f32 = 15.0;
const RELIEF: f32 = 14.0;
const SKY: usize = 24;
/// A tunnel runs where two noises are both this near to 0.
const TUNNEL_WIDTH: f32 = 0.16;

const BIOMES: [char; 4] = ['♣', '"', '.', '^'];

struct World {
    hills: Noise,
    regions: Noise,
    borders: Warp,
    tunnels: [Noise; 2],
}

impl World {
    fn new(seed: Seed) -> Result<Self, Error> {
        let of = |kind, octaves| Settings { kind, octaves, ..Settings::default() };
        let tunnel = |index| Noise::new(seed.named("caves").child(index), of(Kind::Gradient, 2));
        Ok(Self {
            hills: Noise::new(seed.named("hills"), of(Kind::Simplex, 4))?,
            regions: Noise::new(seed.named("biomes"), of(Kind::Cellular, 1))?,
            borders: Warp::new(seed.named("borders"), of(Kind::Gradient, 3), 0.6)?,
            tunnels: [tunnel(0)?, tunnel(1)?],
        })
    }

    /// The heights of a mesh with a vertex every `stride` blocks, from the chunk's first block.
    fn mesh(&self, first: [i64; 2], stride: usize) -> Result<Vec<f32>, Error> {
        let grid = Grid::new([SIDE / stride + 1; 2], 1.0 / HILL_BLOCKS)?.at_corners();
        let grid = grid.with_origin(first).with_stride(stride as u32);
        let mut heights = vec![0.0; grid.count()];
        self.hills.grid_into_slice(&grid, &mut heights)?;
        Ok(heights.into_iter().map(|hill| MEAN_GROUND + RELIEF * hill).collect())
    }

    fn biome(&self, block: [i64; 2]) -> char {
        let point = self.borders.moved(block.map(|x| x as f64 / BIOME_BLOCKS));
        BIOMES[self.regions.cell(point).id as usize % BIOMES.len()]
    }

    /// Whether each block of a chunk is hollow, indexed by level, row and column.
    fn caves(&self, [x, y]: [i64; 2]) -> Result<Vec<bool>, Error> {
        let grid = Grid::new([SIDE, SIDE, SKY], 1.0 / CAVE_BLOCKS)?.with_origin([x, y, 0]);
        let (mut first, mut second) = (vec![0.0; grid.count()], vec![0.0; grid.count()]);
        self.tunnels[0].grid_into_slice(&grid, &mut first)?;
        self.tunnels[1].grid_into_slice(&grid, &mut second)?;
        Ok(first.iter().zip(second).map(|(a, b)| a.abs().max(b.abs()) < TUNNEL_WIDTH).collect())
    }
}

struct Chunk {
    first: [i64; 2],
    stride: usize,
    heights: Vec<f32>,
    caves: Vec<bool>,
}

impl Chunk {
    fn new(world: &World, first: [i64; 2], stride: usize) -> Result<Self, Error> {
        Ok(Self { first, stride, heights: world.mesh(first, stride)?, caves: world.caves(first)? })
    }

    /// At the vertex before a block.
    fn height(&self, column: usize, row: usize) -> f32 {
        self.heights[row / self.stride * (SIDE / self.stride + 1) + column / self.stride]
    }

    fn seen_from_above(&self, world: &World, column: usize, row: usize) -> char {
        let block = [self.first[0] + column as i64, self.first[1] + row as i64];
        if self.height(column, row) < SEA_LEVEL { '~' } else { world.biome(block) }
    }

    fn cut_open(&self, column: usize, level: usize) -> char {
        match level as f32 {
            up if up >= self.height(column, 0).max(SEA_LEVEL) => ' ',
            up if up >= self.height(column, 0) => '~',
            _ if self.caves[level * SIDE * SIDE + column] => ' ',
            _ => '█',
        }
    }
}

fn main() -> Result<(), Error> {
    let world = World::new(Seed::new(2026))?;
    let chunk = |index: i64, stride| {
        Chunk::new(&world, [1_000_000_000_000 + index * SIDE as i64, 0], stride)
    };
    let chunks = [chunk(0, 1)?, chunk(1, 1)?, chunk(2, 2)?];
    let line = |glyph: &dyn Fn(&Chunk, usize) -> char| {
        let glyphs = chunks.iter().flat_map(|chunk| (0..SIDE).map(|column| glyph(chunk, column)));
        println!("{}", glyphs.collect::<String>());
    };

    println!("Three chunks, a trillion blocks from home. The last has half the detail.\n");
    for row in (0..SIDE).step_by(2) {
        line(&|chunk, column| chunk.seen_from_above(&world, column, row));
    }
    println!("\nCut open along the top edge:");
    for level in (0..SKY).rev() {
        line(&|chunk, column| chunk.cut_open(column, level));
    }

    let mut shared_rows = (0..=SIDE).step_by(2);
    assert!(shared_rows.all(|row| chunks[1].height(SIDE, row) == chunks[2].height(0, row)));
    println!("\nWhere the two levels of detail meet, their vertices have the same bits.");
    Ok(())
}
