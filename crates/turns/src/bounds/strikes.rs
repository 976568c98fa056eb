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
        let doubles = state.actors.iter().take_while(|actor| actor.breed.is_double()).count();
        let swords = 1 + doubles as u32;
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
        | Terrain::OpenGate(_) => true,
    }
}

fn allows_item(item: Item) -> bool {
    match item {
        Item::Tarstuff(_) | Item::Switcher(_) | Item::Orb => true,
        Item::Bomb | Item::Fuse => false,
    }
}

fn allows_breed(breed: Breed) -> bool {
    match breed {
        Breed::Mimic | Breed::Baby(_) | Breed::Mother(_) | Breed::Roach => true,
    }
}
