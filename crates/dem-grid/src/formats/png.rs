//! PNG height maps. Clear pixels are missing.

use std::io::BufReader;

use png::{DecodingError, Transformations};
use positioned_io::SizeCursor;

use super::open_file::OpenFile;
use super::samples::{Number, Samples};
use super::sequential::{Rows, Sequential};
use super::{DERIVED, Header, checked_shape, require_bytes, require_fits_at_once};
use crate::error::{ErrorKind, Result, malformed, room_for};
use crate::options::Options;

/// Deflate packs no tighter than this.
const BEST_COMPRESSION: u64 = 1032;
const READ_BYTES: usize = 1 << 16;

struct Picture {
    decoder: png::Reader<BufReader<SizeCursor<OpenFile>>>,
    /// The rest of an interlaced picture, which cannot be decoded row by row.
    whole: Option<std::vec::IntoIter<u8>>,
}

pub(super) fn open(file: &OpenFile, options: Options) -> Result<Header> {
    let decoder = Picture::start(file)?.decoder;
    let shape = (decoder.info().height as usize, decoder.info().width as usize);
    let (color, depth) = decoder.output_color_type();
    let mut samples = Samples::new(Number::Unsigned, depth as u64, true)?;
    samples.per_pixel = color.samples();
    samples.alpha = (color.samples() % 2 == 0).then(|| color.samples() - 1);
    let file = file.clone();
    let start = move || Picture::start(&file);
    let is_derived =
        decoder.info().uncompressed_latin1_text.iter().any(|note| note.text == DERIVED);
    let reader = Sequential::reader(shape, samples.choose(options, true)?, start);
    Ok(Header { is_derived, ..Header::bare(reader) })
}

impl Picture {
    fn start(file: &OpenFile) -> Result<Self> {
        let mut decoder = png::Decoder::new(BufReader::with_capacity(READ_BYTES, file.cursor()));
        decoder.set_transformations(Transformations::EXPAND);
        let info = decoder.read_header_info().map_err(damaged)?;
        let (rows, columns) = checked_shape(info.height.into(), info.width.into())?;
        let cells = rows as u64 * columns as u64;
        require_bytes(file.length, cells * info.bits_per_pixel() as u64 / 8 / BEST_COMPRESSION)?;
        if info.interlaced {
            require_fits_at_once("the interlaced picture", cells)?;
        }
        Ok(Self { decoder: decoder.read_info().map_err(damaged)?, whole: None })
    }
}

impl Rows for Picture {
    fn next_row(&mut self, pixels: &mut [u8]) -> Result<()> {
        if self.decoder.info().interlaced && self.whole.is_none() {
            let bytes = pixels.len() * self.decoder.info().height as usize;
            let mut whole = room_for(bytes)?;
            whole.resize(bytes, 0);
            self.decoder.next_frame(&mut whole).map_err(damaged)?;
            self.whole = Some(whole.into_iter());
        }
        if let Some(whole) = &mut self.whole {
            pixels.iter_mut().zip(whole).for_each(|(to, from)| *to = from);
        } else if self.decoder.read_row(pixels).map_err(damaged)?.is_none() {
            return malformed("it has too few rows");
        }
        Ok(())
    }
}

fn damaged(error: DecodingError) -> ErrorKind {
    ErrorKind::Malformed(format!("the PNG is truncated or damaged: {error}"))
}
