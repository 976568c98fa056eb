//! A room in play, for those who want to press the keys themselves.

use std::sync::Arc;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Cell, Key, Monster, Start, TurnPuzzle};

use crate::cost::CostModel;
use crate::rules::{Ending, Input, Layer, Layout, Spot, State, Turn};

/// A room in play.
#[derive(Clone)]
pub struct Play {
    layout: Arc<Layout>,
    costs: Arc<CostModel>,
    start: Start,
    state: State,
    cuts: Vec<Vec<Square>>,
}

/// Plays keys until they or the game end, from the first start at which they meet the goal, or else
/// get furthest.
pub fn replay(puzzle: &TurnPuzzle, keys: &[Key]) -> Play {
    let starts = &puzzle.scene().starts;
    let first = Play::new(puzzle, starts[0]);
    let played = |&start| {
        let mut play = Play::on(first.layout.clone(), first.costs.clone(), start);
        for &key in keys {
            play.press(key);
        }
        play
    };
    let merit = |play: &Play| {
        let meets_goal = play.value().is_some() && play.turns() as usize == keys.len();
        (meets_goal, play.turns(), play.ending().is_none())
    };
    starts.iter().rev().map(played).max_by_key(merit).unwrap_or(first)
}

impl Play {
    /// The room once the player has come in. Panics if the start is outside the room.
    pub fn new(puzzle: &TurnPuzzle, start: Start) -> Self {
        assert!(puzzle.scene().contains(start.square), "the start is outside the room");
        let layout = Layout::new(puzzle.scene());
        let costs = CostModel::new(puzzle.scene(), &layout);
        Self::on(Arc::new(layout), Arc::new(costs), start)
    }

    fn on(layout: Arc<Layout>, costs: Arc<CostModel>, start: Start) -> Self {
        let Turn { state, stabs, .. } = Turn::enter(&layout, start);
        let mut play = Self { layout, costs, start, state, cuts: Vec::new() };
        play.note(&stabs);
        play
    }

    /// Plays one turn, unless the game has ended.
    pub fn press(&mut self, key: Key) {
        let mut turn = Turn::resume(&self.layout, std::mem::take(&mut self.state));
        turn.play(Input::Press(key));
        let Turn { state, stabs, .. } = turn;
        self.state = state;
        self.note(&stabs);
    }

    fn note(&mut self, stabs: &[Spot]) {
        if !stabs.is_empty() {
            let mut squares: Vec<Square> = stabs.iter().map(|&spot| self.layout.square(spot)).collect();
            squares.sort_unstable();
            squares.dedup();
            self.cuts.push(squares);
        }
    }

    #[cfg(test)]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// Where the player came in.
    pub fn start(&self) -> Start {
        self.start
    }

    /// Where the player stands and faces. After leaving over an edge, it is the last square in the room.
    pub fn player(&self) -> Start {
        Start { square: self.layout.square(self.state.player), facing: self.state.facing }
    }

    /// The living monsters, in the order in which they move.
    pub fn monsters(&self) -> impl Iterator<Item = Monster> {
        self.state
            .actors
            .iter()
            .map(|actor| Monster { species: actor.species(), square: self.layout.square(actor.spot) })
    }

    /// A square as it is now. Panics outside the room.
    pub fn cell(&self, square: Square) -> Cell {
        let spot = self.layout.spot(square);
        let site = self.layout.sites[spot];
        let mut cell = Cell::default();
        cell.ground = self.state.terrain(&self.layout, spot).into();
        cell.mark = site.marking.map(Into::into);
        cell.thing = self.state.item(&self.layout, spot).map(Into::into);
        cell.target = site.is_target;
        cell
    }

    /// The fuses and bombs that will burn in the next turn, in reading order.
    pub fn lit(&self) -> impl Iterator<Item = Square> {
        self.state.layers.spots(Layer::Lit).map(|spot| self.layout.square(spot))
    }

    /// Whether the square is part of a plate that is down.
    pub fn is_down(&self, square: Square) -> bool {
        self.layout
            .plate_start(self.layout.spot(square))
            .is_some_and(|first| self.state.layers.has(Layer::Down, first))
    }

    /// The turns played.
    pub fn turns(&self) -> u32 {
        self.state.moves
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
        self.state.counts.tarstuff
    }

    /// The hostile monsters alive.
    pub fn hostile(&self) -> u32 {
        self.state.counts.hostile
    }

    /// Whether the game would count the room as conquered if the player left now. One that had no hostile
    /// monster on entry is conquered whatever has hatched since.
    pub fn is_conquered(&self) -> bool {
        self.state.counts.hostile == 0 || self.layout.is_peaceful()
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
        self.costs.cost(&self.state).map(|cost| self.costs.value(cost))
    }
}
