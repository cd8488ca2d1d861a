//! The `gloaming` command, and what belongs to its process alone: memory and signals.

mod allocator;
#[cfg(unix)]
mod signals;

#[global_allocator]
static ALLOCATOR: allocator::ExitWhenRefused = allocator::ExitWhenRefused;

fn main() -> std::process::ExitCode {
    allocator::tune();
    #[cfg(unix)]
    if let Err(refusal) = signals::remove_partial_files_when_stopped() {
        return gloaming::cli::Failure::Signals(refusal).report();
    }
    gloaming::cli::main()
}
