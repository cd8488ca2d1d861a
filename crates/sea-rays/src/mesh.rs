use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use crate::rays::Rays;
use crate::shaft::{cross_section, fade};

/// The quads down and across each shaft. With these, blending is within 3% of the true light.
const ROWS: u32 = 12;
const COLUMNS: u32 = 16;

/// A corner of a triangle: six `f32`, with no padding.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In pixels from the top left corner of the box.
    pub position: [f32; 2],
    /// The shaft's light there.
    pub alpha: f32,
    /// The light's [colour](Rays::color_at) at that depth, not multiplied by `alpha`.
    pub color: [f32; 3],
}

/// Shafts as triangles for a GPU. Draw them with additive blending.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners, shaft by shaft.
    pub vertices: Vec<Vertex>,
    /// Indices of corners, anticlockwise as seen. They change only with the count of shafts.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The vertices, for a vertex buffer.
    pub fn vertex_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.vertices)
    }

    /// The triangles, for an index buffer of `u32`.
    pub fn index_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.triangles)
    }
}

impl Rays {
    /// The shafts as they are now.
    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        self.mesh_into(&mut mesh);
        mesh
    }

    /// [`Self::mesh`] into the caller's mesh. Once that has held as many shafts, nothing is allocated.
    pub fn mesh_into(&self, mesh: &mut Mesh) {
        mesh.vertices.clear();
        mesh.triangles.clear();
        for shaft in self.shafts() {
            let first = mesh.vertices.len() as u32;
            for down in (0..=ROWS).map(|row| row as f32 / ROWS as f32) {
                let [left, right] = shaft.edges(down);
                let y = down * shaft.reach;
                let color = self.color_at(y);
                for across in (0..=COLUMNS).map(|column| column as f32 / COLUMNS as f32) {
                    mesh.vertices.push(Vertex {
                        position: [left + (right - left) * across, y],
                        alpha: shaft.glow * fade(down) * cross_section(2.0 * across - 1.0),
                        color,
                    });
                }
            }
            for above in (0..ROWS * COLUMNS).map(|quad| first + quad + quad / COLUMNS) {
                let below = above + COLUMNS + 1;
                mesh.triangles.extend([[above, below, above + 1], [above + 1, below, below + 1]]);
            }
        }
    }
}
