//! What the command says while it works. All of it goes to standard error.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::map::{Progress, Stage};

/// The steps of a bar that shows a share.
const SHARE_STEPS: f64 = 1000.0;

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
        let steps = steps.map(|steps| steps as u64);
        let bar = ProgressBar::with_draw_target(steps, ProgressDrawTarget::hidden());
        let bar = &bar.with_style(style(steps.is_some())).with_message(label);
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

    /// As [`Self::with_progress`], for a map's stages.
    pub fn with_stages<T>(self, work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T) -> T {
        self.with_progress("", Some(SHARE_STEPS as usize), |bar| {
            work(&|Progress { stage, share }| {
                let label = match stage {
                    Stage::Reading => "Reading",
                    Stage::Surveying => "Surveying",
                    Stage::Sweeping => "Sweeping",
                    Stage::Summing => "Summing suns",
                    Stage::Writing => "Writing",
                };
                if bar.message() != label {
                    bar.set_style(style(share.is_some()));
                    bar.set_message(label);
                    bar.reset();
                }
                bar.set_position((share.unwrap_or(0.0) * SHARE_STEPS) as u64);
            })
        })
    }
}

fn style(is_counted: bool) -> ProgressStyle {
    let template = if is_counted {
        "{msg} {wide_bar} {percent}%, {eta} left"
    } else {
        "{msg} {spinner} {elapsed}"
    };
    ProgressStyle::with_template(template).expect("both templates are valid")
}
