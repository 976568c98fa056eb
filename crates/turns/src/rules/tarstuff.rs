//! How tarstuff is removed, hatches, and is switched.

use tarstuff_puzzle::turns::{DoorColour, Ground, Species, Thing};
use tarstuff_puzzle::{Kind, Switcher};

use super::{Actor, Layer, Spot, Turn};

impl Turn<'_> {
    /// The stabs were judged when they were made, so each is carried out whatever its square is now.
    pub(super) fn carry_out_stabs(&mut self) {
        for at in (0..self.stabs.len()).rev() {
            self.remove(self.stabs[at]);
        }
        self.hatch();
    }

    /// Takes the tarstuff off a square, if it has any, and dooms the neighbours that this leaves loose.
    pub(super) fn remove(&mut self, spot: Spot) {
        let Some(kind) = self.delete(spot) else { return };
        for near in self.stage.around(spot) {
            let has_mother = || self.state.mothers().any(|(mother, _)| mother.spot(self.stage) == near);
            if self.state.has(Layer::of(kind), near)
                && self.state.shape(self.stage, near, kind) == 0
                && !self.doomed.contains(&near)
                && !has_mother()
            {
                self.doomed.push(near);
            }
        }
    }

    pub(super) fn hatch(&mut self) {
        for at in 0..self.doomed.len() {
            let spot = self.doomed[at];
            let Some(kind) = self.delete(spot) else { continue };
            let has_ground =
                !matches!(self.state.ground(self.stage, spot), Ground::Pit | Ground::Water | Ground::Stairs);
            if has_ground
                && !self.state.has(Layer::Occupied, spot)
                && spot != self.state.player
                && !self.has_sword(spot)
            {
                self.bear(spot, kind);
            }
        }
        self.doomed.clear();
    }

    pub(super) fn bear(&mut self, spot: Spot, kind: Kind) {
        self.state.actors.push(Actor {
            born: self.state.turn as u16,
            ..Actor::new(self.stage, spot, Species::Baby(kind))
        });
        self.state.set(Layer::Occupied, spot, true);
        self.state.hostile += 1;
        self.state.babies += 1;
    }

    /// No square supports an unstable one or is supported by it, so the order does not matter.
    pub(super) fn drop_unstable(&mut self) {
        for kind in Kind::ALL {
            let spots = self.state.spots(Layer::of(kind));
            let unstable: Vec<Spot> =
                spots.filter(|&spot| self.state.shape(self.stage, spot, kind) == 0).collect();
            unstable.into_iter().for_each(|spot| _ = self.delete(spot));
        }
    }

    fn delete(&mut self, spot: Spot) -> Option<Kind> {
        let kind = self.state.kind(spot)?;
        self.state.set(Layer::of(kind), spot, false);
        self.state.tarstuff -= 1;
        if self.state.tarstuff == 0 {
            self.toggle(DoorColour::Black);
        }
        Some(kind)
    }

    pub(super) fn fire_token(&mut self, spot: Spot) {
        if self.stage.cells[spot].thing.is_some()
            && let Some(Thing::Switcher(switcher)) = self.state.thing(self.stage, spot)
        {
            self.switch(switcher);
        }
    }

    pub(super) fn switch(&mut self, switcher: Switcher) {
        if let Some(one) = Kind::ALL.into_iter().find(|&kind| switcher.swap(kind) != kind) {
            self.state.swap_layers(Layer::of(one), Layer::of(switcher.swap(one)));
        }
        for actor in &mut self.state.actors {
            if let Species::Baby(kind) | Species::Mother(kind) = &mut actor.species {
                *kind = switcher.swap(*kind);
            }
        }
    }
}
