use std::ffi::c_int;
use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

const STOPPING: [c_int; 5] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU];
const STACK_BYTES: usize = 64 << 10;

/// The program still dies of the signal, so that a shell's loop stops too.
pub fn remove_partial_files_when_stopped() -> io::Result<()> {
    let stopping = STOPPING.into_iter().filter(|&signal| !is_ignored(signal));
    // Once this one is caught, a write past the limit on a file's size fails like any other.
    let mut signals = Signals::new(stopping.chain([SIGXFSZ]))?;
    let watch = move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            dem_grid::write::abandon_all();
            let _ = emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(watch).map(drop)
}

/// As `nohup` leaves `SIGHUP`, and a script leaves `SIGINT` for a job in the background.
#[expect(unsafe_code, reason = "no safe call reads a signal's action without changing it")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
