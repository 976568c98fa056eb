//! Collects the records of a hold that matter to tarstuff. They refer to each other in any order,
//! so nothing is linked here.

use std::collections::HashMap;
use std::io::Read;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::Direction;

use crate::HoldError;
use crate::demo::DemoRecords;
use crate::element::{Element, for_each_element};
use crate::script::{Character, Effect};
use crate::squares::Grid;

const MAX_ROOMS: usize = 25_000;
const MAX_SQUARES: usize = MAX_ROOMS * 38 * 32;
const MAX_LEVELS: usize = 10_000;
const MAX_ENTRANCES_IN_A_ROOM: usize = 38 * 32;
const CHARACTER: i64 = 29;

#[derive(Default)]
pub(crate) struct Records {
    pub(crate) name: String,
    pub(crate) levels: HashMap<i64, Level>,
    pub(crate) rooms: Vec<RoomRecord>,
    /// By the id of their room.
    pub(crate) entrances: HashMap<i64, Vec<Entrance>>,
    /// The scripts of the characters that the hold defines.
    pub(crate) scripts: HashMap<i64, Effect>,
    pub(crate) demos: DemoRecords,
    version: i64,
    squares: usize,
    /// Whether the `Rooms` element being read is the last of `rooms`, and not a mere reference.
    in_room: bool,
}

#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) name: String,
    pub(crate) order: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrance {
    pub(crate) square: Square,
    pub(crate) facing: Option<Direction>,
    pub(crate) is_main: bool,
}

#[derive(Debug)]
pub(crate) struct RoomRecord {
    pub(crate) id: i64,
    pub(crate) place: Place,
    pub(crate) contents: Result<Contents, HoldError>,
}

/// Where a room lies in the hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) level: i64,
    pub(crate) x: i64,
    pub(crate) y: i64,
}

#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) grid: Grid,
    /// All but the characters, in the order in which they move.
    pub(crate) monsters: Vec<Placed>,
    pub(crate) characters: Vec<Character>,
    /// Each orb and plate, with the squares that it acts on.
    pub(crate) orbs: Vec<(Placed, Vec<Placed>)>,
}

/// Something on a square, by the game's number for its type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) kind: i64,
    pub(crate) square: Square,
    pub(crate) facing: Option<Direction>,
}

impl Records {
    pub(crate) fn read(file: impl Read) -> Result<Self, HoldError> {
        let mut records = Self::default();
        for_each_element(file, |element| records.add(element))?;
        Ok(records)
    }

    fn add(&mut self, element: &Element) -> Result<(), HoldError> {
        self.demos.add(element)?;
        match (element.record(), element.name()) {
            (_, "drod" | "flashdrod") if element.is_root() => self.version = element.number("Version")?,
            _ if element.is_root() => return Err(element.error("this is not a hold: its root is not <drod>")),
            (None, "Holds") => self.name = element.text("NameMessage")?,
            (Some("Holds"), "Entrances") => {
                self.add_entrance(element, element.number("IsMainEntrance")? != 0)?
            }
            (Some("Holds"), "Characters") => {
                let character = Character::read(&element.bytes("ExtraVars")?, self.version);
                self.scripts.insert(element.number("CharID")?, character.script.unwrap_or_default());
            }
            (None, "Levels") => self.add_level(element)?,
            (None, "Rooms") => self.add_room(element)?,
            (Some("Rooms"), _) if self.in_room => {
                if let Some(room) = self.rooms.last_mut()
                    && let Ok(contents) = &mut room.contents
                    && let Err(error) = contents.add(element, self.version)
                {
                    room.contents = Err(error);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_entrance(&mut self, element: &Element, is_main: bool) -> Result<(), HoldError> {
        let entrance = Entrance { square: element.square()?, facing: element.facing("O")?, is_main };
        let in_room = self.entrances.entry(element.number("RoomID")?).or_default();
        if in_room.len() == MAX_ENTRANCES_IN_A_ROOM {
            return Err(element.error(format!("a room has more than {MAX_ENTRANCES_IN_A_ROOM} entrances")));
        }
        in_room.push(entrance);
        Ok(())
    }

    fn add_level(&mut self, element: &Element) -> Result<(), HoldError> {
        if self.levels.len() == MAX_LEVELS {
            return Err(element.error(format!("there are more than {MAX_LEVELS} levels")));
        }
        let order = match element.number("OrderIndex")? {
            0 => element.number("GID_LevelIndex")?,
            order => order,
        };
        self.levels.insert(element.number("LevelID")?, Level { name: element.text("NameMessage")?, order });
        // In game 1.6 a level holds its one entrance itself.
        if element.has("RoomID")? && element.has("X")? { self.add_entrance(element, true) } else { Ok(()) }
    }

    fn add_room(&mut self, element: &Element) -> Result<(), HoldError> {
        self.in_room = element.has("Squares")?;
        if !self.in_room {
            return Ok(());
        }
        let contents = Contents::read(element);
        self.squares += contents.as_ref().map_or(0, |room| (room.grid.width * room.grid.height) as usize);
        if self.rooms.len() == MAX_ROOMS || self.squares > MAX_SQUARES {
            return Err(element.error(format!("there is more in it than {MAX_ROOMS} rooms of 38x32")));
        }
        // The hundreds of `RoomY` repeat the level.
        let (x, y) = (element.number("RoomX")?, element.number("RoomY")?.rem_euclid(100));
        let place = Place { level: element.number("LevelID")?, x, y };
        self.rooms.push(RoomRecord { id: element.number("RoomID")?, place, contents });
        Ok(())
    }
}

impl Contents {
    fn read(element: &Element) -> Result<Self, HoldError> {
        let (columns, rows) = (element.number("RoomCols")?, element.number("RoomRows")?);
        let grid = Grid::decode(columns, rows, &element.bytes("Squares")?);
        let grid = grid.map_err(|cause| element.error(cause))?;
        Ok(Self { grid, monsters: Vec::new(), characters: Vec::new(), orbs: Vec::new() })
    }

    pub(crate) fn count(&self, monster: i64) -> usize {
        self.monsters.iter().filter(|placed| placed.kind == monster).count()
    }

    fn add(&mut self, element: &Element, version: i64) -> Result<(), HoldError> {
        let placed = || {
            Ok(Placed {
                kind: element.number("Type")?,
                square: element.square()?,
                facing: element.facing("O")?,
            })
        };
        match element.name() {
            "Monsters" => match element.number("Type")? {
                CHARACTER => self.characters.push(Character::read(&element.bytes("ExtraVars")?, version)),
                _ => self.monsters.push(placed()?),
            },
            "Orbs" => self.orbs.push((placed()?, Vec::new())),
            "OrbAgents" => {
                let agent = placed()?;
                self.orbs.last_mut().into_iter().for_each(|(_, agents)| agents.push(agent));
            }
            _ => {}
        }
        Ok(())
    }
}
