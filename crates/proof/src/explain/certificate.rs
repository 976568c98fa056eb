//! Picks the explanation for a certificate's game.

use tarstuff_puzzle::AnyPuzzle;

use super::explanation::Explanation;
use super::{blobs, cuts};
use crate::{AnyProof, Certificate};

impl Certificate {
    /// Describes the proof. It means something only if [`Certificate::check`] accepts the certificate.
    pub fn explain(&self) -> Explanation {
        match (&self.puzzle, &self.proof) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof)) => cuts::explain(puzzle, &self.claim, proof),
            (AnyPuzzle::Blobs(puzzle), AnyProof::Blobs(proof)) => blobs::explain(puzzle, &self.claim, proof),
            _ => Explanation::default(),
        }
    }
}
