//! The proof crate from outside. No engine is involved: certificates are written out or frozen.

mod blobs;
mod claims;
mod explain;
mod format;
mod frozen;
mod invariants;
mod landmarks;
mod reading;
mod rules;
mod steps;
mod trusted;

use serde_json::Value;
use tarstuff_proof::format::Proof;
use tarstuff_proof::{AnyProof, Certificate, replay};
use tarstuff_puzzle::{Claim, Puzzle, Solution};

/// `.room` text with `/` for each line break.
fn puzzle(text: &str) -> Puzzle {
    text.replace('/', "\n").parse().unwrap()
}

/// The claim that fits this solution and bound.
fn claim(puzzle: &Puzzle, solution: Option<&str>, bound: Option<u32>) -> Claim {
    let best = solution.map(|text| {
        let solution: Solution = text.parse().unwrap();
        let value = replay(puzzle, &solution).value.expect("the solution meets the goal");
        (solution, value)
    });
    Claim::new(puzzle.goal(), best, bound, None)
}

/// A certificate with no solution: `impossible` without a bound, and else `unknown`.
fn certificate(room: &str, bound: Option<u32>, steps: Value) -> Certificate {
    let puzzle = puzzle(room);
    let mut certificate = Certificate::new(puzzle.clone(), claim(&puzzle, None, bound), Proof::default());
    proof_of(&mut certificate).steps = serde_json::from_value(steps).unwrap();
    certificate
}

/// The proof in a certificate about a room.
fn proof_of(certificate: &mut Certificate) -> &mut Proof {
    let AnyProof::Cuts(proof) = &mut certificate.proof else { panic!("it is not about a room") };
    proof
}

/// "valid", or the refusal.
fn verdict(certificate: &Certificate) -> String {
    certificate.check().map_or_else(|refusal| refusal.to_string(), |()| "valid".to_owned())
}
