//! What players call the elements that a model lacks.

use crate::numbers::{ground, item, marking, monster, token};

const UNKNOWN_TILES: &str = "tiles of an unknown type";

pub(crate) fn ground(number: u8) -> &'static str {
    match number {
        ground::BLUE_CLOSED | ground::BLUE_OPEN => "blue doors",
        ground::TUNNEL_N | ground::TUNNEL_S | ground::TUNNEL_E | ground::TUNNEL_W => "tunnels",
        ground::WATER_PLATFORM | ground::PIT_PLATFORM => "platforms",
        ground::MASTER_WALL => "master walls",
        ground::OREMITES => "oremites",
        ground::HOT_TILE => "hot tiles",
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

pub(crate) fn item(number: u8) -> &'static str {
    match number {
        item::OBSTACLE => "obstacles",
        item::INVISIBILITY_POTION => "invisibility potions",
        item::MIMIC_POTION => "mimic potions",
        item::SCROLL => "scrolls",
        item::SPEED_POTION => "speed potions",
        item::BRIAR_ROOT | item::WITHERED_BRIAR | item::GROWING_BRIAR => "briar",
        item::TOKEN => "tokens other than switchers",
        item::MIRROR => "mirrors",
        item::CLONE_POTION => "clone potions",
        item::DECOY_POTION => "decoy potions",
        item::LIGHT_POST => "light posts",
        item::RELAY_STATION => "relay stations",
        item::SQUAD_HORN | item::SOLDIER_HORN => "horns",
        item::BEACON_ON | item::BEACON_OFF => "seeding beacons",
        item::KEG => "powder kegs",
        item::FLUFF => "fluff",
        _ => UNKNOWN_TILES,
    }
}

pub(crate) fn token(number: u8) -> &'static str {
    match number {
        token::PICKAXE | token::SPEAR | token::STAFF | token::DAGGER | token::CABER => "other weapons",
        token::TEMPORAL_SPLIT | token::USED_TEMPORAL_SPLIT => "temporal split tokens",
        _ => "tokens of an unknown type",
    }
}

pub(crate) fn monster(number: i64) -> &'static str {
    match number {
        monster::ROACH_QUEEN => "roach queens",
        monster::ROACH_EGG => "roach eggs",
        monster::GOBLIN => "goblins",
        monster::NEATHER => "'Neather",
        monster::WRAITHWING => "wraithwings",
        monster::EVIL_EYE => "evil eyes",
        monster::RED_SERPENT => "red serpents",
        monster::TAR_MOTHER => "tar mothers",
        monster::BRAIN => "brains",
        monster::MIMIC => "mimics that face no way",
        monster::SPIDER => "spiders",
        monster::ADDER => "adders",
        monster::RATTLESNAKE => "rattlesnakes",
        monster::ROCK_GOLEM => "rock golems",
        monster::WATERSKIPPER => "waterskippers",
        monster::SKIPPER_NEST => "skipper nests",
        monster::AUMTLICH => "aumtlich",
        monster::CLONE => "clones",
        monster::DECOY => "decoys",
        monster::WUBBA => "wubbas",
        monster::SEEP => "seep",
        monster::STALWART => "stalwarts",
        monster::YOUNG_HALPH | monster::HALPH => "Halph",
        monster::SLAYER_39TH | monster::SLAYER => "Slayers",
        monster::FEGUNDO | monster::FEGUNDO_ASHES => "fegundos",
        monster::GUARD => "guards",
        monster::MUD_MOTHER => "mud mothers",
        monster::GEL_MOTHER => "gel mothers",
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
