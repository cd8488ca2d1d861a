//! One shard of the char field: a rectangle, since coal breaks along straight edges, with its
//! outline fractured by noise.

use core::ops::Range;

use noise_hash::lattice_bits;

use crate::math::{lerp, max, smoothstep, split};

/// Noise over a shard's own axes, which scales the distance from its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fracture {
    pub depth: f32,
    pub frequency: f32,
    pub offset: [f32; 2],
    pub seed: u32,
}

/// Lengths are in the cells of its heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    /// The cell that it was drawn from, wrapped if the bed tiles.
    pub cell: [i32; 2],
    pub centre: [f32; 2],
    pub sin: f32,
    pub cos: f32,
    /// One over half of each side, before the fractures.
    pub per_half_size: [f32; 2],
    /// Its value at its centre.
    pub peak: f32,
    pub fractures: [Fracture; 2],
}

impl Fracture {
    /// `1 + depth · (2n − 1)` for the value noise `n`. The corners are scaled after they are
    /// blended, which saves four divisions.
    #[inline(always)]
    fn factor(&self, [p, q]: [f32; 2]) -> f32 {
        let (i, across) = split(p * self.frequency + self.offset[0]);
        let (j, down) = split(q * self.frequency + self.offset[1]);
        let ease = |t: f32| t * t * (3.0 - 2.0 * t);
        let (across, down) = (ease(across), ease(down));
        let corner = |di: i32, dj: i32| {
            f32::from(lattice_bits(i.wrapping_add(di), j.wrapping_add(dj), self.seed))
        };
        let (above, below) =
            (lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across));
        (1.0 - self.depth) + lerp(above, below, down) * (self.depth * (2.0 / 65535.0))
    }
}

impl Shard {
    /// A point along the shard's own axes.
    #[inline(always)]
    pub fn own_axes(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let (dx, dy) = (x - self.centre[0], y - self.centre[1]);
        [dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin]
    }

    /// 1 on the outline of the unfractured rectangle.
    #[inline(always)]
    pub fn plain_reach(&self, [p, q]: [f32; 2]) -> f32 {
        max((p * self.per_half_size[0]).abs(), (q * self.per_half_size[1]).abs())
    }

    /// The plain reach that no fracture can bring inside, with room for rounding.
    pub fn outer_reach(&self) -> f32 {
        1.001 / ((1.0 - self.fractures[0].depth) * (1.0 - self.fractures[1].depth))
    }

    #[inline(always)]
    pub fn value(&self, point: [f32; 2]) -> f32 {
        let own = self.own_axes(point);
        let reach =
            self.plain_reach(own) * self.fractures[0].factor(own) * self.fractures[1].factor(own);
        if reach < 1.0 { self.peak * (1.0 - 0.25 * smoothstep(reach)) } else { 0.0 }
    }

    /// How far the rectangle, grown to `reach`, extends above and below the centre.
    pub fn half_height(&self, reach: f32) -> f32 {
        reach * (self.sin.abs() / self.per_half_size[0] + self.cos.abs() / self.per_half_size[1])
    }

    /// The columns of a row at `y` that can lie in the rectangle grown to `reach`.
    #[inline(always)]
    pub fn columns(&self, y: f32, reach: f32, texels_per_cell: f32, width: usize) -> Range<usize> {
        let [left, right] = self.chord(y, reach).map(|x| x * texels_per_cell);
        left as usize..width.min(right as usize + 1)
    }

    /// The least and the greatest x at `y` in that rectangle, with room for rounding.
    #[inline(always)]
    pub fn chord(&self, y: f32, reach: f32) -> [f32; 2] {
        let dy = y - self.centre[1];
        let (mut left, mut right) = (f32::MIN, f32::MAX);
        for (along_x, along_y, per_half) in [
            (self.cos, self.sin, self.per_half_size[0]),
            (-self.sin, self.cos, self.per_half_size[1]),
        ] {
            // A side that is nearly level sets no bound that rounding leaves alone.
            if along_x.abs() > 1e-2 {
                let middle = -dy * along_y / along_x;
                let half = reach / (per_half * along_x.abs());
                (left, right) = (left.max(middle - half), right.min(middle + half));
            }
        }
        [self.centre[0] + (left - 2e-3), self.centre[0] + (right + 2e-3)]
    }
}
