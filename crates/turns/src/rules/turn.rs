//! A room in the middle of a command.

use tarstuff_puzzle::turns::Direction;

use super::elements::{Item, Terrain};
use super::ending::{Ending, Killer};
use super::grid::Spot;
use super::layers::Layer;
use super::layout::Layout;
use super::paths::PathMaps;
use super::state::State;
use super::traits::{Bulk, Footing};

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
    /// Whether a brain senses the player in this turn.
    pub(super) is_brained: bool,
    /// Whether a monster or a double's sword has got to the player in this turn.
    pub(super) is_player_hit: bool,
    /// Whether a monster has died in this command.
    pub(super) has_dead: bool,
    /// Made when a brain first needs them.
    pub(super) paths: Option<Box<PathMaps>>,
}

impl<'a> Turn<'a> {
    pub(crate) fn resume(layout: &'a Layout, state: State) -> Self {
        Self {
            layout,
            state,
            stabs: Vec::new(),
            doomed: Vec::new(),
            burning: Vec::new(),
            is_brained: false,
            is_player_hit: false,
            has_dead: false,
            paths: None,
        }
    }

    #[inline]
    pub(super) fn terrain(&self, spot: Spot) -> Terrain {
        self.state.terrain(self.layout, spot)
    }

    #[inline]
    pub(super) fn item(&self, spot: Spot) -> Option<Item> {
        self.state.item(self.layout, spot)
    }

    #[inline]
    pub(super) fn has(&self, layer: Layer, spot: Spot) -> bool {
        self.state.layers.has(layer, spot)
    }

    /// Whether a spot has no item, or only one that is flat.
    pub(super) fn is_uncluttered(&self, spot: Spot) -> bool {
        self.item(spot).is_none_or(|item| item.bulk() == Bulk::Flat)
    }

    #[inline]
    pub(super) fn allows_step(&self, from: Spot, step: Direction) -> bool {
        self.state.allows_step(self.layout, from, step)
    }

    pub(super) fn arrow_opposes(&self, spot: Spot, step: Direction) -> bool {
        self.layout.sites[spot].opposes(step, self.state.arrows_turned)
    }

    /// Whether arrows let a blast or a burning fuse go this way.
    pub(super) fn allows_fire(&self, from: Spot, step: Direction) -> bool {
        !self.arrow_opposes(from, step) && !self.arrow_opposes(self.layout.next(from, step), step)
    }

    /// Gives a spot its other terrain. A fuse is lost with it, and a scroll or a potion falls into a hole.
    pub(super) fn change(&mut self, spot: Spot) {
        self.state.layers.flip(Layer::Changed, spot);
        self.forget_paths();
        let Some(item) = self.state.fixed_item(self.layout, spot) else { return };
        let terrain = self.terrain(spot);
        let falls = terrain.footing() == Footing::Hole && matches!(item.bulk(), Bulk::Scroll | Bulk::Potion);
        if falls || item == Item::Fuse && !terrain.is_walkable() {
            self.spend(spot);
        }
    }

    /// To be called whenever a square may have become clear, or stopped being so, while monsters act.
    pub(super) fn forget_paths(&mut self) {
        if let Some(paths) = &mut self.paths {
            paths.forget();
        }
    }

    /// Takes away the item that a spot was designed with.
    pub(super) fn spend(&mut self, spot: Spot) {
        self.state.layers.insert(Layer::Spent, spot);
        self.state.layers.remove(Layer::Lit, spot);
    }

    /// To be called whenever a spot is cut, or what lies there is used.
    pub(super) fn note_use(&mut self, spot: Spot) {
        if self.layout.sites[spot].is_forbidden {
            self.state.ending.get_or_insert(Ending::Forbidden);
        }
    }

    /// Only the first cause counts.
    pub(super) fn die(&mut self, killer: Killer) {
        self.state.ending.get_or_insert(Ending::Died(killer));
    }
}
