//! `tarstuff completions` and `tarstuff man`

use std::path::Path;
use std::{fs, io};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use tarstuff_jobs::draft::about;

use crate::args::Arguments;
use crate::report::Report;

pub(crate) fn completions(shell: Shell, report: &Report) -> io::Result<()> {
    // The generator would offer hidden commands too.
    let all = Arguments::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set());
    let mut program = Command::new("tarstuff").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "tarstuff", &mut script);
    report.print(&String::from_utf8_lossy(&script))
}

pub(crate) fn man(folder: Option<&Path>, report: &Report) -> io::Result<()> {
    if let Some(folder) = folder {
        let written =
            fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Arguments::command(), folder));
        return written.map_err(|error| about(folder, "cannot write the pages", &error));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(Arguments::command()).render(&mut page)?;
    report.print(&String::from_utf8_lossy(&page))
}
