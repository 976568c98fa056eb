//! Reads demos, from a hold or from a `.demo` file.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use tarstuff_puzzle::turns::{Command, Start};

use crate::commands::{self, Coded};
use crate::element::{Element, for_each_element};
use crate::numbers::{BEETHRO, VICTORY_FLAG};
use crate::{FullRecording, HoldError, Refusal, RoomAddress};

const MAX_RECORDS: usize = 200_000;
const MAX_KEYS: usize = 16_000_000;
const DEMO_TYPE: i64 = 2;

/// One recorded visit to a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    address: RoomAddress,
    showing: Showing,
    pub(crate) visit: Result<Visit, HoldError>,
    /// Where in the hold each room is that was conquered before.
    conquered: HashSet<(i64, i64, i64)>,
    /// What its commands mean, if some of them move a cursor.
    with_placements: Option<Vec<Command>>,
}

/// How the player came in, and what they pressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    pub(crate) start: Start,
    commands: Vec<Coded>,
    /// The ids of the rooms that were conquered before.
    conquered: Vec<i64>,
    /// What the rooms seen before add to the checksum.
    rooms_sum: u32,
}

/// What a `Demos` record says about its saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Showing {
    game: i64,
    turns: usize,
    /// 0 stands for none.
    checksum: u32,
    claims_victory: bool,
}

impl Demo {
    /// Reads the demos of a `.demo` file. It is of use only with its [hold](crate::Hold::room_of).
    pub fn read_all(file: impl Read) -> Result<Vec<Self>, HoldError> {
        let mut records = DemoRecords::default();
        for_each_element(file, |element| {
            if element.is_root() { element.format().map(drop) } else { records.add(element) }
        })?;
        let demos = records.demos();
        if demos.is_empty() { Err(HoldError::new("there is no demo in it")) } else { Ok(demos) }
    }

    /// Whether it is played in the room with this address.
    pub fn is_of(&self, room: &RoomAddress) -> bool {
        room.is_same_room(&self.address)
    }

    /// Whether its file marks it as a victory.
    pub fn claims_victory(&self) -> bool {
        self.showing.claims_victory
    }

    /// Whether its room had been conquered before, and so is played without hostile monsters.
    #[doc(hidden)]
    pub fn is_return_visit(&self) -> bool {
        self.has_conquered(&self.address)
    }

    /// Compares a play with its checksum, if it has one and the play is its own.
    #[doc(hidden)]
    pub fn check_full_end(&self, played: &FullRecording) -> Result<(), Refusal> {
        let Ok(visit) = &self.visit else { return Ok(()) };
        let is_own = visit.start == played.start && self.commands().is_ok_and(|own| own == played.commands);
        // It is not known whether the game counts the keys that move a cursor, so either count passes.
        let sums = [played.commands.len(), visit.commands.len()]
            .map(|count| played.checksum(count).wrapping_add(visit.rooms_sum));
        let agrees = self.showing.checksum == 0 || sums.contains(&self.showing.checksum);
        if is_own && !agrees { Err(Refusal::Checksum) } else { Ok(()) }
    }

    /// The same demo, for a caller who has played it and knows what its commands come to, with a
    /// placement for each run of keys that only moves a cursor.
    #[doc(hidden)]
    pub fn with_placements(self, commands: Vec<Command>) -> Self {
        Self { with_placements: Some(commands), ..self }
    }

    pub(crate) fn commands(&self) -> Result<Vec<Command>, HoldError> {
        match &self.with_placements {
            Some(commands) => Ok(commands.clone()),
            None => self.visit.as_ref().map_err(HoldError::clone)?.commands(),
        }
    }

    pub(crate) fn has_conquered(&self, room: &RoomAddress) -> bool {
        self.conquered.contains(&room.in_hold())
    }
}

impl Visit {
    fn read(game: &Element) -> Result<Self, HoldError> {
        // Older games give no appearance. An appearance of 0 is a roach.
        let is_beethro = !game.has("StartRoomAppearance")? || game.number("StartRoomAppearance")? == BEETHRO;
        let has_sword = game.number("StartRoomSwordOff")? == 0 && game.number("StartRoomWeaponType")? == 0;
        if !is_beethro || !has_sword {
            return Err(game.error("the demo is not played by Beethro with his sword"));
        }
        let facing = game.facing("StartRoomO")?.ok_or_else(|| game.error("the player faces no way"))?;
        let start = Start { square: game.square("StartRoomX", "StartRoomY")?, facing };
        let commands = commands::read(&game.bytes("Commands")?).map_err(|cause| game.error(cause))?;
        let conquered = game.raw("ConqueredRooms")?;
        let count = |rooms: &str| u32::from(rooms.split_whitespace().count() as u8);
        let rooms_sum = (count(&conquered) << 24).wrapping_add(count(&game.raw("ExploredRooms")?) << 28);
        let conquered = conquered.split_whitespace().filter_map(|id| id.parse().ok()).collect();
        Ok(Self { start, commands, conquered, rooms_sum })
    }

    fn commands(&self) -> Result<Vec<Command>, HoldError> {
        let known = |(turn, coded): (usize, &Coded)| {
            coded.known().ok_or_else(|| {
                let code = coded.code;
                HoldError::new(format!(
                    "turn {turn} of the demo has command {code}, which the turn model lacks"
                ))
            })
        };
        (1..).zip(&self.commands).map(known).collect()
    }
}

impl Showing {
    fn read(demo: &Element) -> Result<Self, HoldError> {
        Ok(Self {
            game: demo.number("SavedGameID")?,
            turns: usize::try_from(demo.number("EndTurnNo")?.saturating_add(1)).unwrap_or(0),
            checksum: demo.number("Checksum")? as u32,
            claims_victory: demo.number("Flags")? & VICTORY_FLAG != 0,
        })
    }
}

/// The demos of a file, and the records by which the game tells which room each is of.
#[derive(Debug, Default)]
pub(crate) struct DemoRecords {
    /// Each one's first name, and when it was made.
    players: HashMap<i64, (Vec<u8>, i64)>,
    author: i64,
    created: i64,
    updated: i64,
    level_indices: HashMap<i64, i64>,
    /// Each one's level, and its place.
    rooms: HashMap<i64, (i64, i64, i64)>,
    /// Each one's room, and what happens there.
    games: HashMap<i64, (i64, Result<Visit, HoldError>)>,
    showings: Vec<Showing>,
    keys: usize,
}

impl DemoRecords {
    pub(crate) fn add(&mut self, element: &Element) -> Result<(), HoldError> {
        let number = |key| element.number(key);
        match element.name() {
            "Players" => {
                // A name that cannot be read spoils no room.
                let mut name = element.bytes("GID_OriginalNameMessage").unwrap_or_default();
                name.truncate(1024);
                self.players.insert(number("PlayerID")?, (name, number("GID_Created")?));
            }
            "Holds" => {
                self.author = number("GID_PlayerID")?;
                self.created = number("GID_Created")?;
                self.updated = number("LastUpdated")?;
            }
            "Levels" => {
                self.level_indices.insert(number("LevelID")?, number("GID_LevelIndex")?);
            }
            "Rooms" => {
                self.rooms
                    .insert(number("RoomID")?, (number("LevelID")?, number("RoomX")?, number("RoomY")?));
            }
            "SavedGames" if number("Type")? == DEMO_TYPE => {
                let visit = Visit::read(element);
                self.keys += visit.as_ref().map_or(0, |visit| visit.commands.len() + visit.conquered.len());
                self.games.insert(number("SavedGameID")?, (number("RoomID")?, visit));
            }
            "Demos" => self.showings.push(Showing::read(element)?),
            _ => {}
        }
        let records = self.players.len() + self.rooms.len() + self.games.len() + self.showings.len();
        if records > MAX_RECORDS || self.keys > MAX_KEYS {
            return Err(element.error(format!(
                "there are more than {MAX_RECORDS} players, rooms and demos, or {MAX_KEYS} keys"
            )));
        }
        Ok(())
    }

    /// A saved game counts once, up to the last turn that any demo shows of it.
    pub(crate) fn demos(&self) -> Vec<Demo> {
        let mut longest: HashMap<i64, Showing> = HashMap::new();
        for &showing in &self.showings {
            let kept = longest.entry(showing.game).or_insert(showing);
            if showing.turns > kept.turns {
                *kept = showing;
            }
        }
        let in_order = self.showings.iter().filter_map(|showing| longest.remove(&showing.game));
        in_order.filter_map(|showing| self.demo(showing)).collect()
    }

    fn demo(&self, showing: Showing) -> Option<Demo> {
        let (room, mut visit) = self.games.get(&showing.game)?.clone();
        let mut conquered = HashSet::new();
        if let Ok(visit) = &mut visit {
            visit.commands.truncate(showing.turns);
            let listed = visit.conquered.iter().filter(|id| self.rooms.contains_key(id));
            conquered.extend(listed.map(|&id| self.address(id).in_hold()));
        }
        Some(Demo { address: self.address(room), showing, visit, conquered, with_placements: None })
    }

    pub(crate) fn address(&self, room: i64) -> RoomAddress {
        let (level, x, y) = self.rooms.get(&room).copied().unwrap_or_default();
        let (author_name, author_created) = self.players.get(&self.author).cloned().unwrap_or_default();
        let level_index = self.level_indices.get(&level).copied().unwrap_or(0);
        RoomAddress {
            author_name,
            author_created,
            created: self.created,
            updated: self.updated,
            level_index,
            x,
            y,
        }
    }
}
