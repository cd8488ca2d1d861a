//! The tiles that are open. A pass from the top down opens each once, and holds two rows of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::store::Store;

/// So many tiles always fit.
pub(super) const LEAST_CAPACITY: usize = 32;
/// Well under the 256 files that a process may have open on macOS.
const MOST_DESCRIPTORS: usize = 112;

pub(super) struct Pool {
    pub capacity: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By each tile's index, with the time of its last use.
    stores: HashMap<usize, (Arc<Store>, u64)>,
    time: u64,
}

impl Pool {
    pub fn new(tiles_abreast: usize, holds_descriptors: bool) -> Self {
        let wanted = (2 * tiles_abreast).max(LEAST_CAPACITY);
        let capacity = if holds_descriptors { wanted.min(MOST_DESCRIPTORS) } else { wanted };
        Self { capacity, state: Mutex::default() }
    }

    /// `open` runs outside the lock.
    pub fn get_or_open(
        &self,
        tile: usize,
        open: impl FnOnce() -> Result<Arc<Store>>,
    ) -> Result<Arc<Store>> {
        let kept = self.state().stores.get(&tile).map(|(store, _)| store.clone());
        let store = kept.map_or_else(open, Ok)?;
        self.keep(tile, store.clone());
        Ok(store)
    }

    pub fn keep(&self, tile: usize, store: Arc<Store>) {
        let State { stores, time } = &mut *self.state();
        *time += 1;
        stores.insert(tile, (store, *time));
        if stores.len() > self.capacity {
            let oldest = stores.values().map(|(_, used)| *used).min();
            stores.retain(|_, (_, used)| Some(*used) != oldest);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
