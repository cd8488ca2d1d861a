//! Maps cut into tiles, which are made one at a time, so that what they are made of stays cached.

use alloc::vec::Vec;

use ndarray::{ArrayViewMut2, Axis};

use crate::frame::Frame;

/// Hands out the tiles of a map, row after row of them.
pub(crate) struct Tiles<'a, T>(alloc::vec::IntoIter<ArrayViewMut2<'a, T>>);

impl<'a, T> Tiles<'a, T> {
    pub fn new(map: impl Into<ArrayViewMut2<'a, T>>, (rows, columns): (usize, usize)) -> Self {
        let mut tiles = Vec::new();
        for band in strips(map.into(), Axis(0), rows) {
            tiles.extend(strips(band, Axis(1), columns));
        }
        Self(tiles.into_iter())
    }

    /// The tile of the next of the [`frames`].
    pub fn take(&mut self) -> ArrayViewMut2<'a, T> {
        self.0.next().expect("the maps of a frame have its shape")
    }
}

fn strips<T>(mut map: ArrayViewMut2<'_, T>, axis: Axis, size: usize) -> Vec<ArrayViewMut2<'_, T>> {
    let mut strips = Vec::new();
    while !map.is_empty() {
        let end = size.min(map.len_of(axis));
        let (strip, rest) = map.split_at(axis, end);
        strips.push(strip);
        map = rest;
    }
    strips
}

/// The frame of each tile, in the same order.
pub(crate) fn frames(whole: Frame, (rows, columns): (usize, usize)) -> impl Iterator<Item = Frame> {
    let (height, width) = whole.shape();
    (0..height).step_by(rows).flat_map(move |top| {
        (0..width).step_by(columns).map(move |left| Frame {
            rows: whole.rows.part(top..height.min(top + rows)),
            columns: whole.columns.part(left..width.min(left + columns)),
        })
    })
}
