//! Evil eyes sleep until the player is in their gaze, and then move as roaches do.

use crate::rules::grid::opposite;
use crate::rules::senses::SMELL_RANGE;
use crate::rules::{Breed, Double, Footing, Item, Layer, Spot, Terrain, Turn};

/// The most that a gaze meets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Nobody,
    /// Or a clone.
    Player,
    Decoy,
}

impl Turn<'_> {
    /// A hasted player must be seen twice running.
    pub(super) fn eye_gazes(&mut self, eye: usize) {
        let sight = self.gaze(eye);
        let is_hasted = self.state.condition.is_hasted;
        let eye = &mut self.state.actors[eye];
        let wakes = match sight {
            Sight::Nobody => false,
            Sight::Player => !is_hasted || eye.has_glimpsed,
            Sight::Decoy => true,
        };
        eye.has_glimpsed = sight == Sight::Player && !wakes;
        if wakes {
            eye.breed = Breed::AwakeEye;
        }
    }

    pub(super) fn eye_chases(&mut self, eye: usize) {
        let Some(approach) = self.approach(eye, self.target(eye)) else { return };
        self.state.actors[eye].facing = approach.heading;
        if let Some(step) = approach.step {
            self.step(eye, step);
        }
    }

    /// The first mirror turns a gaze round, and a second one ends it.
    fn gaze(&self, eye: usize) -> Sight {
        let eye = self.state.actors[eye];
        if !self.could_see_anyone(eye.spot, eye.facing.step()) {
            return Sight::Nobody;
        }
        let mut way = eye.facing;
        let mut spot = eye.spot;
        let mut sight = Sight::Nobody;
        loop {
            let next = self.layout.next(spot, way);
            let is_reflected = way != eye.facing;
            let terrain = self.terrain(next);
            let is_wall =
                matches!(terrain.footing(), Footing::Brittle | Footing::Solid) || terrain == Terrain::Stairs;
            let item = self.item(next);
            if item == Some(Item::Mirror) && !is_reflected && !is_wall {
                way = opposite(way);
                sight = sight.max(self.seen_on(spot, eye.spot, true));
                continue;
            }
            sight = sight.max(self.seen_on(next, eye.spot, is_reflected));
            if is_wall || item.is_some_and(|item| item.shields() || item == Item::Mirror) {
                return sight;
            }
            spot = next;
        }
    }

    /// Saves following a gaze when nobody is on its line.
    fn could_see_anyone(&self, eye: Spot, (dx, dy): (i32, i32)) -> bool {
        let is_on_line = |spot| {
            let (across, down) = self.layout.offset(eye, spot);
            across * dy == down * dx
        };
        is_on_line(self.state.player) || self.state.doubles().any(|double| is_on_line(double.spot))
    }

    fn seen_on(&self, spot: Spot, eye: Spot, is_reflected: bool) -> Sight {
        if spot != self.state.player && !self.has(Layer::Occupied, spot) {
            return Sight::Nobody;
        }
        let breed = self.state.actor_at(spot).map(|monster| self.state.actors[monster].breed);
        let is_player = spot == self.state.player || breed == Some(Breed::Double(Double::Clone));
        let is_near = !is_reflected && self.layout.distance(eye, spot) <= SMELL_RANGE;
        if breed == Some(Breed::Double(Double::Decoy)) {
            Sight::Decoy
        } else if is_player && (is_near || !self.state.condition.is_invisible) {
            Sight::Player
        } else {
            Sight::Nobody
        }
    }
}
