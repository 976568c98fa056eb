//! Looks for the fewest cases, by iterative deepening with failed-literal probing.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Corner, Square};

use super::{Argument, Case, Ground, Step};
use crate::explain::circuit::Need;

/// The visits to nodes after which the search gives up: a fraction of a second.
const MOST_WORK: usize = 20_000_000;

impl Argument<'_> {
    /// At most so many cases that go on from these steps, cover all plays, and each come to a dead end.
    pub(super) fn cases(&self, mut steps: Case, most: usize) -> Option<Vec<Case>> {
        while self.dead_end(&steps).is_none() {
            if !self.force(&mut steps)? {
                let mut choices = self.choices(&steps);
                choices.retain(|(_, squares)| squares.len() <= most);
                return choices.iter().find_map(|(knot, squares)| self.split(&steps, *knot, squares, most));
            }
        }
        Some(vec![steps])
    }

    fn split(&self, steps: &[Step], knot: Corner, squares: &[Square], most: usize) -> Option<Vec<Case>> {
        let mut cases = Vec::new();
        for (at, &square) in squares.iter().enumerate() {
            let still_to_come = squares.len() - at - 1;
            let step = Step { knot, by: Some(square), ground: Ground::OneOf(squares.to_vec()) };
            cases.extend(self.cases([steps, &[step]].concat(), most - cases.len() - still_to_come)?);
        }
        Some(cases)
    }

    /// Each knot that is due and open, with the squares that could undo it. The narrowest choice comes first.
    fn choices(&self, steps: &[Step]) -> Vec<(Corner, Vec<Square>)> {
        let open = self.due_knots(steps).into_iter().filter(|&knot| !is_settled(steps, knot));
        let mut choices: Vec<_> = open.map(|knot| (knot, self.undoers(steps, knot))).collect();
        choices.sort_by_key(|(_, squares)| squares.len());
        choices
    }

    fn undoers(&self, steps: &[Step], knot: Corner) -> Vec<Square> {
        let takers = self.circuit.takers(knot, &self.reach(steps, |_| false));
        BTreeSet::from_iter(takers.iter().map(|cut| cut.square)).into_iter().collect()
    }

    /// Adds steps that cannot be avoided, and says whether there were any. `None` once the work is spent.
    fn force(&self, steps: &mut Case) -> Option<bool> {
        let known = steps.len();
        let plan = self.circuit.relaxed_plan(&self.needs(steps), &self.reach(steps, |_| false));
        for (knot, square) in plan.iter().flat_map(|cut| cut.knots.iter().map(|&knot| (knot, cut.square))) {
            if self.circuit.work() > MOST_WORK {
                return None;
            }
            if is_settled(steps, knot) {
                continue;
            }
            let is_due = self.due_knots(steps).contains(&knot);
            // Whatever needs one cut on the knot needs the knot.
            let Some(need) = self.lost_without(steps, knot, None) else { continue };
            match self.lost_without(steps, knot, Some(square)) {
                Some(need) => steps.push(Step { knot, by: Some(square), ground: Ground::Forced(need) }),
                None if is_due => continue,
                None => steps.push(Step { knot, by: None, ground: Ground::Forced(need) }),
            }
            if self.dead_end(steps).is_some() {
                break;
            }
        }
        Some(steps.len() > known)
    }

    /// What could not be met if this square, or else any, never undid the knot.
    fn lost_without(&self, steps: &[Step], knot: Corner, by: Option<Square>) -> Option<Need> {
        let reached =
            self.reach(steps, |cut| cut.knots.contains(&knot) && by.is_none_or(|by| by == cut.square));
        self.unmet(steps, &reached)
    }

    /// The case without the forced steps that its dead end can do without.
    pub(super) fn trimmed(&self, case: &[Step]) -> Case {
        let mut case = case.to_vec();
        for at in (0..case.len()).rev() {
            let mut shorter = case.clone();
            if let Ground::Forced(_) = shorter.remove(at).ground
                && self.dead_end(&shorter).is_some()
                && self.still_follows(&mut shorter, at)
            {
                case = shorter;
            }
        }
        case
    }

    /// Whether the steps from this one on follow from those before them. It renews their grounds.
    fn still_follows(&self, case: &mut [Step], from: usize) -> bool {
        (from..case.len()).all(|at| {
            let (before, [step, ..]) = case.split_at_mut(at) else { return true };
            match &mut step.ground {
                Ground::OneOf(squares) => {
                    self.due_knots(before).contains(&step.knot) && self.undoers(before, step.knot) == *squares
                }
                Ground::Forced(need) => {
                    let Some(lost) = self.lost_without(before, step.knot, step.by) else { return false };
                    *need = lost;
                    true
                }
            }
        })
    }
}

fn is_settled(steps: &[Step], knot: Corner) -> bool {
    steps.iter().any(|step| step.knot == knot && step.by.is_some())
}
