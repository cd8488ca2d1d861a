//! What the command says while it works. All of it goes to standard error.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

#[derive(Clone, Copy, Debug)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn say(self, line: impl std::fmt::Display) {
        if !self.quiet {
            // A closed standard error is no reason to stop working.
            let _ = writeln!(stderr(), "{line}");
        }
    }

    /// Runs `work`, which counts its `steps` on the bar, or has none to count. The bar shows on a
    /// terminal once a second has passed.
    pub fn with_progress<T>(
        self,
        label: &'static str,
        steps: Option<usize>,
        work: impl FnOnce(&ProgressBar) -> T,
    ) -> T {
        let template = match steps {
            Some(_) => "{msg} {wide_bar} {percent}%, {eta} left",
            None => "{msg} {spinner} {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        let steps = steps.map(|steps| steps as u64);
        let bar = ProgressBar::with_draw_target(steps, ProgressDrawTarget::hidden());
        let bar = &bar.with_style(style).with_message(label);
        if self.quiet || !stderr().is_terminal() {
            return work(bar);
        }
        let (working, done) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                    let _ = done.recv();
                    bar.finish_and_clear();
                }
            });
            let _working = working;
            work(bar)
        })
    }
}
