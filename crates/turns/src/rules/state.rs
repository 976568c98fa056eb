//! Everything in a room that can change.

use std::fmt;
use std::hash::{Hash, Hasher};

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Ground, Species, Start, Thing};

use super::{Spot, Stage};

/// How a visit to a room ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The player died.
    Died(Killer),
    /// The player left, over an edge or by the stairs.
    Left,
}

/// What killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Killer {
    /// A baby, a roach, or a mimic's sword.
    Monster(Species),
    /// A bomb.
    Blast,
}

/// One bit for each spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Tar,
    Mud,
    Gel,
    /// The ground is not as designed: a door has moved, a trapdoor fallen, a wall crumbled. On a plate
    /// that fires once, it has.
    Changed,
    /// The bomb or fuse is gone.
    Spent,
    Lit,
    /// The plate that starts here is down.
    Down,
    /// A monster stands here.
    Occupied,
}

const LAYERS: usize = 8;

/// A monster in play. It stays in the list until the end of the turn in which it dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Actor {
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) species: Species,
    pub(crate) is_alive: bool,
    /// The turn of its birth. No rule depends on it.
    pub(crate) born: u16,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    bits: Vec<u64>,
    layer_words: usize,
    /// In movement order, so the mimics come first.
    pub(crate) actors: Vec<Actor>,
    pub(crate) player: Spot,
    pub(crate) facing: Direction,
    pub(crate) turn: u32,
    pub(crate) babies: u32,
    pub(crate) green_toggled: bool,
    pub(crate) ending: Option<Ending>,
    /// These three count what the layers and the list hold.
    pub(crate) tarstuff: u32,
    pub(crate) trapdoors: u32,
    pub(crate) hostile: u32,
}

impl Layer {
    pub(crate) const fn of(kind: Kind) -> Self {
        [Self::Tar, Self::Mud, Self::Gel][kind as usize]
    }
}

impl Hash for Actor {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (u16::from_le_bytes([self.x, self.y]), self.species).hash(hasher);
    }
}

impl Actor {
    pub(crate) fn new(stage: &Stage, spot: Spot, species: Species) -> Self {
        Self {
            x: (spot % stage.stride) as u8,
            y: (spot / stage.stride) as u8,
            species,
            is_alive: true,
            born: 0,
        }
    }

    pub(crate) fn spot(self, stage: &Stage) -> Spot {
        usize::from(self.y) * stage.stride + usize::from(self.x)
    }
}

impl State {
    /// The room as designed, before anything happens on entering.
    pub(super) fn new(stage: &Stage, start: Start) -> Self {
        let layer_words = stage.cells.len().div_ceil(64);
        let mut state = Self {
            bits: vec![0; LAYERS * layer_words],
            layer_words,
            actors: stage
                .monsters
                .iter()
                .map(|monster| Actor::new(stage, stage.spot(monster.square), monster.species))
                .collect(),
            player: stage.spot(start.square),
            facing: start.facing,
            turn: 0,
            babies: 0,
            green_toggled: false,
            ending: None,
            tarstuff: 0,
            trapdoors: 0,
            hostile: 0,
        };
        for (spot, kind) in
            stage.cells.iter().enumerate().filter_map(|(spot, cell)| Some((spot, cell.kind()?)))
        {
            state.set(Layer::of(kind), spot, true);
        }
        state.recount(stage);
        state
    }

    /// Works out all that follows from the other layers and the actors.
    pub(crate) fn recount(&mut self, stage: &Stage) {
        self.layer_mut(Layer::Occupied).fill(0);
        for at in 0..self.actors.len() {
            self.set(Layer::Occupied, self.actors[at].spot(stage), true);
        }
        self.tarstuff = self.bits[..3 * self.layer_words].iter().map(|word| word.count_ones()).sum();
        self.trapdoors =
            stage.trapdoors.iter().filter(|&&spot| !self.has(Layer::Changed, spot)).count() as u32;
        self.hostile = self.actors.iter().filter(|actor| actor.species.is_hostile()).count() as u32;
    }

    pub(crate) fn layer(&self, layer: Layer) -> &[u64] {
        &self.bits[layer as usize * self.layer_words..][..self.layer_words]
    }

    /// The layers that say what the squares hold: all before `Lit`.
    pub(crate) fn scenery(&self) -> &[u64] {
        &self.bits[..Layer::Lit as usize * self.layer_words]
    }

    pub(crate) fn layer_mut(&mut self, layer: Layer) -> &mut [u64] {
        &mut self.bits[layer as usize * self.layer_words..][..self.layer_words]
    }

    pub(super) fn swap_layers(&mut self, one: Layer, other: Layer) {
        (0..self.layer_words).for_each(|at| {
            self.bits.swap(one as usize * self.layer_words + at, other as usize * self.layer_words + at)
        });
    }

    pub(crate) fn has(&self, layer: Layer, spot: Spot) -> bool {
        self.bits[layer as usize * self.layer_words + spot / 64] >> (spot % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, layer: Layer, spot: Spot, value: bool) {
        let word = &mut self.bits[layer as usize * self.layer_words + spot / 64];
        *word = *word & !(1 << (spot % 64)) | u64::from(value) << (spot % 64);
    }

    /// The spots of a layer, in reading order.
    pub(crate) fn spots(&self, layer: Layer) -> impl Iterator<Item = Spot> {
        self.layer(layer).iter().enumerate().flat_map(|(at, &word)| {
            let words = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            words.take_while(|&rest| rest != 0).map(move |rest| 64 * at + rest.trailing_zeros() as usize)
        })
    }

    pub(crate) fn kind(&self, spot: Spot) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self.has(Layer::of(kind), spot))
    }

    pub(crate) fn ground(&self, stage: &Stage, spot: Spot) -> Ground {
        match stage.cells[spot].ground {
            ground @ (Ground::Floor | Ground::Wall) => ground,
            ground if !self.has(Layer::Changed, spot) => ground,
            Ground::Crumbly => Ground::Floor,
            Ground::Trapdoor => Ground::Pit,
            Ground::WaterTrapdoor => Ground::Water,
            Ground::Open(colour) => Ground::Closed(colour),
            Ground::Closed(colour) => Ground::Open(colour),
            ground => ground,
        }
    }

    pub(crate) fn thing(&self, stage: &Stage, spot: Spot) -> Option<Thing> {
        let designed = || {
            stage.cells[spot]
                .thing
                .filter(|thing| !matches!(thing, Thing::Tarstuff(_)) && !self.has(Layer::Spent, spot))
        };
        self.kind(spot).map(Thing::Tarstuff).or_else(designed)
    }

    /// Which of a spot's corners are enclosed by this kind: bits clockwise from the north-west.
    pub(crate) fn shape(&self, stage: &Stage, spot: Spot, kind: Kind) -> u8 {
        let is_enclosed = |block: [Spot; 4]| block.iter().all(|&spot| self.has(Layer::of(kind), spot));
        (0..).zip(stage.blocks(spot)).map(|(bit, block)| u8::from(is_enclosed(block)) << bit).sum()
    }

    pub(crate) fn is_cuttable(&self, stage: &Stage, spot: Spot) -> bool {
        self.kind(spot).is_some_and(|kind| {
            let shape = self.shape(stage, spot, kind);
            let is_diagonal = matches!(shape, 0b0101 | 0b1010);
            match kind {
                Kind::Tar => shape.count_ones() == 2 && !is_diagonal,
                Kind::Mud => shape.count_ones() < 2,
                Kind::Gel => shape.count_ones() == 3 || is_diagonal,
            }
        })
    }

    /// The living monster on a spot, by its place in the list.
    pub(super) fn actor_at(&self, stage: &Stage, spot: Spot) -> Option<usize> {
        let find = || self.actors.iter().position(|actor| actor.is_alive && actor.spot(stage) == spot);
        self.has(Layer::Occupied, spot).then(find)?
    }

    pub(crate) fn mothers(&self) -> impl Iterator<Item = (Actor, Kind)> {
        self.actors.iter().filter_map(|&actor| match actor.species {
            Species::Mother(kind) if actor.is_alive => Some((actor, kind)),
            _ => None,
        })
    }

    pub(super) fn bury(&mut self) {
        self.actors.retain(|actor| actor.is_alive);
    }
}

/// Written out so that `clone_from`, which searches call for every key, keeps its allocations.
impl Clone for State {
    fn clone(&self) -> Self {
        Self { bits: self.bits.clone(), actors: self.actors.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let (mut bits, mut actors) = (std::mem::take(&mut self.bits), std::mem::take(&mut self.actors));
        bits.clone_from(&source.bits);
        actors.clone_from(&source.actors);
        *self = Self { bits, actors, ..*source };
    }
}

impl fmt::Display for Killer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Monster(Species::Mimic(_)) => write!(f, "a mimic's sword"),
            Self::Monster(species) => write!(f, "a {species}"),
            Self::Blast => write!(f, "a blast"),
        }
    }
}
