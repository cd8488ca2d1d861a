//! How much memory a map may take.

use sysinfo::System;

/// What a limit on the process's address space also counts: its code, and each thread's stack.
#[cfg(unix)]
const CODE_BYTES: u64 = 24 << 20;
#[cfg(unix)]
const THREAD_BYTES: u64 = 3 << 20;

/// The least of what the machine has free, what its container may have, and what `ulimit` allows.
pub(super) fn available_bytes() -> usize {
    let mut system = System::new();
    system.refresh_memory();
    let of_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // A container's own count of what is free takes the file cache for used.
    let of_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let least = [of_machine, of_container, of_process()].into_iter().flatten().min();
    least.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(unix)]
fn of_process() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits =
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current);
    let taken = CODE_BYTES + THREAD_BYTES * rayon::current_num_threads() as u64;
    Some(limits.min()?.saturating_sub(taken))
}

#[cfg(not(unix))]
fn of_process() -> Option<u64> {
    None
}
