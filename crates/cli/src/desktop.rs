//! The program without a command: a double click, or files dropped on it, open the workbench.

use std::ffi::OsString;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use etcetera::BaseStrategy;
use tarstuff_jobs::draft::about;
use tarstuff_jobs::files::has_ending;
use tarstuff_jobs::os;
use tarstuff_service::{Error, GivenFile, LevelFilter};

use crate::args::Serve;
use crate::browser;
use crate::report::{Exit, Report};

/// A browser keeps rooms for each port apart, so the choice must be the same from one day to the next.
const PORTS: RangeInclusive<u16> = 8080..=8099;
/// Holds with music and pictures are large, and there is no flag to give.
const MAX_BODY: u64 = 256 << 20;

/// The files to open, if these arguments ask for the workbench and not for a command.
pub(crate) fn dropped_files(arguments: &[OsString]) -> Option<Vec<PathBuf>> {
    let paths: Vec<PathBuf> = arguments.iter().map(PathBuf::from).collect();
    // No command has a dot in its name.
    let are_files = paths.iter().all(|path| path.extension().is_some() && path.is_file());
    let has_hold = paths.iter().any(|path| has_ending(&path.to_string_lossy(), ".hold"));
    (are_files && (has_hold || os::has_a_window_of_its_own())).then_some(paths)
}

pub(crate) fn run(paths: &[PathBuf]) -> ExitCode {
    let mut report = Report::new(false);
    if let Err(error) = serve(paths, &report) {
        report.error(Exit::BadInput, error);
        // Otherwise the window would close before anyone could read it.
        if os::has_a_window_of_its_own() {
            _ = report.print("Press Enter to close this window.\n");
            _ = io::stdin().read_line(&mut String::new());
        }
    }
    report.exit_code()
}

fn serve(paths: &[PathBuf], report: &Report) -> io::Result<()> {
    let mut server = Serve::without_flags().server();
    server.max_body = MAX_BODY;
    server.files = GivenFile::read_all(paths, MAX_BODY)?;
    enter_data_folder()?;
    tarstuff_service::log_to_stderr(LevelFilter::WARN);
    let ready = |address| {
        _ = report.print(&format!(
            "The workbench is at http://{address}\nKeep this window open while you use it. Ctrl-C stops it.\n"
        ));
        browser::open(address, !paths.is_empty());
    };
    for port in PORTS {
        server.listen.set_port(port);
        match tarstuff_service::serve(&server, ready) {
            Err(Error::Listen(..)) => {}
            served => return served.map_err(io::Error::other),
        }
    }
    let ports = format!("{} to {}", PORTS.start(), PORTS.end());
    Err(io::Error::other(format!(
        "no port from {ports} is free; choose another with `tarstuff serve --open --listen 127.0.0.1:PORT`"
    )))
}

/// The job database is made in the current folder, which after a drop may be any, even one of the system's.
fn enter_data_folder() -> io::Result<()> {
    let folder = etcetera::choose_base_strategy().map_err(io::Error::other)?.data_dir().join("tarstuff");
    let entered = fs::create_dir_all(&folder).and_then(|()| env::set_current_dir(&folder));
    entered.map_err(|error| about(&folder, "cannot keep jobs in this folder", &error))
}
