//! The bar that appears when a puzzle takes long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tarstuff_puzzle::printable;
use tarstuff_solver::Progress;

const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const FINDING: &str = "no solution yet";
const TEMPLATE: &str = "{prefix:.bold} [{bar:24.cyan}] {elapsed} {wide_msg}";

/// Runs `work`, and on a terminal shows the time used, the first and the best value, and the bound.
pub(crate) fn with_progress<T>(
    title: &str,
    time_limit: Duration,
    work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T,
) -> T {
    if !io::stderr().is_terminal() {
        return work(&|_| ());
    }
    // The solver speaks only when it improves, which may be never, so a thread must watch the clock.
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || watch(title, time_limit, &receiver));
        work(&move |progress| sender.send(progress).unwrap_or_default())
    })
}

/// Returns when the work is over, which closes the channel.
fn watch(title: &str, time_limit: Duration, improvements: &Receiver<Progress>) {
    let began = Instant::now();
    let mut bar = None;
    let mut message = FINDING.to_owned();
    let mut first = None;
    loop {
        match improvements.recv_timeout(TICK) {
            Ok(progress) => {
                first = first.or(progress.value.map(|value| (value, began.elapsed())));
                message = describe(&progress, first);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if began.elapsed() >= PATIENCE {
            let bar = bar.get_or_insert_with(|| new_bar(title, time_limit).with_elapsed(began.elapsed()));
            bar.set_message(message.clone());
            bar.set_position(began.elapsed().as_millis() as u64);
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

fn new_bar(title: &str, time_limit: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is sound").progress_chars("=> ");
    let title: String = printable(title).chars().take(24).collect();
    ProgressBar::new(time_limit.as_millis() as u64).with_style(style).with_prefix(title)
}

/// `first` is the value of the first solution, and when that came.
fn describe(progress: &Progress, first: Option<(u32, Duration)>) -> String {
    let best = match progress.value.zip(first) {
        Some((best, (first, after))) => format!("first {first} at {:.1} s, best {best}", after.as_secs_f64()),
        None => FINDING.to_owned(),
    };
    progress.bound.map_or(best.clone(), |bound| format!("{best}, bound {bound}"))
}
