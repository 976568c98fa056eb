//! The one identity of a state: the words that searches store, hash and compare.
//!
//! What cannot matter to the rest of the game is left out, so that more states are the same. Each struct is
//! taken apart by name, so a new field cannot be forgotten here.

use strum::VariantArray;
use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Species};

use super::actor::Actor;
use super::bits::{BitReader, BitWriter};
use super::elements::{Breed, Gate, Inventory, Item, SPAWN_PERIOD, Terrain};
use super::ending::Ending;
use super::grid::Spot;
use super::layers::Layer;
use super::layout::Layout;
use super::state::State;

const FACING_BITS: u32 = 3;
const BREED_BITS: u32 = bits_for(Species::LISTED.len());
const PHASE_BITS: u32 = bits_for(SPAWN_PERIOD as usize);
const COUNT_BITS: u32 = 24;

#[derive(Clone)]
pub(crate) struct Encoding {
    /// The layers that can change in this room.
    layers: Vec<Layer>,
    spot_bits: u32,
    has_green_gates: bool,
    /// Whether states differ by the moves that led to them.
    pub(crate) counts_moves: bool,
    /// Whether states differ by the babies born so far.
    pub(crate) counts_babies: bool,
}

impl Encoding {
    pub(crate) fn new(layout: &Layout) -> Self {
        let changing = changing_layers(&layout.inventory);
        Self {
            layers: Layer::VARIANTS.iter().copied().filter(|layer| changing.contains(layer)).collect(),
            spot_bits: bits_for(layout.len()),
            has_green_gates: layout.gates.iter().any(|&(_, gate)| gate == Gate::Green),
            counts_moves: false,
            counts_babies: false,
        }
    }

    /// The words that a state takes with so many more babies in it.
    pub(crate) fn words_with(&self, state: &State, babies: usize) -> usize {
        let mut crowded = state.clone();
        crowded.actors.extend(vec![Actor::new(state.player, Breed::Baby(Kind::Tar)); babies]);
        let mut words = Vec::new();
        self.encode(&crowded, &mut words);
        words.len()
    }

    /// Replaces `words` by those of a state in which the player is alive. Zeros may be added to them.
    pub(crate) fn encode(&self, state: &State, words: &mut Vec<u64>) {
        let State { layers, actors, player, facing, moves, turn, babies, green_toggled, ending, counts: _ } =
            state;
        debug_assert!(!matches!(ending, Some(Ending::Died(_))));
        words.clear();
        for &layer in &self.layers {
            words.extend(layers.words(layer));
        }
        let mut bits = BitWriter::new(words);
        bits.put(player.index() as u32, self.spot_bits);
        bits.put(*facing as u32, FACING_BITS);
        bits.flag(*green_toggled && self.has_green_gates);
        bits.flag(ending.is_some());
        bits.put(turn % period(actors), PHASE_BITS);
        if self.counts_moves {
            bits.put(*moves, COUNT_BITS);
        }
        if self.counts_babies {
            bits.put(*babies, COUNT_BITS);
        }
        bits.put(actors.len() as u32, self.spot_bits);
        for &actor in actors {
            self.encode_actor(actor, &mut bits);
        }
    }

    fn encode_actor(&self, actor: Actor, bits: &mut BitWriter) {
        let Actor { spot, breed, facing, is_alive: _, born: _ } = actor;
        bits.put(spot.index() as u32, self.spot_bits);
        bits.put(breed.row() as u32, BREED_BITS);
        if has_facing(breed) {
            bits.put(facing as u32, FACING_BITS);
        }
    }

    /// Overwrites another state of the same room.
    pub(crate) fn decode(&self, layout: &Layout, mut words: &[u64], state: &mut State) {
        let State { layers, actors, player, facing, moves, turn, babies, green_toggled, ending, counts: _ } =
            state;
        for &layer in &self.layers {
            let layer = layers.words_mut(layer);
            let (own, rest) = words.split_at(layer.len());
            layer.copy_from_slice(own);
            words = rest;
        }
        let mut bits = BitReader::new(words);
        *player = Spot::new(bits.take(self.spot_bits) as usize);
        *facing = Direction::ALL[bits.take(FACING_BITS) as usize];
        *green_toggled = bits.flag();
        *ending = bits.flag().then_some(Ending::Left);
        *turn = bits.take(PHASE_BITS);
        *moves = if self.counts_moves { bits.take(COUNT_BITS) } else { 0 };
        *babies = if self.counts_babies { bits.take(COUNT_BITS) } else { 0 };
        actors.clear();
        for _ in 0..bits.take(self.spot_bits) {
            actors.push(self.decode_actor(&mut bits));
        }
        state.recount(layout);
    }

    fn decode_actor(&self, bits: &mut BitReader) -> Actor {
        let spot = Spot::new(bits.take(self.spot_bits) as usize);
        let breed = Breed::ALL[bits.take(BREED_BITS) as usize];
        let mut actor = Actor::new(spot, breed);
        if has_facing(breed) {
            actor.facing = Direction::ALL[bits.take(FACING_BITS) as usize];
        }
        actor
    }
}

/// All that matters of the turn's number is its remainder by this.
fn period(actors: &[Actor]) -> u32 {
    actors.iter().map(|actor| actor.breed.period()).max().unwrap_or(1)
}

fn has_facing(breed: Breed) -> bool {
    Species::from(breed).facing().is_some()
}

/// Every layer that one of these elements can change, perhaps more than once.
fn changing_layers(inventory: &Inventory) -> Vec<Layer> {
    let mut layers = Vec::new();
    for &terrain in &inventory.terrains {
        if terrain == Terrain::Plate {
            layers.extend([Layer::Down, Layer::Changed]);
        } else if terrain.changed() != terrain {
            layers.push(Layer::Changed);
        }
    }
    for &item in &inventory.items {
        match item {
            Item::Tarstuff(kind) => layers.push(Layer::of(kind)),
            Item::Switcher(_) => layers.extend(Kind::ALL.map(Layer::of)),
            Item::Bomb | Item::Fuse => layers.extend([Layer::Spent, Layer::Lit]),
            Item::Orb => {}
        }
    }
    // A mother's tarstuff replaces any item under her.
    let has_other_items = inventory.items.iter().any(|item| !matches!(item, Item::Tarstuff(_)));
    for &breed in &inventory.breeds {
        match breed {
            Breed::Mother(kind) if has_other_items => layers.extend([Layer::of(kind), Layer::Spent]),
            Breed::Mother(kind) => layers.push(Layer::of(kind)),
            Breed::Mimic | Breed::Baby(_) | Breed::Roach => {}
        }
    }
    layers
}

/// The bits that hold any number below this one.
const fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}
