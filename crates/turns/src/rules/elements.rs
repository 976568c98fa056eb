//! The catalogue's elements as enums that the rules can match exhaustively, and the traits of each.

use tarstuff_puzzle::Kind::{self, Gel, Mud, Tar};
use tarstuff_puzzle::Switcher::{self, GelMud, TarGel, TarMud};
use tarstuff_puzzle::turns::{Direction, DoorColour, Ground, Mark, Scene, Species, Thing};

/// Tarstuff grows in each turn whose number is a multiple of this.
pub(crate) const SPAWN_PERIOD: u32 = 30;

/// A square's ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Floor,
    Wall,
    Crumbly,
    Pit,
    Water,
    Trapdoor,
    WaterTrapdoor,
    Plate,
    Stairs,
    ClosedDoor,
    OpenDoor,
    ClosedGate(Gate),
    OpenGate(Gate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Red,
    Black,
    Green,
}

/// What limits the steps onto and off a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    Arrow(Direction),
    Ortho,
}

/// What lies on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Tarstuff(Kind),
    Switcher(Switcher),
    Bomb,
    Orb,
    Fuse,
}

/// A kind of monster, apart from its facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Breed {
    Mimic,
    Baby(Kind),
    Mother(Kind),
    Roach,
}

/// Pairs each value with its row of the catalogue. A row that has no pair fails the build.
macro_rules! pairs {
    ($own:ident = $listed:ident: $($ours:ident $(($($our:tt)+))? = $theirs:ident $(($($their:tt)+))?,)+) => {
        impl $own {
            pub(crate) const fn of(listed: $listed) -> Self {
                $(if matches!(listed.listed(), $listed::$theirs $(($($their)+))?) {
                    return Self::$ours $(($($our)+))?;
                })+
                panic!("an element of the catalogue has no rules");
            }
        }

        impl From<$own> for $listed {
            fn from(own: $own) -> Self {
                match own {
                    $($own::$ours $(($($our)+))? => Self::$theirs $(($($their)+))?,)+
                }
            }
        }

        const _: () = {
            let mut row = 0;
            while row < $listed::LISTED.len() {
                $own::of($listed::LISTED[row]);
                row += 1;
            }
        };
    };
}

pairs! { Terrain = Ground:
    Floor = Floor,
    Wall = Wall,
    Crumbly = Crumbly,
    Pit = Pit,
    Water = Water,
    Trapdoor = Trapdoor,
    WaterTrapdoor = WaterTrapdoor,
    Plate = Plate,
    Stairs = Stairs,
    ClosedDoor = Closed(DoorColour::Yellow),
    OpenDoor = Open(DoorColour::Yellow),
    ClosedGate(Gate::Red) = Closed(DoorColour::Red),
    ClosedGate(Gate::Black) = Closed(DoorColour::Black),
    ClosedGate(Gate::Green) = Closed(DoorColour::Green),
    OpenGate(Gate::Red) = Open(DoorColour::Red),
    OpenGate(Gate::Black) = Open(DoorColour::Black),
    OpenGate(Gate::Green) = Open(DoorColour::Green),
}

pairs! { Marking = Mark:
    Arrow(Direction::N) = Arrow(Direction::N),
    Arrow(Direction::NE) = Arrow(Direction::NE),
    Arrow(Direction::E) = Arrow(Direction::E),
    Arrow(Direction::SE) = Arrow(Direction::SE),
    Arrow(Direction::S) = Arrow(Direction::S),
    Arrow(Direction::SW) = Arrow(Direction::SW),
    Arrow(Direction::W) = Arrow(Direction::W),
    Arrow(Direction::NW) = Arrow(Direction::NW),
    Ortho = Ortho,
}

pairs! { Item = Thing:
    Tarstuff(Tar) = Tarstuff(Tar),
    Tarstuff(Mud) = Tarstuff(Mud),
    Tarstuff(Gel) = Tarstuff(Gel),
    Switcher(TarMud) = Switcher(TarMud),
    Switcher(TarGel) = Switcher(TarGel),
    Switcher(GelMud) = Switcher(GelMud),
    Bomb = Bomb,
    Orb = Orb,
    Fuse = Fuse,
}

pairs! { Breed = Species:
    Mimic = Mimic(Direction::N),
    Baby(Tar) = Baby(Tar),
    Baby(Mud) = Baby(Mud),
    Baby(Gel) = Baby(Gel),
    Mother(Tar) = Mother(Tar),
    Mother(Mud) = Mother(Mud),
    Mother(Gel) = Mother(Gel),
    Roach = Roach,
}

/// What terrain is to anyone who would step on it, and to a blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    /// Anyone walks on it.
    Firm,
    /// Only the player walks on it.
    PlayerOnly,
    /// Nothing is born on it.
    Hole,
    /// A wall that lets a blast through.
    Brittle,
    /// A wall that stops a blast.
    Solid,
}

impl Terrain {
    pub(super) fn footing(self) -> Footing {
        match self {
            Self::Floor
            | Self::Trapdoor
            | Self::WaterTrapdoor
            | Self::Plate
            | Self::OpenDoor
            | Self::OpenGate(_) => Footing::Firm,
            Self::Stairs => Footing::PlayerOnly,
            Self::Pit | Self::Water => Footing::Hole,
            Self::Crumbly => Footing::Brittle,
            Self::Wall | Self::ClosedDoor | Self::ClosedGate(_) => Footing::Solid,
        }
    }

    /// Whether the player can stand on it.
    pub(crate) fn is_walkable(self) -> bool {
        matches!(self.footing(), Footing::Firm | Footing::PlayerOnly)
    }

    /// Its other form, or itself if it has none.
    pub(crate) fn changed(self) -> Self {
        match self {
            Self::Crumbly => Self::Floor,
            Self::Trapdoor => Self::Pit,
            Self::WaterTrapdoor => Self::Water,
            Self::ClosedDoor => Self::OpenDoor,
            Self::OpenDoor => Self::ClosedDoor,
            Self::ClosedGate(gate) => Self::OpenGate(gate),
            Self::OpenGate(gate) => Self::ClosedGate(gate),
            Self::Floor | Self::Wall | Self::Pit | Self::Water | Self::Plate | Self::Stairs => self,
        }
    }

    pub(crate) fn is_trapdoor(self) -> bool {
        matches!(self, Self::Trapdoor | Self::WaterTrapdoor)
    }
}

impl Item {
    /// Whether the player and the monsters can step on it.
    pub(super) fn is_flat(self) -> bool {
        match self {
            Self::Switcher(_) | Self::Fuse => true,
            Self::Tarstuff(_) | Self::Bomb | Self::Orb => false,
        }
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

    /// Whether it has a sword, and moves before the other monsters.
    pub(crate) fn is_double(self) -> bool {
        match self {
            Self::Mimic => true,
            Self::Baby(_) | Self::Mother(_) | Self::Roach => false,
        }
    }

    /// Whether it brings forth more monsters without end.
    pub(crate) fn multiplies(self) -> bool {
        self.period() == SPAWN_PERIOD
    }

    /// After how many turns it acts the same again. Each period divides the longer ones.
    pub(super) fn period(self) -> u32 {
        match self {
            Self::Mother(_) => SPAWN_PERIOD,
            Self::Mimic | Self::Baby(_) | Self::Roach => 1,
        }
    }
}

/// The elements that a room is designed with, each once.
#[derive(Default)]
pub(crate) struct Inventory {
    pub(crate) terrains: Vec<Terrain>,
    pub(crate) items: Vec<Item>,
    pub(crate) breeds: Vec<Breed>,
}

impl Inventory {
    pub(super) fn of(scene: &Scene) -> Self {
        let cells = || scene.squares().map(|square| scene[square]);
        Self {
            terrains: distinct(cells().map(|cell| Terrain::of(cell.ground))),
            items: distinct(cells().filter_map(|cell| cell.thing).map(Item::of)),
            breeds: distinct(scene.monsters.iter().map(|monster| Breed::of(monster.species))),
        }
    }

    /// Whether every element is allowed.
    pub(crate) fn has_only(
        &self,
        terrain: fn(Terrain) -> bool,
        item: fn(Item) -> bool,
        breed: fn(Breed) -> bool,
    ) -> bool {
        self.terrains.iter().copied().all(terrain)
            && self.items.iter().copied().all(item)
            && self.breeds.iter().copied().all(breed)
    }
}

fn distinct<T: PartialEq>(all: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for one in all {
        if !distinct.contains(&one) {
            distinct.push(one);
        }
    }
    distinct
}
