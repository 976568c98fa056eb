//! A room in play, for those who want to press the keys themselves.

use std::sync::Arc;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Cell, Command, Exit, Key, Mark, Monster, Species, Start, TurnPuzzle};

use crate::cost::CostModel;
use crate::rules::{Breed, Ending, Input, Item, Layer, Layout, Marking, State, Turn};

/// A room in play.
#[derive(Clone)]
pub struct Play {
    game: Game,
    costs: Arc<CostModel>,
    start: Start,
    cuts: Vec<Vec<Square>>,
}

self_cell::self_cell!(
    /// A turn with the layout that it borrows. Making a new one for each key costs as much as an empty room's turn.
    struct Game {
        owner: Arc<Layout>,
        #[covariant]
        dependent: Turn,
    }
);

impl Clone for Game {
    fn clone(&self) -> Self {
        let state = self.borrow_dependent().state.clone();
        Self::new(self.borrow_owner().clone(), |layout| Turn::resume(layout, state))
    }
}

/// Plays keys until they or the game end, from the first start at which they meet the goal, or else
/// get furthest.
pub fn replay(puzzle: &TurnPuzzle, keys: &[Key]) -> Play {
    let commands: Vec<Command> = keys.iter().copied().map(Command::Press).collect();
    replay_commands(puzzle, &commands)
}

/// The same with placements and switches. It stops at a command that the game would not take.
pub fn replay_commands(puzzle: &TurnPuzzle, commands: &[Command]) -> Play {
    let starts = &puzzle.scene().starts;
    let first = Play::new(puzzle, starts[0]);
    let played = |&start: &Start| {
        let costs = if puzzle.scene().leave_by.contains(&Exit::Other) {
            Arc::new(CostModel::new(puzzle.scene(), first.layout(), start.square))
        } else {
            first.costs.clone()
        };
        let mut play = Play::on(first.game.borrow_owner().clone(), costs, start);
        play.act_all(commands);
        play
    };
    let merit = |play: &Play| {
        let meets_goal = play.value().is_some() && play.turns() as usize == commands.len();
        (meets_goal, play.turns(), play.ending().is_none())
    };
    starts.iter().rev().map(played).max_by_key(merit).unwrap_or(first)
}

impl Play {
    /// The room once the player has come in, and has played the scene's `after`. Panics if the start is outside
    /// the room.
    pub fn new(puzzle: &TurnPuzzle, start: Start) -> Self {
        assert!(puzzle.scene().contains(start.square), "the start is outside the room");
        let layout = Layout::new(puzzle.scene());
        let costs = CostModel::new(puzzle.scene(), &layout, start.square);
        Self::on(Arc::new(layout), Arc::new(costs), start)
    }

    fn on(layout: Arc<Layout>, costs: Arc<CostModel>, start: Start) -> Self {
        let game = Game::new(layout, |layout| Turn::enter(layout, start));
        let mut play = Self { game, costs, start, cuts: Vec::new() };
        play.note_cuts();
        play
    }

    /// Plays one turn, unless the game has ended or waits for a double to be placed.
    pub fn press(&mut self, key: Key) {
        self.play(Input::Press(key));
    }

    /// Gives one command. Returns false, with nothing changed, if the game would not take it.
    pub fn act(&mut self, command: Command) -> bool {
        Input::of(command, self.layout()).is_some_and(|input| self.play(input))
    }

    /// Gives commands until the game would not take one. Returns whether it took them all.
    pub fn act_all(&mut self, commands: &[Command]) -> bool {
        commands.iter().all(|&command| self.act(command))
    }

    fn play(&mut self, input: Input) -> bool {
        let is_taken = self.game.with_dependent_mut(|_, turn| turn.play(input));
        self.note_cuts();
        is_taken
    }

    /// Every command that the game would take now.
    pub fn commands(&self) -> Vec<Command> {
        let mut inputs = Vec::new();
        self.game.borrow_dependent().list_inputs(&mut inputs);
        inputs.into_iter().map(|input| input.command(self.layout())).collect()
    }

    /// The double that the next command must place, if the game goes on.
    pub fn placing(&self) -> Option<Species> {
        let double = self.state().condition.placing.filter(|_| self.ending().is_none())?;
        Some(Species::from(Breed::Double(double)).turned_to(self.state().facing))
    }

    fn note_cuts(&mut self) {
        let stabs = &self.game.borrow_dependent().stabs;
        if !stabs.is_empty() {
            let mut squares: Vec<Square> = stabs.iter().map(|&spot| self.layout().square(spot)).collect();
            squares.sort_unstable();
            squares.dedup();
            self.cuts.push(squares);
        }
    }

    pub(crate) fn state(&self) -> &State {
        &self.game.borrow_dependent().state
    }

    fn layout(&self) -> &Layout {
        self.game.borrow_owner()
    }

    /// Where the player came in.
    pub fn start(&self) -> Start {
        self.start
    }

    /// Where the player stands and faces. After leaving over an edge, it is the last square in the room.
    pub fn player(&self) -> Start {
        Start { square: self.layout().square(self.state().player), facing: self.state().facing }
    }

    /// The living monsters, in the order in which they move.
    pub fn monsters(&self) -> impl Iterator<Item = Monster> {
        self.state()
            .actors
            .iter()
            .map(|actor| Monster { species: actor.species(), square: self.layout().square(actor.spot) })
    }

    /// The squares of each living serpent, from its head to its tail.
    #[doc(hidden)]
    pub fn bodies(&self) -> impl Iterator<Item = Vec<Square>> {
        self.state().actors.iter().filter(|actor| actor.breed == Breed::Serpent).map(|head| {
            let body = &self.state().bodies[usize::from(head.number)];
            [&head.spot].into_iter().chain(body).map(|&part| self.layout().square(part)).collect()
        })
    }

    /// Those of the player and the doubles that have a sword now.
    #[doc(hidden)]
    pub fn armed(&self) -> impl Iterator<Item = Start> {
        let doubles = self.state().doubles().filter(|double| double.is_armed(&self.layout().sites));
        let doubles =
            doubles.map(|double| Start { square: self.layout().square(double.spot), facing: double.facing });
        self.state().is_armed(self.layout()).then(|| self.player()).into_iter().chain(doubles)
    }

    /// Whether a speed potion is at work.
    pub(crate) fn is_hasted(&self) -> bool {
        self.state().condition.is_hasted
    }

    /// Whether haste kept the monsters still in the last turn.
    pub(crate) fn was_half_turn(&self) -> bool {
        self.state().condition.was_half_turn
    }

    /// A square as it is now. It may panic outside the room.
    pub fn cell(&self, square: Square) -> Cell {
        let spot = self.layout().spot(square);
        let site = self.layout().sites[spot];
        let mut cell = Cell::default();
        cell.ground = self.state().terrain(self.layout(), spot).into();
        cell.mark = site.marking.map(|marking| match marking {
            Marking::Arrow(designed) => Mark::Arrow(designed.turned(self.state().arrows_turned.into())),
            Marking::Ortho => Mark::Ortho,
        });
        let item = self.state().item(self.layout(), spot);
        cell.thing = item.map(Into::into);
        if item == Some(Item::Mirror) {
            cell.covered = self.state().fixed_item(self.layout(), spot).map(Into::into);
        }
        cell.target = site.is_target;
        cell
    }

    /// The fuses and bombs that will burn in the next turn, in reading order.
    pub fn lit(&self) -> impl Iterator<Item = Square> {
        self.state().layers.spots(Layer::Lit).map(|spot| self.layout().square(spot))
    }

    /// Whether the square is part of a plate that is down.
    pub fn is_down(&self, square: Square) -> bool {
        self.layout()
            .plate_start(self.layout().spot(square))
            .is_some_and(|first| self.state().layers.has(Layer::Down, first))
    }

    /// The moves played, as the game counts them: each turn, placement and switch.
    pub fn turns(&self) -> u32 {
        self.state().moves
    }

    /// The squares cut in each turn that cut any.
    pub fn cuts(&self) -> &[Vec<Square>] {
        &self.cuts
    }

    /// The babies born so far.
    pub fn babies(&self) -> u32 {
        self.state().babies
    }

    /// The squares of tarstuff left.
    pub fn left(&self) -> u32 {
        self.state().counts.tarstuff
    }

    /// The hostile monsters alive.
    pub fn hostile(&self) -> u32 {
        self.state().counts.hostile
    }

    /// Whether the game would count the room as conquered if the player left now. One that had no hostile
    /// monster on entry is conquered whatever has hatched since.
    pub fn is_conquered(&self) -> bool {
        self.state().counts.hostile == 0 || self.layout().is_peaceful()
    }

    /// Whether the player has left the room conquered.
    pub fn is_victory(&self) -> bool {
        self.ending() == Some(Ending::Left) && self.is_conquered()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state().ending
    }

    /// What the keys so far are worth, if the goal is met now.
    pub fn value(&self) -> Option<u32> {
        self.costs.cost(self.state()).map(|cost| self.costs.value(cost))
    }
}
