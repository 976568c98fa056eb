//! The game's tile numbers, and what each means for walking.

use tarstuff_puzzle::{Kind, Square};

use crate::records::Contents;
use crate::squares::Cell;

pub(crate) const FLOOR: u8 = 1;
pub(crate) const WALL: u8 = 4;
pub(crate) const OBSTACLE: u8 = 12;
pub(crate) const MIMIC_POTION: u8 = 22;
pub(crate) const CHECKPOINT: u8 = 36;
pub(crate) const BOMB: u8 = 43;
pub(crate) const TOKEN: u8 = 46;
pub(crate) const MIRROR: u8 = 49;
pub(crate) const KEG: u8 = 92;
/// The highest tile number of game 5.2.
pub(crate) const LAST_TILE: u8 = 109;

const PUFF: i64 = 43;

const DOORS: &str = "doors and gates are open";
const ARMED: &str = "the player is never without the sword";
const STAYS: &str = "trapdoors, thin ice and bridges never fall";
const HARMLESS: &str = "hot tiles, spikes and fire traps do no harm";
const MOVED: &str = "kegs, mirrors and fluff are out of the way";
pub(crate) const NO_MONSTERS: &str = "monsters are gone";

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

impl Passage {
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Free | Self::Granted(_))
    }
}

pub(crate) fn kind(item: u8) -> Option<Kind> {
    match item {
        35 => Some(Kind::Tar),
        60 => Some(Kind::Mud),
        76 => Some(Kind::Gel),
        _ => None,
    }
}

impl Cell {
    /// The passage through its ground, its marking and its item, tarstuff aside.
    pub(crate) fn passages(self) -> [Passage; 3] {
        let marking = match self.marking {
            0 => Passage::Free,
            _ => Passage::Granted("force arrows and ortho squares never stop the player"),
        };
        [self.ground_passage(), marking, self.item_passage()]
    }

    /// Whether the player might stand here without the help of a platform or of ice.
    pub(crate) fn is_passable(self) -> bool {
        self.passages().into_iter().all(Passage::is_open)
    }

    fn ground_passage(self) -> Passage {
        match self.ground {
            _ if self.is_wall() => Passage::Blocked,
            2 | 82 => Passage::Pit,
            67 => Passage::Water,
            3 | 61 => Passage::Granted("stairs are floor"),
            5 | 62 => Passage::Granted("crumbly and secret walls are broken"),
            6..=10 | 37 | 68..=71 => Passage::Granted(DOORS),
            59 | 109 => Passage::Granted("master and hold-complete walls are open"),
            11 | 72 | 79..=81 | 105 | 106 => Passage::Granted(STAYS),
            73 => Passage::Granted(ARMED),
            86 => Passage::Granted("shallow water is floor, where the sword works and babies are born"),
            75 | 93 | 107 | 108 => Passage::Granted(HARMLESS),
            104 => Passage::Granted(MOVED),
            _ => Passage::Free,
        }
    }

    fn item_passage(self) -> Passage {
        match self.item {
            // Obstacle, orb, briar, light post, relay station, beacon.
            OBSTACLE | 24 | 39..=41 | 74 | 77 | 90 | 91 => Passage::Blocked,
            // A serpent's body, in game 1.6.
            25..=34 => Passage::Granted(NO_MONSTERS),
            KEG | MIRROR | 103 => Passage::Granted(MOVED),
            _ if self.token() == Some(7) => Passage::Granted(ARMED),
            _ => Passage::Free,
        }
    }

    /// The type of its token, whether that is on or off.
    pub(crate) fn token(self) -> Option<u8> {
        (self.item == TOKEN).then_some(self.parameter & 0x7F)
    }

    pub(crate) fn is_wall(self) -> bool {
        matches!(self.ground, WALL | 66 | 83)
    }

    /// Whether it is a door of any kind, or has an arrow. The model's blasts pass both.
    pub(crate) fn may_bend_a_blast(self) -> bool {
        const ORTHO_SQUARE: u8 = 45;
        matches!(self.ground, 6..=10 | 37 | 59 | 68..=71 | 109) || !matches!(self.marking, 0 | ORTHO_SQUARE)
    }

    pub(crate) fn is_briar(self) -> bool {
        matches!(self.item, 39..=41)
    }

    pub(crate) fn is_trapdoor_or_plate(self) -> bool {
        matches!(self.ground, 11 | 72 | 78)
    }

    /// What this tunnel has in common with those it leads to: its direction, and its column or row.
    pub(crate) fn tunnel_line(self, Square { x, y }: Square) -> Option<(u8, i32)> {
        match self.ground {
            47 | 48 => Some((self.ground, x)),
            63 | 64 => Some((self.ground, y)),
            _ => None,
        }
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
        let grid = &contents.grid;
        let platform = |ground| grid.any(|cell| cell.ground == ground);
        let fluff = contents.count(PUFF) > 0 || grid.any(|cell| cell.item == 103 || cell.ground == 104);
        Self {
            pit: platform(53).then_some("platforms carry the player over every pit"),
            water: platform(52)
                .then_some("platforms carry the player over all deep water")
                .or(fluff.then_some("puffs freeze all deep water")),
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
