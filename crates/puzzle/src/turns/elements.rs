//! The elements of the game that a room of the turn model is made of.

use super::keys::{Direction, Side};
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
    /// `Y`, `R`, `B`, `V` or `L`.
    Closed(DoorColour),
    /// `y`, `r`, `b`, `v` or `l`.
    Open(DoorColour),
    /// `s`: a crumbly wall that looks whole.
    Secret,
    /// `h`: burns whoever stays on it.
    Hot,
    /// `o`: nobody has a sword on it.
    Oremites,
    /// A step this way from it leads to the next tunnel in line.
    Tunnel(Side),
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
    /// Entering the room once its level is complete. It never moves during a visit.
    Blue,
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
    /// `&`
    Obstacle,
    /// `?`
    Scroll,
    /// The player drinks it on stepping there.
    Potion(Potion),
    /// Can be pushed and broken.
    Mirror,
    /// `4`: a token that takes away the swords, or gives them back.
    Disarm,
    /// `5`: a token that turns every arrow clockwise, and then becomes the other one.
    RotateClockwise,
    /// `6`
    RotateAnticlockwise,
}

/// What a potion does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Potion {
    /// The next command places a mimic.
    Mimic,
    /// Only monsters within five squares sense the player. A second one ends that.
    Invisibility,
    /// Monsters move in every other turn only. A second one ends that.
    Speed,
    /// The next command places a clone.
    Clone,
    /// The next command places a decoy.
    Decoy,
}

/// A kind of monster. All are hostile but the doubles of the player, wubbas and rubble.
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
    /// Flees, and lays eggs every thirty turns.
    Queen,
    /// Hatches a roach after it has reached the age of 3.
    Egg(u8),
    /// An evil eye, asleep until the player is in its gaze.
    Eye(Direction),
    /// An evil eye that chases the player.
    AwakeEye(Direction),
    /// Flies, and attacks only in company.
    Wraithwing,
    /// Chases the player as a roach does.
    Spider,
    /// Chases the player, and keeps away from the sword.
    Goblin,
    /// Shows the other monsters the way.
    Brain,
    /// The head of a red serpent. The rest is among the [`bodies`](super::Scene::bodies).
    Serpent,
    /// A double to which the player can switch, and which must not die.
    Clone(Direction),
    /// A double that draws monsters.
    Decoy(Direction),
    /// Harmless, and safe from swords.
    Wubba,
    /// Moves inside walls.
    Seep,
    /// A rock golem.
    Golem,
    /// What a sword leaves of a golem.
    Rubble,
}
