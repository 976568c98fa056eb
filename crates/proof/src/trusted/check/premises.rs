//! The claim's opposite, as two inequalities. They come from the top-level fields alone.

use tarstuff_puzzle::{Corner, Floor, Goal};

use super::facts::Facts;
use super::flaw::Flaw;
use super::linear::Linear;
use crate::trusted::format::Fact;

/// What a proof answers with no.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    /// Does a play meet the goal and beat this bound, if there is one?
    Beats(Option<u32>),
    /// Is a play at least as good as `value` with fewer than `cuts` cuts?
    FewerCuts { value: u32, cuts: u32 },
}

/// Premises 0 and 1.
pub(super) fn premises(facts: &Facts, goal: Goal, question: Question) -> [Result<Linear, Flaw>; 2] {
    match question {
        Question::Beats(None) => [meets(facts, goal), Linear::new(Vec::new(), 0)],
        Question::Beats(Some(bound)) => [meets(facts, goal), beats(facts, goal, bound, 1)],
        Question::FewerCuts { value, cuts } => {
            [beats(facts, goal, value, 0), beats(facts, Goal::Clear, cuts, 1)]
        }
    }
}

fn meets(facts: &Facts, goal: Goal) -> Result<Linear, Flaw> {
    let room = facts.room;
    let covered = room.tarstuff().map(|(square, _)| square);
    let wanted: Vec<Fact> = match goal {
        Goal::Clear => covered.map(Corner).filter(|&k| room.encloses(k)).map(Fact::gone).collect(),
        Goal::Uncover => covered.filter(|&square| room[square].target).map(Fact::Free).collect(),
        Goal::Reach => room.targets().map(|target| facts.walk(target)).collect(),
        _ => Vec::new(),
    };
    Linear::new(wanted.iter().map(|&fact| (facts.number(fact), 1)).collect(), wanted.len() as i64)
}

/// The play's value is better than `value` by at least `margin`.
fn beats(facts: &Facts, goal: Goal, value: u32, margin: i64) -> Result<Linear, Flaw> {
    let room = facts.room;
    let mut terms = Vec::new();
    let value = i64::from(value);
    for (square, _) in room.tarstuff() {
        // What freeing the square gains, and what cutting it gains.
        let (free, cut) = match goal {
            Goal::Clear | Goal::Uncover | Goal::Reach => (0, -1),
            Goal::MostBabies if room[square].floor == Floor::Pit => (0, 0),
            Goal::MostBabies => (1, -1),
            Goal::LeastLeft => (1, 0),
            Goal::MostTargets => (room[square].target.into(), 0),
            _ => unreachable!("a puzzle has a goal of the cut model"),
        };
        terms.push((facts.number(Fact::Free(square)), free));
        terms.extend(facts.stabs(square).map(|(fact, _)| (facts.number(fact), cut)));
        if goal == Goal::MostBabies && facts.can_burn(square) {
            terms.push((facts.number(Fact::Burnt(square)), cut));
        }
    }
    let gain_at_value = match goal {
        Goal::Clear | Goal::Uncover | Goal::Reach => -value,
        Goal::MostBabies => value,
        Goal::LeastLeft => room.tarstuff().count() as i64 - value,
        Goal::MostTargets => {
            value - room.targets().filter(|&target| room.kind(target).is_none()).count() as i64
        }
        _ => unreachable!("a puzzle has a goal of the cut model"),
    };
    Linear::new(terms, gain_at_value + margin)
}
