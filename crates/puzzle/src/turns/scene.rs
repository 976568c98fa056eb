//! A room of the turn model, and the step from one as drawn to a puzzle that makes sense.

use std::collections::HashSet;
use std::ops::{Index, IndexMut};

use super::{Cell, DoorColour, Ground, Monster, Species, Start, Thing, Trigger};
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
        Ok(Self {
            width,
            height,
            cells: vec![Cell::default(); width * height],
            name: String::new(),
            goal: Goal::default(),
            max_turns: None,
            starts: Vec::new(),
            exits: None,
            monsters: Vec::new(),
            triggers: Vec::new(),
            solution: None,
        })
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
        if self.starts.is_empty() {
            return Err(SceneError::NoPlayer);
        }
        self.check_squares()?;
        self.check_triggers()?;
        if let Some(&exit) = self.exits.iter().flatten().find(|&&exit| !self.is_beside_edge(exit)) {
            return Err(SceneError::Exit(exit));
        }
        if self.goal.needs_targets() && !self.cells.iter().any(|cell| cell.target) {
            return Err(SetupError::NoTargets(self.goal).into());
        }
        match self.max_turns {
            None if self.goal == Goal::MostBabies && self.has_mother() => Err(SceneError::Endless),
            Some(turns) if turns > MAX_TURNS => Err(SceneError::MaxTurns(turns)),
            _ => Ok(()),
        }
    }

    /// A start may be on a monster, which entering then removes.
    fn check_squares(&self) -> Result<(), SceneError> {
        let starts = self.starts.iter().map(|start| start.square);
        let monsters = || self.monsters.iter().map(|monster| monster.square);
        let mut named = starts.chain(monsters()).chain(self.linked_doors());
        if let Some(square) = named.find(|&square| !self.contains(square)) {
            return Err(SceneError::Outside(square));
        }
        let mut taken = HashSet::new();
        monsters()
            .find(|&square| !taken.insert(square))
            .map_or(Ok(()), |square| Err(SceneError::Crowded(square)))
    }

    fn check_triggers(&self) -> Result<(), SceneError> {
        for &Trigger { square, plate, .. } in &self.triggers {
            match plate {
                Some(_) if self[square].ground != Ground::Plate => {
                    return Err(SceneError::Missing(square, "plate"));
                }
                None if self[square].thing != Some(Thing::Orb) => {
                    return Err(SceneError::Missing(square, "orb"));
                }
                _ => {}
            }
        }
        self.linked_doors().try_for_each(|door| self.need_yellow_door(door))
    }

    fn linked_doors(&self) -> impl Iterator<Item = Square> {
        self.triggers.iter().flat_map(|trigger| &trigger.links).map(|&(_, door)| door)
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

impl TurnPuzzle {
    pub(crate) fn named(self, name: &str) -> Self {
        Self(Scene { name: crate::text::one_line(name), ..self.0 })
    }

    /// Its room, goal and name.
    pub fn scene(&self) -> &Scene {
        &self.0
    }
}
