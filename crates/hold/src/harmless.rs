//! What is known to let the player do nothing to tarstuff that the cut model does not allow.
//!
//! All else is left out, and then `impossible` does not carry over to the game. So an element that is
//! missing from these lists weakens a result, and never makes it false.

use tarstuff_puzzle::turns::catalogue::Entry;
use tarstuff_puzzle::turns::{Ground, Mark, Potion, Species, Thing};

use crate::contents::Contents;
use crate::numbers::{ground, item, marking, monster, token};
use crate::script::Effect;
use crate::squares::Layers;
use crate::{Assumptions, Hold, known, names};

/// The name of what is not known to be harmless.
type Harmless = Result<(), String>;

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

fn left_out(entry: &Entry) -> Harmless {
    Err(format!("{}s", entry.name))
}

fn check_species(species: Species) -> Harmless {
    match species {
        // These are only ever in the way.
        Species::Roach
        | Species::Queen
        | Species::Egg(_)
        | Species::Goblin
        | Species::Wraithwing
        | Species::Eye(_)
        | Species::Serpent
        | Species::Brain
        | Species::Spider
        | Species::Baby(_)
        | Species::Golem
        | Species::Wubba
        | Species::Seep => Ok(()),
        // The model has a sword for each.
        Species::Mimic(_) => Ok(()),
        other => left_out(other.entry()),
    }
}

fn check_monster(kind: i64, is_scripted: bool) -> Harmless {
    if let Some(species) = known::species(kind) {
        return check_species(species);
    }
    match kind {
        // These are only ever in the way.
        monster::RATTLESNAKE
        | monster::ROCK_GIANT
        | monster::WATERSKIPPER
        | monster::SKIPPER_NEST
        | monster::GENTRYII => Ok(()),
        // These work doors, fuses, trapdoors and ice, all of which the model grants.
        monster::NEATHER
        | monster::YOUNG_HALPH
        | monster::HALPH
        | monster::AUMTLICH
        | monster::CONSTRUCT
        | monster::PUFF => Ok(()),
        // Builders do nothing until a script marks a square for them.
        monster::CITIZEN | monster::ENGINEER if !is_scripted => Ok(()),
        monster::CITIZEN | monster::ENGINEER => Err("builders".into()),
        other => Err(names::monster(other).into()),
    }
}

fn check_thing(thing: Thing) -> Harmless {
    match thing {
        // The model has these.
        Thing::Tarstuff(_)
        | Thing::Switcher(_)
        | Thing::Bomb
        | Thing::Fuse
        | Thing::Potion(Potion::Mimic) => Ok(()),
        // These are wall.
        Thing::Obstacle | Thing::Orb => Ok(()),
        // These are floor.
        Thing::Scroll
        | Thing::Potion(Potion::Invisibility | Potion::Speed)
        | Thing::Disarm
        | Thing::RotateClockwise
        | Thing::RotateAnticlockwise => Ok(()),
        other => left_out(other.entry()),
    }
}

fn check_under_mirror(number: u8) -> Harmless {
    match known::thing(number, 0) {
        _ if number == item::NONE => Ok(()),
        // The file does not say which token it is.
        _ if number == item::TOKEN => Err("tokens under mirrors".into()),
        Some(Thing::Fuse | Thing::Scroll | Thing::Potion(Potion::Invisibility | Potion::Speed)) => Ok(()),
        Some(Thing::Potion(Potion::Mimic) | Thing::Bomb) => Err("potions and bombs under mirrors".into()),
        _ => Err("what lies under mirrors".into()),
    }
}

fn check_item(cell: Layers) -> Harmless {
    match cell.thing() {
        Some(Thing::Mirror) => return check_under_mirror(cell.parameter),
        Some(thing) => return check_thing(thing),
        None => {}
    }
    match (cell.item, cell.token()) {
        // These are wall. Briar grows only from a root.
        (
            item::LIGHT_POST
            | item::RELAY_STATION
            | item::BEACON_ON
            | item::BEACON_OFF
            | item::WITHERED_BRIAR
            | item::GROWING_BRIAR,
            _,
        ) => Ok(()),
        // These are floor.
        (item::NONE | item::FLUFF, _) => Ok(()),
        (_, Some(token::VISION | token::POWER | token::CITIZEN_MOVEMENT | token::CONQUER | token::SWORD)) => {
            Ok(())
        }
        _ => Err(names::item(cell).into()),
    }
}

fn check_marking(cell: Layers) -> Harmless {
    match (cell.mark(), cell.marking) {
        (Some(Mark::Arrow(_) | Mark::Ortho), _) => Ok(()),
        (Some(other), _) => left_out(other.entry()),
        (None, marking::NONE | marking::DISABLED_ARROW_N..=marking::DISABLED_ARROW_NW) => Ok(()),
        (None, other) => Err(names::marking(other).into()),
    }
}

fn check_known_ground(ground: Ground) -> Harmless {
    match ground {
        Ground::Floor
        | Ground::Wall
        | Ground::Open(_)
        | Ground::Closed(_)
        | Ground::Trapdoor
        | Ground::WaterTrapdoor
        | Ground::Plate
        | Ground::Pit
        | Ground::Water
        | Ground::Stairs
        | Ground::Crumbly
        | Ground::Secret
        | Ground::Oremites
        | Ground::Hot => Ok(()),
        // The starts allow for these.
        Ground::Tunnel(_) => Ok(()),
        other => left_out(other.entry()),
    }
}

/// Ground acts only on what lies on it, and no tarstuff gets there later without a mother.
fn check_ground(cell: Layers, traps_are_wired: bool) -> Harmless {
    if let Some(ground) = cell.known_ground() {
        return check_known_ground(ground);
    }
    let is_bare = cell.item == item::NONE;
    let has_tarstuff = cell.kind().is_some();
    match cell.ground {
        ground::SHALLOW_WATER
        | ground::STEPPING_STONE
        | ground::DEEP_ICE
        | ground::SHALLOW_ICE
        | ground::MASTER_WALL
        | ground::HOLD_COMPLETE_WALL
        | ground::FLUFF_VENT => Ok(()),
        // A platform carries its load along, but does not move under tarstuff.
        ground::PIT_PLATFORM | ground::WATER_PLATFORM if is_bare || has_tarstuff => Ok(()),
        ground::PIT_PLATFORM | ground::WATER_PLATFORM => Err("what stands on platforms".into()),
        // A bridge falls with its load.
        _ if cell.is_bridge() && is_bare => Ok(()),
        _ if cell.is_bridge() && has_tarstuff => Err("bridges under tarstuff".into()),
        _ if cell.is_bridge() => Err("what stands on bridges".into()),
        ground::SPIKES if !has_tarstuff => Ok(()),
        ground::SPIKES => Err("spikes under tarstuff".into()),
        // Fire burns tarstuff and briar away.
        ground::FIRE_TRAP_OFF if !traps_are_wired => Ok(()),
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON if is_bare => Ok(()),
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON if has_tarstuff => {
            Err("fire traps under tarstuff".into())
        }
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON => Err("what stands on fire traps".into()),
        other => Err(names::ground(other).into()),
    }
}
