//! The catalogue's elements as enums that the rules can match exhaustively.

use tarstuff_puzzle::Kind::{self, Gel, Mud, Tar};
use tarstuff_puzzle::Switcher::{self, GelMud, TarGel, TarMud};
use tarstuff_puzzle::turns::{Direction, DoorColour, Ground, Mark, Potion, Side, Species, Thing};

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
    Secret,
    Hot,
    Oremites,
    Tunnel(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Red,
    Black,
    Green,
    Blue,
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
    Obstacle,
    Scroll,
    Mirror,
    Disarm,
    RotateClockwise,
    RotateAnticlockwise,
    DoublePotion(Double),
    InvisibilityPotion,
    SpeedPotion,
}

/// A figure like the player, with a sword. Doubles move before the other monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Double {
    Mimic,
    Clone,
    Decoy,
}

/// A kind of monster, apart from its facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Breed {
    Double(Double),
    Baby(Kind),
    Mother(Kind),
    Roach,
    Queen,
    Egg,
    SleepingEye,
    AwakeEye,
    Wraithwing,
    Spider,
    Goblin,
    Brain,
    Serpent,
    Wubba,
    Seep,
    Golem,
    Rubble,
}

/// A constant's panic can show only one text, so this function's name in the compiler's note says the rest.
const fn this_element_has_no_rules(name: &str) -> ! {
    panic!("{}", name)
}

/// Pairs each value with its row of the catalogue. A row that has no pair fails the build.
macro_rules! pairs {
    ($own:ident = $listed:ident: $($ours:ident $(($($our:tt)+))? = $theirs:ident $(($($their:tt)+))?,)+) => {
        impl $own {
            pub(crate) const fn of(listed: $listed) -> Self {
                $(if matches!(listed.listed(), $listed::$theirs $(($($their)+))?) {
                    return Self::$ours $(($($our)+))?;
                })+
                this_element_has_no_rules(listed.entry().name)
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
    ClosedGate(Gate::Blue) = Closed(DoorColour::Blue),
    OpenGate(Gate::Blue) = Open(DoorColour::Blue),
    Secret = Secret,
    Hot = Hot,
    Oremites = Oremites,
    Tunnel(Side::N) = Tunnel(Side::N),
    Tunnel(Side::E) = Tunnel(Side::E),
    Tunnel(Side::S) = Tunnel(Side::S),
    Tunnel(Side::W) = Tunnel(Side::W),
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
    Obstacle = Obstacle,
    Scroll = Scroll,
    Mirror = Mirror,
    Disarm = Disarm,
    RotateClockwise = RotateClockwise,
    RotateAnticlockwise = RotateAnticlockwise,
    DoublePotion(Double::Mimic) = Potion(Potion::Mimic),
    DoublePotion(Double::Clone) = Potion(Potion::Clone),
    DoublePotion(Double::Decoy) = Potion(Potion::Decoy),
    InvisibilityPotion = Potion(Potion::Invisibility),
    SpeedPotion = Potion(Potion::Speed),
}

pairs! { Breed = Species:
    Double(Double::Mimic) = Mimic(Direction::N),
    Double(Double::Clone) = Clone(Direction::N),
    Double(Double::Decoy) = Decoy(Direction::N),
    Baby(Tar) = Baby(Tar),
    Baby(Mud) = Baby(Mud),
    Baby(Gel) = Baby(Gel),
    Mother(Tar) = Mother(Tar),
    Mother(Mud) = Mother(Mud),
    Mother(Gel) = Mother(Gel),
    Roach = Roach,
    Queen = Queen,
    Egg = Egg(0),
    SleepingEye = Eye(Direction::N),
    AwakeEye = AwakeEye(Direction::N),
    Wraithwing = Wraithwing,
    Spider = Spider,
    Goblin = Goblin,
    Brain = Brain,
    Serpent = Serpent,
    Wubba = Wubba,
    Seep = Seep,
    Golem = Golem,
    Rubble = Rubble,
}
