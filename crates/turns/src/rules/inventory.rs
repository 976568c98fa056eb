//! Which elements a room has.

use tarstuff_puzzle::turns::Scene;

use super::elements::{Breed, Double, Item, Terrain};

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
            items: distinct(cells().flat_map(|cell| [cell.thing, cell.covered]).flatten().map(Item::of)),
            breeds: distinct(scene.monsters.iter().map(|monster| Breed::of(monster.species))),
        }
    }

    /// Whether there is such a double, or a potion for one.
    pub(crate) fn can_have(&self, double: Double) -> bool {
        self.breeds.contains(&Breed::Double(double)) || self.items.contains(&Item::DoublePotion(double))
    }

    /// Whether there is a token that turns the arrows.
    pub(crate) fn turns_arrows(&self) -> bool {
        self.items.contains(&Item::RotateClockwise) || self.items.contains(&Item::RotateAnticlockwise)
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

/// What the room can have, so that a turn skips the rules for all else.
pub(crate) struct Features {
    /// A fuse or a bomb.
    pub(super) fire: bool,
    pub(super) heat: bool,
    pub(crate) mirrors: bool,
    pub(super) decoys: bool,
    pub(super) clones: bool,
    pub(super) brains: bool,
    pub(super) seep: bool,
    /// Monsters that no sword removes.
    pub(crate) immortals: bool,
}

impl Features {
    pub(super) fn of(inventory: &Inventory) -> Self {
        Self {
            fire: inventory.items.contains(&Item::Bomb) || inventory.items.contains(&Item::Fuse),
            heat: inventory.terrains.contains(&Terrain::Hot),
            mirrors: inventory.items.contains(&Item::Mirror),
            decoys: inventory.can_have(Double::Decoy),
            clones: inventory.can_have(Double::Clone),
            brains: inventory.breeds.contains(&Breed::Brain),
            seep: inventory.breeds.contains(&Breed::Seep),
            immortals: inventory
                .breeds
                .iter()
                .any(|breed| matches!(breed, Breed::Serpent | Breed::Wubba | Breed::Golem | Breed::Rubble)),
        }
    }
}
