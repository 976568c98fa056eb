//! A step the way that a tunnel points takes the player to the next tunnel in line.

use tarstuff_puzzle::turns::Direction;

use crate::rules::grid::opposite;
use crate::rules::{Layer, Layout, Spot, Terrain, Turn};

impl Layout {
    /// Each tunnel that leads anywhere, and its exit.
    pub(crate) fn tunnels(&self) -> impl Iterator<Item = (Spot, Spot)> {
        self.spots().filter_map(|spot| Some((spot, self.tunnel_from(spot)?)))
    }

    /// The exit, if the spot has a tunnel that leads anywhere.
    pub(crate) fn tunnel_from(&self, spot: Spot) -> Option<Spot> {
        let Terrain::Tunnel(side) = self.sites[spot].terrain else { return None };
        self.tunnel_exit(spot, side.direction())
    }

    /// The next tunnel this way, going on from the opposite edge. `None` if there is no other in the line.
    fn tunnel_exit(&self, entrance: Spot, way: Direction) -> Option<Spot> {
        let line = |way| {
            let squares = std::iter::successors(Some(entrance), move |&spot| Some(self.next(spot, way)));
            let inside = squares.skip(1).take_while(|&spot| self.is_inside(spot));
            inside.filter(|&spot| self.sites[spot].terrain.is_tunnel())
        };
        line(way).next().or_else(|| line(opposite(way)).last())
    }
}

impl Turn<'_> {
    pub(in crate::rules) fn is_tunnel_mouth(&self, spot: Spot, step: Direction) -> bool {
        let points_that_way =
            matches!(self.layout.sites[spot].terrain, Terrain::Tunnel(side) if side.direction() == step);
        points_that_way && !self.arrow_opposes(spot, step)
    }

    /// Returns whether the player came out.
    pub(in crate::rules) fn go_through_tunnel(&mut self, way: Direction) -> bool {
        let Some(exit) = self.layout.tunnel_exit(self.state.player, way) else { return false };
        let is_free = self.state.kind(exit).is_none()
            && !self.has(Layer::Occupied, exit)
            && self.doubles_sword_at(exit, None).is_none();
        if is_free {
            self.state.player = exit;
        }
        is_free
    }
}
