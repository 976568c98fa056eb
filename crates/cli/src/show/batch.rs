//! A batch's progress: a bar on a terminal, and otherwise a line now and then.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use tarstuff_batch::Progress;

const TEMPLATE: &str = "[{bar:24.cyan}] {elapsed} {wide_msg}";
const FIRST_LINE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(300);

pub(crate) struct BatchBar {
    bar: ProgressBar,
    last_line: Instant,
    silence: Duration,
}

impl BatchBar {
    pub(crate) fn new() -> Self {
        let style =
            ProgressStyle::with_template(TEMPLATE).expect("the template is sound").progress_chars("=> ");
        Self {
            bar: ProgressBar::no_length().with_style(style),
            last_line: Instant::now(),
            silence: FIRST_LINE,
        }
    }

    pub(crate) fn show(&mut self, Progress { settled, total, time_left }: Progress) {
        let eta = time_left.map(|left| format!(", ETA {}", HumanDuration(left))).unwrap_or_default();
        let message = format!("{settled} of {total} done{eta}");
        if self.bar.is_hidden() && self.last_line.elapsed() >= self.silence {
            _ = writeln!(io::stderr(), "{message}");
            self.last_line = Instant::now();
            self.silence = LONGEST_SILENCE.min(2 * self.silence);
        }
        self.bar.update(|bar| {
            bar.set_len(total as u64);
            bar.set_pos(settled as u64);
        });
        self.bar.set_message(message);
    }

    /// Takes the bar away while something else is printed.
    pub(crate) fn aside(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Drop for BatchBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
