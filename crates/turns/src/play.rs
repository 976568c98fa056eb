//! A room in play, for those who want to press the keys themselves.

use std::sync::Arc;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Cell, Key, Monster, Start, TurnPuzzle};

use crate::aim::Aim;
use crate::rules::{Ending, Layer, Stage, State, Turn};

/// A room in play.
#[derive(Clone)]
pub struct Play {
    stage: Arc<Stage>,
    aim: Arc<Aim>,
    start: Start,
    state: State,
    cuts: Vec<Vec<Square>>,
}

/// Plays keys until they or the game end, from the first start at which they meet the goal, or else
/// get furthest.
pub fn replay(puzzle: &TurnPuzzle, keys: &[Key]) -> Play {
    let (starts, first) = (&puzzle.scene().starts, Play::new(puzzle, puzzle.scene().starts[0]));
    let played = |&start| {
        let mut play = Play::on(first.stage.clone(), first.aim.clone(), start);
        keys.iter().for_each(|&key| play.press(key));
        play
    };
    let merit = |play: &Play| {
        (play.value().is_some() && play.turns() as usize == keys.len(), play.turns(), play.ending().is_none())
    };
    starts.iter().rev().map(played).max_by_key(merit).unwrap_or(first)
}

impl Play {
    /// The room once the player has come in. Panics if the start is outside the room.
    pub fn new(puzzle: &TurnPuzzle, start: Start) -> Self {
        assert!(puzzle.scene().contains(start.square), "the start is outside the room");
        let stage = Stage::new(puzzle.scene());
        let aim = Aim::new(puzzle.scene(), &stage);
        Self::on(Arc::new(stage), Arc::new(aim), start)
    }

    fn on(stage: Arc<Stage>, aim: Arc<Aim>, start: Start) -> Self {
        let Turn { state, stabs, .. } = Turn::enter(&stage, start);
        let mut play = Self { stage, aim, start, state, cuts: Vec::new() };
        play.note(&stabs);
        play
    }

    /// Plays one turn, unless the game has ended.
    pub fn press(&mut self, key: Key) {
        if self.state.ending.is_none() {
            let mut turn = Turn::resume(&self.stage, std::mem::take(&mut self.state));
            turn.play(key);
            let Turn { state, stabs, .. } = turn;
            self.state = state;
            self.note(&stabs);
        }
    }

    fn note(&mut self, stabs: &[usize]) {
        if !stabs.is_empty() {
            let mut squares: Vec<Square> = stabs.iter().map(|&spot| self.stage.square(spot)).collect();
            squares.sort_unstable();
            squares.dedup();
            self.cuts.push(squares);
        }
    }

    /// Where the player came in.
    pub fn start(&self) -> Start {
        self.start
    }

    /// Where the player stands and faces. After leaving over an edge, it is the last square in the room.
    pub fn player(&self) -> Start {
        Start { square: self.stage.square(self.state.player), facing: self.state.facing }
    }

    /// The living monsters, in the order in which they move.
    pub fn monsters(&self) -> impl Iterator<Item = Monster> {
        self.state.actors.iter().map(|actor| Monster {
            species: actor.species,
            square: self.stage.square(actor.spot(&self.stage)),
        })
    }

    /// A square as it is now. Panics outside the room.
    pub fn cell(&self, square: Square) -> Cell {
        let spot = self.stage.spot(square);
        let mut cell = self.stage.cells[spot];
        (cell.ground, cell.thing) =
            (self.state.ground(&self.stage, spot), self.state.thing(&self.stage, spot));
        cell
    }

    /// The fuses and bombs that will burn in the next turn, in reading order.
    pub fn lit(&self) -> impl Iterator<Item = Square> {
        self.state.spots(Layer::Lit).map(|spot| self.stage.square(spot))
    }

    /// Whether the square is part of a plate that is down.
    pub fn is_down(&self, square: Square) -> bool {
        self.stage
            .plate_start(self.stage.spot(square))
            .is_some_and(|first| self.state.has(Layer::Down, first))
    }

    /// The turns played.
    pub fn turns(&self) -> u32 {
        self.state.turn
    }

    /// The squares cut in each turn that cut any.
    pub fn cuts(&self) -> &[Vec<Square>] {
        &self.cuts
    }

    /// The babies born so far.
    pub fn babies(&self) -> u32 {
        self.state.babies
    }

    /// The squares of tarstuff left.
    pub fn left(&self) -> u32 {
        self.state.tarstuff
    }

    /// The hostile monsters alive.
    pub fn hostile(&self) -> u32 {
        self.state.hostile
    }

    /// Whether the game would count the room as conquered if the player left now. One that had no hostile
    /// monster on entry is conquered whatever has hatched since.
    pub fn is_conquered(&self) -> bool {
        self.state.hostile == 0 || self.stage.is_peaceful()
    }

    /// Whether the player has left the room conquered.
    pub fn is_victory(&self) -> bool {
        self.ending() == Some(Ending::Left) && self.is_conquered()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    /// What the keys so far are worth, if the goal is met now.
    pub fn value(&self) -> Option<u32> {
        self.aim.cost(&self.state).map(|cost| self.aim.value(cost))
    }
}
