//! What several rules need to know of each element.

use tarstuff_puzzle::turns::Species;

use super::elements::{Breed, Gate, Item, Terrain};

/// Tarstuff grows, and queens lay eggs, in each turn whose number is a multiple of this.
pub(crate) const SPAWN_PERIOD: u32 = 30;
/// A serpent prefers one axis for the first half of so many turns, and then the other.
pub(super) const SERPENT_PERIOD: u32 = 10;

/// What terrain is to anyone who would step on it, and to a blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    /// Anyone walks on it.
    Firm,
    /// Only the player walks on it.
    PlayerOnly,
    /// Only what flies crosses it, and nothing is born on it.
    Hole,
    /// A wall that a sword or a blast breaks.
    Brittle,
    /// A wall that stops a blast.
    Solid,
}

/// Who can step on an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bulk {
    /// Anyone.
    Flat,
    /// Anyone but a serpent, though no brain leads a monster that way.
    Scroll,
    /// The player and mimics.
    Potion,
    /// The player and mimics, by pushing it on.
    Pushable,
    /// Nobody.
    Bulky,
}

impl Terrain {
    pub(crate) fn footing(self) -> Footing {
        match self {
            Self::Floor
            | Self::Trapdoor
            | Self::WaterTrapdoor
            | Self::Plate
            | Self::OpenDoor
            | Self::OpenGate(_)
            | Self::Hot
            | Self::Oremites => Footing::Firm,
            Self::Stairs | Self::Tunnel(_) => Footing::PlayerOnly,
            Self::Pit | Self::Water => Footing::Hole,
            Self::Crumbly | Self::Secret => Footing::Brittle,
            Self::Wall | Self::ClosedDoor | Self::ClosedGate(_) => Footing::Solid,
        }
    }

    /// Whether the player can stand on it.
    pub(crate) fn is_walkable(self) -> bool {
        matches!(self.footing(), Footing::Firm | Footing::PlayerOnly)
    }

    /// Whether a double can be placed on it. Eggs are laid on the same, but for hot tiles.
    pub(super) fn is_plain(self) -> bool {
        match self {
            Self::Floor | Self::Plate | Self::OpenGate(_) | Self::Hot | Self::Oremites => true,
            Self::Wall
            | Self::Crumbly
            | Self::Secret
            | Self::Pit
            | Self::Water
            | Self::Trapdoor
            | Self::WaterTrapdoor
            | Self::Stairs
            | Self::ClosedDoor
            | Self::OpenDoor
            | Self::ClosedGate(_)
            | Self::Tunnel(_) => false,
        }
    }

    /// Its other form, or itself if it has none.
    pub(crate) fn changed(self) -> Self {
        match self {
            Self::Crumbly | Self::Secret => Self::Floor,
            Self::Trapdoor => Self::Pit,
            Self::WaterTrapdoor => Self::Water,
            Self::ClosedDoor => Self::OpenDoor,
            Self::OpenDoor => Self::ClosedDoor,
            Self::ClosedGate(Gate::Blue) | Self::OpenGate(Gate::Blue) => self,
            Self::ClosedGate(gate) => Self::OpenGate(gate),
            Self::OpenGate(gate) => Self::ClosedGate(gate),
            Self::Floor
            | Self::Wall
            | Self::Pit
            | Self::Water
            | Self::Plate
            | Self::Stairs
            | Self::Hot
            | Self::Oremites
            | Self::Tunnel(_) => self,
        }
    }

    pub(crate) fn is_trapdoor(self) -> bool {
        matches!(self, Self::Trapdoor | Self::WaterTrapdoor)
    }

    pub(crate) fn is_door(self) -> bool {
        matches!(self, Self::OpenDoor | Self::ClosedDoor)
    }

    pub(crate) fn is_tunnel(self) -> bool {
        matches!(self, Self::Tunnel(_))
    }

    pub(crate) fn gate(self) -> Option<Gate> {
        if let Self::OpenGate(gate) | Self::ClosedGate(gate) = self { Some(gate) } else { None }
    }
}

impl Item {
    pub(crate) fn bulk(self) -> Bulk {
        match self {
            Self::Fuse
            | Self::Switcher(_)
            | Self::Disarm
            | Self::RotateClockwise
            | Self::RotateAnticlockwise => Bulk::Flat,
            Self::Scroll => Bulk::Scroll,
            Self::DoublePotion(_) | Self::InvisibilityPotion | Self::SpeedPotion => Bulk::Potion,
            Self::Mirror => Bulk::Pushable,
            Self::Tarstuff(_) | Self::Bomb | Self::Orb | Self::Obstacle => Bulk::Bulky,
        }
    }

    /// Whether a blast and a gaze get no further than its square.
    pub(super) fn shields(self) -> bool {
        matches!(self, Self::Orb | Self::Obstacle)
    }
}

impl Breed {
    /// In the order of the catalogue.
    pub(super) const ALL: [Self; Species::LISTED.len()] = {
        let mut all = [Self::Roach; Species::LISTED.len()];
        let mut row = 0;
        while row < all.len() {
            all[row] = Self::of(Species::LISTED[row]);
            row += 1;
        }
        all
    };

    /// Its place in [`ALL`](Self::ALL).
    pub(super) fn row(self) -> usize {
        Self::ALL.iter().take_while(|&&breed| breed != self).count()
    }

    pub(crate) fn is_hostile(self) -> bool {
        Species::from(self).is_hostile()
    }

    pub(crate) fn is_double(self) -> bool {
        matches!(self, Self::Double(_))
    }

    /// Whether it is a mother or a brain, which never leave their squares.
    pub(crate) fn is_rooted(self) -> bool {
        matches!(self, Self::Mother(_) | Self::Brain)
    }

    /// Whether it brings forth more monsters without end.
    pub(crate) fn multiplies(self) -> bool {
        self.period() == SPAWN_PERIOD
    }

    /// After how many turns it acts the same again. Each period divides the longer ones.
    pub(super) fn period(self) -> u32 {
        match self {
            Self::Mother(_) | Self::Queen => SPAWN_PERIOD,
            Self::Serpent => SERPENT_PERIOD,
            Self::Double(_)
            | Self::Baby(_)
            | Self::Roach
            | Self::Egg
            | Self::SleepingEye
            | Self::AwakeEye
            | Self::Wraithwing
            | Self::Spider
            | Self::Goblin
            | Self::Brain
            | Self::Wubba
            | Self::Seep
            | Self::Golem
            | Self::Rubble => 1,
        }
    }
}
