//! Everything in a room that can change.

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Start};

use super::actor::Actor;
use super::elements::{Breed, Item, Terrain};
use super::ending::Ending;
use super::grid::Spot;
use super::layers::{Layer, Layers};
use super::layout::Layout;

/// Searches tell states apart by their [`Encoding`](super::Encoding) alone. The derived equality is for the
/// tests that check them.
#[derive(Debug, Default)]
#[cfg_attr(test, derive(PartialEq, Eq, Hash))]
pub(crate) struct State {
    pub(crate) layers: Layers,
    /// In movement order, so the doubles come first.
    pub(crate) actors: Vec<Actor>,
    pub(crate) player: Spot,
    pub(crate) facing: Direction,
    /// The commands played.
    pub(crate) moves: u32,
    /// The number of the last turn, which the monsters keep time by.
    pub(crate) turn: u32,
    pub(crate) babies: u32,
    pub(crate) green_toggled: bool,
    pub(crate) ending: Option<Ending>,
    pub(crate) counts: Counts,
}

/// What follows from the layers and the monsters, kept up to date to save counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts {
    pub(crate) tarstuff: u32,
    pub(crate) trapdoors: u32,
    pub(crate) hostile: u32,
}

impl State {
    /// The room as designed, before anything happens on entering.
    pub(super) fn new(layout: &Layout, start: Start) -> Self {
        let mut state = Self {
            layers: Layers::new(layout.len()),
            actors: layout.monsters.clone(),
            player: layout.spot(start.square),
            facing: start.facing,
            ..Self::default()
        };
        for spot in layout.spots() {
            if let Some(Item::Tarstuff(kind)) = layout.sites[spot].item {
                state.layers.insert(Layer::of(kind), spot);
            }
        }
        state.recount(layout);
        state
    }

    /// Works out all that follows from the other layers and the monsters.
    pub(super) fn recount(&mut self, layout: &Layout) {
        self.layers.words_mut(Layer::Occupied).fill(0);
        for actor in &self.actors {
            self.layers.insert(Layer::Occupied, actor.spot);
        }
        let standing = layout.trapdoors.iter().filter(|&&spot| !self.layers.has(Layer::Changed, spot));
        self.counts = Counts {
            tarstuff: Kind::ALL.into_iter().map(|kind| self.layers.count(Layer::of(kind))).sum(),
            trapdoors: standing.count() as u32,
            hostile: self.actors.iter().filter(|actor| actor.breed.is_hostile()).count() as u32,
        };
    }

    pub(crate) fn kind(&self, spot: Spot) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self.layers.has(Layer::of(kind), spot))
    }

    pub(crate) fn terrain(&self, layout: &Layout, spot: Spot) -> Terrain {
        let designed = layout.sites[spot].terrain;
        let is_fixed = matches!(designed, Terrain::Floor | Terrain::Wall);
        if is_fixed || !self.layers.has(Layer::Changed, spot) { designed } else { designed.changed() }
    }

    pub(crate) fn item(&self, layout: &Layout, spot: Spot) -> Option<Item> {
        if let Some(kind) = self.kind(spot) {
            return Some(Item::Tarstuff(kind));
        }
        let designed = layout.sites[spot].item?;
        let is_gone = matches!(designed, Item::Tarstuff(_)) || self.layers.has(Layer::Spent, spot);
        (!is_gone).then_some(designed)
    }

    /// Which of a spot's corners are enclosed by this kind: bits clockwise from the north-west.
    pub(super) fn shape(&self, layout: &Layout, spot: Spot, kind: Kind) -> u8 {
        let is_enclosed = |block: [Spot; 4]| block.iter().all(|&spot| self.layers.has(Layer::of(kind), spot));
        (0..).zip(layout.blocks(spot)).map(|(bit, block)| u8::from(is_enclosed(block)) << bit).sum()
    }

    pub(crate) fn is_cuttable(&self, layout: &Layout, spot: Spot) -> bool {
        let Some(kind) = self.kind(spot) else { return false };
        let shape = self.shape(layout, spot, kind);
        let is_diagonal = matches!(shape, 0b0101 | 0b1010);
        match kind {
            Kind::Tar => shape.count_ones() == 2 && !is_diagonal,
            Kind::Mud => shape.count_ones() < 2,
            Kind::Gel => shape.count_ones() == 3 || is_diagonal,
        }
    }

    /// The living monster on a spot, by its place in the list.
    pub(super) fn actor_at(&self, spot: Spot) -> Option<usize> {
        if !self.layers.has(Layer::Occupied, spot) {
            return None;
        }
        self.actors.iter().position(|actor| actor.is_alive && actor.spot == spot)
    }

    pub(crate) fn mothers(&self) -> impl Iterator<Item = (Actor, Kind)> {
        let living = self.actors.iter().filter(|actor| actor.is_alive);
        living.filter_map(
            |&actor| if let Breed::Mother(kind) = actor.breed { Some((actor, kind)) } else { None },
        )
    }
}

/// Written out so that `clone_from`, which searches call for every command, keeps its allocations.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let mut layers = std::mem::take(&mut self.layers);
        let mut actors = std::mem::take(&mut self.actors);
        layers.clone_from(&source.layers);
        actors.clone_from(&source.actors);
        *self = Self { layers, actors, ..*source };
    }
}
