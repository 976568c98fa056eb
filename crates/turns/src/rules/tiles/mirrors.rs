//! Mirrors are pushed by bodies and by the side of a sword, and broken by its point.

use tarstuff_puzzle::turns::Direction;

use crate::rules::grid::opposite;
use crate::rules::swords::Swing;
use crate::rules::{Bulk, Footing, Layer, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn can_push(&self, mirror: Spot, way: Direction) -> bool {
        let to = self.layout.next(mirror, way);
        matches!(self.terrain(to).footing(), Footing::Firm | Footing::Hole)
            && self.item(to).is_none_or(|item| matches!(item.bulk(), Bulk::Flat | Bulk::Scroll))
            && !self.has(Layer::Occupied, to)
            && to != self.state.player
            && self.allows_step(mirror, way)
    }

    /// Makes room for a step that is open.
    #[inline]
    pub(in crate::rules) fn push_any_mirror(&mut self, spot: Spot, way: Direction) {
        if !self.layout.has.mirrors || !self.has(Layer::Mirror, spot) {
            return;
        }
        let to = self.layout.next(spot, way);
        self.state.layers.remove(Layer::Mirror, spot);
        if self.terrain(to).footing() != Footing::Hole && !self.has_sword_pointing(to, opposite(way)) {
            self.state.layers.insert(Layer::Mirror, to);
            self.press(to);
        }
    }

    pub(in crate::rules) fn strike_mirror(&mut self, mirror: Spot, swing: Option<Swing>) {
        match swing {
            Some(Swing::Thrust) => self.state.layers.remove(Layer::Mirror, mirror),
            Some(Swing::Sweep(way)) if self.can_push(mirror, way) => self.push_any_mirror(mirror, way),
            Some(Swing::Sweep(_)) | None => {}
        }
    }

    fn has_sword_pointing(&self, spot: Spot, way: Direction) -> bool {
        let mut doubles = self.state.doubles().enumerate();
        self.has_players_sword(spot) && self.state.facing == way
            || doubles.any(|(double, actor)| actor.facing == way && self.sword_of(double) == Some(spot))
    }
}
