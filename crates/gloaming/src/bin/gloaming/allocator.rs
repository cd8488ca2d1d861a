//! Rust aborts when the system refuses memory, and leaves partial files behind. Stable Rust has no
//! hook for that moment but the allocator itself.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gloaming::cli::Failure;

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

fn granted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { exit(bytes) } else { block }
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
