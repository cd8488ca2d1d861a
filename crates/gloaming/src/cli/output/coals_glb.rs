//! A bed of coals as binary glTF 2.0: a displaced patch with its maps.

use dem_grid::write::{Finished, Staged};
use fuel_bed::Settings;
use ndarray::Array2;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::glb::Buffer;
use super::png_bytes;

const WIDTH_M: f32 = 0.3;
/// The quads along each side. Their corners can be counted in 16 bits.
const QUADS: usize = 254;

const IMAGES: usize = 4;

const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

#[derive(Clone, Copy, Default)]
pub struct Texel {
    /// The base colour; the occlusion, roughness and metalness; the normal; and the emission.
    pub images: [[u8; 4]; IMAGES],
    pub height: f32,
}

pub fn write(
    file: Staged,
    texels: &Array2<Texel>,
    settings: Settings,
) -> Result<Finished, dem_grid::Error> {
    let tiles = settings.tiling;
    file.write_with(|file| {
        let mut buffer = Buffer::default();
        let mesh = add_patch(&mut buffer, texels, tiles);
        let encode = |image: usize| {
            let pixels: Vec<_> = texels.iter().map(|texel| texel.images[image]).collect();
            png_bytes::encode(&pixels, texels.dim(), true)
        };
        let files = (0..IMAGES).into_par_iter().map(encode).collect::<Result<Vec<_>, _>>()?;
        let image = |file| json!({ "bufferView": buffer.add_view(file), "mimeType": "image/png" });
        let images: Vec<Value> = files.into_iter().map(image).collect();
        let wrap = if tiles { REPEAT } else { CLAMP_TO_EDGE };
        let document = json!({
            "nodes": [{ "name": "coals", "mesh": 0 }],
            "meshes": [{ "primitives": [mesh] }],
            "materials": [{
                "name": "coals",
                "pbrMetallicRoughness": {
                    "baseColorTexture": { "index": 0 },
                    "metallicRoughnessTexture": { "index": 1 },
                    "metallicFactor": 0,
                },
                "alphaMode": if settings.round { "MASK" } else { "OPAQUE" },
                "occlusionTexture": { "index": 1 },
                "normalTexture": { "index": 2 },
                "emissiveTexture": { "index": 3 },
                "emissiveFactor": [1, 1, 1],
            }],
            "samplers": [{ "wrapS": wrap, "wrapT": wrap }],
            "textures": ([0, 1, 2, 3].map(|source| json!({ "sampler": 0, "source": source }))),
            "images": images,
        });
        Ok(buffer.write(document, file)?)
    })
}

/// Every corner's normal points straight up, because the normal map holds the whole slope.
fn add_patch(buffer: &mut Buffer, texels: &Array2<Texel>, tiles: bool) -> Value {
    let corners = || (0..=QUADS).flat_map(|row| (0..=QUADS).map(move |column| [column, row]));
    // The last corner of a tiling bed is its first again.
    let texel = |corner: usize, count: usize| {
        let index = corner * count / QUADS;
        if tiles { index % count } else { index.min(count - 1) }
    };
    let position = |[column, row]: [usize; 2]| {
        let up = texels[[texel(row, texels.nrows()), texel(column, texels.ncols())]].height;
        let [x, z] = [column, row].map(|corner| corner as f32 / QUADS as f32 - 0.5);
        [x, up, z].map(|widths| widths * WIDTH_M)
    };
    let attributes = json!({
        "POSITION": buffer.add_vertices(corners().map(position).collect()),
        "NORMAL": buffer.add_vertices(corners().map(|_| [0.0, 1.0, 0.0]).collect()),
        "TANGENT": buffer.add_vertices(corners().map(|_| [1.0, 0.0, 0.0, 1.0]).collect()),
        "TEXCOORD_0": buffer.add_vertices(corners().map(|c| c.map(|i| i as f32 / QUADS as f32)).collect()),
    });
    let quads = corners().filter(|corner| !corner.contains(&QUADS));
    let indices = quads.flat_map(|[column, row]| {
        let (above, below) = (row * (QUADS + 1) + column, (row + 1) * (QUADS + 1) + column);
        [above, below, above + 1, above + 1, below, below + 1]
    });
    let indices = buffer.add_indices(indices.map(|index| index as u16).collect());
    json!({ "attributes": attributes, "indices": indices, "material": 0 })
}
