//! Any window of a format that can only be decoded from its start.

use std::fs::File;
use std::sync::{Mutex, PoisonError};

use ndarray::ArrayViewMut2;
use positioned_io::{ReadAt, WriteAt};

use super::Reader;
use super::samples::Samples;
use crate::error::Result;
use crate::height::Height;
use crate::window::Window;

/// A few passes are cheapest decoded again. A caller who turns back more often is jumping about.
const MOST_STARTS: u32 = 4;

/// A decoder that gives one row of pixels after another.
pub(super) trait Rows: Send {
    fn next_row(&mut self, pixels: &mut [u8]) -> Result<()>;
}

type Start = dyn Fn() -> Result<Box<dyn Rows>> + Send + Sync;

pub(crate) struct Sequential {
    pub(super) shape: (usize, usize),
    pub(super) samples: Samples,
    start: Box<Start>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// `None` before the first read, and after one that failed.
    rows: Option<Box<dyn Rows>>,
    next_row: usize,
    starts: u32,
    /// Every row before the next, once it is worth keeping them.
    spool: Option<File>,
}

impl Sequential {
    pub(super) fn reader<R: Rows + 'static>(
        shape: (usize, usize),
        samples: Samples,
        start: impl Fn() -> Result<R> + Send + Sync + 'static,
    ) -> Reader {
        let start: Box<Start> = Box::new(move || Ok(Box::new(start()?)));
        Reader::Sequential(Box::new(Self { shape, samples, start, progress: Mutex::default() }))
    }

    pub(super) fn read<H: Height>(
        &self,
        window: &Window,
        mut out: ArrayViewMut2<'_, H>,
        finish: &(dyn Fn(&mut [H]) + Sync),
    ) -> Result<()> {
        let progress = &mut *self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let is_behind = window.rows.start < progress.next_row && progress.spool.is_none();
        let mut rows = match progress.rows.take() {
            Some(rows) if !is_behind => rows,
            _ => self.restart(progress)?,
        };
        let pixel_bytes = self.samples.pixel_bytes();
        let wanted = window.columns.start * pixel_bytes..window.columns.end * pixel_bytes;
        let mut pixels = vec![0; self.shape.1 * pixel_bytes];
        let row_bytes = pixels.len() as u64;
        for (row, out) in window.rows.clone().zip(out.rows_mut()) {
            if let Some(spool) = progress.spool.as_ref().filter(|_| row < progress.next_row) {
                let offset = row as u64 * row_bytes + wanted.start as u64;
                spool.read_exact_at(offset, &mut pixels[wanted.clone()])?;
            }
            while progress.next_row <= row {
                rows.next_row(&mut pixels)?;
                if let Some(spool) = &mut progress.spool {
                    spool.write_all_at(progress.next_row as u64 * row_bytes, &pixels)?;
                }
                progress.next_row += 1;
            }
            let out = out.into_slice().expect("a row's cells are adjacent");
            self.samples.decode(&pixels[wanted.clone()], out)?;
            finish(out);
        }
        progress.rows = Some(rows);
        Ok(())
    }

    fn restart(&self, progress: &mut Progress) -> Result<Box<dyn Rows>> {
        progress.next_row = 0;
        progress.starts += 1;
        if progress.starts > MOST_STARTS {
            progress.spool = Some(tempfile::tempfile()?);
        }
        (self.start)()
    }
}
