//! Explains a certificate, and solves parts of its room where that makes the reason plainer.

use std::time::{Duration, Instant};

use tarstuff_proof::{Certificate, Explanation};

use crate::{Options, solve};

const TIME_IN_ALL: Duration = Duration::from_secs(20);
/// One question gets at most one part in this many of the time that is left, so the last ones get some too.
const SHARES: u32 = 10;
const MEMORY_FOR_A_PART: u64 = 256 << 20;

/// Says why a certificate's claim holds. It means something only if [`Certificate::check`] accepts that.
///
/// An impossible room is narrowed to the places at fault, which may take up to about 20 seconds.
pub fn explain(certificate: &Certificate) -> Explanation {
    let deadline = Instant::now() + TIME_IN_ALL;
    let options =
        Options { memory_limit: MEMORY_FOR_A_PART, threads: 1, stops_at_first: true, ..Options::default() };
    certificate.explain_with(&|part| {
        let time_limit = deadline.checked_duration_since(Instant::now())? / SHARES;
        let answer = solve(&part.clone().into(), &Options { time_limit, ..options.clone() }, &|_| ());
        answer.ok().map(|answer| answer.claim)
    })
}
