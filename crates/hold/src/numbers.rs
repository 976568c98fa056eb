//! The game's numbers for its commands, and for the tiles, tokens and monsters that the turn model lacks.
//! Those that it has are in its catalogue.

use tarstuff_puzzle::turns::{Direction, Key};

/// The format of game 5.2, and the last that is known.
pub(crate) const LAST_FORMAT: i64 = 509;
/// The format of game 1.6, whose files give none.
pub(crate) const FIRST_FORMAT: i64 = 160;

/// The player's usual appearance.
pub(crate) const BEETHRO: i64 = 10008;
/// The bit in a demo's flags that says that it wins.
pub(crate) const VICTORY_FLAG: i64 = 2;
/// The bit that says that the player dies.
pub(crate) const DEATH_FLAG: i64 = 4;
/// The orientation of what faces no way.
pub(crate) const NO_ORIENTATION: i64 = 4;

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

/// The codes of the commands that are followed by two more bytes.
pub(crate) mod command {
    pub(crate) const SWITCH: u8 = 20;
    pub(crate) const PLACE: u8 = 21;
    pub(crate) const ANSWER: u8 = 22;
    pub(crate) const SET_VARIABLE: u8 = 24;
}

/// The game numbers directions in reading order, with 4 in the middle.
pub(crate) fn orientation(direction: Direction) -> i64 {
    let (dx, dy) = direction.step();
    (3 * dy + dx + 4).into()
}

/// The lowest layer of a square.
pub(crate) mod ground {
    pub(crate) const OLD_OBSTACLE: u8 = 12;
    pub(crate) const OLD_CHECKPOINT: u8 = 36;
    pub(crate) const WATER_PLATFORM: u8 = 52;
    pub(crate) const PIT_PLATFORM: u8 = 53;
    pub(crate) const MASTER_WALL: u8 = 59;
    pub(crate) const BRIDGE: u8 = 79;
    pub(crate) const HORIZONTAL_BRIDGE: u8 = 80;
    pub(crate) const VERTICAL_BRIDGE: u8 = 81;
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

/// The middle layer.
pub(crate) mod marking {
    pub(crate) const NONE: u8 = 0;
    pub(crate) const DISABLED_ARROW_N: u8 = 94;
    pub(crate) const DISABLED_ARROW_NW: u8 = 101;
}

/// The top layer. Only game 1.6 keeps a serpent's body here.
pub(crate) mod item {
    use tarstuff_puzzle::turns::Thing;

    pub(crate) const NONE: u8 = 0;
    pub(crate) const FIRST_SERPENT_PIECE: u8 = 25;
    pub(crate) const LAST_SERPENT_PIECE: u8 = 34;
    pub(crate) const BRIAR_ROOT: u8 = 39;
    pub(crate) const WITHERED_BRIAR: u8 = 40;
    pub(crate) const GROWING_BRIAR: u8 = 41;
    pub(crate) const TOKEN: u8 = Thing::Disarm.entry().numbers[0];
    pub(crate) const LIGHT_POST: u8 = 74;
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
    pub(crate) const VISION: u8 = 5;
    pub(crate) const POWER: u8 = 6;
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
    pub(crate) const NEATHER: i64 = 4;
    pub(crate) const ADDER: i64 = 13;
    pub(crate) const RATTLESNAKE: i64 = 14;
    pub(crate) const WATERSKIPPER: i64 = 16;
    pub(crate) const SKIPPER_NEST: i64 = 17;
    pub(crate) const AUMTLICH: i64 = 18;
    pub(crate) const STALWART: i64 = 23;
    pub(crate) const YOUNG_HALPH: i64 = 24;
    pub(crate) const SLAYER_39TH: i64 = 25;
    pub(crate) const FEGUNDO: i64 = 26;
    pub(crate) const FEGUNDO_ASHES: i64 = 27;
    pub(crate) const GUARD: i64 = 28;
    pub(crate) const CHARACTER: i64 = 29;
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
