//! What a room of the cut model is made of.

use std::fmt;
use std::str::FromStr;

use crate::text::{NotationError, plain_name};

/// A kind of tarstuff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Cut along its edges.
    Tar,
    /// Cut at its outside corners.
    Mud,
    /// Cut at its inside corners.
    Gel,
}

/// A token that swaps two kinds throughout the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switcher {
    /// Swaps tar and mud.
    TarMud,
    /// Swaps tar and gel.
    TarGel,
    /// Swaps gel and mud.
    GelMud,
}

/// What a square's ground is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Floor {
    /// Can be walked on.
    #[default]
    Open,
    /// Cannot be walked on, but babies are born on it.
    Wall,
    /// Pit or deep water: cannot be walked on, and no baby is born.
    Pit,
}

/// What lies on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Tar, mud or gel.
    Tarstuff(Kind),
    /// A switcher token.
    Switcher(Switcher),
    /// A bomb.
    Bomb,
}

/// One square of a room. The default is bare open floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The ground.
    pub floor: Floor,
    /// What lies on it.
    pub item: Option<Item>,
    /// Whether the square is a target.
    pub target: bool,
    /// Whether what lies on it may not be cut, used or set off.
    pub forbidden: bool,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Tar, Self::Mud, Self::Gel];
}

impl Switcher {
    /// Every switcher.
    pub const ALL: [Self; 3] = [Self::TarMud, Self::TarGel, Self::GelMud];

    /// The switcher that swaps these kinds, if they differ.
    pub fn between(one: Kind, other: Kind) -> Option<Self> {
        Self::ALL.into_iter().find(|switcher| one != other && switcher.swap(one) == other)
    }

    /// What it turns this kind into.
    pub fn swap(self, kind: Kind) -> Kind {
        let (one, other) = match self {
            Self::TarMud => (Kind::Tar, Kind::Mud),
            Self::TarGel => (Kind::Tar, Kind::Gel),
            Self::GelMud => (Kind::Gel, Kind::Mud),
        };
        if kind == one {
            other
        } else if kind == other {
            one
        } else {
            kind
        }
    }
}

impl Tile {
    /// Whether the player can stand here as the tile is now.
    pub fn is_walkable(self) -> bool {
        self.floor == Floor::Open && !matches!(self.item, Some(Item::Tarstuff(_) | Item::Bomb))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tar => "tar",
            Self::Mud => "mud",
            Self::Gel => "gel",
        })
    }
}

impl fmt::Display for Switcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TarMud => "tar-mud",
            Self::TarGel => "tar-gel",
            Self::GelMud => "gel-mud",
        })
    }
}

impl FromStr for Switcher {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::ALL
            .into_iter()
            .find(|switcher| switcher.to_string() == plain_name(text))
            .ok_or_else(|| NotationError::new(text, "a switcher: tar-mud, tar-gel or gel-mud"))
    }
}
