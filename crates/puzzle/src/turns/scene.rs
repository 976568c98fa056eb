//! A room of the turn model, and the step from one as drawn to a puzzle that makes sense.

use std::collections::HashSet;
use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Cell, Direction, DoorColour, Ground, Monster, Species, Thing, Trigger};
use crate::{Goal, MAX_SIDE, Overrides, SetupError, Solution, Square};

/// The most turns that a puzzle may allow.
pub const MAX_TURNS: u32 = 10_000;

/// A puzzle of the turn model as someone described it, not yet checked. It is indexed by [`Square`], and
/// everything outside it reads as bare wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    width: usize,
    height: usize,
    cells: Vec<Cell>,
    /// What to call it; may be empty.
    pub name: String,
    /// What it asks for.
    pub goal: Goal,
    /// The most turns that a solution may take.
    pub max_turns: Option<u32>,
    /// The ways in, of which the player picks one.
    pub starts: Vec<Start>,
    /// The squares just outside the room onto which the player can leave. With `None`, that is all of
    /// them for the goal `win`, and otherwise none.
    pub exits: Option<Vec<Square>>,
    /// In the order in which they move, except that mimics go first.
    pub monsters: Vec<Monster>,
    /// The orbs and plates that do something.
    pub triggers: Vec<Trigger>,
    /// The solution that its author intends: keys, or steps of the cut model.
    pub solution: Option<Solution>,
}

/// Where the player stands, and where the sword points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Start {
    /// The player's square.
    pub square: Square,
    /// The sword is on the next square this way.
    pub facing: Direction,
}

/// A checked [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnPuzzle(Scene);

/// Why a [`Scene`] is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum SceneError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the turn model needs a player, and the room has no start")]
    NoPlayer,
    #[error("{0} is outside the room")]
    Outside(Square),
    #[error("two stand on {0}")]
    Crowded(Square),
    #[error("there is no {1} at {0}")]
    Missing(Square, &'static str),
    #[error("the exit {0} is not just outside an edge of the room")]
    Exit(Square),
    #[error("the turn model has mimics in place of a number of swords; list them under monsters")]
    Swords,
    #[error("squares can be forbidden only in the cut model")]
    Forbid,
    #[error("a mother gives babies without end, so most-babies needs a most number of turns: --max-turns")]
    Endless,
    #[error("the most turns must be at most {MAX_TURNS}, not {0}")]
    MaxTurns(u32),
}

const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const OUTSIDE: Cell = Cell { ground: Ground::Wall, mark: None, thing: None, target: false };

impl Scene {
    /// An unnamed room of bare floor, to be cleared, with no start yet.
    pub fn new(width: usize, height: usize) -> Result<Self, SetupError> {
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(SetupError::Size { width, height });
        }
        let (name, goal, max_turns, starts, exits, monsters, triggers, solution) = Default::default();
        let cells = vec![Cell::default(); width * height];
        Ok(Self { width, height, cells, name, goal, max_turns, starts, exits, monsters, triggers, solution })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the square is in the room.
    pub fn contains(&self, square: Square) -> bool {
        (0..self.width as i32).contains(&square.x) && (0..self.height as i32).contains(&square.y)
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// Whether the player can leave the room onto this square.
    pub fn is_exit(&self, square: Square) -> bool {
        self.is_beside_edge(square)
            && self.exits.as_ref().map_or(self.goal == Goal::Win, |exits| exits.contains(&square))
    }

    /// Whether the room has stairs, or an exit beside any edge.
    pub fn has_way_out(&self) -> bool {
        let leads_out = |square: Square| {
            self[square].ground == Ground::Stairs
                || SIDES.iter().any(|&(dx, dy)| self.is_exit(square.offset(dx, dy)))
        };
        self.squares().any(leads_out)
    }

    fn is_beside_edge(&self, square: Square) -> bool {
        !self.contains(square) && SIDES.iter().any(|&(dx, dy)| self.contains(square.offset(dx, dy)))
    }

    /// Whether a mother is in the room.
    pub fn has_mother(&self) -> bool {
        self.monsters.iter().any(|monster| matches!(monster.species, Species::Mother(_)))
    }

    /// Applies the overrides and checks the outcome.
    pub fn into_puzzle(mut self, overrides: &Overrides) -> Result<TurnPuzzle, SceneError> {
        if overrides.swords.is_some_and(|swords| swords > 1) {
            return Err(SceneError::Swords);
        } else if !overrides.forbid.is_empty() {
            return Err(SceneError::Forbid);
        }
        self.goal = overrides.goal.unwrap_or(self.goal);
        self.max_turns = overrides.max_turns.or(self.max_turns);
        if !overrides.starts.is_empty() {
            self.starts = Start::facing_any_way(&overrides.starts);
        }
        self.starts.iter_mut().for_each(|start| start.facing = overrides.facing.unwrap_or(start.facing));
        self.starts.sort_unstable();
        self.starts.dedup();
        if !overrides.targets.is_empty() {
            self.cells.iter_mut().for_each(|cell| cell.target = false);
            self.add_targets(&overrides.targets)?;
        }
        self.monsters.sort_by_key(|monster| monster.species.is_hostile());
        self.triggers.sort_by_key(|trigger| trigger.plate.is_some());
        self.name = crate::text::one_line(&self.name);
        self.check().map(|()| TurnPuzzle(self))
    }

    pub(crate) fn add_targets(&mut self, targets: &[Square]) -> Result<(), SceneError> {
        targets.iter().try_for_each(|&target| self.cell_mut(target).map(|cell| cell.target = true))
    }

    pub(crate) fn need_yellow_door(&self, square: Square) -> Result<(), SceneError> {
        match self[square].ground {
            Ground::Open(DoorColour::Yellow) | Ground::Closed(DoorColour::Yellow) => Ok(()),
            _ => Err(SceneError::Missing(square, "yellow door")),
        }
    }

    pub(crate) fn cell_mut(&mut self, square: Square) -> Result<&mut Cell, SceneError> {
        if self.contains(square) { Ok(&mut self[square]) } else { Err(SceneError::Outside(square)) }
    }

    fn check(&self) -> Result<(), SceneError> {
        let (starts, monsters) = (
            self.starts.iter().map(|start| start.square),
            self.monsters.iter().map(|monster| monster.square),
        );
        let links = self.triggers.iter().flat_map(|trigger| &trigger.links).map(|&(_, door)| door);
        let mut taken = HashSet::new();
        let lacks = |trigger: &Trigger| match trigger.plate {
            Some(_) => (self[trigger.square].ground != Ground::Plate)
                .then_some(SceneError::Missing(trigger.square, "plate")),
            None => (self[trigger.square].thing != Some(Thing::Orb))
                .then_some(SceneError::Missing(trigger.square, "orb")),
        };
        let lacks_targets = self.goal.needs_targets() && !self.cells.iter().any(|cell| cell.target);
        let is_endless = self.goal == Goal::MostBabies && self.has_mother() && self.max_turns.is_none();
        let errors = [
            self.starts.is_empty().then_some(SceneError::NoPlayer),
            starts
                .clone()
                .chain(monsters.clone())
                .chain(links.clone())
                .find(|&square| !self.contains(square))
                .map(SceneError::Outside),
            { monsters }.find(|&square| !taken.insert(square)).map(SceneError::Crowded),
            self.triggers.iter().find_map(lacks),
            { links }.find_map(|door| self.need_yellow_door(door).err()),
            self.exits
                .iter()
                .flatten()
                .find(|&&exit| !self.is_beside_edge(exit))
                .map(|&exit| SceneError::Exit(exit)),
            lacks_targets.then_some(SetupError::NoTargets(self.goal).into()),
            is_endless.then_some(SceneError::Endless),
            self.max_turns.filter(|&turns| turns > MAX_TURNS).map(SceneError::MaxTurns),
        ];
        errors.into_iter().flatten().next().map_or(Ok(()), Err)
    }
}

impl Index<Square> for Scene {
    type Output = Cell;

    fn index(&self, square: Square) -> &Cell {
        if self.contains(square) {
            &self.cells[square.y as usize * self.width + square.x as usize]
        } else {
            &OUTSIDE
        }
    }
}

/// Panics outside the room.
impl IndexMut<Square> for Scene {
    fn index_mut(&mut self, square: Square) -> &mut Cell {
        assert!(self.contains(square), "only squares in the room can be changed");
        &mut self.cells[square.y as usize * self.width + square.x as usize]
    }
}

impl Start {
    /// Each of these squares, with each facing.
    pub fn facing_any_way(squares: &[Square]) -> Vec<Self> {
        squares.iter().flat_map(|&square| Direction::ALL.map(|facing| Self { square, facing })).collect()
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} facing {}", self.square, self.facing)
    }
}

impl TurnPuzzle {
    pub(crate) fn named(self, name: &str) -> Self {
        Self(Scene { name: crate::text::one_line(name), ..self.0 })
    }

    /// Its room, goal and name.
    pub fn scene(&self) -> &Scene {
        &self.0
    }
}
