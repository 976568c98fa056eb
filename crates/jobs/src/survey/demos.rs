//! The hold's own demos, and the wins of an earlier survey.

use tarstuff_puzzle::turns::{Exit, TurnPuzzle};
use tarstuff_puzzle::{Goal, Overrides, Solution};
use tarstuff_turns::{Play, Route, replay_commands};

use super::dossier::{Dossier, OwnDemo};
use super::inquiry::Inquiry;
use crate::lines::{Finding, FindingKind, Win};
use crate::words;

impl OwnDemo {
    pub(crate) fn as_broken(&self) -> Option<Finding> {
        let text = format!("{} is broken: {}.", self.name, self.fault.as_ref()?);
        Some(Finding::worry(FindingKind::DemoBroken, text))
    }

    pub(super) fn route(&self) -> Option<Route> {
        let scene = self.puzzle.as_turns()?.scene();
        Some(Route::new(scene.starts[0], scene.solution.as_ref().and_then(Solution::commands)?))
    }

    /// A win in fewer moves from the same start. Without monsters, it must leave by the same way too.
    pub(super) fn as_beaten(&self, has_monsters: bool, inquiry: &mut Inquiry) -> Option<Finding> {
        let puzzle = self.puzzle.as_turns().filter(|_| self.is_a_conquest)?;
        let own = self.route()?;
        let mut scene = puzzle.scene().clone();
        scene.goal = Goal::Win;
        if !has_monsters {
            let played = Some(replay_commands(puzzle, &own.commands)).filter(Play::is_victory)?;
            scene.leave_by = vec![Exit::At(played.player().square)];
        }
        let question = inquiry.ask(scene)?;
        let better = inquiry.win(question).filter(|win| win.commands.len() < own.commands.len())?;
        let text = format!(
            "{} takes {}. From the same start, the room is won in {}.",
            self.name,
            words::moves(own.commands.len() as u32),
            better.commands.len()
        );
        Some(Finding { worry: false, win: Win::of(better), ..Finding::worry(FindingKind::DemoBeaten, text) })
    }
}

/// The best known win of the earlier room, if it is none now. A demo has a finding of its own.
pub(super) fn broken_win(dossier: &Dossier, now: &TurnPuzzle, inquiry: &mut Inquiry) -> Option<Finding> {
    let mut earlier = dossier.earlier.as_ref()?.as_turns()?.scene().clone();
    let mut now = now.scene().clone();
    if !dossier.has_monsters {
        earlier.leave_by = vec![Exit::Other];
        now.leave_by = vec![Exit::Other];
    }
    let question = inquiry.look_up(earlier)?;
    let is_no_demo = |route: &&Route| dossier.demos.iter().all(|demo| demo.route().as_ref() != Some(route));
    let Route { start, commands, .. } = inquiry.win(question).filter(is_no_demo)?;
    let cause = if now.starts.contains(start) {
        let mut play = Play::new(&now.into_puzzle(&Overrides::default()).ok()?, *start);
        play.act_all(commands);
        if play.value().is_some() {
            return None;
        }
        let failure = words::failed_command(&play, commands).map(|(_, cause)| cause);
        failure.unwrap_or_else(|| format!("it {}", words::unmet_in_turns(&play, Goal::Win, None)))
    } else {
        format!("its start at {} is no way in now", start.square)
    };
    let text =
        format!("The earlier win in {} no longer works: {cause}.", words::moves(commands.len() as u32));
    Some(Finding::worry(FindingKind::WinBroken, text))
}
