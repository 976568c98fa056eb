//! Everything in a room that can change.

use std::collections::VecDeque;

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Start};

use super::actor::Actor;
use super::elements::{Breed, Double, Item, Terrain};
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
    /// Each serpent's, from the neck to the tail. That of a dead one is empty.
    pub(crate) bodies: Vec<VecDeque<Spot>>,
    pub(crate) player: Spot,
    pub(crate) facing: Direction,
    pub(crate) condition: Condition,
    /// The eighths by which tokens have turned every arrow clockwise.
    pub(crate) arrows_turned: u8,
    /// The commands played.
    pub(crate) moves: u32,
    /// The number of the last full turn, which the monsters keep time by.
    pub(crate) turn: u32,
    pub(crate) babies: u32,
    pub(crate) green_toggled: bool,
    pub(crate) ending: Option<Ending>,
    pub(crate) counts: Counts,
}

/// What potions, tokens and tiles have done to the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) is_invisible: bool,
    pub(crate) is_hasted: bool,
    /// In the last turn, haste kept the monsters still.
    pub(crate) was_half_turn: bool,
    pub(crate) is_disarmed: bool,
    pub(super) is_warm: bool,
    /// What the next command must place.
    pub(crate) placing: Option<Double>,
    /// How many of the clones are older than the body that the player is in.
    pub(super) older_clones: u16,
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
            bodies: layout.bodies.clone(),
            player: layout.spot(start.square),
            facing: start.facing,
            ..Self::default()
        };
        for spot in layout.spots() {
            if let Some(Item::Tarstuff(kind)) = layout.sites[spot].item {
                state.layers.insert(Layer::of(kind), spot);
            }
            if layout.sites[spot].has_mirror {
                state.layers.insert(Layer::Mirror, spot);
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
        for &part in self.bodies.iter().flatten() {
            self.layers.insert(Layer::Occupied, part);
        }
        let standing = layout.trapdoors.iter().filter(|&&spot| !self.layers.has(Layer::Changed, spot));
        self.counts = Counts {
            tarstuff: Kind::ALL.into_iter().map(|kind| self.layers.count(Layer::of(kind))).sum(),
            trapdoors: standing.count() as u32,
            hostile: self.actors.iter().filter(|actor| actor.breed.is_hostile()).count() as u32,
        };
    }

    #[inline]
    pub(crate) fn kind(&self, spot: Spot) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self.layers.has(Layer::of(kind), spot))
    }

    #[inline]
    pub(crate) fn terrain(&self, layout: &Layout, spot: Spot) -> Terrain {
        let designed = layout.sites[spot].terrain;
        let is_fixed = matches!(designed, Terrain::Floor | Terrain::Wall);
        if is_fixed || !self.layers.has(Layer::Changed, spot) { designed } else { designed.changed() }
    }

    #[inline]
    pub(crate) fn item(&self, layout: &Layout, spot: Spot) -> Option<Item> {
        if let Some(kind) = self.kind(spot) {
            return Some(Item::Tarstuff(kind));
        }
        if layout.has.mirrors && self.layers.has(Layer::Mirror, spot) {
            return Some(Item::Mirror);
        }
        self.fixed_item(layout, spot)
    }

    /// What is left of the item that a spot was designed with, whether or not a mirror covers it.
    #[inline]
    pub(crate) fn fixed_item(&self, layout: &Layout, spot: Spot) -> Option<Item> {
        let designed = layout.sites[spot].item?;
        if matches!(designed, Item::Tarstuff(_)) || self.layers.has(Layer::Spent, spot) {
            return None;
        }
        if !self.layers.has(Layer::Flipped, spot) {
            Some(designed)
        } else if designed == Item::RotateClockwise {
            Some(Item::RotateAnticlockwise)
        } else {
            Some(Item::RotateClockwise)
        }
    }

    /// Whether the marks allow this step.
    #[inline]
    pub(crate) fn allows_step(&self, layout: &Layout, from: Spot, step: Direction) -> bool {
        layout.allows_step(from, step, self.arrows_turned)
    }

    pub(crate) fn doubles(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().take_while(|actor| actor.breed.is_double())
    }

    pub(crate) fn clones(&self) -> impl Iterator<Item = &Actor> {
        self.doubles().filter(|double| double.breed == Breed::Double(Double::Clone) && double.is_alive)
    }

    /// Gives each monster that has no tag a new one.
    pub(crate) fn tag_monsters(&mut self) {
        let last = self.actors.iter().map(|actor| actor.tag).max().unwrap_or(0);
        for (actor, tag) in self.actors.iter_mut().filter(|actor| actor.tag == 0).zip(last + 1..) {
            actor.tag = tag;
        }
    }

    /// Whether a step this way is sure to do just what waiting does. If not, it may still do no more.
    pub(crate) fn only_waits(&self, layout: &Layout, step: Direction) -> bool {
        let to = layout.next(self.player, step);
        let is_blocked = self.layers.has(Layer::Occupied, to)
            || self.kind(to).is_some()
            || !self.terrain(layout, to).is_walkable();
        is_blocked
            && layout.is_inside(to)
            && !layout.has.mirrors
            && !layout.sites[self.player].terrain.is_tunnel()
            && self.is_armed(layout)
            && self.doubles().all(|double| double.is_armed(&layout.sites))
    }

    /// About what it takes in memory.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.layers.bytes() + size_of_val(&self.actors[..])
    }

    #[inline]
    pub(crate) fn is_armed(&self, layout: &Layout) -> bool {
        !self.condition.is_disarmed && layout.sites[self.player].terrain != Terrain::Oremites
    }

    /// Which of a spot's corners are enclosed by this kind: bits clockwise from the north-west.
    pub(crate) fn shape(&self, layout: &Layout, spot: Spot, kind: Kind) -> u8 {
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

    /// The living monster on a spot, by its place in the list. A serpent is only where its head is.
    pub(crate) fn actor_at(&self, spot: Spot) -> Option<usize> {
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
        let mut bodies = std::mem::take(&mut self.bodies);
        layers.clone_from(&source.layers);
        bodies.clone_from(&source.bodies);
        actors.clone_from(&source.actors);
        *self = Self { layers, actors, bodies, ..*source };
    }
}
