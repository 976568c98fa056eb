//! Finds everything that can change a room's tarstuff, and that the cut model lacks.
//!
//! `impossible` carries over to the game only when nothing is found, so whatever is unknown or
//! unreadable counts as found.

use std::collections::HashMap;

use crate::records::{Contents, RoomRecord};
use crate::script::Effect;
use crate::squares::Cell;
use crate::tiles::{BOMB, KEG, LAST_TILE, MIMIC_POTION, MIRROR, TOKEN};
use crate::{Assumptions, Hold, names};

const SPEAR: u8 = 12;
const FIRE_TRAP_OFF: u8 = 107;
const FIRE_TRAP_ON: u8 = 108;
const CITIZEN: i64 = 34;
const ENGINEER: i64 = 39;

/// What reaches beyond its own room.
pub(crate) fn everywhere(rooms: &[RoomRecord], scripts: &HashMap<i64, Effect>) -> Vec<&'static str> {
    let readable = || rooms.iter().filter_map(|room| room.contents.as_ref().ok());
    let own_scripts = readable().flat_map(|room| &room.characters).filter_map(|character| character.script);
    let effect = own_scripts.chain(scripts.values().copied()).max();
    // Of the weapons that the player can carry from room to room, only the spear removes more than a
    // sword. The others matter only beside a bomb, which may go off at any time anyway, or a mother, which is left out.
    let spear = readable().any(|room| room.grid.any(|cell| cell.token() == Some(SPEAR) || hides_token(cell)));
    [
        (effect == Some(Effect::Hold), "scripts that can change the player or run in every room"),
        (effect == Some(Effect::Unreadable), "scripts in the hold that cannot be read"),
        (spear, "a spear that may be brought from anywhere in the hold"),
        (readable().count() < rooms.len(), "whatever a damaged room of the hold gives the player"),
    ]
    .into_iter()
    .filter_map(|(found, phrase)| found.then_some(phrase))
    .collect()
}

pub(crate) fn list(hold: &Hold, room: &Contents, assumptions: &mut Assumptions) {
    // A character that can be seen may be armed.
    let scripted = room.characters.iter().any(|it| it.visible || hold.script_of(it) > Effect::None);
    // Builders do nothing until a script marks a square for them.
    let builders = scripted && room.count(CITIZEN) + room.count(ENGINEER) > 0;
    let is_fire_trap = |cell: Cell| matches!(cell.ground, FIRE_TRAP_OFF | FIRE_TRAP_ON);
    let traps_wired = room
        .orbs
        .iter()
        .flat_map(|(_, agents)| agents)
        .any(|agent| room.grid.get(agent.square).is_some_and(is_fire_trap));

    let monsters = room.monsters.iter().filter_map(|placed| monster(placed.kind));
    let tiles = room.grid.cells().flat_map(|(_, cell)| [item(cell), ground(cell, traps_wired)]).flatten();
    let scripts = [scripted.then_some("scripted characters"), builders.then_some("builders")];
    (monsters.chain(tiles).chain(scripts.into_iter().flatten()))
        .chain(hold.left_out_everywhere.iter().copied())
        .for_each(|thing| assumptions.leave_out(thing));
}

/// Mothers, adders, fegundos, whoever is armed but for mimics, and whatever is unknown.
fn monster(kind: i64) -> Option<&'static str> {
    let can_change =
        matches!(kind, 8 | 13 | 19 | 20 | 23 | 25..=28 | 30 | 32 | 37 | 38 | 42) || !(0..=43).contains(&kind);
    can_change.then(|| names::monster(kind))
}

/// The file does not say which token lies under a mirror or keg.
fn hides_token(cell: Cell) -> bool {
    matches!(cell.item, MIRROR | KEG) && cell.parameter == TOKEN
}

fn item(cell: Cell) -> Option<&'static str> {
    Some(match cell.item {
        50 => "clone potions",
        51 => "decoy potions",
        87 | 88 => "horns",
        // Briar grows only from a root.
        39 => "briar",
        KEG => "powder kegs",
        MIRROR if hides_token(cell) => "tokens under mirrors",
        MIRROR if matches!(cell.parameter, MIMIC_POTION | BOMB) => "potions and bombs under mirrors",
        MIRROR => return item(Cell { item: cell.parameter, parameter: 0, ..cell }),
        TOKEN => match cell.token()? {
            11..=15 => "other weapons",
            16 | 127 => "temporal split tokens",
            0..=10 => return None,
            _ => "tokens of an unknown type",
        },
        _ if cell.item.max(cell.ground).max(cell.marking) > LAST_TILE => "tiles of an unknown type",
        _ => return None,
    })
}

/// Ground acts only on the tarstuff that lies on it, and none gets there later without a mother.
fn ground(cell: Cell, traps_wired: bool) -> Option<&'static str> {
    cell.kind()?;
    match cell.ground {
        79..=81 => Some("bridges under tarstuff"),
        93 => Some("spikes under tarstuff"),
        FIRE_TRAP_OFF if !traps_wired => None,
        FIRE_TRAP_OFF | FIRE_TRAP_ON => Some("fire traps under tarstuff"),
        _ => None,
    }
}
