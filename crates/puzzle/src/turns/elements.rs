//! What a room of the turn model is made of, and the symbols and names for it.

use std::fmt;
use std::str::FromStr;

use super::Direction;
use crate::text::{NotationError, plain_name};
use crate::{Floor, Item, Kind, Square, Switcher, Tile};

/// One square. The default is bare floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The ground.
    pub ground: Ground,
    /// What is painted on it.
    pub mark: Option<Mark>,
    /// What lies on it.
    pub thing: Option<Thing>,
    /// Whether the square is a target.
    pub target: bool,
}

/// What a square's ground is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// `.`
    #[default]
    Floor,
    /// `#`
    Wall,
    /// `%`: a wall that a sword or a blast breaks.
    Crumbly,
    /// `_`
    Pit,
    /// `w`: deep water.
    Water,
    /// `t`: falls into a pit when left.
    Trapdoor,
    /// `u`: falls into deep water when left.
    WaterTrapdoor,
    /// `p`: a pressure plate.
    Plate,
    /// `>`
    Stairs,
    /// `Y`, `R`, `B` or `V`.
    Closed(DoorColour),
    /// `y`, `r`, `b` or `v`.
    Open(DoorColour),
}

/// What opens and closes a door or gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoorColour {
    /// Orbs and plates.
    Yellow,
    /// The fall of the last trapdoor.
    Red,
    /// The loss of the last tarstuff.
    Black,
    /// The death of the last hostile monster.
    Green,
}

/// What limits the steps onto and off a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A force arrow.
    Arrow(Direction),
    /// An ortho square, which allows no diagonal step.
    Ortho,
}

/// What lies on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Thing {
    /// `T`, `M` or `G`.
    Tarstuff(Kind),
    /// `1`, `2` or `3`.
    Switcher(Switcher),
    /// `*`
    Bomb,
    /// `O`
    Orb,
    /// `~`
    Fuse,
}

/// A monster and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    /// What it is.
    pub species: Species,
    /// Where it stands.
    pub square: Square,
}

/// A kind of monster. All but the mimic are hostile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Species {
    /// Copies the player's keys, with a sword that points this way.
    Mimic(Direction),
    /// Chases the player.
    Baby(Kind),
    /// Makes her kind grow every thirty turns.
    Mother(Kind),
    /// Chases the player.
    Roach,
}

/// An orb or a plate, and what it does to yellow doors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// The orb, or any one square of the plate.
    pub square: Square,
    /// `None` for an orb.
    pub plate: Option<PlateType>,
    /// In order, what is done to the door that has each square.
    pub links: Vec<(Effect, Square)>,
}

/// When a plate fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlateType {
    /// Each time it goes down.
    Multi,
    /// Each time it goes down or comes up.
    OnOff,
    /// The first time it goes down.
    Once,
}

/// What a link does to a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Effect {
    Open,
    Close,
    Toggle,
}

const GROUNDS: [(char, Ground); 17] = {
    use DoorColour::{Black, Green, Red, Yellow};
    use Ground::{Closed, Crumbly, Floor, Open, Pit, Plate, Stairs, Trapdoor, Wall, Water, WaterTrapdoor};
    [
        ('.', Floor),
        ('#', Wall),
        ('%', Crumbly),
        ('_', Pit),
        ('w', Water),
        ('t', Trapdoor),
        ('u', WaterTrapdoor),
        ('p', Plate),
        ('>', Stairs),
        ('Y', Closed(Yellow)),
        ('R', Closed(Red)),
        ('B', Closed(Black)),
        ('V', Closed(Green)),
        ('y', Open(Yellow)),
        ('r', Open(Red)),
        ('b', Open(Black)),
        ('v', Open(Green)),
    ]
};

const THINGS: [(char, Thing); 9] = [
    ('T', Thing::Tarstuff(Kind::Tar)),
    ('M', Thing::Tarstuff(Kind::Mud)),
    ('G', Thing::Tarstuff(Kind::Gel)),
    ('1', Thing::Switcher(Switcher::TarMud)),
    ('2', Thing::Switcher(Switcher::TarGel)),
    ('3', Thing::Switcher(Switcher::GelMud)),
    ('*', Thing::Bomb),
    ('O', Thing::Orb),
    ('~', Thing::Fuse),
];

impl Cell {
    /// The symbol of what lies on it, or else of its ground.
    pub fn symbol(self) -> char {
        THINGS
            .iter()
            .find(|(_, thing)| Some(*thing) == self.thing)
            .map_or(self.ground.symbol(), |(symbol, _)| *symbol)
    }

    /// The kind of tarstuff on it, if any.
    pub fn kind(self) -> Option<Kind> {
        if let Some(Thing::Tarstuff(kind)) = self.thing { Some(kind) } else { None }
    }

    /// Whether the player can stand here as the square is now.
    pub fn is_walkable(self) -> bool {
        self.ground.is_walkable() && matches!(self.thing, None | Some(Thing::Switcher(_) | Thing::Fuse))
    }

    /// A thing's symbol stands for that thing on floor.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let thing = THINGS
            .iter()
            .find(|(it, _)| *it == symbol)
            .map(|(_, thing)| Self { thing: Some(*thing), ..Self::default() });
        thing.or_else(|| Some(Self { ground: Ground::from_symbol(symbol)?, ..Self::default() }))
    }
}

impl From<Tile> for Cell {
    fn from(tile: Tile) -> Self {
        let ground = match tile.floor {
            Floor::Open => Ground::Floor,
            Floor::Wall => Ground::Wall,
            Floor::Pit => Ground::Pit,
        };
        let thing = tile.item.map(|item| match item {
            Item::Tarstuff(kind) => Thing::Tarstuff(kind),
            Item::Switcher(switcher) => Thing::Switcher(switcher),
            Item::Bomb => Thing::Bomb,
        });
        Self { ground, mark: None, thing, target: tile.target }
    }
}

/// The nearest that the cut model has: whatever can open is floor, and an orb is wall.
impl From<Cell> for Tile {
    fn from(cell: Cell) -> Self {
        let floor = match cell.ground {
            Ground::Wall => Floor::Wall,
            _ if cell.thing == Some(Thing::Orb) => Floor::Wall,
            Ground::Pit | Ground::Water => Floor::Pit,
            _ => Floor::Open,
        };
        let item = cell.thing.and_then(|thing| match thing {
            Thing::Tarstuff(kind) => Some(Item::Tarstuff(kind)),
            Thing::Switcher(switcher) => Some(Item::Switcher(switcher)),
            Thing::Bomb => Some(Item::Bomb),
            Thing::Orb | Thing::Fuse => None,
        });
        Self { floor, item, target: cell.target, forbidden: false }
    }
}

impl Ground {
    /// The character that stands for it.
    pub fn symbol(self) -> char {
        GROUNDS.iter().find(|(_, ground)| *ground == self).map_or('?', |(symbol, _)| *symbol)
    }

    /// Whether the player can stand on it.
    pub const fn is_walkable(self) -> bool {
        !matches!(self, Self::Wall | Self::Crumbly | Self::Pit | Self::Water | Self::Closed(_))
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        GROUNDS.iter().find(|(it, _)| *it == symbol).map(|(_, ground)| *ground)
    }
}

impl Species {
    /// Whether it must die for the room to be conquered.
    pub const fn is_hostile(self) -> bool {
        !matches!(self, Self::Mimic(_))
    }

    /// Reads a name such as `tar-mother` or `tarmother`. Only a mimic has a facing, and it needs one.
    pub(crate) fn named(name: &str, facing: Option<Direction>) -> Result<Self, NotationError> {
        let hostile = Kind::ALL
            .into_iter()
            .flat_map(|kind| [Self::Baby(kind), Self::Mother(kind)])
            .chain([Self::Roach]);
        let mut all = hostile.filter(|_| facing.is_none()).chain(facing.map(Self::Mimic));
        all.find(|species| species.to_string().replace(' ', "") == plain_name(name).replace('-', "")).ok_or_else(|| {
            NotationError::new(name, "a monster of the turn model: a roach, a tar, mud or gel baby or mother, or a mimic with its facing")
        })
    }
}

impl fmt::Display for Species {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mimic(_) => write!(f, "mimic"),
            Self::Baby(kind) => write!(f, "{kind} baby"),
            Self::Mother(kind) => write!(f, "{kind} mother"),
            Self::Roach => write!(f, "roach"),
        }
    }
}

/// Writes and reads an enum by its variants' names in lower case.
macro_rules! named_in_lower_case {
    ($type:ty, [$($variant:ident),*], $expected:literal) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&format!("{self:?}").to_lowercase())
            }
        }

        impl FromStr for $type {
            type Err = NotationError;

            fn from_str(text: &str) -> Result<Self, NotationError> {
                let found = [$(Self::$variant),*].into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
                found.ok_or_else(|| NotationError::new(text, $expected))
            }
        }
    };
}

named_in_lower_case!(PlateType, [Multi, OnOff, Once], "a type of plate: multi, onoff or once");
named_in_lower_case!(Effect, [Open, Close, Toggle], "open, close or toggle");
