//! FastNoise2, in C++, which picks its vectors at run time too.

use fastnoise2::SafeNode;
use fastnoise2::generator::DistanceFunction::Euclidean;
use fastnoise2::generator::cellular::CellularDistanceReturnType::Index0;
use fastnoise2::generator::prelude::*;
use noise_hash::Kind;

use super::SPACING;

pub struct Node(GeneratorWrapper<SafeNode>);

impl Node {
    pub fn new(kind: Kind, octaves: u32) -> Self {
        let plain = match kind {
            Kind::Value => value().build(),
            Kind::Gradient => perlin().build(),
            Kind::Simplex => simplex().build(),
            _ => cellular_distance(1.0, Euclidean, 0, 1, Index0).build(),
        };
        Self(if octaves == 1 { plain } else { plain.fbm(0.5, 0.0, octaves as i32, 2.0).build() })
    }

    pub fn grid(&self, size: &[usize], x: i32, out: &mut [f32]) {
        let side = |axis: usize| size[axis] as i32;
        if size.len() == 2 {
            self.0.gen_uniform_grid_2d(out, x, 0, side(0), side(1), SPACING, 1);
        } else {
            self.0.gen_uniform_grid_3d(out, x, 0, 0, side(0), side(1), side(2), SPACING, 1);
        }
    }

    pub fn batch(&self, axes: &[Vec<f32>], out: &mut [f32]) {
        if axes.len() == 2 {
            self.0.gen_position_array_2d(out, &axes[0], &axes[1], 0.0, 0.0, 1);
        } else {
            self.0.gen_position_array_3d(out, &axes[0], &axes[1], &axes[2], 0.0, 0.0, 0.0, 1);
        }
    }
}
