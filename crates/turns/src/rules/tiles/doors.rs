//! Yellow doors, and the orbs that work them.

use tarstuff_puzzle::turns::Effect;

use crate::rules::layout::Links;
use crate::rules::{Spot, Terrain, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn fire_orb(&mut self, spot: Spot) {
        self.note_use(spot);
        if let Some((_, links)) = self.layout.orbs.iter().find(|(orb, _)| *orb == spot) {
            self.fire(links);
        }
    }

    pub(super) fn fire(&mut self, links: &Links) {
        for &(effect, spot) in links {
            let door = self.terrain(spot);
            if door == Terrain::ClosedDoor && effect != Effect::Close {
                self.move_door(spot);
            } else if door == Terrain::OpenDoor && effect != Effect::Open {
                self.move_door(spot);
                self.hatch();
            }
        }
    }

    /// A door is all the squares in the same state that orthogonal steps join.
    fn move_door(&mut self, first: Spot) {
        let door = self.terrain(first);
        self.layout.joined(first, |spot| {
            let is_part = self.terrain(spot) == door;
            if is_part {
                self.change(spot);
            }
            is_part
        });
    }
}
