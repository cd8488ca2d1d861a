//! Work on several threads if the `rayon` feature is on, and on this one otherwise.

/// Calls `work` with each task.
pub(crate) fn for_each<T: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(T) + Sync + Send) {
    #[cfg(feature = "rayon")]
    use ndarray::parallel::prelude::*;
    #[cfg(feature = "rayon")]
    let tasks = tasks.collect::<alloc::vec::Vec<_>>().into_par_iter().with_max_len(1);
    tasks.for_each(work);
}

/// Calls `work` with both tasks.
#[cfg(feature = "rayon")]
pub(crate) fn both<T: Send, R: Send>(
    [first, second]: [T; 2],
    work: impl Fn(T) -> R + Sync,
) -> [R; 2] {
    rayon::join(|| work(first), || work(second)).into()
}

#[cfg(not(feature = "rayon"))]
pub(crate) fn both<T, R>(tasks: [T; 2], work: impl Fn(T) -> R) -> [R; 2] {
    tasks.map(work)
}

/// A value that tasks change in turn.
pub(crate) struct Shared<T>(Lock<T>);

#[cfg(feature = "rayon")]
type Lock<T> = std::sync::Mutex<T>;
#[cfg(not(feature = "rayon"))]
type Lock<T> = core::cell::RefCell<T>;

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Lock::new(value))
    }

    pub fn change(&self, change: impl FnOnce(&mut T)) {
        #[cfg(feature = "rayon")]
        change(&mut self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner));
        #[cfg(not(feature = "rayon"))]
        change(&mut self.0.borrow_mut());
    }
}
