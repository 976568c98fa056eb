//! Writes puzzles as a hold that the game imports.
//!
//! The game's importer crashes on records that it does not expect, and on attributes in another order. So
//! every record here is as its own exporter writes it.

mod demo;
mod from_cuts;
mod level;
mod monsters;
mod neighbours;
mod room;
mod stand_ins;
mod ways;

use std::io::{self, Write};

use flate2::Crc;
use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::Start;

pub use self::level::NewLevel;
use self::room::Place;
use crate::numbers::orientation;
use crate::records::{MAX_LEVELS, MAX_ROOMS};
use crate::xml::{self, DemoPlace, FIRST_ID, text};

/// The size of every room in the game.
const WIDTH: i32 = 38;
const HEIGHT: i32 = 32;
/// Stairs to this entrance end the hold.
const THE_END: usize = 0;
const AUTHOR: &str = "tarstuff";
const NOTHING_IS_FORBIDDEN: &str = "the game forbids nothing, so the forbidden squares are like any others";

/// Writes a `.hold` file with these levels. The stairs of each lead to the next.
///
/// ```
/// use tarstuff_hold::{Hold, NewLevel, write_hold};
///
/// let puzzle = "name: Strip\nmap:\n@...\n.TTT\n.TTT".parse()?;
/// let mut file = Vec::new();
/// write_hold("Mine", &[NewLevel::new(&puzzle, None)?], &mut file)?;
/// assert_eq!(Hold::read(&file[..])?.rooms().next().unwrap().name(), "Strip Entrance");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(hidden)]
pub fn write_hold(name: &str, levels: &[NewLevel], file: impl Write) -> io::Result<()> {
    let mut parts = Parts { now: xml::now(), ..Parts::default() };
    for (number, level) in (1..).zip(levels) {
        parts.add(level, number, number == levels.len())?;
    }
    if levels.is_empty() {
        return Err(io::Error::other("a hold needs at least one room"));
    } else if levels.len() > MAX_LEVELS || parts.room_count > MAX_ROOMS {
        return Err(io::Error::other(format!(
            "a hold can have {MAX_LEVELS} levels and {MAX_ROOMS} rooms at most; split it into several"
        )));
    }
    xml::write(&parts.into_records(name, levels.len()), file)
}

/// The records so far, by their place in the file.
#[derive(Default)]
struct Parts {
    now: u64,
    entrances: String,
    entrance_count: usize,
    /// Each level, followed by its rooms.
    levels: String,
    room_count: usize,
    demos: String,
    demo_count: usize,
}

impl Parts {
    /// Levels count from 1.
    fn add(&mut self, level: &NewLevel, number: usize, is_last: bool) -> io::Result<()> {
        let id = FIRST_ID + number - 1;
        let main_room = FIRST_ID + self.room_count;
        let name = if level.scene.name.is_empty() { &format!("Room {number}") } else { &level.scene.name };
        for (index, &start) in level.ways.entrances.iter().enumerate() {
            self.add_entrance(main_room, start, index == 0, level.task.as_ref().unwrap_or(name));
        }
        let now = self.now;
        self.levels += &format!(
            "<Levels HoldID='{FIRST_ID}' GID_LevelIndex='{number}' OrderIndex='{number}' PlayerID='{FIRST_ID}' \
             NameMessage='{}' Created='{now}' LastUpdated='{now}' IsRequired='1' LevelID='{id}'/>\r\n",
            text(name)
        );

        let stairs_to = if is_last { THE_END } else { self.entrance_count + 1 };
        let mut add_room = |scene, offset, is_required| {
            let place = Place { level: id, id: FIRST_ID + self.room_count, offset, is_required, stairs_to };
            self.levels += &room::record(scene, &place);
            self.room_count += 1;
        };
        add_room(&level.scene, (0, 0), true);
        let neighbours = neighbours::of(level);
        for neighbour in &neighbours {
            add_room(&neighbour.scene, neighbour.offset, neighbour.is_required);
        }

        if let Some(demo) = &level.demo {
            let id = FIRST_ID + self.demo_count;
            self.demo_count += 1;
            let place = DemoPlace { room: main_room, id, shown_as: self.demo_count };
            self.demos += &xml::demo(&demo.recording, demo.flags, name, &place)?;
        }
        Ok(())
    }

    fn add_entrance(&mut self, room: usize, start: Start, is_main: bool, description: &str) {
        self.entrance_count += 1;
        let Square { x, y } = start.square;
        self.entrances += &format!(
            "<Entrances EntranceID='{}' DescriptionMessage='{}' RoomID='{room}' X='{x}' Y='{y}' O='{}' \
             IsMainEntrance='{}' ShowDescription='1'/>\r\n",
            self.entrance_count,
            text(description),
            orientation(start.facing),
            u8::from(is_main),
        );
    }

    fn into_records(self, name: &str, level_count: usize) -> String {
        let Self { now, entrances, levels, demos, .. } = self;
        // The game tells holds apart by their author and their second. A script writes many in one second.
        let mut digest = Crc::new();
        for part in [name, &entrances, &levels, &demos] {
            digest.update(part.as_bytes());
        }
        let author_created = 1 + digest.sum() / 4;
        format!(
            "{}<Holds GID_Created='{now}' GID_PlayerID='{FIRST_ID}' LastUpdated='{now}' Status='0' \
             NameMessage='{}' DescriptionMessage='{}' LevelID='{FIRST_ID}' GID_NewLevelIndex='{level_count}' \
             EditingPrivileges='0' EndHoldMessage='' ScriptID='0' VarID='0' CharID='0' WorldMap='0' \
             HoldID='{FIRST_ID}'>\r\n{entrances}</Holds>\r\n{levels}{demos}",
            xml::player(&text(AUTHOR), author_created.into()),
            text(name),
            text("Written by tarstuff"),
        )
    }
}
