//! The movement order: who acts when, and how monsters join and leave it.

use tarstuff_puzzle::turns::Key;

use crate::rules::{Actor, Breed, Layer, Spot, Turn};

impl Turn<'_> {
    /// Monsters that are born on the way have their turn too.
    pub(in crate::rules) fn monsters_act(&mut self, key: Key, player_stepped: bool) {
        let mut monster = 0;
        while let Some(&actor) = self.state.actors.get(monster) {
            if actor.is_alive {
                match actor.breed {
                    Breed::Mimic => self.mimic_acts(monster, key, player_stepped),
                    Breed::Baby(kind) => self.baby_acts(monster, kind),
                    Breed::Roach => self.roach_acts(monster),
                    Breed::Mother(_) => {}
                }
            }
            monster += 1;
        }
    }

    /// Adds a hostile monster, which moves last.
    pub(in crate::rules) fn spawn(&mut self, spot: Spot, breed: Breed) {
        debug_assert!(breed.is_hostile() && !self.has(Layer::Occupied, spot));
        self.state.actors.push(Actor { born: self.state.moves as u16, ..Actor::new(spot, breed) });
        self.state.layers.insert(Layer::Occupied, spot);
        self.state.counts.hostile += 1;
    }

    /// Returns what stood there.
    pub(in crate::rules) fn kill(&mut self, spot: Spot) -> Option<Breed> {
        let monster = self.state.actor_at(spot)?;
        let breed = self.state.actors[monster].breed;
        self.state.actors[monster].is_alive = false;
        self.state.layers.remove(Layer::Occupied, spot);
        if breed.is_hostile() {
            self.state.counts.hostile -= 1;
        }
        Some(breed)
    }

    pub(in crate::rules) fn bury(&mut self) {
        self.state.actors.retain(|actor| actor.is_alive);
    }
}
