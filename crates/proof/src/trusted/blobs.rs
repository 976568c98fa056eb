//! The blob puzzle: its rules, and proofs that a solution needs so many pokes.
//!
//! A provoke removes two blobs and a poke adds three, so a solution for n blobs with p pokes has
//! (n + 5p) / 2 moves. `docs/blobs.md` in the repository specifies the proofs.

mod check;
mod colours;
mod crowds;
mod landmarks;
mod moats;
mod proof;
mod rules;
mod states;

pub(super) use check::check;
pub(crate) use colours::Colours;
pub use proof::{Crowd, MAX_MOATS, MAX_STATE_BLOBS, MAX_STATES, Moat, Proof, State};
// For the blob engine. What is promised of landmarks is their JSON.
#[doc(hidden)]
pub use proof::{FollowUp, Landmarks, Link, MAX_LANDMARK_SQUARES, POKE_WEIGHT, Zone};
pub(crate) use rules::distance;
pub use rules::{Failure, Illegal, Replay, play, replay};
