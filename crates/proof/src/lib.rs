//! Certificates and their checker. It depends on no engine, and states the rules of the game again,
//! square by square, so that one bug cannot fool both sides.
//!
//! A certificate is a solution, which is replayed, and a proof that nothing beats its bound. The proof
//! reasons about *facts* of a finished play, such as "this corner is gone", with linear inequalities.
//! `docs/certificates.md` in the repository specifies it. Proofs about [`blobs`] have rules of their own.

#![forbid(unsafe_code)]

mod explain;
mod file;
mod invariants;
mod splice;
mod trusted;

pub use explain::{Explanation, Figure, Marks, Places};
pub use trusted::certificate::{AnyProof, Certificate};
pub use trusted::refusal::Refusal;
pub use trusted::replay::{Failure, Replay, replay};
pub use trusted::rules::{Illegal, Position};
pub use trusted::{blobs, format};
// For the solver and the workbench.
#[doc(hidden)]
pub use {
    invariants::{Blob, Mismatch, check_invariants},
    splice::Splice,
    trusted::exhaustive::most_states,
};
