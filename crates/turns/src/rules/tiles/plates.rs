//! Pressure plates. One that fires only once is marked as changed when it has.

use tarstuff_puzzle::turns::PlateType;

use crate::rules::layout::Plate;
use crate::rules::{Breed, Item, Layer, Spot, Terrain, Turn};

impl Turn<'_> {
    #[inline(always)]
    pub(in crate::rules) fn press(&mut self, spot: Spot) {
        if self.layout.sites[spot].terrain == Terrain::Plate {
            self.press_plate(spot);
        }
    }

    fn press_plate(&mut self, spot: Spot) {
        let Some(number) = self.layout.plate_at(spot) else { return };
        let plate = &self.layout.plates[number];
        let first = plate.spots[0];
        if self.has(Layer::Down, first) {
            return;
        }
        self.note_plate(plate);
        self.state.layers.insert(Layer::Down, first);
        if plate.kind == PlateType::Once {
            self.state.layers.insert(Layer::Changed, first);
        }
        self.fire(&plate.links);
    }

    /// On entering, loaded plates are down without having fired.
    pub(in crate::rules) fn weigh_plates(&mut self) {
        for plate in &self.layout.plates {
            if self.is_loaded(plate) {
                self.state.layers.insert(Layer::Down, plate.spots[0]);
            }
        }
    }

    pub(in crate::rules) fn release_plates(&mut self) {
        for plate in &self.layout.plates {
            let first = plate.spots[0];
            if self.has(Layer::Down, first) && !self.has(Layer::Changed, first) && !self.is_loaded(plate) {
                self.state.layers.remove(Layer::Down, first);
                if plate.kind == PlateType::OnOff {
                    self.note_plate(plate);
                    self.fire(&plate.links);
                }
            }
        }
    }

    fn note_plate(&mut self, plate: &Plate) {
        for &spot in &plate.spots {
            self.note_use(spot);
        }
    }

    fn is_loaded(&self, plate: &Plate) -> bool {
        plate.spots.iter().any(|&spot| {
            spot == self.state.player || self.has_walker(spot) || self.item(spot).is_some_and(is_heavy)
        })
    }

    fn has_walker(&self, spot: Spot) -> bool {
        let flies = |monster: usize| self.state.actors[monster].breed == Breed::Wraithwing;
        self.has(Layer::Occupied, spot) && !self.state.actor_at(spot).is_some_and(flies)
    }
}

fn is_heavy(item: Item) -> bool {
    match item {
        Item::Tarstuff(_) | Item::Bomb | Item::Mirror => true,
        Item::Switcher(_)
        | Item::Orb
        | Item::Fuse
        | Item::Obstacle
        | Item::Scroll
        | Item::Disarm
        | Item::RotateClockwise
        | Item::RotateAnticlockwise
        | Item::DoublePotion(_)
        | Item::InvisibilityPotion
        | Item::SpeedPotion => false,
    }
}
