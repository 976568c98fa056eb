//! A hold with its records linked: rooms in order, their names, and their neighbours.

use std::collections::HashMap;
use std::io::Read;

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::Species;

use crate::contents::{Contents, Placed};
use crate::demo::DemoRecords;
use crate::error::HOW_TO_EXPORT;
use crate::records::{Entrance, Level, Location, Records, RoomRecord};
use crate::script::{Character, Effect};
use crate::tiles::gate_on_entering;
use crate::{Demo, DemoTest, HoldError, RoomAddress, everywhere};

/// The levels and rooms of a `.hold` file.
#[derive(Debug)]
pub struct Hold {
    name: String,
    levels: HashMap<i64, Level>,
    rooms: Vec<RoomRecord>,
    room_at: HashMap<Location, usize>,
    /// For each level, the room that the others are named from.
    origins: HashMap<i64, Location>,
    entrances: HashMap<i64, Vec<Entrance>>,
    scripts: HashMap<i64, Effect>,
    demos: DemoRecords,
    /// What may change tarstuff in any room, wherever it is found.
    pub(crate) left_out_everywhere: Vec<&'static str>,
    pub(crate) format: i64,
}

/// One room of a [`Hold`], readable or not.
#[derive(Clone, Copy, Debug)]
pub struct HoldRoom<'a> {
    pub(crate) hold: &'a Hold,
    record: &'a RoomRecord,
}

impl Hold {
    /// Reads a hold of any version. A damaged room is no error until it is asked for.
    pub fn read(file: impl Read) -> Result<Self, HoldError> {
        let Records { name, mut levels, mut rooms, entrances, scripts, demos, format, .. } =
            Records::read(file)?;
        if rooms.is_empty() {
            return Err(HoldError::new(format!(
                "there are no rooms in it, as in a demo or a player file. {HOW_TO_EXPORT}"
            )));
        }
        for Location { level, .. } in rooms.iter().map(|room| room.place) {
            levels.entry(level).or_insert_with(|| Level { name: format!("Level {level}"), order: i64::MAX });
        }
        rooms.sort_by_key(|&RoomRecord { place: Location { level, x, y }, .. }| {
            (levels[&level].order, level, y, x)
        });
        let room_at = rooms.iter().enumerate().map(|(index, room)| (room.place, index)).collect();
        let origins = origins(&rooms, &entrances);
        let left_out_everywhere = everywhere::left_out(&rooms, &scripts, format);
        Ok(Self {
            name,
            levels,
            rooms,
            room_at,
            origins,
            entrances,
            scripts,
            demos,
            left_out_everywhere,
            format,
        })
    }

    /// What its author called it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every room: level by level, north to south, then west to east.
    pub fn rooms(&self) -> impl Iterator<Item = HoldRoom<'_>> {
        self.rooms.iter().map(|record| HoldRoom { hold: self, record })
    }

    /// The demos that it comes with.
    pub fn demos(&self) -> Vec<Demo> {
        self.demos.demos()
    }

    /// The room in which a demo is played, or `None` if the demo is of another hold or a room that is gone.
    pub fn room_of(&self, demo: &Demo) -> Option<HoldRoom<'_>> {
        self.rooms().find(|room| demo.is_of(&room.address()))
    }

    /// The effect of a character's own script, or else of the one that the hold defines for it.
    pub(crate) fn script_of(&self, character: &Character) -> Effect {
        character.script.or_else(|| self.scripts.get(&character.id).copied()).unwrap_or_default()
    }
}

/// The room with the main entrance; failing that, the first with any entrance, or just the first.
fn origins(rooms: &[RoomRecord], entrances: &HashMap<i64, Vec<Entrance>>) -> HashMap<i64, Location> {
    let claims: HashMap<i64, bool> = entrances
        .iter()
        .map(|(&room, found)| (room, found.iter().any(|entrance| entrance.is_main)))
        .collect();
    let mut weakest_first: Vec<&RoomRecord> = rooms.iter().rev().collect();
    weakest_first.sort_by_key(|room| claims.get(&room.id));
    weakest_first.iter().map(|room| (room.place.level, room.place)).collect()
}

impl<'a> HoldRoom<'a> {
    /// The name of its level, which other levels may share.
    pub fn level(self) -> &'a str {
        &self.hold.levels[&self.record.place.level].name
    }

    /// Tells its level from others of the same name.
    #[doc(hidden)]
    pub fn level_id(self) -> i64 {
        self.record.place.level
    }

    /// Where it lies from the level's entrance: `Entrance`, `3S` or `1N2E`.
    pub fn position(self) -> String {
        let Location { level, x, y } = self.record.place;
        let origin = self.hold.origins[&level];
        let part = |from: i64, to: i64, less, more| match from.abs_diff(to) {
            0 => String::new(),
            distance => format!("{distance}{}", if to < from { less } else { more }),
        };
        let position = part(origin.y, y, 'N', 'S') + &part(origin.x, x, 'W', 'E');
        if position.is_empty() { "Entrance".to_owned() } else { position }
    }

    /// Its name as players say it: `Eighth Level 1S1E`.
    pub fn name(self) -> String {
        format!("{} {}", self.level().trim(), self.position()).trim_start().to_owned()
    }

    /// How many squares hold this kind of tarstuff, stable or not.
    pub fn count(self, kind: Kind) -> Result<usize, HoldError> {
        Ok(self.contents()?.grid.cells().filter(|(_, cell)| cell.kind() == Some(kind)).count())
    }

    /// Whether its level is complete only once this room is conquered.
    pub fn is_required(self) -> bool {
        self.record.is_required
    }

    /// How many of its monsters must die. One that the turn model lacks is taken to be among them.
    #[doc(hidden)]
    pub fn hostile(self) -> Result<usize, HoldError> {
        let is_hostile = |placed: &&Placed| placed.species().is_none_or(Species::is_hostile);
        Ok(self.contents()?.monsters.iter().filter(is_hostile).count())
    }

    /// How many rooms east and south it lies of its level's entrance.
    #[doc(hidden)]
    pub fn offset(self) -> (i64, i64) {
        let Location { level, x, y } = self.record.place;
        let origin = self.hold.origins[&level];
        (x.saturating_sub(origin.x), y.saturating_sub(origin.y))
    }

    /// What the game asks of any demo of this room.
    #[doc(hidden)]
    pub fn demo_test(self) -> Result<DemoTest, HoldError> {
        let grid = &self.contents()?.grid;
        let entrances = self.entrances().iter().flat_map(|entrance| entrance.starts()).collect();
        let designed = grid.cells().find_map(|(square, cell)| Some((square, cell.blue_gate()?)));
        let blue_gate = designed
            .map(|(square, gate)| (square, gate_on_entering(gate, self.is_level_complete(|_| false))));
        Ok(DemoTest { width: grid.width, height: grid.height, entrances, blue_gate })
    }

    /// What a demo file needs to say which room it is of.
    pub fn address(self) -> RoomAddress {
        self.hold.demos.address(self.record.id)
    }

    pub(crate) fn contents(self) -> Result<&'a Contents, HoldError> {
        self.record.contents.as_ref().map_err(HoldError::clone)
    }

    pub(crate) fn entrances(self) -> &'a [Entrance] {
        self.hold.entrances.get(&self.record.id).map_or(&[], Vec::as_slice)
    }

    /// Whether its level is complete once the player has entered it, which conquers it if it is peaceful.
    pub(crate) fn is_level_complete(self, was_conquered: impl Fn(Self) -> bool) -> bool {
        let is_peaceful = self.hostile() == Ok(0);
        let Location { level, .. } = self.record.place;
        let mut required =
            self.hold.rooms().filter(|room| room.record.is_required && room.record.place.level == level);
        required.all(|room| was_conquered(room) || is_peaceful && room.record.id == self.record.id)
    }

    pub(crate) fn neighbour(self, dx: i64, dy: i64) -> Option<Self> {
        let Location { level, x, y } = self.record.place;
        let &index = self.hold.room_at.get(&Location { level, x: x.checked_add(dx)?, y: y + dy })?;
        Some(Self { record: &self.hold.rooms[index], ..self })
    }
}
