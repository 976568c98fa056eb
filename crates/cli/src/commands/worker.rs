//! `tarstuff worker`

use std::io;

use crate::args::Worker;

pub(crate) fn worker(args: &Worker) -> io::Result<()> {
    tarstuff_service::log_to_stderr(args.crew.log);
    tarstuff_service::work(&args.database, &args.crew.of(Some(args.workers))).map_err(io::Error::other)
}
