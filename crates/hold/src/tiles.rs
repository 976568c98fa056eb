//! The sorts of tile, and what each means for walking.

use tarstuff_puzzle::turns::{Direction, DoorColour, Ground, Mark, Thing};

use crate::contents::Contents;
use crate::numbers::{ground, item, marking, monster};
use crate::squares::Layers;

const ARMED: &str = "the player is never without the sword";
const STAYS: &str = "trapdoors, thin ice and bridges never fall";
const HARMLESS: &str = "hot tiles, spikes and fire traps do no harm";
const MOVED: &str = "kegs, mirrors and fluff are out of the way";

/// How one layer of a square lets the player through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Free,
    /// Free, given this assumption in the player's favour.
    Granted(&'static str),
    Blocked,
    Pit,
    Water,
}

// `Ground` may grow, so no match on it here is exhaustive. This fails the build instead, and names the ground.
const _: () = {
    let mut row = 0;
    while row < Ground::LISTED.len() {
        Passage::over(Ground::LISTED[row]);
        row += 1;
    }
};

impl Passage {
    const fn over(ground: Ground) -> Self {
        match ground {
            Ground::Floor | Ground::Plate | Ground::Tunnel(_) => Self::Free,
            Ground::Wall => Self::Blocked,
            Ground::Open(_) | Ground::Closed(_) => Self::Granted("doors and gates are open"),
            Ground::Stairs => Self::Granted("stairs are floor"),
            Ground::Pit => Self::Pit,
            Ground::Water => Self::Water,
            Ground::Crumbly | Ground::Secret => Self::Granted("crumbly and secret walls are broken"),
            Ground::Trapdoor | Ground::WaterTrapdoor => Self::Granted(STAYS),
            Ground::Oremites => Self::Granted(ARMED),
            Ground::Hot => Self::Granted(HARMLESS),
            _ => panic!("{}", ground.entry().name),
        }
    }

    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Free | Self::Granted(_))
    }
}

impl Layers {
    /// The passage through its ground, its marking and its item, tarstuff aside.
    pub(crate) fn passages(self) -> [Passage; 3] {
        let marking = match self.marking {
            marking::NONE => Passage::Free,
            _ => Passage::Granted("force arrows and ortho squares never stop the player"),
        };
        [self.ground_passage(), marking, self.item_passage()]
    }

    pub(crate) fn ground_passage(self) -> Passage {
        self.known_ground().map_or_else(|| self.unknown_ground_passage(), Passage::over)
    }

    fn unknown_ground_passage(self) -> Passage {
        match self.ground {
            _ if self.is_earned_wall() => Passage::Granted("master and hold-complete walls are open"),
            _ if self.is_bridge() => Passage::Granted(STAYS),
            ground::DEEP_ICE | ground::SHALLOW_ICE => Passage::Granted(STAYS),
            ground::SHALLOW_WATER => {
                Passage::Granted("shallow water is floor, where the sword works and babies are born")
            }
            ground::SPIKES | ground::FIRE_TRAP_OFF | ground::FIRE_TRAP_ON => Passage::Granted(HARMLESS),
            ground::FLUFF_VENT => Passage::Granted(MOVED),
            _ => Passage::Free,
        }
    }

    pub(crate) fn item_passage(self) -> Passage {
        match (self.thing(), self.item) {
            (Some(Thing::Obstacle | Thing::Orb), _) => Passage::Blocked,
            (Some(Thing::Disarm), _) => Passage::Granted(ARMED),
            (Some(Thing::Mirror), _) | (_, item::KEG | item::FLUFF) => Passage::Granted(MOVED),
            (_, item::LIGHT_POST | item::RELAY_STATION | item::BEACON_ON | item::BEACON_OFF) => {
                Passage::Blocked
            }
            _ if self.is_briar() => Passage::Blocked,
            _ => Passage::Free,
        }
    }

    /// The type of its token, whether that is on or off.
    pub(crate) fn token(self) -> Option<u8> {
        (self.item == item::TOKEN).then_some(self.parameter & 0x7F)
    }

    /// The way that its tunnel points.
    pub(crate) fn tunnel(self) -> Option<Direction> {
        if let Some(Ground::Tunnel(side)) = self.known_ground() { Some(side.direction()) } else { None }
    }

    pub(crate) fn is_wall(self) -> bool {
        self.known_ground() == Some(Ground::Wall)
    }

    /// Whether it is a wall that opens once the hold is mastered or finished.
    pub(crate) fn is_earned_wall(self) -> bool {
        matches!(self.ground, ground::MASTER_WALL | ground::HOLD_COMPLETE_WALL)
    }

    /// Whether it is a door or gate of any colour, open or closed.
    pub(crate) fn is_door(self) -> bool {
        matches!(self.known_ground(), Some(Ground::Open(_) | Ground::Closed(_)))
    }

    /// Its blue gate, as designed.
    pub(crate) fn blue_gate(self) -> Option<Ground> {
        self.known_ground()
            .filter(|it| matches!(it, Ground::Open(DoorColour::Blue) | Ground::Closed(DoorColour::Blue)))
    }

    pub(crate) fn is_stairs(self) -> bool {
        self.known_ground() == Some(Ground::Stairs)
    }

    pub(crate) fn is_bridge(self) -> bool {
        matches!(self.ground, ground::BRIDGE | ground::HORIZONTAL_BRIDGE | ground::VERTICAL_BRIDGE)
    }

    pub(crate) fn is_platform(self) -> bool {
        matches!(self.ground, ground::PIT_PLATFORM | ground::WATER_PLATFORM)
    }

    pub(crate) fn is_trapdoor_or_plate(self) -> bool {
        matches!(self.known_ground(), Some(Ground::Trapdoor | Ground::WaterTrapdoor | Ground::Plate))
    }

    pub(crate) fn is_briar(self) -> bool {
        matches!(self.item, item::BRIAR_ROOT | item::WITHERED_BRIAR | item::GROWING_BRIAR)
    }

    /// Whether it has a force arrow, disabled or not.
    pub(crate) fn has_arrow(self) -> bool {
        self.marking != marking::NONE && self.mark() != Some(Mark::Ortho)
    }

    /// The model's blasts pass all of these.
    pub(crate) fn may_bend_a_blast(self) -> bool {
        self.is_door() || self.is_earned_wall() || self.has_arrow()
    }
}

/// A blue gate toggles when its room is entered in a level that is complete.
pub(crate) fn gate_on_entering(designed: Ground, is_level_complete: bool) -> Ground {
    match designed {
        Ground::Open(colour) if is_level_complete => Ground::Closed(colour),
        Ground::Closed(colour) if is_level_complete => Ground::Open(colour),
        _ => designed,
    }
}

/// The assumptions, if a room calls for them, under which its pits and its deep water can be crossed.
#[derive(Clone, Copy)]
pub(crate) struct Crossings {
    pit: Option<&'static str>,
    water: Option<&'static str>,
}

impl Crossings {
    pub(crate) fn of(contents: &Contents) -> Self {
        let has_ground = |ground| contents.grid.any(|cell| cell.ground == ground);
        let has_fluff = contents.has(monster::PUFF)
            || has_ground(ground::FLUFF_VENT)
            || contents.grid.any(|cell| cell.item == item::FLUFF);
        Self {
            pit: has_ground(ground::PIT_PLATFORM).then_some("platforms carry the player over every pit"),
            water: has_ground(ground::WATER_PLATFORM)
                .then_some("platforms carry the player over all deep water")
                .or(has_fluff.then_some("puffs freeze all deep water")),
        }
    }

    pub(crate) fn apply(self, passage: Passage) -> Passage {
        match passage {
            Passage::Pit => self.pit.map_or(passage, Passage::Granted),
            Passage::Water => self.water.map_or(passage, Passage::Granted),
            _ => passage,
        }
    }
}
