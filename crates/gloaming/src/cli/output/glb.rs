//! The container of binary glTF 2.0: a JSON document, and one buffer that its accessors point into.

use std::io::{self, Write};

use serde_json::{Value, json};

const VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// Chunks and views start on multiples of this.
const ALIGNMENT: usize = 4;

// The numbers of OpenGL.
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Returns its index.
    pub fn add_view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }),
        );
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT), 0);
        self.views.len() - 1
    }

    /// Returns the index of their accessor, as the next two do.
    pub fn add_floats<const N: usize>(&mut self, vectors: Vec<[f32; N]>) -> usize {
        let view = self.add_view(vectors.as_flattened().iter().flat_map(|part| part.to_le_bytes()));
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..N)
                .map(|axis| vectors.iter().map(|vector| vector[axis]).fold(f32::NAN, pick))
                .collect()
        };
        let kind = if N == 1 { "SCALAR".into() } else { format!("VEC{N}") };
        self.accessors.push(json!({
            "bufferView": view, "componentType": FLOAT, "type": kind,
            "count": vectors.len(), "min": bound(f32::min), "max": bound(f32::max),
        }));
        self.accessors.len() - 1
    }

    pub fn add_vertices<const N: usize>(&mut self, vectors: Vec<[f32; N]>) -> usize {
        let accessor = self.add_floats(vectors);
        self.set_last_target(VERTICES);
        accessor
    }

    pub fn add_indices(&mut self, indices: Vec<u16>) -> usize {
        let view = self.add_view(indices.iter().flat_map(|index| index.to_le_bytes()));
        self.set_last_target(INDICES);
        self.accessors.push(json!({
            "bufferView": view, "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": indices.len(),
        }));
        self.accessors.len() - 1
    }

    /// With a document whose one scene has only the first node.
    pub fn write(self, mut document: Value, mut file: impl Write) -> io::Result<()> {
        document["asset"] = json!({ "version": "2.0", "generator": "gloaming" });
        document["scene"] = 0.into();
        document["scenes"] = json!([{ "nodes": [0] }]);
        document["accessors"] = self.accessors.into();
        document["bufferViews"] = self.views.into();
        document["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(ALIGNMENT), b' ');

        let length =
            |bytes: usize| u32::try_from(bytes).map(u32::to_le_bytes).map_err(io::Error::other);
        let whole = HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + text.len() + self.bytes.len();
        file.write_all([*b"glTF", VERSION.to_le_bytes(), length(whole)?].as_flattened())?;
        for (kind, chunk) in [(*b"JSON", text), (*b"BIN\0", self.bytes)] {
            file.write_all([length(chunk.len())?, kind].as_flattened())?;
            file.write_all(&chunk)?;
        }
        Ok(())
    }

    fn set_last_target(&mut self, target: u32) {
        let last = self.views.len() - 1;
        self.views[last]["target"] = target.into();
    }
}
