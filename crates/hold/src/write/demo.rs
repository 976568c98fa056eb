//! A solution as a demo. It is played in the room as written, so that no demo goes out that does otherwise.

use tarstuff_puzzle::turns::{Command, Direction, Key, Scene, Start, TurnPuzzle};
use tarstuff_puzzle::{Overrides, Solution};
use tarstuff_turns::{Ending, Play, replay_commands};

use crate::FullRecording;
use crate::numbers::{DEATH_FLAG, VICTORY_FLAG};

#[derive(Clone, Debug)]
pub(super) struct NewDemo {
    pub(super) recording: FullRecording,
    pub(super) flags: i64,
}

/// The commands of a solution, and what they do in the room as designed.
pub(super) struct Intended {
    commands: Vec<Command>,
    play: Play,
}

impl Intended {
    /// `None` if there are no keys to show.
    pub(super) fn play(puzzle: &TurnPuzzle, solution: &Solution, warnings: &mut Vec<String>) -> Option<Self> {
        let Some(mut commands) = solution.commands() else {
            warnings.push(
                "the solution is cuts, and a demo needs keys; `tarstuff keys` finds some to give with --solution"
                    .into(),
            );
            return None;
        };
        let play = replay_commands(puzzle, &commands);
        let taken = play.turns() as usize;
        if taken < commands.len() {
            warnings.push(format!(
                "the game would not take move {} of the solution, so no demo has it; `tarstuff verify` says why",
                taken + 1
            ));
            commands.truncate(taken);
        } else if taken > 0 && play.value().is_none() {
            warnings.push("the solution does not meet the goal; `tarstuff verify` says why".into());
        }
        (taken > 0).then_some(Self { commands, play })
    }

    pub(super) fn start(&self) -> Start {
        self.play.start()
    }

    /// `None` if the commands do something else in the room as it is written.
    pub(super) fn record_in(&self, written: &Scene, warnings: &mut Vec<String>) -> Option<NewDemo> {
        let demo = written.clone().into_puzzle(&Overrides::default()).ok().and_then(|it| self.record(&it));
        if demo.is_none() {
            warnings.push(
                "the solution ends otherwise in the room as it is written, so it has no demo; \
                 solve the room in the new hold"
                    .into(),
            );
        }
        demo
    }

    fn record(&self, written: &TurnPuzzle) -> Option<NewDemo> {
        let (&last, before) = self.commands.split_last()?;
        let mut almost = Play::new(written, self.start());
        if !almost.act_all(before) {
            return None;
        }
        // A diagonal step over an edge goes straight across, but stairs must be stepped on.
        let mut lasts = vec![last];
        if self.play.ending() == Some(Ending::Left) {
            lasts.extend(Direction::ALL.map(|way| Command::Press(Key::Move(way))));
        }
        lasts.into_iter().find_map(|last| {
            let mut play = almost.clone();
            let is_same = play.act(last) && self.ends_like(&play);
            is_same.then(|| NewDemo::of(&play, [before, &[last]].concat()))
        })
    }

    fn ends_like(&self, other: &Play) -> bool {
        let outcome = |play: &Play| (play.ending(), play.hostile(), play.left(), play.babies());
        let has_left = other.ending() == Some(Ending::Left);
        outcome(&self.play) == outcome(other) && (has_left || self.play.player() == other.player())
    }
}

impl NewDemo {
    fn of(play: &Play, commands: Vec<Command>) -> Self {
        let flags = match play.ending() {
            Some(Ending::Died(_)) => DEATH_FLAG,
            _ if play.is_victory() => VICTORY_FLAG,
            _ => 0,
        };
        Self { recording: FullRecording::new(play.start(), commands, play.player(), play.hostile()), flags }
    }
}
