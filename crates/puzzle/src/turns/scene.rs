//! A room of the turn model, and the step from one as drawn to a puzzle that makes sense.

use std::ops::{Index, IndexMut};

use super::{
    Cell, Command, DoorColour, Exit, Ground, Monster, Potion, SceneError, Side, Species, Start, Thing,
    Trigger,
};
use crate::cuts::check_size;
use crate::text::one_line;
use crate::{Goal, Overrides, SetupError, Solution, Square};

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
    /// The commands that were played after entering, as far as the game takes them. The puzzle begins where they
    /// end: its solutions, its values and its most turns count from there.
    pub after: Vec<Command>,
    /// The squares just outside the room onto which the player can leave. With `None`, that is all of
    /// them for the goal `win`, and otherwise none.
    pub exits: Option<Vec<Square>>,
    /// For the goal `win`, the ways out that count. With none, they all do.
    pub leave_by: Vec<Exit>,
    /// No solution cuts these squares, or uses their orbs, plates, potions, tokens or bombs.
    pub forbidden: Vec<Square>,
    /// In the order in which they move, except that the player's doubles go first.
    pub monsters: Vec<Monster>,
    /// The squares of each serpent, from the head that is among the monsters to the tail.
    pub bodies: Vec<Vec<Square>>,
    /// The orbs and plates that do something.
    pub triggers: Vec<Trigger>,
    /// The solution that its author intends: keys, or steps of the cut model.
    pub solution: Option<Solution>,
}

/// A checked [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnPuzzle(pub(super) Scene);

const OUTSIDE: Cell = Cell { ground: Ground::Wall, mark: None, thing: None, target: false, covered: None };

impl Scene {
    /// An unnamed room of bare floor, to be cleared, with no start yet.
    pub fn new(width: usize, height: usize) -> Result<Self, SetupError> {
        check_size(width, height)?;
        Ok(Self {
            width,
            height,
            cells: vec![Cell::default(); width * height],
            name: String::new(),
            goal: Goal::default(),
            max_turns: None,
            starts: Vec::new(),
            after: Vec::new(),
            exits: None,
            leave_by: Vec::new(),
            forbidden: Vec::new(),
            monsters: Vec::new(),
            bodies: Vec::new(),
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

    /// Whether any of its monsters must die for the room to be conquered.
    #[doc(hidden)]
    pub fn has_hostile_monsters(&self) -> bool {
        self.monsters.iter().any(|monster| monster.species.is_hostile())
    }

    /// Whether the room has stairs, or an exit beside any edge.
    #[doc(hidden)]
    pub fn has_way_out(&self) -> bool {
        let leads_out = |square: Square| {
            self[square].ground == Ground::Stairs
                || Side::ALL.into_iter().any(|side| self.is_exit(side.of(square)))
        };
        self.squares().any(leads_out)
    }

    pub(super) fn is_beside_edge(&self, square: Square) -> bool {
        !self.contains(square) && Side::ALL.into_iter().any(|side| self.contains(side.of(square)))
    }

    /// The squares of the serpent whose head is here, the head first.
    #[doc(hidden)]
    pub fn body(&self, head: Square) -> Option<&[Square]> {
        self.bodies.iter().find(|body| body.first() == Some(&head)).map(Vec::as_slice)
    }

    /// Whether a mother is in the room.
    pub fn has_mother(&self) -> bool {
        self.monsters.iter().any(|monster| matches!(monster.species, Species::Mother(_)))
    }

    /// Applies the overrides and checks the outcome.
    pub fn into_puzzle(mut self, overrides: &Overrides) -> Result<TurnPuzzle, SceneError> {
        if overrides.swords.is_some_and(|swords| swords > 1) {
            return Err(SceneError::Swords);
        }
        self.apply(overrides)?;
        self.put_in_order();
        self.name = one_line(&self.name);
        self.check()?;
        Ok(TurnPuzzle(self))
    }

    fn apply(&mut self, overrides: &Overrides) -> Result<(), SceneError> {
        self.forbidden.extend(&overrides.forbid);
        self.goal = overrides.implied_goal().unwrap_or(self.goal);
        if !overrides.leave_by.is_empty() || overrides.goal.is_some_and(|goal| goal != Goal::Win) {
            self.leave_by.clone_from(&overrides.leave_by);
        }
        self.max_turns = overrides.max_turns.or(self.max_turns);
        if !overrides.starts.is_empty() {
            self.starts = Start::facing_any_way(&overrides.starts);
        }
        if let Some(facing) = overrides.facing {
            for start in &mut self.starts {
                start.facing = facing;
            }
        }
        if !overrides.targets.is_empty() {
            for cell in &mut self.cells {
                cell.target = false;
            }
            self.add_targets(&overrides.targets)?;
        }
        Ok(())
    }

    /// Monsters and triggers keep their order, but that doubles and orbs come first.
    fn put_in_order(&mut self) {
        self.forbidden.sort_unstable();
        self.forbidden.dedup();
        self.starts.sort_unstable();
        self.starts.dedup();
        self.monsters.sort_by_key(|monster| monster.sword_bearer().is_none());
        self.bodies.sort();
        self.triggers.sort_by_key(|trigger| trigger.plate.is_some());
    }

    pub(crate) fn add_targets(&mut self, targets: &[Square]) -> Result<(), SceneError> {
        for &target in targets {
            self.cell_mut(target)?.target = true;
        }
        Ok(())
    }

    pub(crate) fn add_potion(&mut self, square: Square, potion: Potion) -> Result<(), SceneError> {
        let cell = self.cell_mut(square)?;
        if cell.thing.is_some() {
            return Err(SceneError::Taken(square, "potion"));
        }
        cell.thing = Some(Thing::Potion(potion));
        Ok(())
    }

    pub(crate) fn add_tunnel(&mut self, square: Square, side: Side) -> Result<(), SceneError> {
        let cell = self.cell_mut(square)?;
        if cell.ground != Ground::Floor {
            return Err(SceneError::Taken(square, "tunnel"));
        }
        cell.ground = Ground::Tunnel(side);
        Ok(())
    }

    /// It covers what lies there.
    pub(crate) fn add_mirror(&mut self, square: Square) -> Result<(), SceneError> {
        let cell = self.cell_mut(square)?;
        cell.covered = cell.thing.replace(Thing::Mirror);
        Ok(())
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
        Self(Scene { name: one_line(name), ..self.0 })
    }

    /// Its room, goal and name.
    pub fn scene(&self) -> &Scene {
        &self.0
    }
}
