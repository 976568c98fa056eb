//! `tarstuff serve`

use std::io;

use crate::args::Serve;
use crate::report::Report;

pub(crate) fn serve(args: &Serve, report: &Report) -> io::Result<()> {
    tarstuff_service::log_to_stderr(args.crew.log);
    // A server is of use even if nobody reads its output.
    let announce = |address| _ = report.print(&format!("Listening on http://{address}\n"));
    tarstuff_service::serve(&args.server(), announce).map_err(io::Error::other)
}
