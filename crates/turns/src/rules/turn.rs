//! A room in the middle of a command.

use super::elements::{Item, Terrain};
use super::ending::{Ending, Killer};
use super::grid::Spot;
use super::layers::Layer;
use super::layout::Layout;
use super::state::State;

/// Plays commands. It is kept from one to the next only so that its lists need no allocation.
pub(crate) struct Turn<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) state: State,
    /// The squares that were cut in the last command.
    pub(crate) stabs: Vec<Spot>,
    /// Squares that have come loose, and will hatch.
    pub(super) doomed: Vec<Spot>,
    /// The fuses and bombs that were lit before this command.
    pub(super) burning: Vec<Spot>,
}

impl<'a> Turn<'a> {
    pub(crate) fn resume(layout: &'a Layout, state: State) -> Self {
        Self { layout, state, stabs: Vec::new(), doomed: Vec::new(), burning: Vec::new() }
    }

    pub(super) fn terrain(&self, spot: Spot) -> Terrain {
        self.state.terrain(self.layout, spot)
    }

    pub(super) fn item(&self, spot: Spot) -> Option<Item> {
        self.state.item(self.layout, spot)
    }

    pub(super) fn has(&self, layer: Layer, spot: Spot) -> bool {
        self.state.layers.has(layer, spot)
    }

    /// Gives a spot its other terrain. A fuse is lost with ground that can no longer be walked on.
    pub(super) fn change(&mut self, spot: Spot) {
        self.state.layers.flip(Layer::Changed, spot);
        if !self.terrain(spot).is_walkable() && self.item(spot) == Some(Item::Fuse) {
            self.spend(spot);
        }
    }

    /// Takes away the item that a spot was designed with.
    pub(super) fn spend(&mut self, spot: Spot) {
        self.state.layers.insert(Layer::Spent, spot);
        self.state.layers.remove(Layer::Lit, spot);
    }

    /// Only the first cause counts.
    pub(super) fn die(&mut self, killer: Killer) {
        self.state.ending.get_or_insert(Ending::Died(killer));
    }
}
