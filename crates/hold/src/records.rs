//! Collects the records of a hold that matter to tarstuff. They refer to each other in any order,
//! so nothing is linked here.

use std::collections::HashMap;
use std::io::Read;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Start};

use crate::HoldError;
use crate::contents::Contents;
use crate::demo::DemoRecords;
use crate::element::{Element, for_each_element};
use crate::script::{Character, Effect};

pub(crate) const MAX_ROOMS: usize = 25_000;
const MAX_SQUARES: usize = MAX_ROOMS * 38 * 32;
pub(crate) const MAX_LEVELS: usize = 10_000;
const MAX_ENTRANCES_IN_A_ROOM: usize = 38 * 32;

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
    pub(crate) format: i64,
    squares: usize,
    /// Whether the `Rooms` element being read is the last of `rooms`, and not a mere reference.
    in_room: bool,
}

#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) name: String,
    pub(crate) order: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entrance {
    pub(crate) square: Square,
    pub(crate) facing: Option<Direction>,
    pub(crate) is_main: bool,
}

#[derive(Debug)]
pub(crate) struct RoomRecord {
    pub(crate) id: i64,
    pub(crate) place: Location,
    /// Whether its level is complete only once it is conquered.
    pub(crate) is_required: bool,
    pub(crate) contents: Result<Contents, HoldError>,
}

/// Where a room lies in the hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub(crate) level: i64,
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl Entrance {
    /// One that faces no way is taken to face any.
    pub(crate) fn starts(self) -> Vec<Start> {
        match self.facing {
            Some(facing) => vec![Start { square: self.square, facing }],
            None => Start::facing_any_way(&[self.square]),
        }
    }
}

impl Records {
    pub(crate) fn read(file: impl Read) -> Result<Self, HoldError> {
        let mut records = Self::default();
        for_each_element(file, |element| records.add(element))?;
        Ok(records)
    }

    /// Game 1.6 nests rooms in levels and levels in the hold, so those are taken at any depth.
    fn add(&mut self, element: &Element) -> Result<(), HoldError> {
        if element.is_root() {
            self.format = element.format()?;
            return Ok(());
        }
        self.demos.add(element)?;
        match element.name() {
            "Holds" => self.name = element.text("NameMessage")?,
            "Levels" => self.add_level(element)?,
            "Rooms" => self.add_room(element)?,
            _ if element.is_inside("Rooms") => self.add_to_room(element),
            "Entrances" => self.add_entrance(element, element.number("IsMainEntrance")? != 0)?,
            "Characters" => {
                let character = Character::read(&element.bytes("ExtraVars")?, self.format);
                self.scripts.insert(element.number("CharID")?, character.script.unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }

    /// An error spoils only that room.
    fn add_to_room(&mut self, element: &Element) {
        if self.in_room
            && let Some(room) = self.rooms.last_mut()
            && let Ok(contents) = &mut room.contents
            && let Err(error) = contents.add(element, self.format)
        {
            room.contents = Err(error);
        }
    }

    fn add_entrance(&mut self, element: &Element, is_main: bool) -> Result<(), HoldError> {
        let entrance = Entrance { square: element.square("X", "Y")?, facing: element.facing("O")?, is_main };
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
        let y = element.number("RoomY")?.rem_euclid(100);
        let place = Location { level: element.number("LevelID")?, x: element.number("RoomX")?, y };
        let is_required = element.number("IsRequired")? != 0;
        self.rooms.push(RoomRecord { id: element.number("RoomID")?, place, is_required, contents });
        Ok(())
    }
}
