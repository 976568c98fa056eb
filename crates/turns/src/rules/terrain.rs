//! Gates, doors, orbs, plates, trapdoors and crumbly walls.

use tarstuff_puzzle::turns::{DoorColour, Effect, Ground, PlateType, Thing};

use super::stage::{Links, Plate};
use super::{Layer, Spot, Turn};

impl Turn<'_> {
    pub(super) fn toggle(&mut self, colour: DoorColour) {
        for &(spot, _) in self.stage.gates.iter().filter(|(_, it)| *it == colour) {
            self.change(spot);
        }
    }

    pub(super) fn check_green_gates(&mut self) {
        if self.state.hostile == 0 && !self.state.green_toggled {
            self.state.green_toggled = true;
            self.toggle(DoorColour::Green);
        }
    }

    pub(super) fn drop_trapdoor(&mut self, spot: Spot) {
        if matches!(self.state.ground(self.stage, spot), Ground::Trapdoor | Ground::WaterTrapdoor) {
            self.change(spot);
            self.state.trapdoors -= 1;
            if self.state.trapdoors == 0 {
                self.toggle(DoorColour::Red);
            }
        }
    }

    pub(super) fn crumble(&mut self, spot: Spot) {
        if self.state.ground(self.stage, spot) == Ground::Crumbly {
            self.change(spot);
        }
    }

    /// Gives a spot its other ground. A fuse is lost with ground that can no longer be walked on.
    fn change(&mut self, spot: Spot) {
        self.state.set(Layer::Changed, spot, !self.state.has(Layer::Changed, spot));
        if !self.state.ground(self.stage, spot).is_walkable()
            && self.state.thing(self.stage, spot) == Some(Thing::Fuse)
        {
            self.spend(spot);
        }
    }

    pub(super) fn fire_orb(&mut self, spot: Spot) {
        if let Some((_, links)) = self.stage.orbs.iter().find(|(orb, _)| *orb == spot) {
            self.fire(links);
        }
    }

    fn fire(&mut self, links: &Links) {
        for &(effect, spot) in links {
            let door = self.state.ground(self.stage, spot);
            let closes = match door {
                Ground::Open(DoorColour::Yellow) if effect != Effect::Open => true,
                Ground::Closed(DoorColour::Yellow) if effect != Effect::Close => false,
                _ => continue,
            };
            self.stage.joined(spot, |spot| {
                (self.state.ground(self.stage, spot) == door).then(|| self.change(spot)).is_some()
            });
            if closes {
                self.hatch();
            }
        }
    }

    pub(super) fn press(&mut self, spot: Spot) {
        if self.stage.cells[spot].ground == Ground::Plate
            && let Some(at) = self.stage.plate_at(spot)
        {
            let Plate { spots, kind, links } = &self.stage.plates[at];
            if !self.state.has(Layer::Down, spots[0]) {
                self.state.set(Layer::Down, spots[0], true);
                self.state.set(Layer::Changed, spots[0], *kind == PlateType::Once);
                self.fire(links);
            }
        }
    }

    /// On entering, loaded plates are down without having fired.
    pub(super) fn weigh_plates(&mut self) {
        for plate in &self.stage.plates {
            self.state.set(Layer::Down, plate.spots[0], self.is_loaded(plate));
        }
    }

    pub(super) fn release_plates(&mut self) {
        for plate in &self.stage.plates {
            let first = plate.spots[0];
            if self.state.has(Layer::Down, first)
                && !self.state.has(Layer::Changed, first)
                && !self.is_loaded(plate)
            {
                self.state.set(Layer::Down, first, false);
                if plate.kind == PlateType::OnOff {
                    self.fire(&plate.links);
                }
            }
        }
    }

    fn is_loaded(&self, plate: &Plate) -> bool {
        plate.spots.iter().any(|&spot| {
            spot == self.state.player
                || self.state.has(Layer::Occupied, spot)
                || matches!(self.state.thing(self.stage, spot), Some(Thing::Tarstuff(_) | Thing::Bomb))
        })
    }
}
