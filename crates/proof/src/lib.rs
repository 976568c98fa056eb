//! Certificates and their checker. It depends on no engine, and states the rules of the game again,
//! square by square, so that one bug cannot fool both sides.
//!
//! A certificate is a solution, which is replayed, and a proof that nothing beats its bound. The proof
//! reasons about *facts* of a finished play, such as "this corner is gone", with linear inequalities.
//! `docs/certificates.md` in the repository specifies it. Proofs about [`blobs`] have rules of their own.

#![forbid(unsafe_code)]

pub mod blobs;
mod certificate;
mod check;
mod explain;
pub mod format;
mod invariants;
mod replay;
mod rules;
mod splice;

pub use certificate::{AnyProof, Certificate, Refusal};
pub use explain::{Explanation, Marks, Places};
pub use replay::{Failure, Replay, replay};
pub use rules::{Illegal, Position};
// For the solver and the workbench.
#[doc(hidden)]
pub use {
    invariants::{Blob, Mismatch, check_invariants},
    splice::Splice,
};
