//! Picks out of a proof the steps that can be drawn.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Claim, Corner, Goal, Kind, Puzzle, Square};

use crate::trusted::check::{Facts, corners, helpers};
use crate::trusted::format::{Fact, Proof, Runs, Step};
use crate::trusted::rules::cuttable_shapes;

/// The facts that are read in all. A proof that lists more is a search, and its start tells enough.
const MAX_LISTED: usize = 400_000;

pub(super) struct Outline<'a> {
    pub(super) claim: &'a Claim,
    pub(super) facts: Facts<'a>,
    /// Facts that no play makes true, by the proof's opening step.
    pub(super) never: BTreeSet<u32>,
    /// Sets of facts of which some target needs one.
    pub(super) barriers: Vec<Vec<u32>>,
    pub(super) counts: Vec<Count>,
    /// Whether it also rests on trying cases.
    pub(super) has_cases: bool,
    /// Whether only the summary will be read, so that nothing costly is worked out.
    pub(super) is_brief: bool,
}

/// A `count` step, with its enclosed corners.
pub(super) struct Count {
    pub(super) corners: Vec<Corner>,
    pub(super) light: i64,
    pub(super) dark: i64,
}

impl<'a> Outline<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, claim: &'a Claim, proof: &'a Proof) -> Self {
        let facts = Facts::new(puzzle.room());
        let wanted = puzzle.room().targets().filter_map(|target| match claim.goal {
            Goal::Uncover => Some(Fact::Free(target)),
            Goal::Reach => Some(facts.walk(target)),
            _ => None,
        });
        let wanted: BTreeSet<u32> = wanted.map(|fact| facts.number(fact)).collect();
        let mut left = MAX_LISTED;
        let mut list = |runs: &Runs| {
            let numbers = runs.runs().unwrap_or_default().into_iter().flatten();
            let numbers: Vec<u32> = numbers.take(left).collect();
            left -= numbers.len();
            (left > 0).then_some(numbers)
        };

        let mut never = BTreeSet::new();
        let mut barriers = Vec::new();
        let mut counts = Vec::new();
        for (at, step) in proof.steps.iter().enumerate() {
            match step {
                Step::First { among, facts: behind } if at == 0 || !wanted.is_empty() => {
                    let Some((among, behind)) = list(among).zip(list(behind)) else { break };
                    let Ok(helpers) = helpers(&facts, &among) else { break };
                    if at == 0 && helpers.is_empty() {
                        never.extend(among.into_iter().chain(behind));
                    } else if behind.iter().any(|fact| wanted.contains(fact)) {
                        barriers.push(helpers.into_iter().filter(|helper| !never.contains(helper)).collect());
                    }
                }
                &Step::Count { corners: ref listed, light, dark } => {
                    let Some(Ok(corners)) = list(listed).map(|listed| corners(&facts, &listed)) else {
                        break;
                    };
                    counts.push(Count { corners, light, dark });
                }
                _ => {}
            }
        }
        // The pictures never cite what a fact means.
        let has_cases = proof.steps.iter().any(|step| match step {
            Step::Sum { of, .. } => of.iter().any(|(_, cite)| cite.0.is_negative()),
            _ => matches!(step, Step::Suppose(_) | Step::Clause { .. }),
        });
        Self { claim, facts, never, barriers, counts, has_cases, is_brief: false }
    }

    pub(super) fn is_never(&self, fact: Fact) -> bool {
        self.never.contains(&self.facts.number(fact))
    }

    /// Whether nothing but a cut in tar can take this corner.
    pub(super) fn is_plain_tar(&self, corner: Corner) -> bool {
        let is_plain = |&taker: &u32| {
            let fact = Fact::from_number(taker, self.facts.room);
            self.never.contains(&taker)
                || matches!(fact, Some(Fact::Cut(_, mask)) if cuttable_shapes(Kind::Tar).contains(&mask))
        };
        let gate = self.facts.gate(self.facts.number(Fact::gone(corner)));
        gate.is_some_and(|gate| gate.inputs.iter().all(is_plain))
            && self.facts.room.kind(corner.0) == Some(Kind::Tar)
    }

    /// Where this fact cuts, if it is a cut.
    pub(super) fn square_of(&self, fact: u32) -> Option<Square> {
        match Fact::from_number(fact, self.facts.room)? {
            Fact::Cut(square, _) => Some(square),
            Fact::Strike(index) => Some(self.facts.moves.strikes[index as usize][0].0),
            _ => None,
        }
    }
}
