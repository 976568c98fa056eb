//! The game's numbers for its tiles, tokens, monsters and keys.

use tarstuff_puzzle::turns::{Direction, Key};

/// The format of game 5.2, and the last that is known.
pub(crate) const LAST_FORMAT: i64 = 509;
/// The format of game 1.6, whose files give none.
pub(crate) const FIRST_FORMAT: i64 = 160;

/// The player's usual appearance.
pub(crate) const BEETHRO: i64 = 10008;
/// The bit in a demo's flags that says that it wins.
pub(crate) const VICTORY_FLAG: i64 = 2;

/// The game's code for each key.
pub(crate) const KEYS: [(u8, Key); 11] = [
    (1, Key::Move(Direction::N)),
    (2, Key::Move(Direction::NE)),
    (3, Key::Move(Direction::W)),
    (5, Key::Move(Direction::E)),
    (6, Key::Move(Direction::SW)),
    (7, Key::Move(Direction::S)),
    (8, Key::Move(Direction::SE)),
    (9, Key::Clockwise),
    (10, Key::Anticlockwise),
    (11, Key::Move(Direction::NW)),
    (12, Key::Wait),
];

/// The game numbers directions in reading order, with 4 in the middle.
pub(crate) fn orientation(direction: Direction) -> i64 {
    let (dx, dy) = direction.step();
    (3 * dy + dx + 4).into()
}

/// The lowest layer of a square.
pub(crate) mod ground {
    pub(crate) const FLOOR: u8 = 1;
    pub(crate) const PIT: u8 = 2;
    pub(crate) const STAIRS_DOWN: u8 = 3;
    pub(crate) const WALL: u8 = 4;
    pub(crate) const CRUMBLY_WALL: u8 = 5;
    pub(crate) const BLUE_CLOSED: u8 = 6;
    pub(crate) const GREEN_CLOSED: u8 = 7;
    pub(crate) const RED_CLOSED: u8 = 8;
    pub(crate) const YELLOW_CLOSED: u8 = 9;
    pub(crate) const YELLOW_OPEN: u8 = 10;
    pub(crate) const TRAPDOOR: u8 = 11;
    pub(crate) const OLD_OBSTACLE: u8 = 12;
    pub(crate) const OLD_CHECKPOINT: u8 = 36;
    pub(crate) const BLACK_CLOSED: u8 = 37;
    pub(crate) const TUNNEL_N: u8 = 47;
    pub(crate) const TUNNEL_S: u8 = 48;
    pub(crate) const WATER_PLATFORM: u8 = 52;
    pub(crate) const PIT_PLATFORM: u8 = 53;
    pub(crate) const MOSAIC: u8 = 54;
    pub(crate) const ROAD: u8 = 55;
    pub(crate) const GRASS: u8 = 56;
    pub(crate) const DIRT: u8 = 57;
    pub(crate) const ALTERNATE_FLOOR: u8 = 58;
    pub(crate) const MASTER_WALL: u8 = 59;
    pub(crate) const STAIRS_UP: u8 = 61;
    pub(crate) const SECRET_WALL: u8 = 62;
    pub(crate) const TUNNEL_E: u8 = 63;
    pub(crate) const TUNNEL_W: u8 = 64;
    pub(crate) const IMAGE_FLOOR: u8 = 65;
    pub(crate) const ALTERNATE_WALL: u8 = 66;
    pub(crate) const DEEP_WATER: u8 = 67;
    pub(crate) const GREEN_OPEN: u8 = 68;
    pub(crate) const BLUE_OPEN: u8 = 69;
    pub(crate) const RED_OPEN: u8 = 70;
    pub(crate) const BLACK_OPEN: u8 = 71;
    pub(crate) const WATER_TRAPDOOR: u8 = 72;
    pub(crate) const OREMITES: u8 = 73;
    pub(crate) const HOT_TILE: u8 = 75;
    pub(crate) const PLATE: u8 = 78;
    pub(crate) const BRIDGE: u8 = 79;
    pub(crate) const HORIZONTAL_BRIDGE: u8 = 80;
    pub(crate) const VERTICAL_BRIDGE: u8 = 81;
    pub(crate) const IMAGE_PIT: u8 = 82;
    pub(crate) const IMAGE_WALL: u8 = 83;
    pub(crate) const SHALLOW_WATER: u8 = 86;
    pub(crate) const STEPPING_STONE: u8 = 89;
    pub(crate) const SPIKES: u8 = 93;
    pub(crate) const FLUFF_VENT: u8 = 104;
    pub(crate) const DEEP_ICE: u8 = 105;
    pub(crate) const SHALLOW_ICE: u8 = 106;
    pub(crate) const FIRE_TRAP_OFF: u8 = 107;
    pub(crate) const FIRE_TRAP_ON: u8 = 108;
    pub(crate) const HOLD_COMPLETE_WALL: u8 = 109;
}

/// The middle layer. Each run of arrows goes clockwise.
pub(crate) mod marking {
    pub(crate) const NONE: u8 = 0;
    pub(crate) const ARROW_N: u8 = 13;
    pub(crate) const ARROW_NW: u8 = 20;
    pub(crate) const ORTHO_SQUARE: u8 = 45;
    pub(crate) const DISABLED_ARROW_N: u8 = 94;
    pub(crate) const DISABLED_ARROW_NW: u8 = 101;
}

/// The top layer. Only game 1.6 keeps a serpent's body here.
pub(crate) mod item {
    pub(crate) const NONE: u8 = 0;
    pub(crate) const OBSTACLE: u8 = 12;
    pub(crate) const INVISIBILITY_POTION: u8 = 21;
    pub(crate) const MIMIC_POTION: u8 = 22;
    pub(crate) const SCROLL: u8 = 23;
    pub(crate) const ORB: u8 = 24;
    pub(crate) const FIRST_SERPENT_PIECE: u8 = 25;
    pub(crate) const LAST_SERPENT_PIECE: u8 = 34;
    pub(crate) const TAR: u8 = 35;
    pub(crate) const SPEED_POTION: u8 = 38;
    pub(crate) const BRIAR_ROOT: u8 = 39;
    pub(crate) const WITHERED_BRIAR: u8 = 40;
    pub(crate) const GROWING_BRIAR: u8 = 41;
    pub(crate) const BOMB: u8 = 43;
    pub(crate) const FUSE: u8 = 44;
    pub(crate) const TOKEN: u8 = 46;
    pub(crate) const MIRROR: u8 = 49;
    pub(crate) const CLONE_POTION: u8 = 50;
    pub(crate) const DECOY_POTION: u8 = 51;
    pub(crate) const MUD: u8 = 60;
    pub(crate) const LIGHT_POST: u8 = 74;
    pub(crate) const GEL: u8 = 76;
    pub(crate) const RELAY_STATION: u8 = 77;
    pub(crate) const SQUAD_HORN: u8 = 87;
    pub(crate) const SOLDIER_HORN: u8 = 88;
    pub(crate) const BEACON_ON: u8 = 90;
    pub(crate) const BEACON_OFF: u8 = 91;
    pub(crate) const KEG: u8 = 92;
    pub(crate) const FLUFF: u8 = 103;
}

/// The types of token.
pub(crate) mod token {
    pub(crate) const ROTATE_CLOCKWISE: u8 = 0;
    pub(crate) const ROTATE_ANTICLOCKWISE: u8 = 1;
    pub(crate) const TAR_MUD: u8 = 2;
    pub(crate) const TAR_GEL: u8 = 3;
    pub(crate) const GEL_MUD: u8 = 4;
    pub(crate) const VISION: u8 = 5;
    pub(crate) const POWER: u8 = 6;
    pub(crate) const DISARM: u8 = 7;
    pub(crate) const CITIZEN_MOVEMENT: u8 = 8;
    pub(crate) const CONQUER: u8 = 9;
    pub(crate) const SWORD: u8 = 10;
    pub(crate) const PICKAXE: u8 = 11;
    pub(crate) const SPEAR: u8 = 12;
    pub(crate) const STAFF: u8 = 13;
    pub(crate) const DAGGER: u8 = 14;
    pub(crate) const CABER: u8 = 15;
    pub(crate) const TEMPORAL_SPLIT: u8 = 16;
    pub(crate) const USED_TEMPORAL_SPLIT: u8 = 127;
}

/// The types of monster.
pub(crate) mod monster {
    pub(crate) const ROACH: i64 = 0;
    pub(crate) const ROACH_QUEEN: i64 = 1;
    pub(crate) const ROACH_EGG: i64 = 2;
    pub(crate) const GOBLIN: i64 = 3;
    pub(crate) const NEATHER: i64 = 4;
    pub(crate) const WRAITHWING: i64 = 5;
    pub(crate) const EVIL_EYE: i64 = 6;
    pub(crate) const RED_SERPENT: i64 = 7;
    pub(crate) const TAR_MOTHER: i64 = 8;
    pub(crate) const TAR_BABY: i64 = 9;
    pub(crate) const BRAIN: i64 = 10;
    pub(crate) const MIMIC: i64 = 11;
    pub(crate) const SPIDER: i64 = 12;
    pub(crate) const ADDER: i64 = 13;
    pub(crate) const RATTLESNAKE: i64 = 14;
    pub(crate) const ROCK_GOLEM: i64 = 15;
    pub(crate) const WATERSKIPPER: i64 = 16;
    pub(crate) const SKIPPER_NEST: i64 = 17;
    pub(crate) const AUMTLICH: i64 = 18;
    pub(crate) const CLONE: i64 = 19;
    pub(crate) const DECOY: i64 = 20;
    pub(crate) const WUBBA: i64 = 21;
    pub(crate) const SEEP: i64 = 22;
    pub(crate) const STALWART: i64 = 23;
    pub(crate) const YOUNG_HALPH: i64 = 24;
    pub(crate) const SLAYER_39TH: i64 = 25;
    pub(crate) const FEGUNDO: i64 = 26;
    pub(crate) const FEGUNDO_ASHES: i64 = 27;
    pub(crate) const GUARD: i64 = 28;
    pub(crate) const CHARACTER: i64 = 29;
    pub(crate) const MUD_MOTHER: i64 = 30;
    pub(crate) const MUD_BABY: i64 = 31;
    pub(crate) const GEL_MOTHER: i64 = 32;
    pub(crate) const GEL_BABY: i64 = 33;
    pub(crate) const CITIZEN: i64 = 34;
    pub(crate) const ROCK_GIANT: i64 = 35;
    pub(crate) const HALPH: i64 = 36;
    pub(crate) const SLAYER: i64 = 37;
    pub(crate) const SOLDIER: i64 = 38;
    pub(crate) const ENGINEER: i64 = 39;
    pub(crate) const CONSTRUCT: i64 = 40;
    pub(crate) const GENTRYII: i64 = 41;
    pub(crate) const TEMPORAL_PROJECTION: i64 = 42;
    pub(crate) const PUFF: i64 = 43;
}

/// The types of orb and plate.
pub(crate) mod trigger {
    pub(crate) const REUSABLE: i64 = 0;
    pub(crate) const SINGLE_USE: i64 = 1;
    pub(crate) const ON_OFF: i64 = 2;
}

/// What an orb or plate does to a door.
pub(crate) mod link {
    pub(crate) const TOGGLE: i64 = 1;
    pub(crate) const OPEN: i64 = 2;
    pub(crate) const CLOSE: i64 = 3;
}
