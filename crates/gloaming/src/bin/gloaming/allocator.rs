//! Rust aborts when the system refuses memory, and leaves partial files behind. Stable Rust has no
//! hook for that moment but the allocator itself.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gloaming::cli::Failure;

#[cfg(target_os = "linux")]
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// A block of this size holds a whole huge page, wherever it starts.
#[cfg(target_os = "linux")]
const LEAST_HUGE_BYTES: usize = 2 * HUGE_PAGE_BYTES;

/// The system's allocator, but a refusal ends the program in one line.
pub struct ExitWhenRefused;

// SAFETY: each call goes to `System` unchanged, and its answer comes back unchanged or not at all.
unsafe impl GlobalAlloc for ExitWhenRefused {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Suits the allocator of glibc to the work. This must be called before any thread is started.
pub fn tune() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use rustix::process::{Resource, getrlimit};
        let settings: &[(i32, i32)] = if getrlimit(Resource::As).current.is_some() {
            // Each thread's own heap would set aside 64 MB of addresses, which `ulimit -v` counts.
            &[(libc::M_ARENA_MAX, 1)]
        } else {
            // Each band's buffers would go back to the system, and be faulted in again for the next.
            &[(libc::M_MMAP_THRESHOLD, 16 << 20), (libc::M_TRIM_THRESHOLD, 32 << 20)]
        };
        for &(setting, value) in settings {
            // SAFETY: it takes two plain numbers, and no other thread is allocating.
            unsafe { libc::mallopt(setting, value) };
        }
    }
}

fn granted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        exit(bytes);
    }
    #[cfg(target_os = "linux")]
    if bytes >= LEAST_HUGE_BYTES {
        ask_for_huge_pages(block, bytes);
    }
    block
}

/// Faulting a large grid in page by page takes longer than most of the work that fills it.
#[cfg(target_os = "linux")]
#[cold]
fn ask_for_huge_pages(block: *mut u8, bytes: usize) {
    let skipped = block.align_offset(HUGE_PAGE_BYTES);
    let whole_pages = (bytes - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    // SAFETY: the range lies inside the block, and this advice changes none of its bytes.
    unsafe { libc::madvise(block.add(skipped).cast(), whole_pages, libc::MADV_HUGEPAGE) };
}

#[cold]
fn exit(bytes: usize) -> ! {
    static IS_EXITING: AtomicBool = AtomicBool::new(false);
    let failure = Failure::Memory { bytes };
    if IS_EXITING.swap(true, Ordering::Relaxed) {
        // Another thread was refused first, and has the one line to say.
        std::thread::sleep(Duration::from_secs(5));
    } else {
        let _ = writeln!(std::io::stderr(), "gloaming: {failure}");
        dem_grid::write::abandon_all();
    }
    std::process::exit(failure.exit_code().into())
}
