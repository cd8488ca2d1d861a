//! The tiles that are open. A pass from the top down opens each once, and holds two rows of them.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;

use crate::error::Result;
use crate::store::Store;

/// So many tiles always fit.
pub(super) const LEAST_CAPACITY: usize = 32;
/// Well under the 256 files that a process may have open on macOS.
const MOST_DESCRIPTORS: usize = 112;

/// By each tile's index.
type Stores = LruCache<usize, Arc<Store>>;

pub(super) struct Pool(Mutex<Stores>);

impl Pool {
    pub fn new(tiles_abreast: usize, holds_descriptors: bool) -> Self {
        let wanted = (2 * tiles_abreast).max(LEAST_CAPACITY);
        let capacity = if holds_descriptors { wanted.min(MOST_DESCRIPTORS) } else { wanted };
        Self(Mutex::new(Stores::new(NonZeroUsize::new(capacity).expect("some tiles always fit"))))
    }

    pub fn capacity(&self) -> usize {
        self.stores().cap().get()
    }

    /// `open` runs outside the lock.
    pub fn get_or_open(
        &self,
        tile: usize,
        open: impl FnOnce() -> Result<Arc<Store>>,
    ) -> Result<Arc<Store>> {
        if let Some(kept) = self.stores().get(&tile) {
            return Ok(kept.clone());
        }
        let store = open()?;
        self.keep(tile, store.clone());
        Ok(store)
    }

    pub fn keep(&self, tile: usize, store: Arc<Store>) {
        self.stores().put(tile, store);
    }

    fn stores(&self) -> MutexGuard<'_, Stores> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
