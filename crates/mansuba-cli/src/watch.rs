//! Long work as the user sees it: a progress bar with the time left, and Ctrl-C to stop.

use crate::failure::INTERRUPTED;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use mansuba::{Monitor, Progress};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 10_000;

/// The work that Ctrl-C stops.
static WATCHED: Mutex<Option<Monitor>> = Mutex::new(None);

/// While it lives, the first Ctrl-C cancels its monitor and the second ends the program.
/// Drop it before printing results, which clears the bar.
pub struct Watch {
    monitor: Monitor,
    bar: ProgressBar,
}

impl Watch {
    pub fn start() -> Self {
        static HANDLER: Once = Once::new();
        // Without the handler Ctrl-C ends the program at once, which loses no finished table.
        HANDLER.call_once(|| drop(ctrlc::set_handler(interrupt)));

        let style = ProgressStyle::with_template("{bar:30.cyan} {percent:>3}% {wide_msg}");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"));
        let monitor = if bar.is_hidden() {
            Monitor::default()
        } else {
            let (bar, start) = (bar.clone(), Instant::now());
            Monitor::new(move |progress| draw(&bar, start.elapsed(), progress))
        };
        *watched() = Some(monitor.clone());
        Self { monitor, bar }
    }

    /// Runs something that prints, with the bar out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        *watched() = None;
        self.bar.finish_and_clear();
    }
}

fn watched() -> MutexGuard<'static, Option<Monitor>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn interrupt() {
    match &*watched() {
        Some(monitor) if !monitor.is_cancelled() => monitor.cancel(),
        _ => std::process::exit(INTERRUPTED.into()),
    }
}

fn draw(bar: &ProgressBar, elapsed: Duration, Progress { task, fraction, .. }: Progress<'_>) {
    if elapsed < PATIENCE {
        return;
    }
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction);
    bar.set_position((fraction * BAR_STEPS as f64) as u64);
    bar.set_message(match left {
        Ok(left) => format!("{task}, about {} left", HumanDuration(left)),
        Err(_) => task.to_owned(),
    });
}
