//! The `tarstuff` program: arguments and printing.

mod args;
#[cfg(feature = "service")]
mod browser;
mod commands;
#[cfg(feature = "service")]
mod desktop;
mod report;
#[cfg(feature = "service")]
mod service;
mod show;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::args::{Arguments, Command};
use crate::report::{Exit, Report};

fn main() -> ExitCode {
    // The shells of Windows leave wildcards to the program.
    let words: Vec<OsString> = wild::args_os().collect();
    #[cfg(feature = "service")]
    if let Some(files) = words.get(1..).and_then(desktop::dropped_files) {
        return desktop::run(&files);
    }
    let command = Arguments::parse_from(words).command;
    let mut report = Report::new(command.wants_json());
    let finished = match command {
        Command::Solve(solve) => commands::solve(&solve, &mut report),
        Command::Verify(verify) => commands::verify(&verify, &mut report),
        Command::Audit(audit) => commands::audit(&audit, &mut report),
        Command::Batch(batch) => commands::batch(&batch, &mut report),
        Command::Survey(survey) => commands::survey(&survey, &mut report),
        Command::Keys(keys) => commands::keys(&keys, &mut report),
        Command::Replay(replay) => commands::replay(&replay, &mut report),
        Command::Check(check) => commands::check(&check, &mut report),
        #[cfg(feature = "service")]
        Command::Serve(serve) => service::serve(&serve, &report),
        #[cfg(feature = "service")]
        Command::Worker(worker) => service::worker(&worker),
        Command::Rooms(rooms) => commands::rooms(&rooms, &mut report),
        Command::Render(render) => commands::render(&render, &mut report),
        Command::Export(export) => commands::export(&export, &mut report),
        Command::Values(values) => commands::values(&values, &mut report),
        Command::Completions { shell } => commands::completions(shell, &report),
        Command::Man { out } => commands::man(out.as_deref(), &report),
        Command::TakeOrders => tarstuff_jobs::take_orders(),
    };
    // A reader such as `head` may leave whenever it has seen enough.
    if let Some(error) = finished.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        report.error(Exit::BadInput, error);
    }
    report.exit_code()
}
