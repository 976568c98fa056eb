//! The elements of the game that a room of the turn model is made of.

use super::keys::Direction;
use crate::{Kind, Switcher};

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
