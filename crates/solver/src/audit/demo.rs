//! The cuts that a demo makes, as a solution of the cut model.

use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::turns::{Command, Key, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Action, Item, Puzzle, Solution, Square, Step, Switcher};
use tarstuff_turns::Play;

/// The cuts and blasts that these keys make in a room, with the switches that they need in `puzzle`, which
/// is that room in the cut model. A cut that it cannot make, as in tarstuff that grew, is kept to be refused.
pub fn cuts_of_keys(room: &TurnPuzzle, start: Start, keys: &[Key], puzzle: &Puzzle) -> Solution {
    let commands: Vec<Command> = keys.iter().copied().map(Command::Press).collect();
    cuts_of_commands(room, start, &commands, puzzle)
}

/// The same with placements and switches. It stops at a command that the game would not take.
#[doc(hidden)]
pub fn cuts_of_commands(room: &TurnPuzzle, start: Start, commands: &[Command], puzzle: &Puzzle) -> Solution {
    let mut play = Play::new(room, start);
    let mut transcript = Transcript::new(puzzle);
    transcript.catch_up(&play);
    for &command in commands {
        if !play.act(command) {
            break;
        }
        transcript.catch_up(&play);
    }
    transcript.steps.into_iter().collect()
}

/// The turn on which tarstuff first grows in a demo, if the demo's cuts fail in the cut model only after that.
/// Nothing grows in the cut model, so such a failure says nothing about the demo.
pub(super) fn growth_in_the_way(demo: &TurnPuzzle, puzzle: &Puzzle) -> Option<u32> {
    let scene = demo.scene();
    let commands = scene.solution.as_ref()?.commands()?;
    let start = *scene.starts.first()?;
    let turn = first_growth(demo, start, &commands)?;
    let before_growth = cuts_of_commands(demo, start, &commands[..turn], puzzle);
    if replay(puzzle, &before_growth).failure.is_some() {
        return None;
    }
    let whole = cuts_of_commands(demo, start, &commands, puzzle);
    replay(puzzle, &whole).value.is_none().then_some(turn as u32)
}

/// The first turn, from 1, after which tarstuff is on a square that had none.
fn first_growth(room: &TurnPuzzle, start: Start, commands: &[Command]) -> Option<usize> {
    let covered = |play: &Play| -> Vec<bool> {
        let things = room.scene().squares().map(|square| play.cell(square).thing);
        things.map(|thing| matches!(thing, Some(Thing::Tarstuff(_)))).collect()
    };
    let mut play = Play::new(room, start);
    let mut before = covered(&play);
    for (turn, &command) in (1..).zip(commands) {
        if !play.act(command) {
            break;
        }
        let after = covered(&play);
        if before.iter().zip(&after).any(|(&was, &is)| is && !was) {
            return Some(turn);
        }
        before = after;
    }
    None
}

/// The steps of the cut model that match a play of the turn model so far.
struct Transcript {
    position: Position,
    bombs: Vec<Square>,
    steps: Vec<Step>,
    /// How many of the play's turns with cuts have their steps.
    strikes: usize,
}

impl Transcript {
    fn new(puzzle: &Puzzle) -> Self {
        let room = puzzle.room();
        Self {
            position: Position::new(room, None),
            bombs: room.bombs().collect(),
            steps: Vec::new(),
            strikes: 0,
        }
    }

    fn catch_up(&mut self, play: &Play) {
        for stabs in &play.cuts()[self.strikes..] {
            let mut ways = ways_to_stab(stabs);
            let chosen = ways.iter().position(|way| self.is_legal(way)).unwrap_or(0);
            for step in ways.swap_remove(chosen) {
                self.add(step);
            }
        }
        self.strikes = play.cuts().len();
        for bomb in self.bombs.clone() {
            // One step may set off a whole chain.
            let is_standing = self.position.room()[bomb].item == Some(Item::Bomb);
            if is_standing && play.cell(bomb).thing != Some(Thing::Bomb) {
                self.add(Action::Bomb(bomb).into());
            }
        }
    }

    fn is_legal(&self, steps: &[Step]) -> bool {
        let mut trial = self.position.clone();
        steps.iter().all(|step| trial.play(step).is_ok())
    }

    /// An illegal step is kept too, and leaves the position as it is.
    fn add(&mut self, step: Step) {
        _ = self.position.play(&step);
        self.steps.push(step);
    }
}

/// The stabs of one turn, after up to two switches and with up to one among them. The plainest way is first.
fn ways_to_stab(stabs: &[Square]) -> Vec<Vec<Step>> {
    let switches = Switcher::ALL.map(Action::Switch);
    let cuts: Vec<Action> = stabs.iter().copied().map(Action::Cut).collect();
    let mut strikes = vec![cuts.clone()];
    for at in 1..cuts.len() {
        for switch in switches {
            strikes.push([&cuts[..at], &[switch], &cuts[at..]].concat());
        }
    }
    let mut openings = vec![Vec::new()];
    openings.extend(switches.map(|switch| vec![switch]));
    for first in switches {
        openings.extend(switches.map(|second| vec![first, second]));
    }
    let mut ways = Vec::new();
    for opening in &openings {
        for strike in &strikes {
            let mut way: Vec<Step> = opening.iter().copied().map(Step::from).collect();
            way.extend(Step::new(strike.clone()));
            ways.push(way);
        }
    }
    ways
}
