//! The moves that it takes to get to a target or a way out.
//!
//! In a move the player takes one step at most, and only one that the marks allow, onto terrain that is or can
//! become walkable. So the shortest such walk is a bound, and with none the goal cannot be met.
//!
//! It allows the elements that give the player no other way to move, and that leave the marks as they are.

use super::distances::distances;
use crate::rules::{Breed, Double, Grid, Item, Layout, Spot, State, Terrain};

pub(super) struct WalkBound {
    steps: Grid<Option<u32>>,
}

impl WalkBound {
    /// `None` if the room has an element that it does not allow.
    pub(super) fn new(layout: &Layout, destinations: &[Spot]) -> Option<Self> {
        if !layout.inventory.has_only(allows_terrain, allows_item, allows_breed) {
            return None;
        }
        let can_enter = |spot: Spot| {
            let terrain = layout.sites[spot].terrain;
            terrain.is_walkable() || terrain.changed().is_walkable()
        };
        Some(Self { steps: distances(layout, destinations, can_enter) })
    }

    /// `None` if no destination can be reached.
    pub(super) fn moves(&self, state: &State) -> Option<u32> {
        self.steps[state.player]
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
        | Terrain::Hot
        | Terrain::Oremites => true,
        Terrain::Tunnel(_) => false,
    }
}

fn allows_item(item: Item) -> bool {
    match item {
        Item::Tarstuff(_)
        | Item::Switcher(_)
        | Item::Bomb
        | Item::Orb
        | Item::Fuse
        | Item::Obstacle
        | Item::Scroll
        | Item::Mirror
        | Item::Disarm
        | Item::DoublePotion(Double::Mimic | Double::Decoy)
        | Item::InvisibilityPotion
        | Item::SpeedPotion => true,
        Item::DoublePotion(Double::Clone) | Item::RotateClockwise | Item::RotateAnticlockwise => false,
    }
}

fn allows_breed(breed: Breed) -> bool {
    match breed {
        Breed::Double(Double::Mimic | Double::Decoy)
        | Breed::Mother(_)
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
        | Breed::Serpent
        | Breed::Wubba
        | Breed::Seep
        | Breed::Golem
        | Breed::Rubble => true,
        Breed::Double(Double::Clone) => false,
    }
}
