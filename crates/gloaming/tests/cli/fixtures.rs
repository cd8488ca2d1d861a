//! Elevation files made for the tests.

use std::io::{Cursor, Write};

use gloaming::ndarray::{Array2, Axis, s};
use npyz::WriterBuilder;
use tiff_core::{ByteOrder, Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriteSample, TiffWriter, WriteOptions};

/// Whole metres from 0 to 200, so that every sample type holds them exactly.
pub fn hills(shape: (usize, usize)) -> Array2<f32> {
    Array2::from_shape_fn(shape, |(row, column)| {
        (200.0 * noise_hash::value_noise(column as f32 / 9.0, row as f32 / 9.0, 1)).round()
    })
}

/// Rises by these amounts with each cell toward the east and toward the north.
pub fn plane(shape: (usize, usize), east: f32, north: f32) -> Array2<f32> {
    Array2::from_shape_fn(shape, |(row, column)| east * column as f32 - north * row as f32)
}

pub fn esri_ascii(heights: &Array2<f32>, placement: &str) -> String {
    let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let rows: String = heights.outer_iter().map(|row| line(&row.to_vec())).collect();
    format!("ncols {}\nnrows {}\n{placement}\n{rows}", heights.ncols(), heights.nrows())
}

pub fn npy<T: npyz::AutoSerialize + Copy>(heights: &Array2<T>, order: npyz::Order) -> Vec<u8> {
    let mut bytes = Vec::new();
    let shape = [heights.nrows() as u64, heights.ncols() as u64];
    let options = npyz::WriteOptions::new().default_dtype().shape(&shape).order(order);
    let mut writer = options.writer(&mut bytes).begin_nd().unwrap();
    let stored = if order == npyz::Order::C { heights.view() } else { heights.t() };
    writer.extend(stored.iter().copied()).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn png(
    shape: (usize, usize),
    color: png::ColorType,
    depth: png::BitDepth,
    data: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, shape.1 as u32, shape.0 as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    file.write_all(bytes).unwrap();
    file.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        file.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        file.write_all(bytes).unwrap();
    }
    file.finish().unwrap().into_inner()
}

/// EPSG:3395, in the first version of well-known text.
pub const MERCATOR_WKT: &str = concat!(
    r#"PROJCS["World Mercator",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],"#,
    r#"PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],"#,
    r#"PARAMETER["central_meridian",0],PARAMETER["scale_factor",1],PARAMETER["false_easting",0],"#,
    r#"PARAMETER["false_northing",0],UNIT["metre",1]]"#
);

pub struct GeoTiff {
    /// Of the first cell's outer corner.
    pub corner: [f64; 2],
    /// To the next column and the next row.
    pub step: [f64; 2],
    /// What a step to the next row adds to x, and one to the next column to y.
    pub skew: [f64; 2],
    /// Each GeoKey with its value.
    pub keys: Vec<[u16; 2]>,
    pub text_tags: Vec<(u16, &'static str)>,
    pub tile: Option<usize>,
    pub strip_rows: usize,
    pub order: ByteOrder,
    pub codec: (tiff_core::Compression, tiff_core::Predictor),
}

impl GeoTiff {
    pub fn projected(epsg: u16, step: [f64; 2]) -> Self {
        Self {
            corner: [500_000.0, 5_000_000.0],
            step,
            skew: [0.0; 2],
            keys: vec![[1024, 1], [3072, epsg]],
            text_tags: Vec::new(),
            tile: None,
            strip_rows: 7,
            order: ByteOrder::LittleEndian,
            codec: (tiff_core::Compression::None, tiff_core::Predictor::None),
        }
    }

    /// In metres, on no planet, so that a step is exactly a cell's size.
    pub fn local(step: [f64; 2]) -> Self {
        Self { keys: vec![[3076, 9001]], ..Self::projected(0, step) }
    }

    /// A tile that is all zeros is left out of the file.
    pub fn encode<T: TiffWriteSample + Copy + Default + PartialEq>(
        &self,
        cells: &Array2<T>,
    ) -> Vec<u8> {
        let ([x, y], [dx, dy]) = (self.corner, self.step);
        let matrix = [
            [dx, self.skew[0], 0.0, x],
            [self.skew[1], dy, 0.0, y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        let entries = self.keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
        let directory = [1, 1, 0, self.keys.len() as u16].into_iter().chain(entries).collect();
        let mut image = ImageBuilder::new(cells.ncols() as u32, cells.nrows() as u32)
            .sample_type::<T>()
            .compression(self.codec.0)
            .predictor(self.codec.1)
            .tag(Tag::new(34264, TagValue::Double(matrix.concat())))
            .tag(Tag::new(34735, TagValue::Short(directory)));
        for &(code, text) in &self.text_tags {
            image = image.tag(Tag::new(code, TagValue::Ascii(text.into())));
        }
        let blocks: Vec<Vec<T>> = if let Some(side) = self.tile {
            image = image.tiles(side as u32, side as u32);
            let (rows, columns) = cells.dim();
            let mut padded =
                Array2::default((rows.next_multiple_of(side), columns.next_multiple_of(side)));
            padded.slice_mut(s![..rows, ..columns]).assign(cells);
            padded
                .exact_chunks((side, side))
                .into_iter()
                .map(|t| t.iter().copied().collect())
                .collect()
        } else {
            image = image.strips(self.strip_rows as u32);
            cells
                .axis_chunks_iter(Axis(0), self.strip_rows)
                .map(|strip| strip.iter().copied().collect())
                .collect()
        };
        let options = WriteOptions { byte_order: self.order, ..Default::default() };
        let mut tiff = TiffWriter::new(Cursor::new(Vec::new()), options).unwrap();
        let image = tiff.add_image(image).unwrap();
        for (index, block) in blocks.iter().enumerate() {
            if self.tile.is_some() && block.iter().all(|cell| *cell == T::default()) {
                tiff.write_block_sparse(&image, index).unwrap();
            } else {
                tiff.write_block(&image, index, block).unwrap();
            }
        }
        tiff.finish().unwrap().into_inner()
    }
}
