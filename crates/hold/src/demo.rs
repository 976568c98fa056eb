//! Reads demos, from a hold or from a `.demo` file.

use std::collections::HashMap;
use std::io::Read;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Key, Start};

use crate::element::Element;
use crate::records::Records;
use crate::{HoldError, RoomAddress};

const MAX_RECORDS: usize = 200_000;
const MAX_KEYS: usize = 16_000_000;
const DEMO_TYPE: i64 = 2;
/// Older games leave the attribute out.
pub(crate) const BEETHRO: i64 = 10008;

/// The game's code for each key.
pub(crate) const CODES: [(u8, Key); 11] = {
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    use Key::{Anticlockwise, Clockwise, Move, Wait};
    [
        (1, Move(N)),
        (2, Move(NE)),
        (3, Move(W)),
        (5, Move(E)),
        (6, Move(SW)),
        (7, Move(S)),
        (8, Move(SE)),
        (9, Clockwise),
        (10, Anticlockwise),
        (11, Move(NW)),
        (12, Wait),
    ]
};

/// One recorded visit to a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    pub(crate) address: RoomAddress,
    pub(crate) visit: Result<Visit, HoldError>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    pub(crate) start: Start,
    pub(crate) keys: Vec<Key>,
    /// Whether the room was conquered before, and so has no hostile monsters.
    pub(crate) is_conquered: bool,
}

impl Demo {
    /// Reads the demos of a `.demo` file. It is of use only with its [hold](crate::Hold::room_of).
    pub fn read_all(file: impl Read) -> Result<Vec<Self>, HoldError> {
        let demos = Records::read(file)?.demos.demos();
        if demos.is_empty() { Err(HoldError::new("there is no demo in it")) } else { Ok(demos) }
    }

    /// Whether it is played in the room with this address.
    pub fn is_of(&self, room: &RoomAddress) -> bool {
        room.is_same_room(&self.address)
    }
}

/// The demos of a file, and the records by which the game tells which room each is of.
#[derive(Debug, Default)]
pub(crate) struct DemoRecords {
    /// Each one's first name, and when it was made.
    players: HashMap<i64, (Vec<u8>, i64)>,
    /// The author's id, when it was made, and when it was last changed.
    hold: (i64, i64, i64),
    level_indices: HashMap<i64, i64>,
    /// Each one's level, and its place.
    rooms: HashMap<i64, (i64, i64, i64)>,
    games: HashMap<i64, (i64, Result<Visit, HoldError>)>,
    /// The id of each one's saved game.
    demos: Vec<i64>,
    keys: usize,
}

impl DemoRecords {
    pub(crate) fn add(&mut self, element: &Element) -> Result<(), HoldError> {
        let number = |key| element.number(key);
        match element.name() {
            _ if element.record().is_some() => return Ok(()),
            "Players" => {
                // A name that cannot be read spoils no room.
                let mut name = element.bytes("GID_OriginalNameMessage").unwrap_or_default();
                name.truncate(1024);
                self.players.insert(number("PlayerID")?, (name, number("GID_Created")?));
            }
            "Holds" => self.hold = (number("GID_PlayerID")?, number("GID_Created")?, number("LastUpdated")?),
            "Levels" => _ = self.level_indices.insert(number("LevelID")?, number("GID_LevelIndex")?),
            "Rooms" => {
                _ = self
                    .rooms
                    .insert(number("RoomID")?, (number("LevelID")?, number("RoomX")?, number("RoomY")?))
            }
            "SavedGames" if number("Type")? == DEMO_TYPE => {
                let visit = visit(element);
                self.keys += visit.as_ref().map_or(0, |visit| visit.keys.len());
                self.games.insert(number("SavedGameID")?, (number("RoomID")?, visit));
            }
            "Demos" => self.demos.push(number("SavedGameID")?),
            _ => {}
        }
        if self.players.len() + self.rooms.len() + self.games.len() + self.demos.len() > MAX_RECORDS
            || self.keys > MAX_KEYS
        {
            return Err(element.error(format!(
                "there are more than {MAX_RECORDS} players, rooms and demos, or {MAX_KEYS} keys"
            )));
        }
        Ok(())
    }

    /// A saved game counts once, however many demos show parts of it.
    pub(crate) fn demos(&self) -> Vec<Demo> {
        let mut seen = std::collections::HashSet::new();
        let games = self.demos.iter().filter(|&&id| seen.insert(id)).filter_map(|id| self.games.get(id));
        games.map(|(room, visit)| Demo { address: self.address(*room), visit: visit.clone() }).collect()
    }

    pub(crate) fn address(&self, room: i64) -> RoomAddress {
        let ((author, created, updated), (level, x, y)) =
            (self.hold, self.rooms.get(&room).copied().unwrap_or_default());
        let (author_name, author_created) = self.players.get(&author).cloned().unwrap_or_default();
        let level_index = self.level_indices.get(&level).copied().unwrap_or(0);
        RoomAddress { author_name, author_created, created, updated, level_index, x, y }
    }
}

fn visit(game: &Element) -> Result<Visit, HoldError> {
    let is_plain = matches!(game.number("StartRoomAppearance")?, 0 | BEETHRO)
        && game.number("StartRoomSwordOff")? == 0
        && game.number("StartRoomWeaponType")? == 0;
    if !is_plain {
        return Err(game.error("the demo is not played by Beethro with his sword"));
    }
    let coordinate = |key| game.number(key).map(|number| i32::try_from(number).unwrap_or(-1));
    let facing = game.facing("StartRoomO")?.ok_or_else(|| game.error("the player faces no way"))?;
    let start = Start { square: Square::new(coordinate("StartRoomX")?, coordinate("StartRoomY")?), facing };
    let key = |(turn, code): (usize, u8)| {
        let known = CODES.iter().find(|(it, _)| *it == code).map(|&(_, key)| key);
        known.ok_or_else(|| {
            game.error(format!("turn {turn} of the demo has command {code}, which the turn model lacks"))
        })
    };
    // Each command is followed by the pause before it.
    let codes = game.bytes("Commands")?.into_iter().step_by(2).take_while(|&code| code != 0);
    let room = game.number("RoomID")?;
    let is_conquered = game.raw("ConqueredRooms")?.split_whitespace().any(|id| id.parse() == Ok(room));
    Ok(Visit { start, keys: (1..).zip(codes).map(key).collect::<Result<_, _>>()?, is_conquered })
}
