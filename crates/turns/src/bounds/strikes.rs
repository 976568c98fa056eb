//! The moves that it takes to kill the monsters and to cut the tarstuff.
//!
//! In a move each sword strikes one square, where it kills one monster and makes one cut at most. A cut takes
//! its own square and at most the eight around it. Whatever is born or grows only adds to the work.
//!
//! It allows the elements with which nothing but a sword kills or cuts, and no sword is added.

use crate::rules::{Breed, Item, Layout, State, Terrain};

const SQUARES_OF_A_CUT: u32 = 9;

pub(super) struct StrikeBound {
    must_clear: bool,
}

impl StrikeBound {
    /// `None` if the room has an element that it does not allow.
    pub(super) fn new(layout: &Layout, must_clear: bool) -> Option<Self> {
        layout.inventory.has_only(allows_terrain, allows_item, allows_breed).then_some(Self { must_clear })
    }

    pub(super) fn moves(&self, state: &State) -> u32 {
        let swords = 1 + state.doubles().count() as u32;
        let cuts = if self.must_clear { state.counts.tarstuff.div_ceil(SQUARES_OF_A_CUT) } else { 0 };
        state.counts.hostile.max(cuts).div_ceil(swords)
    }
}

fn allows_terrain(terrain: Terrain) -> bool {
    match terrain {
        Terrain::Floor
        | Terrain::Wall
        | Terrain::Crumbly
        | Terrain::Pit
        | Terrain::Water
        | Terrain::Trapdoor
        | Terrain::WaterTrapdoor
        | Terrain::Plate
        | Terrain::Stairs
        | Terrain::ClosedDoor
        | Terrain::OpenDoor
        | Terrain::ClosedGate(_)
        | Terrain::OpenGate(_)
        | Terrain::Secret
        | Terrain::Oremites
        | Terrain::Tunnel(_) => true,
        Terrain::Hot => false,
    }
}

fn allows_item(item: Item) -> bool {
    match item {
        Item::Tarstuff(_)
        | Item::Switcher(_)
        | Item::Orb
        | Item::Obstacle
        | Item::Scroll
        | Item::Mirror
        | Item::Disarm
        | Item::RotateClockwise
        | Item::RotateAnticlockwise
        | Item::InvisibilityPotion
        | Item::SpeedPotion => true,
        Item::Bomb | Item::Fuse | Item::DoublePotion(_) => false,
    }
}

fn allows_breed(breed: Breed) -> bool {
    match breed {
        Breed::Double(_)
        | Breed::Baby(_)
        | Breed::Roach
        | Breed::Queen
        | Breed::Egg
        | Breed::SleepingEye
        | Breed::AwakeEye
        | Breed::Wraithwing
        | Breed::Spider
        | Breed::Goblin
        | Breed::Brain
        | Breed::Wubba
        | Breed::Golem
        | Breed::Rubble
        | Breed::Mother(_) => true,
        Breed::Serpent | Breed::Seep => false,
    }
}
