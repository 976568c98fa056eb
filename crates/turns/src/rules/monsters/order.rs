//! The movement order: who acts when, and how monsters join and leave it.

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::Key;

use crate::rules::{Actor, Breed, Double, Killer, Layer, Spot, Turn};

impl Turn<'_> {
    /// Babies that are born on the way have their turn too.
    pub(in crate::rules) fn monsters_act(&mut self, key: Key, player_moved: bool) {
        let mut monster = 0;
        while let Some(Breed::Double(double)) = self.state.actors.get(monster).map(|actor| actor.breed) {
            if self.is_ready(monster) {
                self.double_acts(monster, double, key, player_moved);
            }
            monster += 1;
        }
        self.wake_brains();
        while monster < self.state.actors.len() {
            let from = self.state.actors[monster].spot;
            if self.is_ready(monster) {
                self.monster_acts(monster);
                self.heat_monster(monster, from);
            }
            self.state.actors[monster].is_resting = false;
            monster += 1;
        }
    }

    fn is_ready(&self, monster: usize) -> bool {
        let actor = &self.state.actors[monster];
        actor.is_alive && !actor.is_resting
    }

    fn double_acts(&mut self, monster: usize, double: Double, key: Key, player_moved: bool) {
        let from = self.state.actors[monster].spot;
        let swing = match double {
            Double::Mimic => self.mimic_moves(monster, key, player_moved),
            Double::Clone | Double::Decoy => None,
        };
        self.light_fuse_end(self.state.actors[monster].spot);
        self.heat_monster(monster, from);
        if self.is_ready(monster) {
            self.double_strikes(monster, swing);
        }
    }

    fn monster_acts(&mut self, monster: usize) {
        if self.state.actors[monster].breed == Breed::SleepingEye {
            self.eye_gazes(monster);
        }
        if self.state.condition.was_half_turn {
            return;
        }
        let is_aware = self.is_aware(self.state.actors[monster].spot);
        match self.state.actors[monster].breed {
            Breed::Egg => self.egg_ages(monster),
            Breed::Mother(_) => self.mother_stirs(monster, is_aware),
            Breed::Seep => self.seep_acts(monster, is_aware),
            Breed::Double(_) | Breed::SleepingEye | Breed::Brain | Breed::Rubble => {}
            _unaware if !is_aware => {}
            Breed::Roach | Breed::Spider | Breed::Baby(Kind::Tar | Kind::Mud) => self.roach_acts(monster),
            Breed::Golem | Breed::Wubba | Breed::Baby(Kind::Gel) => self.golem_acts(monster),
            Breed::AwakeEye => self.eye_chases(monster),
            Breed::Queen => self.queen_acts(monster),
            Breed::Wraithwing => self.wraithwing_acts(monster),
            Breed::Goblin => self.goblin_acts(monster),
            Breed::Serpent => self.serpent_acts(monster),
        }
    }

    /// Adds a hostile monster, which moves last.
    pub(in crate::rules) fn spawn(&mut self, spot: Spot, breed: Breed) -> &mut Actor {
        debug_assert!(breed.is_hostile() && !self.has(Layer::Occupied, spot));
        self.state.layers.insert(Layer::Occupied, spot);
        self.state.counts.hostile += 1;
        let last = self.state.actors.len();
        self.state.actors.push(Actor { born: self.state.moves as u16, ..Actor::new(spot, breed) });
        &mut self.state.actors[last]
    }

    /// A clone stays where it is, and ends the game.
    pub(in crate::rules) fn kill(&mut self, monster: usize) {
        if self.state.actors[monster].breed == Breed::Double(Double::Clone) {
            self.state.actors[monster].is_resting = true;
            self.die(Killer::LostClone);
        } else {
            self.remove_monster(monster);
        }
    }

    pub(in crate::rules) fn remove_monster(&mut self, monster: usize) {
        let actor = self.state.actors[monster];
        self.state.actors[monster].is_alive = false;
        self.has_dead = true;
        self.state.layers.remove(Layer::Occupied, actor.spot);
        if actor.breed.is_hostile() {
            self.state.counts.hostile -= 1;
        }
        if actor.breed == Breed::Serpent {
            for part in self.state.bodies[usize::from(actor.number)].drain(..) {
                self.state.layers.remove(Layer::Occupied, part);
            }
        }
    }

    pub(in crate::rules) fn bury(&mut self) {
        if std::mem::take(&mut self.has_dead) {
            self.state.actors.retain(|actor| actor.is_alive);
        }
    }
}
