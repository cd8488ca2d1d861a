/// Calls `work` with each task, on several threads if the `rayon` feature is on.
pub(crate) fn for_each<T: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(T) + Sync + Send) {
    #[cfg(feature = "rayon")]
    use ndarray::parallel::prelude::*;
    #[cfg(feature = "rayon")]
    let tasks = tasks.collect::<alloc::vec::Vec<_>>().into_par_iter().with_max_len(1);
    tasks.for_each(work);
}

/// Calls `work` with each task, and with a way to borrow `shared` for a moment.
pub(crate) fn for_each_sharing<T: Send, S: Send>(
    tasks: impl Iterator<Item = T>,
    shared: S,
    work: impl Fn(T, &mut dyn FnMut(&dyn Fn(&mut S))) + Sync + Send,
) {
    #[cfg(feature = "rayon")]
    {
        let shared = std::sync::Mutex::new(shared);
        let borrow = || shared.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        for_each(tasks, |task| work(task, &mut |change| change(&mut borrow())));
    }
    #[cfg(not(feature = "rayon"))]
    {
        let mut shared = shared;
        tasks.for_each(|task| work(task, &mut |change| change(&mut shared)));
    }
}
