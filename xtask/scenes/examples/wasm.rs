//! The scenes as a WebAssembly module, for `cargo xtask cross`.

use std::ffi::{CString, c_char};

/// The address of the report, which ends in a zero byte.
#[allow(unsafe_code, reason = "an exported name counts as unsafe")]
#[unsafe(no_mangle)]
pub extern "C" fn report() -> *const c_char {
    CString::new(scenes::report()).unwrap_or_default().into_raw()
}
