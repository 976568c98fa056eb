//! What players call the elements that the turn model lacks.

use crate::numbers::{ground, item, marking, monster, token};
use crate::squares::Layers;

const UNKNOWN_TILES: &str = "tiles of an unknown type";

pub(crate) fn ground(number: u8) -> &'static str {
    match number {
        ground::WATER_PLATFORM | ground::PIT_PLATFORM => "platforms",
        ground::MASTER_WALL => "master walls",
        ground::BRIDGE | ground::HORIZONTAL_BRIDGE | ground::VERTICAL_BRIDGE => "bridges",
        ground::SHALLOW_WATER => "shallow water",
        ground::STEPPING_STONE => "stepping stones",
        ground::SPIKES => "floor spikes",
        ground::FLUFF_VENT => "fluff",
        ground::DEEP_ICE | ground::SHALLOW_ICE => "thin ice",
        ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON => "fire traps",
        ground::HOLD_COMPLETE_WALL => "hold-complete walls",
        _ => UNKNOWN_TILES,
    }
}

pub(crate) fn marking(number: u8) -> &'static str {
    match number {
        marking::DISABLED_ARROW_N..=marking::DISABLED_ARROW_NW => "disabled force arrows",
        _ => UNKNOWN_TILES,
    }
}

pub(crate) fn item(cell: Layers) -> &'static str {
    if let Some(kind) = cell.token() {
        return token(kind);
    }
    match cell.item {
        item::BRIAR_ROOT | item::WITHERED_BRIAR | item::GROWING_BRIAR => "briar",
        item::LIGHT_POST => "light posts",
        item::RELAY_STATION => "relay stations",
        item::SQUAD_HORN | item::SOLDIER_HORN => "horns",
        item::BEACON_ON | item::BEACON_OFF => "seeding beacons",
        item::KEG => "powder kegs",
        item::FLUFF => "fluff",
        _ => UNKNOWN_TILES,
    }
}

fn token(number: u8) -> &'static str {
    match number {
        token::VISION => "vision tokens",
        token::POWER => "power tokens",
        token::CITIZEN_MOVEMENT => "citizen movement tokens",
        token::CONQUER => "conquer tokens",
        token::SWORD => "sword tokens",
        token::PICKAXE | token::SPEAR | token::STAFF | token::DAGGER | token::CABER => "other weapons",
        token::TEMPORAL_SPLIT | token::USED_TEMPORAL_SPLIT => "temporal split tokens",
        _ => "tokens of an unknown type",
    }
}

pub(crate) fn monster(number: i64) -> &'static str {
    match number {
        monster::NEATHER => "'Neather",
        monster::ADDER => "adders",
        monster::RATTLESNAKE => "rattlesnakes",
        monster::WATERSKIPPER => "waterskippers",
        monster::SKIPPER_NEST => "skipper nests",
        monster::AUMTLICH => "aumtlich",
        monster::STALWART => "stalwarts",
        monster::YOUNG_HALPH | monster::HALPH => "Halph",
        monster::SLAYER_39TH | monster::SLAYER => "Slayers",
        monster::FEGUNDO | monster::FEGUNDO_ASHES => "fegundos",
        monster::GUARD => "guards",
        monster::CITIZEN => "citizens",
        monster::ROCK_GIANT => "rock giants",
        monster::SOLDIER => "soldiers",
        monster::ENGINEER => "engineers",
        monster::CONSTRUCT => "constructs",
        monster::GENTRYII => "gentryii",
        monster::TEMPORAL_PROJECTION => "temporal projections",
        monster::PUFF => "puffs",
        _ => "monsters of an unknown type",
    }
}
