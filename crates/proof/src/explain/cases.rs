//! An argument that a player can follow: cuts that cannot be avoided, a few choices, and a dead end after each.
//!
//! A knot is undone only once. So to say which square's cut undoes it bars all the other cuts that would. This
//! holds for one sword, with no switcher and no bomb.

mod dead_end;
mod search;
mod tell;

use tarstuff_puzzle::{Corner, Square};

use self::dead_end::DeadEnd;
use super::circuit::{Circuit, Need};
use super::explanation::Explanation;
use super::narrow::Part;

/// More would not be read.
const MOST_CASES: usize = 6;

/// A knot must be undone.
#[derive(Clone)]
struct Step {
    knot: Corner,
    /// Where the cut is that undoes it, if that is settled.
    by: Option<Square>,
    ground: Ground,
}

#[derive(Clone)]
enum Ground {
    /// This could not be met otherwise.
    Forced(Need),
    /// Only cuts on these squares can undo the knot, and each has its case.
    OneOf(Vec<Square>),
}

/// The steps that lead to one dead end.
type Case = Vec<Step>;

struct Argument<'a> {
    part: &'a Part,
    circuit: Circuit,
}

/// A picture for each case, if there are few enough.
pub(super) fn refute(part: &Part) -> Option<Vec<Explanation>> {
    let (argument, cases) = Argument::against(part)?;
    Some(argument.tell(&cases))
}

/// The wanted squares that the cases speak of, in their order.
pub(super) fn squares_argued(part: &Part) -> Option<Vec<Square>> {
    let (argument, cases) = Argument::against(part)?;
    let mut argued = Vec::new();
    for need in cases.iter().flat_map(|case| argument.needs_cited(case)) {
        let has = |square: &&Square| match need {
            Need::Wanted(wanted) => **square == wanted,
            Need::Undone(knot) => square.corners().contains(&knot),
        };
        if !argued.iter().any(|square| has(&square)) {
            argued.extend(part.wanted.iter().find(has));
        }
    }
    Some(part.wanted.iter().copied().filter(|square| argued.contains(square)).collect())
}

impl<'a> Argument<'a> {
    /// The argument with the fewest cases, and those.
    fn against(part: &'a Part) -> Option<(Self, Vec<Case>)> {
        if part.room.has_extras() {
            return None;
        }
        let argument = Self { part, circuit: Circuit::new(part) };
        let cases = (1..=MOST_CASES).find_map(|most| argument.cases(Case::new(), most))?;
        let cases = cases.iter().map(|case| argument.trimmed(case)).collect();
        Some((argument, cases))
    }

    /// The needs on which a case rests, but for those that its own steps bring about.
    fn needs_cited(&self, case: &[Step]) -> Vec<Need> {
        let is_forced = |knot: Corner, steps: &[Step]| steps.iter().any(|step| step.knot == knot);
        let mut needs = Vec::new();
        let mut cite = |need: Need, before: &[Step]| {
            if !matches!(need, Need::Undone(knot) if is_forced(knot, before)) {
                needs.push(need);
            }
        };
        for (at, step) in case.iter().enumerate() {
            match step.ground {
                Ground::Forced(need) => cite(need, &case[..at]),
                Ground::OneOf(_) => cite(Need::Undone(step.knot), &case[..at]),
            }
        }
        match self.dead_end(case).expect("a case comes to a dead end") {
            DeadEnd::Unmet(need) => cite(need, case),
            DeadEnd::Outnumbered { many, .. } => {
                for knot in many {
                    cite(Need::Undone(knot), case);
                }
            }
        }
        needs
    }
}
