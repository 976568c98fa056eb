//! The stored form of a state: one word of counts, the layers that the room can have, and the monsters.
//!
//! What cannot matter to the rest of the game is left out, so that more states are the same.

use tarstuff_puzzle::turns::{Direction, Ground, Species, Thing};
use tarstuff_puzzle::{Goal, Kind};

use crate::aim::Aim;
use crate::rules::{Actor, Ending, GROWTH_PERIOD, Layer, Stage, State};

/// A state with more monsters than this is not stored.
const MOST_ACTORS: usize = 48;
/// The bits in the first word for the player, the facing, two flags, the turn, the babies and the monsters.
const HEAD: [u32; 7] = [15, 3, 1, 1, 14, 24, 6];
const SPECIES_BITS: u32 = 4;

pub(super) struct Packing {
    layers: Vec<Layer>,
    layer_words: usize,
    actor_bits: u32,
    actor_words: usize,
    counts_turns: bool,
    counts_babies: bool,
    has_green_gates: bool,
}

impl Packing {
    pub(super) fn new(stage: &Stage, aim: &Aim, roots: &[State]) -> Self {
        let has_switcher = stage.cells.iter().any(|cell| matches!(cell.thing, Some(Thing::Switcher(_))));
        let mothers: Vec<Kind> = roots.iter().flat_map(State::mothers).map(|(_, kind)| kind).collect();
        let has_kind = |&kind: &Kind| {
            has_switcher
                || mothers.contains(&kind)
                || stage.cells.iter().any(|cell| cell.kind() == Some(kind))
        };
        let can_change = stage
            .cells
            .iter()
            .any(|cell| !matches!(cell.ground, Ground::Floor | Ground::Wall | Ground::Pit | Ground::Water));
        let has_plate = stage.cells.iter().any(|cell| cell.ground == Ground::Plate);
        let can_spend = stage.has_fire || has_switcher && !mothers.is_empty();
        let others = [
            (can_change, Layer::Changed),
            (can_spend, Layer::Spent),
            (stage.has_fire, Layer::Lit),
            (has_plate, Layer::Down),
        ];
        let layers = Kind::ALL
            .into_iter()
            .filter(has_kind)
            .map(Layer::of)
            .chain(others.into_iter().filter_map(|(has, layer)| has.then_some(layer)));

        let without_growth =
            roots.iter().map(|root| root.actors.len() + root.tarstuff as usize).max().unwrap_or(0);
        let actors = MOST_ACTORS.min(if mothers.is_empty() { without_growth } else { stage.cells.len() });
        let actor_bits = SPECIES_BITS + stage.cells.len().ilog2() + 1;
        Self {
            layers: layers.collect(),
            layer_words: stage.cells.len().div_ceil(64),
            actor_bits,
            actor_words: actors.div_ceil((64 / actor_bits) as usize),
            counts_turns: aim.max_turns.is_some(),
            counts_babies: aim.goal == Goal::MostBabies,
            has_green_gates: can_change,
        }
    }

    pub(super) fn words(&self) -> usize {
        1 + self.layers.len() * self.layer_words + self.actor_words
    }

    /// Returns whether the state fits. The player must be alive.
    pub(super) fn pack(&self, stage: &Stage, state: &State, words: &mut Vec<u64>) -> bool {
        let head = [
            state.player as u32,
            state.facing as u32,
            (state.green_toggled && self.has_green_gates).into(),
            state.ending.is_some().into(),
            if self.counts_turns { state.turn } else { phase(state) },
            state.babies * u32::from(self.counts_babies),
            state.actors.len() as u32,
        ];
        words.clear();
        words.push(
            head.into_iter().zip(HEAD).rev().fold(0, |word, (field, bits)| word << bits | u64::from(field)),
        );
        self.layers.iter().for_each(|&layer| words.extend(state.layer(layer)));
        let code = |actor: &Actor| (actor.spot(stage) as u64) << SPECIES_BITS | species_code(actor.species);
        let packed = |actors: &[Actor]| {
            actors.iter().rev().fold(0, |word, actor| word << self.actor_bits | code(actor))
        };
        words.extend(state.actors.chunks((64 / self.actor_bits) as usize).map(packed));
        let fits = words.len() <= self.words() && state.actors.len() <= MOST_ACTORS;
        words.resize(self.words(), 0);
        fits
    }

    pub(super) fn unpack(&self, stage: &Stage, words: &[u64], state: &mut State) {
        let mut rest = words[0];
        let [player, facing, green_toggled, has_left, turn, babies, actors] =
            HEAD.map(|bits| take(&mut rest, bits));
        (state.player, state.facing) = (player, Direction::ALL[facing]);
        (state.green_toggled, state.ending) = (green_toggled == 1, (has_left == 1).then_some(Ending::Left));
        (state.turn, state.babies) = (turn as u32, babies as u32);
        let (layers, packed) = words[1..].split_at(self.layers.len() * self.layer_words);
        self.layers
            .iter()
            .zip(layers.chunks(self.layer_words))
            .for_each(|(&layer, bits)| state.layer_mut(layer).copy_from_slice(bits));
        let codes = packed.iter().flat_map(|&word| {
            (0..64 / self.actor_bits).scan(word, |rest, _| Some(take(rest, self.actor_bits)))
        });
        state.actors.clear();
        state.actors.extend(
            codes
                .take(actors)
                .map(|code| Actor::new(stage, code >> SPECIES_BITS, species(code % (1 << SPECIES_BITS)))),
        );
        state.recount(stage);
    }
}

/// All that matters of the turn's number: how long it is until the tarstuff grows.
pub(super) fn phase(state: &State) -> u32 {
    state.mothers().next().map_or(0, |_| state.turn % GROWTH_PERIOD)
}

fn take(rest: &mut u64, bits: u32) -> usize {
    (std::mem::replace(rest, *rest >> bits) % (1 << bits)) as usize
}

fn species_code(species: Species) -> u64 {
    match species {
        Species::Mimic(facing) => facing as u64,
        Species::Baby(kind) => 8 + kind as u64,
        Species::Mother(kind) => 11 + kind as u64,
        _ => 14,
    }
}

fn species(code: usize) -> Species {
    match code {
        0..8 => Species::Mimic(Direction::ALL[code]),
        8..11 => Species::Baby(Kind::ALL[code - 8]),
        11..14 => Species::Mother(Kind::ALL[code - 11]),
        _ => Species::Roach,
    }
}
