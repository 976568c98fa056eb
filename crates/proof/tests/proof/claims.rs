//! The top-level fields: against the solution, against each other, and against the proof.

use serde_json::json;
use tarstuff_proof::Certificate;
use tarstuff_puzzle::{Claim, Goal, Status, TieBreak};

use crate::{certificate, claim, proof_of, puzzle, verdict};

/// One cut clears the tar, and none does not.
fn one_cut(goal: &str, bound: u32) -> Certificate {
    let mut certificate = certificate(&format!("goal: {goal}/TTT/TTT"), None, json!([{"settle": [-2]}]));
    certificate.claim = claim(certificate.puzzle.as_cuts().unwrap(), Some("1,0"), Some(bound));
    certificate
}

fn changed(mut certificate: Certificate, change: impl FnOnce(&mut Claim)) -> String {
    change(&mut certificate.claim);
    verdict(&certificate)
}

#[test]
fn each_field_must_fit_the_solution_and_the_others() {
    type Change = fn(&mut Claim);
    let changes: [(Change, &str); 11] = [
        (|claim| claim.goal = Goal::LeastLeft, "the goal is least-left, but the puzzle's is clear"),
        (|claim| claim.value = Some(2), "the value is 2, but should be 1"),
        (|claim| claim.value = None, "the value is null, but should be 1"),
        (|claim| claim.solution = None, "the value is 1, but should be null"),
        (|claim| claim.bound = Some(2), "the solution beats the bound 2"),
        (|claim| claim.bound = None, "the solution beats the bound null"),
        (|claim| claim.bound = Some(0), "the status is optimal, but the other fields make it feasible"),
        (
            |claim| claim.status = Status::Unknown,
            "the status is unknown, but the other fields make it optimal",
        ),
        (|claim| claim.solution = "".parse().ok(), "the solution does not meet the goal"),
        (
            |claim| claim.solution = "1,0 1,0".parse().ok(),
            "the solution is illegal at step 2: there is no tarstuff at 1,0",
        ),
        (
            |claim| claim.tie_break = Some(TieBreak { cuts: 1, bound: 1 }),
            "the tie-break does not fit the goal and the solution's cuts",
        ),
    ];
    assert_eq!(verdict(&one_cut("clear", 1)), "valid");
    assert_eq!(verdict(&one_cut("clear", 0)), "valid", "a weaker bound is still true");
    for (change, reason) in changes {
        assert_eq!(changed(one_cut("clear", 1), change), format!("false claim: {reason}"));
    }
}

#[test]
fn the_proof_is_held_to_the_claim_in_the_fields() {
    for bound in [None, Some(2), Some(u32::MAX)] {
        assert_eq!(
            changed(one_cut("clear", 1), |claim| *claim = Claim::new(Goal::Clear, None, bound, None)),
            "the proof ends without ruling out a play that beats the claim"
        );
    }
}

#[test]
fn a_tie_break_needs_its_own_proof() {
    let tied = |cuts, bound, status, steps| {
        let mut certificate = one_cut("least-left", 0);
        proof_of(&mut certificate).tie_break = serde_json::from_value(steps).unwrap();
        changed(certificate, |claim| {
            (claim.tie_break, claim.status) = (Some(TieBreak { cuts, bound }), status)
        })
    };
    // Square 0,0 is free (fact 97), so its corner is gone, so a cut was made.
    let proof = || json!([{"settle": [-194, -2]}]);
    let unfinished = "the tie-break ends without ruling out a play that beats the claim";
    assert_eq!(tied(1, 1, Status::Optimal, proof()), "valid");
    assert_eq!(tied(1, 0, Status::Feasible, json!([])), "valid");
    assert_eq!(tied(1, 1, Status::Optimal, json!([])), unfinished);
    assert_eq!(tied(1, 2, Status::Feasible, proof()), unfinished);
    assert_eq!(
        tied(1, 1, Status::Optimal, json!(["conclude"])),
        "tie-break step 2 (conclude): no case is open"
    );
    assert_eq!(
        tied(1, 0, Status::Optimal, proof()),
        "false claim: the status is optimal, but the other fields make it feasible"
    );
    assert_eq!(
        tied(0, 0, Status::Optimal, proof()),
        "false claim: the tie-break does not fit the goal and the solution's cuts"
    );
}

#[test]
fn a_certificate_is_about_one_room_and_goal() {
    let certificate = one_cut("clear", 1);
    assert!(certificate.is_about(&puzzle("name: renamed/solution: 1,1/TTT/TTT").into()));
    for edited in ["goal: least-left/TTT/TTT", "MMM/MMM", "swords: 2/TTT/TTT", "TTT/TTT/floor:/_../..."] {
        assert!(!certificate.is_about(&puzzle(edited).into()), "{edited}");
    }
}
