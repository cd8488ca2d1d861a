//! A bed of coals as binary glTF 2.0: a displaced patch with its maps.

use dem_grid::write::{Finished, Staged};
use fuel_bed::{Material, Settings, tone_map};
use ndarray::Array2;
use serde_json::{Value, json};

use super::glb::Buffer;
use crate::srgb;

const WIDTH_M: f32 = 0.3;
/// The quads along each side. Their corners can be counted in 16 bits.
const QUADS: usize = 254;

const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

pub fn write(
    file: Staged,
    material: &Material,
    settings: Settings,
    exposure_stops: f32,
) -> Result<Finished, dem_grid::Error> {
    let tiles = settings.tiling;
    file.write_with(|file| {
        let mut buffer = Buffer::default();
        let mesh = add_patch(&mut buffer, &material.height, tiles);
        let packed = material.packed()?;
        // An 8-bit map cannot span the light of coals, so it holds the preview's tones.
        let exposed = |light| srgb::to_pixel(tone_map(light, exposure_stops), 1.0);
        let images = [
            add_png(&mut buffer, packed.base_color)?,
            add_png(&mut buffer, packed.occlusion_roughness_metallic)?,
            add_png(&mut buffer, packed.normal)?,
            add_png(&mut buffer, material.emissive.mapv(exposed))?,
        ];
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
fn add_patch(buffer: &mut Buffer, height: &Array2<f32>, tiles: bool) -> Value {
    let corners = || (0..=QUADS).flat_map(|row| (0..=QUADS).map(move |column| [column, row]));
    let texel = |corner: usize, count: usize| match corner * count / QUADS {
        end if end == count => {
            if tiles {
                0
            } else {
                count - 1
            }
        }
        index => index,
    };
    let position = |[column, row]: [usize; 2]| {
        let up = height[[texel(row, height.nrows()), texel(column, height.ncols())]];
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

fn add_png(buffer: &mut Buffer, pixels: Array2<[u8; 4]>) -> Result<Value, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, pixels.ncols() as u32, pixels.nrows() as u32);
    png.set_color(png::ColorType::Rgba);
    png.set_compression(png::Compression::Fast);
    let mut png = png.write_header()?;
    png.write_image_data(&pixels.into_iter().flatten().collect::<Vec<u8>>())?;
    png.finish()?;
    Ok(json!({ "bufferView": buffer.add_view(bytes), "mimeType": "image/png" }))
}
