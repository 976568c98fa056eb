//! What is known to let the player do nothing to tarstuff that the cut model does not allow.
//!
//! All else is left out, and then `impossible` does not carry over to the game. So an element that is
//! missing from these lists weakens a result, and never makes it false.

use crate::contents::Contents;
use crate::numbers::{ground, item, marking, monster, token};
use crate::script::Effect;
use crate::squares::Layers;
use crate::{Assumptions, Hold, names};

/// The name of what is not known to be harmless.
type Harmless = Result<(), &'static str>;

pub(crate) fn leave_out_the_rest(hold: &Hold, room: &Contents, assumptions: &mut Assumptions) {
    // A character that can be seen may be armed.
    let is_scripted = room.characters.iter().any(|it| it.visible || hold.script_of(it) > Effect::None);
    let traps_are_wired =
        room.is_wired(|cell| matches!(cell.ground, ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON));

    let monsters = room.monsters.iter().map(|placed| check_monster(placed.kind, is_scripted));
    let tiles = room
        .grid
        .cells()
        .flat_map(|(_, cell)| [check_item(cell), check_marking(cell), check_ground(cell, traps_are_wired)]);
    for thing in monsters.chain(tiles).filter_map(Result::err) {
        assumptions.leave_out(thing);
    }
    if is_scripted {
        assumptions.leave_out("scripted characters");
    }
    for thing in &hold.left_out_everywhere {
        assumptions.leave_out(thing);
    }
}

fn check_monster(kind: i64, is_scripted: bool) -> Harmless {
    match kind {
        // These are only ever in the way.
        monster::ROACH
        | monster::ROACH_QUEEN
        | monster::ROACH_EGG
        | monster::GOBLIN
        | monster::WRAITHWING
        | monster::EVIL_EYE
        | monster::RED_SERPENT
        | monster::RATTLESNAKE
        | monster::BRAIN
        | monster::SPIDER
        | monster::TAR_BABY
        | monster::MUD_BABY
        | monster::GEL_BABY
        | monster::ROCK_GOLEM
        | monster::ROCK_GIANT
        | monster::WATERSKIPPER
        | monster::SKIPPER_NEST
        | monster::WUBBA
        | monster::SEEP
        | monster::GENTRYII => Ok(()),
        // These work doors, fuses, trapdoors and ice, all of which the model grants.
        monster::NEATHER
        | monster::YOUNG_HALPH
        | monster::HALPH
        | monster::AUMTLICH
        | monster::CONSTRUCT
        | monster::PUFF => Ok(()),
        // The model has a sword for each.
        monster::MIMIC => Ok(()),
        // Builders do nothing until a script marks a square for them.
        monster::CITIZEN | monster::ENGINEER if !is_scripted => Ok(()),
        monster::CITIZEN | monster::ENGINEER => Err("builders"),
        other => Err(names::monster(other)),
    }
}

fn check_item(cell: Layers) -> Harmless {
    if let Some(kind) = cell.token() {
        return check_token(kind);
    }
    match cell.item {
        // The model has these.
        item::NONE | item::TAR | item::MUD | item::GEL | item::BOMB | item::FUSE | item::MIMIC_POTION => {
            Ok(())
        }
        // These are wall. Briar grows only from a root.
        item::OBSTACLE
        | item::ORB
        | item::LIGHT_POST
        | item::RELAY_STATION
        | item::BEACON_ON
        | item::BEACON_OFF
        | item::WITHERED_BRIAR
        | item::GROWING_BRIAR => Ok(()),
        // These are floor.
        item::SCROLL | item::INVISIBILITY_POTION | item::SPEED_POTION | item::FLUFF => Ok(()),
        item::MIRROR => match cell.parameter {
            item::NONE | item::FUSE | item::SCROLL | item::INVISIBILITY_POTION | item::SPEED_POTION => Ok(()),
            // The file does not say which token it is.
            item::TOKEN => Err("tokens under mirrors"),
            item::MIMIC_POTION | item::BOMB => Err("potions and bombs under mirrors"),
            _ => Err("what lies under mirrors"),
        },
        other => Err(names::item(other)),
    }
}

fn check_token(kind: u8) -> Harmless {
    match kind {
        token::TAR_MUD
        | token::TAR_GEL
        | token::GEL_MUD
        | token::ROTATE_CLOCKWISE
        | token::ROTATE_ANTICLOCKWISE
        | token::VISION
        | token::POWER
        | token::DISARM
        | token::CITIZEN_MOVEMENT
        | token::CONQUER
        | token::SWORD => Ok(()),
        other => Err(names::token(other)),
    }
}

fn check_marking(cell: Layers) -> Harmless {
    match cell.marking {
        marking::NONE
        | marking::ORTHO_SQUARE
        | marking::ARROW_N..=marking::ARROW_NW
        | marking::DISABLED_ARROW_N..=marking::DISABLED_ARROW_NW => Ok(()),
        other => Err(names::marking(other)),
    }
}

/// Ground acts only on what lies on it, and no tarstuff gets there later without a mother.
fn check_ground(cell: Layers, traps_are_wired: bool) -> Harmless {
    let is_bare = cell.item == item::NONE;
    let has_tarstuff = cell.kind().is_some();
    match cell.ground {
        _ if cell.is_floor() || cell.is_wall() || cell.is_door() || cell.is_trapdoor_or_plate() => Ok(()),
        // The starts allow for these.
        _ if cell.tunnel().is_some() => Ok(()),
        ground::PIT
        | ground::IMAGE_PIT
        | ground::DEEP_WATER
        | ground::SHALLOW_WATER
        | ground::STEPPING_STONE
        | ground::DEEP_ICE
        | ground::SHALLOW_ICE
        | ground::STAIRS_DOWN
        | ground::STAIRS_UP
        | ground::CRUMBLY_WALL
        | ground::SECRET_WALL
        | ground::MASTER_WALL
        | ground::HOLD_COMPLETE_WALL
        | ground::OREMITES
        | ground::HOT_TILE
        | ground::FLUFF_VENT => Ok(()),
        // A platform carries its load along, but does not move under tarstuff.
        ground::PIT_PLATFORM | ground::WATER_PLATFORM if is_bare || has_tarstuff => Ok(()),
        ground::PIT_PLATFORM | ground::WATER_PLATFORM => Err("what stands on platforms"),
        // A bridge falls with its load.
        _ if cell.is_bridge() && is_bare => Ok(()),
        _ if cell.is_bridge() && has_tarstuff => Err("bridges under tarstuff"),
        _ if cell.is_bridge() => Err("what stands on bridges"),
        ground::SPIKES if !has_tarstuff => Ok(()),
        ground::SPIKES => Err("spikes under tarstuff"),
        // Fire burns tarstuff and briar away.
        ground::FIRE_TRAP_OFF if !traps_are_wired => Ok(()),
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON if is_bare => Ok(()),
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON if has_tarstuff => Err("fire traps under tarstuff"),
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON => Err("what stands on fire traps"),
        other => Err(names::ground(other)),
    }
}
