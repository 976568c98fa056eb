//! What is in one room, by the game's numbers.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Species};

use crate::HoldError;
use crate::element::Element;
use crate::known;
use crate::numbers::monster;
use crate::script::Character;
use crate::squares::{Grid, Layers};

#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) grid: Grid,
    /// All but the characters, in the order in which they move.
    pub(crate) monsters: Vec<Placed>,
    /// Every square of every serpent.
    pub(crate) serpents: Vec<Square>,
    /// The squares of the red serpents' bodies, in no order, each with its type.
    pub(crate) pieces: Vec<(Square, i64)>,
    pub(crate) characters: Vec<Character>,
    /// Each orb and plate, with the squares that it acts on.
    pub(crate) orbs: Vec<(Placed, Vec<Placed>)>,
}

/// Something on a square, by the game's number for its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub(crate) kind: i64,
    pub(crate) square: Square,
    pub(crate) facing: Option<Direction>,
}

impl Placed {
    fn read(element: &Element) -> Result<Self, HoldError> {
        Ok(Self {
            kind: element.number("Type")?,
            square: element.square("X", "Y")?,
            facing: element.facing("O")?,
        })
    }

    /// What it is as a monster, if the turn model has it. Its facing or its age is yet to be set.
    pub(crate) fn species(&self) -> Option<Species> {
        known::species(self.kind)
    }

    fn is_serpent(&self) -> bool {
        self.species() == Some(Species::Serpent) || matches!(self.kind, monster::ADDER | monster::RATTLESNAKE)
    }
}

impl Contents {
    pub(crate) fn read(element: &Element) -> Result<Self, HoldError> {
        let columns = element.number("RoomCols")?;
        let rows = element.number("RoomRows")?;
        let grid = Grid::decode(columns, rows, &element.bytes("Squares")?);
        let mut grid = grid.map_err(|cause| element.error(cause))?;
        let pieces = grid.take_serpents();
        let serpents = pieces.iter().map(|&(square, _)| square).collect();
        Ok(Self { grid, monsters: Vec::new(), serpents, pieces, characters: Vec::new(), orbs: Vec::new() })
    }

    /// Takes an element inside the room's own.
    pub(crate) fn add(&mut self, element: &Element, format: i64) -> Result<(), HoldError> {
        match element.name() {
            "Monsters" if element.number("Type")? == monster::CHARACTER => {
                self.characters.push(Character::read(&element.bytes("ExtraVars")?, format));
            }
            "Monsters" => {
                let placed = Placed::read(element)?;
                if placed.is_serpent() {
                    self.serpents.push(placed.square);
                }
                self.monsters.push(placed);
            }
            "Pieces" if self.monsters.last().is_some_and(Placed::is_serpent) => {
                let square = element.square("X", "Y")?;
                self.serpents.push(square);
                if self.monsters.last().and_then(Placed::species) == Some(Species::Serpent) {
                    self.pieces.push((square, element.number("Type")?));
                }
            }
            "Orbs" => self.orbs.push((Placed::read(element)?, Vec::new())),
            "OrbAgents" => {
                if let Some((_, agents)) = self.orbs.last_mut() {
                    agents.push(Placed::read(element)?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn has(&self, monster: i64) -> bool {
        self.monsters.iter().any(|placed| placed.kind == monster)
    }

    /// Whether some orb or plate acts on a square of this sort.
    pub(crate) fn is_wired(&self, is_of_sort: impl Fn(Layers) -> bool) -> bool {
        let mut agents = self.orbs.iter().flat_map(|(_, agents)| agents);
        agents.any(|agent| self.grid.get(agent.square).is_some_and(&is_of_sort))
    }
}
