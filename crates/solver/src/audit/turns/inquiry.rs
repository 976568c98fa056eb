//! Puts each question of an audit to the solver, as a puzzle of its own.

use tarstuff_puzzle::turns::{Command, TurnPuzzle};
use tarstuff_puzzle::{Goal, Overrides, Square};
use tarstuff_search::Budget;
use tarstuff_turns::{Play, Route, begin_after, replay_commands};

use super::report::{Hope, TurnFinding};
use crate::turns::squares_lost_in;
use crate::{InternalError, Options, solve};

/// How good a solution is. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// The squares left covered, or the babies made as a negative number, if the goal is about those.
    loss: i64,
    turns: u32,
}

impl Rank {
    /// `None` if the route is no solution.
    pub(super) fn of(puzzle: &TurnPuzzle, route: &Route) -> Option<Self> {
        let scene = puzzle.scene();
        let mut play = Play::new(puzzle, route.start);
        if !play.act_all(&route.commands) {
            return None;
        }
        let value = play.value()?;
        if scene.goal == Goal::MostBabies {
            return Some(Self { loss: -i64::from(value), turns: 0 });
        }
        Some(Self { loss: squares_lost_in(scene, &play) as i64, turns: value })
    }
}

pub(super) struct Inquiry<'a> {
    pub(super) puzzle: &'a TurnPuzzle,
    pub(super) options: &'a Options,
    pub(super) budget: &'a Budget,
    /// The solutions known so far, the one that sets the standard first. Another must lose no more than that.
    pub(super) known: Vec<Route>,
}

impl Inquiry<'_> {
    /// Is there a solution that leaves this square alone? It may take one of so many `shares` of the time left.
    pub(super) fn without(&mut self, lynchpin: Square, shares: u32) -> Result<TurnFinding, InternalError> {
        let mut overrides = Overrides::default();
        overrides.forbid = vec![lynchpin];
        let posed = match self.puzzle.scene().clone().into_puzzle(&overrides) {
            Ok(posed) => posed,
            // No play can use a square that has nothing to use.
            Err(_) => self.puzzle.clone(),
        };
        if let Some(route) = self.known.iter().find(|route| self.is_up_to_standard(&posed, route)) {
            return Ok(TurnFinding::Yes(route.clone()));
        }
        self.ask(posed, &[], shares)
    }

    /// Finds the move at which an attempt became hopeless. Once it is, it stays so, which allows bisection.
    pub(super) fn hope_after(&mut self, attempt: &[Command]) -> Result<Hope, InternalError> {
        let lived = self.moves_lived(attempt);
        // There is hope after fewer moves than `low`, and none after `high`, if that is one of them.
        let mut low = 0;
        let mut high = lived + 1;
        while low < high {
            // If there is hope at the end, one question settles it.
            let moves = if high > lived { lived } else { low.midpoint(high) };
            let opening = &attempt[..moves];
            let finding = match begin_after(self.puzzle, opening) {
                Some(posed) => self.ask(posed, opening, 1 + (high - low).ilog2())?,
                None => TurnFinding::No,
            };
            match finding {
                TurnFinding::Yes(_) => low = moves + 1,
                TurnFinding::No => high = moves,
                TurnFinding::Undecided => return Ok(Hope::UndecidedAfter(moves)),
            }
        }
        Ok(if high > lived { Hope::Left } else { Hope::LostAfter(high) })
    }

    /// The moves before the first that is illegal or loses at once.
    fn moves_lived(&self, attempt: &[Command]) -> usize {
        let taken = replay_commands(self.puzzle, attempt).turns() as usize;
        let allowed = self.puzzle.scene().max_turns.map_or(taken, |most| taken.min(most as usize));
        match begin_after(self.puzzle, &attempt[..allowed]) {
            Some(_) => allowed,
            None => allowed.saturating_sub(1),
        }
    }

    /// `opening` leads from the audited puzzle to the one that is posed.
    fn ask(
        &mut self,
        posed: TurnPuzzle,
        opening: &[Command],
        shares: u32,
    ) -> Result<TurnFinding, InternalError> {
        let may_stop_anywhere =
            matches!(posed.scene().goal, Goal::MostBabies | Goal::LeastLeft | Goal::MostTargets);
        let options = Options {
            time_limit: self.budget.remaining() / shares,
            stops_at_first: !may_stop_anywhere,
            ..self.options.clone()
        };
        let answer = solve(&posed.into(), &options, &|_| ())?;
        let found =
            answer.full_route().map(|rest| Route::new(rest.start, [opening, &rest.commands].concat()));
        Ok(match found.filter(|route| self.is_up_to_standard(self.puzzle, route)) {
            Some(route) => {
                self.known.push(route.clone());
                TurnFinding::Yes(route)
            }
            None if answer.claim.status.is_decided() => TurnFinding::No,
            None => TurnFinding::Undecided,
        })
    }

    fn is_up_to_standard(&self, puzzle: &TurnPuzzle, route: &Route) -> bool {
        let standard = self.known.first().and_then(|first| Rank::of(self.puzzle, first));
        Rank::of(puzzle, route).is_some_and(|rank| standard.is_none_or(|standard| rank.loss <= standard.loss))
    }
}
