use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

pub(super) trait Device: Write + Seek + Send {}

impl<T: Write + Seek + Send> Device for T {}

/// The buffered bytes of a [`Staged`](super::Staged) file.
///
/// Encoders write their last bytes as they are dropped, and lose the error. So after one failure,
/// every later call fails too, and with it the flush that comes before the file is renamed.
#[derive(Clone)]
pub struct Sink(Arc<Mutex<State>>);

struct State {
    device: BufWriter<Box<dyn Device>>,
    failure: Option<(io::ErrorKind, String)>,
}

impl Sink {
    pub(super) fn new(device: impl Device + 'static) -> Self {
        Self(Arc::new(Mutex::new(State {
            device: BufWriter::new(Box::new(device)),
            failure: None,
        })))
    }

    fn attempt<T>(&self, call: impl FnOnce(&mut dyn Device) -> io::Result<T>) -> io::Result<T> {
        let state = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((kind, message)) = &state.failure {
            return Err(io::Error::new(*kind, message.clone()));
        }
        call(&mut state.device)
            .inspect_err(|error| state.failure = Some((error.kind(), error.to_string())))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|device| device.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|device| device.flush())
    }
}

impl Seek for Sink {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.attempt(|device| device.seek(to))
    }
}

impl std::fmt::Debug for Sink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}
