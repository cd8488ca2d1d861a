/// The results of `work` on each task and its index, in order. With the `rayon` feature the tasks
/// are shared between threads; each thread's tasks take turns with what `scratch` makes.
pub(crate) fn map<T: Send, S, R: Send>(
    tasks: impl Iterator<Item = T>,
    scratch: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, usize, T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "rayon")]
    {
        use ndarray::parallel::prelude::*;
        let tasks = tasks.collect::<Vec<_>>().into_par_iter().enumerate();
        tasks.map_init(scratch, |scratch, (index, task)| work(scratch, index, task)).collect()
    }
    #[cfg(not(feature = "rayon"))]
    {
        let mut scratch = scratch();
        tasks.enumerate().map(|(index, task)| work(&mut scratch, index, task)).collect()
    }
}
