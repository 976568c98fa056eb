//! Shortens a solution by leaving out commands that it can do without. It needs no idea of what they are for.

use ahash::HashMap;
use fastrand::Rng;
use tarstuff_puzzle::turns::Key;

use super::features::HASHER;
use super::itinerary::pick;
use super::roads::Roads;
use crate::problem::Found;
use crate::rules::{Encoding, Input, State, Turn};

/// The edits that are tried at each place.
const TRIES: usize = 6;

pub(super) struct Trimmer<'a> {
    roads: &'a Roads<'a>,
    turn: Turn<'a>,
    /// The turns played so far.
    pub(super) turns: u64,
}

impl<'a> Trimmer<'a> {
    pub(super) fn new(roads: &'a Roads<'a>) -> Self {
        Self { roads, turn: Turn::resume(roads.layout, State::default()), turns: 0 }
    }

    /// Goes along the solution from a place at random, for about so many turns.
    pub(super) fn trim(&mut self, mut best: Found, turns: u64, rng: &mut Rng) -> Found {
        let problem = self.roads.problem;
        let end = self.turns + turns;
        self.cut_loops(&mut best);
        let mut at = if rng.bool() { rng.usize(..=best.inputs.len()) } else { 0 };
        let mut before = Turn::resume(self.roads.layout, problem.roots[best.root].clone());
        for &input in &best.inputs[..at] {
            before.play(input);
        }
        let mut places = self.places(&best);
        while at < best.inputs.len() && self.turns < end {
            if let Some(better) = (0..TRIES).find_map(|_| self.edit(&best, &places, at, &before.state, rng)) {
                best = better;
                places = self.places(&best);
            } else {
                before.play(best.inputs[at]);
                at += 1;
            }
        }
        best
    }

    /// Where the player stands and faces before each command, and at the end.
    fn places(&mut self, found: &Found) -> Vec<u64> {
        self.hashes(found, place_of)
    }

    fn hashes(&mut self, found: &Found, mut hash: impl FnMut(&State) -> u64) -> Vec<u64> {
        self.turn.state.clone_from(&self.roads.problem.roots[found.root]);
        self.turns += found.inputs.len() as u64;
        let mut hashes = vec![hash(&self.turn.state)];
        for &input in &found.inputs {
            self.turn.play(input);
            hashes.push(hash(&self.turn.state));
        }
        hashes
    }

    fn cut_loops(&mut self, best: &mut Found) {
        let encoding = Encoding::new(self.roads.layout);
        let mut words = Vec::new();
        let hashes = self.hashes(best, |state| {
            encoding.encode(state, &mut words);
            HASHER.hash_one(&words)
        });
        let last_time: HashMap<u64, usize> = hashes.iter().copied().zip(0..).collect();
        let mut inputs = Vec::new();
        let mut at = last_time[&hashes[0]];
        while let Some(&input) = best.inputs.get(at) {
            inputs.push(input);
            at = last_time[&hashes[at + 1]];
        }
        if let Some(better) = self.tried(best, 0, &self.roads.problem.roots[best.root], inputs) {
            *best = better;
        }
    }

    /// Plays a few keys at random from here, and takes up the solution where it next stands the same.
    fn edit(
        &mut self,
        best: &Found,
        places: &[u64],
        at: usize,
        before: &State,
        rng: &mut Rng,
    ) -> Option<Found> {
        const REACH: usize = 64;
        let mut inputs = Vec::new();
        self.turn.state.clone_from(before);
        for _ in 0..pick(rng, &[0, 1, 1, 1, 2, 2, 3, 5]) {
            let copied = best.inputs[rng.usize(at..best.inputs.len().min(at + 12))];
            let input = if rng.bool() { copied } else { Input::Press(pick(rng, &Key::ALL)) };
            self.turns += 1;
            if !self.turn.play(input) {
                return None;
            }
            inputs.push(input);
        }
        let place = place_of(&self.turn.state);
        let later = at + inputs.len() + 1..places.len().min(at + REACH);
        let same: Vec<usize> = later.filter(|&later| places[later] == place).collect();
        inputs.extend(&best.inputs[rng.choice(same)?..]);
        self.tried(best, at, before, inputs)
    }

    /// The solution with these commands from this place on, if that is a better one.
    fn tried(&mut self, best: &Found, at: usize, before: &State, rest: Vec<Input>) -> Option<Found> {
        self.turn.state.clone_from(before);
        for &input in &rest {
            self.turns += 1;
            if !self.turn.play(input) {
                return None;
            }
        }
        let cost = self.roads.cost(&self.turn.state)?;
        let found = Found { root: best.root, inputs: [&best.inputs[..at], &rest].concat(), cost };
        found.beats(best).then_some(found)
    }
}

fn place_of(state: &State) -> u64 {
    HASHER.hash_one((state.player, state.facing))
}
