//! The one identity of a state: the words that searches store, hash and compare.
//!
//! What cannot matter to the rest of the game is left out, so that more states are the same. Each struct is
//! taken apart by name, so a new field cannot be forgotten here.

use std::collections::VecDeque;

use strum::VariantArray;
use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{Direction, Species};

use super::actor::Actor;
use super::bits::{BitReader, BitWriter};
use super::elements::{Breed, Double, Gate, Item, Terrain};
use super::ending::Ending;
use super::grid::Spot;
use super::inventory::Inventory;
use super::layers::Layer;
use super::layout::Layout;
use super::state::{Condition, State};
use super::traits::SPAWN_PERIOD;

const FACING_BITS: u32 = 3;
const BREED_BITS: u32 = bits_for(Species::LISTED.len());
const PHASE_BITS: u32 = bits_for(SPAWN_PERIOD as usize);
const AGE_BITS: u32 = bits_for(Species::RIPE as usize + 1);
const PLACINGS: [Option<Double>; 4] = [None, Some(Double::Mimic), Some(Double::Clone), Some(Double::Decoy)];
const PLACING_BITS: u32 = bits_for(PLACINGS.len());
const COUNT_BITS: u32 = 24;

#[derive(Clone)]
pub(crate) struct Encoding {
    /// The layers that can change in this room.
    layers: Vec<Layer>,
    spot_bits: u32,
    has_green_gates: bool,
    has_heat: bool,
    has_clones: bool,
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
            has_heat: layout.has.heat,
            has_clones: layout.has.clones,
            counts_moves: false,
            counts_babies: false,
        }
    }

    /// The words that a state takes at most, once so many more monsters are born and doubles placed.
    pub(crate) fn words_with(&self, state: &State, born: usize, placed: usize) -> usize {
        let mut crowded = state.clone();
        crowded.actors.extend(vec![Actor::new(state.player, Breed::Egg); born]);
        crowded.actors.extend(vec![Actor::new(state.player, Breed::Double(Double::Mimic)); placed]);
        let mut words = Vec::new();
        self.encode(&crowded, &mut words);
        words.len()
    }

    /// Replaces `words` by those of a state in which the player is alive. Zeros may be added to them.
    pub(crate) fn encode(&self, state: &State, words: &mut Vec<u64>) {
        let State {
            layers,
            actors,
            bodies,
            player,
            facing,
            condition,
            arrows_turned,
            moves,
            turn,
            babies,
            green_toggled,
            ending,
            counts: _,
        } = state;
        debug_assert!(!ending.is_some_and(Ending::is_loss));
        words.clear();
        for &layer in &self.layers {
            words.extend(layers.words(layer));
        }
        let mut bits = BitWriter::new(words);
        bits.put(player.index() as u32, self.spot_bits);
        bits.put(*facing as u32, FACING_BITS);
        self.encode_condition(*condition, &mut bits);
        bits.put((*arrows_turned).into(), FACING_BITS);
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
            self.encode_actor(actor, bodies, &mut bits);
        }
    }

    fn encode_condition(&self, condition: Condition, bits: &mut BitWriter) {
        let Condition { is_invisible, is_hasted, was_half_turn, is_disarmed, is_warm, placing, older_clones } =
            condition;
        for flag in [is_invisible, is_hasted, was_half_turn, is_disarmed, is_warm] {
            bits.flag(flag);
        }
        bits.put(PLACINGS.iter().take_while(|&&other| other != placing).count() as u32, PLACING_BITS);
        if self.has_clones {
            bits.put(older_clones.into(), self.spot_bits);
        }
    }

    fn encode_actor(&self, actor: Actor, bodies: &[VecDeque<Spot>], bits: &mut BitWriter) {
        // The last five mean nothing between two commands.
        let Actor {
            spot,
            breed,
            facing,
            number,
            is_warm,
            is_disarmed,
            has_glimpsed,
            is_alive: _,
            is_active: _,
            is_resting: _,
            born: _,
            tag: _,
        } = actor;
        bits.put(spot.index() as u32, self.spot_bits);
        bits.put(breed.row() as u32, BREED_BITS);
        if self.has_heat {
            bits.flag(is_warm);
        }
        if has_facing(breed) {
            bits.put(facing as u32, FACING_BITS);
            bits.flag(is_disarmed);
            bits.flag(has_glimpsed);
        } else if breed == Breed::Egg {
            bits.put(number.into(), AGE_BITS);
        } else if breed == Breed::Serpent {
            let body = &bodies[usize::from(number)];
            bits.put(body.len() as u32, self.spot_bits);
            for part in body {
                bits.put(part.index() as u32, self.spot_bits);
            }
        }
    }

    /// Overwrites another state of the same room.
    pub(crate) fn decode(&self, layout: &Layout, mut words: &[u64], state: &mut State) {
        let State {
            layers,
            actors,
            bodies,
            player,
            facing,
            condition,
            arrows_turned,
            moves,
            turn,
            babies,
            green_toggled,
            ending,
            counts: _,
        } = state;
        for &layer in &self.layers {
            let layer = layers.words_mut(layer);
            let (own, rest) = words.split_at(layer.len());
            layer.copy_from_slice(own);
            words = rest;
        }
        let mut bits = BitReader::new(words);
        *player = Spot::new(bits.take(self.spot_bits) as usize);
        *facing = Direction::ALL[bits.take(FACING_BITS) as usize];
        *condition = self.decode_condition(&mut bits);
        *arrows_turned = bits.take(FACING_BITS) as u8;
        *green_toggled = bits.flag();
        *ending = bits.flag().then_some(Ending::Left);
        *turn = bits.take(PHASE_BITS);
        *moves = if self.counts_moves { bits.take(COUNT_BITS) } else { 0 };
        *babies = if self.counts_babies { bits.take(COUNT_BITS) } else { 0 };
        actors.clear();
        bodies.clear();
        for _ in 0..bits.take(self.spot_bits) {
            actors.push(self.decode_actor(bodies, &mut bits));
        }
        state.recount(layout);
    }

    fn decode_condition(&self, bits: &mut BitReader) -> Condition {
        Condition {
            is_invisible: bits.flag(),
            is_hasted: bits.flag(),
            was_half_turn: bits.flag(),
            is_disarmed: bits.flag(),
            is_warm: bits.flag(),
            placing: PLACINGS[bits.take(PLACING_BITS) as usize],
            older_clones: if self.has_clones { bits.take(self.spot_bits) as u16 } else { 0 },
        }
    }

    fn decode_actor(&self, bodies: &mut Vec<VecDeque<Spot>>, bits: &mut BitReader) -> Actor {
        let spot = Spot::new(bits.take(self.spot_bits) as usize);
        let breed = Breed::ALL[bits.take(BREED_BITS) as usize];
        let mut actor = Actor::new(spot, breed);
        if self.has_heat {
            actor.is_warm = bits.flag();
        }
        if has_facing(breed) {
            actor.facing = Direction::ALL[bits.take(FACING_BITS) as usize];
            actor.is_disarmed = bits.flag();
            actor.has_glimpsed = bits.flag();
        } else if breed == Breed::Egg {
            actor.number = bits.take(AGE_BITS) as u16;
        } else if breed == Breed::Serpent {
            let length = bits.take(self.spot_bits);
            actor.number = bodies.len() as u16;
            bodies.push((0..length).map(|_| Spot::new(bits.take(self.spot_bits) as usize)).collect());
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
            Item::Scroll | Item::DoublePotion(_) | Item::InvisibilityPotion | Item::SpeedPotion => {
                layers.push(Layer::Spent)
            }
            Item::Mirror => layers.push(Layer::Mirror),
            Item::RotateClockwise | Item::RotateAnticlockwise => layers.push(Layer::Flipped),
            Item::Orb | Item::Obstacle | Item::Disarm => {}
        }
    }
    // A mother's tarstuff replaces any item under her.
    let has_other_items = inventory.items.iter().any(|item| !matches!(item, Item::Tarstuff(_)));
    for &breed in &inventory.breeds {
        match breed {
            Breed::Mother(kind) if has_other_items => layers.extend([Layer::of(kind), Layer::Spent]),
            Breed::Mother(kind) => layers.push(Layer::of(kind)),
            Breed::Double(_)
            | Breed::Baby(_)
            | Breed::Roach
            | Breed::Queen
            | Breed::Egg
            | Breed::SleepingEye
            | Breed::AwakeEye
            | Breed::Wraithwing
            | Breed::Spider
            | Breed::Goblin
            | Breed::Brain
            | Breed::Serpent
            | Breed::Wubba
            | Breed::Seep
            | Breed::Golem
            | Breed::Rubble => {}
        }
    }
    layers
}

/// The bits that hold any number below this one.
const fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}
