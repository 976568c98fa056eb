//! The one way in: a puzzle and limits go in, a checked result and its certificate come out.
//!
//! ```
//! use tarstuff_puzzle::{AnyPuzzle, Status};
//! use tarstuff_solver::{Options, solve};
//!
//! let puzzle: AnyPuzzle = "TTTT\nTTTT".parse()?;
//! let mut options = Options::default();
//! options.certify = true;
//! let answer = solve(&puzzle, &options, &|_progress| ())?;
//!
//! assert_eq!(answer.claim.status, Status::Impossible);
//! assert_eq!(answer.reason, "the tar at 0,0 is out of balance, so a piece of it must stay");
//! assert_eq!(answer.certificate.map(|certificate| certificate.check()), Some(Ok(())));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod after;
mod answer;
pub mod audit;
mod blobs;
mod bridge;
mod checkpoint;
mod engines;
mod explain;
mod keys;
mod memory;
mod needless;
mod options;
mod resume;
mod turns;

pub use answer::{Answer, FirstSolution, InternalError, Stats, solve};
pub use checkpoint::{BadCheckpoint, Checkpoint};
pub use explain::explain;
pub use keys::{Keyed, carry_to_victory, find_keys, walk_out};
pub use options::{Algorithm, Options};
pub use resume::resume;
pub use tarstuff_cuts::Progress;
pub use tarstuff_search::Limit;
// For the inputs of the program.
#[doc(hidden)]
pub use {
    after::after_cuts,
    answer::solve_from_routes,
    bridge::{NotRelaxed, Relaxed, relax},
};
