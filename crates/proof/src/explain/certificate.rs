//! Picks the explanation for a certificate's game.

use tarstuff_puzzle::{AnyPuzzle, Claim, Puzzle, Status, printable};

use super::explanation::Explanation;
use super::{blobs, cuts, faults};
use crate::{AnyProof, Certificate};

impl Certificate {
    /// Describes the proof. It means something only if [`Certificate::check`] accepts the certificate.
    ///
    /// This is quick, and says little about a proof by search. `tarstuff_solver::explain` says more.
    pub fn explain(&self) -> Explanation {
        self.with_caveat(match (&self.puzzle, &self.proof) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof)) => cuts::explain(puzzle, &self.claim, proof),
            (AnyPuzzle::Blobs(puzzle), AnyProof::Blobs(proof)) => blobs::explain(puzzle, &self.claim, proof),
            _ => Explanation::default(),
        })
    }

    /// The few words that go with every result. They may be vaguer than the summary of [`Certificate::explain`].
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        match (&self.puzzle, &self.proof) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof)) => cuts::summary(puzzle, &self.claim, proof),
            _ => self.explain().summary,
        }
    }

    /// Describes the proof, but an impossible room is narrowed to the places at fault. `solve` is asked about
    /// parts of it, and may give up.
    #[doc(hidden)]
    pub fn explain_with(&self, solve: &dyn Fn(&Puzzle) -> Option<Claim>) -> Explanation {
        match (&self.puzzle, &self.proof, self.claim.status) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof), Status::Impossible) => {
                let pictured = cuts::pictured(puzzle, &self.claim, proof);
                self.with_caveat(faults::explain(puzzle, pictured.unwrap_or_default(), solve))
            }
            _ => self.explain(),
        }
    }

    fn with_caveat(&self, mut told: Explanation) -> Explanation {
        told.paragraphs.splice(..0, self.caveat.as_deref().map(printable));
        told
    }
}
