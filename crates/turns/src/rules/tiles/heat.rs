//! Hot tiles burn whoever stays on one for a turn, or under haste for two.

use crate::rules::{Breed, Killer, Spot, Terrain, Turn};

enum Warmth {
    Cool,
    Warm,
    Burnt,
}

impl Turn<'_> {
    pub(in crate::rules) fn heat_player(&mut self, has_moved: bool) {
        match self.warmth(self.state.player, has_moved, self.state.condition.is_warm) {
            Warmth::Cool => self.state.condition.is_warm = false,
            Warmth::Warm => self.state.condition.is_warm = true,
            Warmth::Burnt => self.die(Killer::Heat),
        }
    }

    /// `from` is where it stood before this turn.
    #[inline(always)]
    pub(in crate::rules) fn heat_monster(&mut self, monster: usize, from: Spot) {
        if self.layout.has.heat {
            self.test_for_heat(monster, from);
        }
    }

    fn test_for_heat(&mut self, monster: usize, from: Spot) {
        let actor = self.state.actors[monster];
        if !actor.is_alive || !feels_heat(actor.breed) {
            return;
        }
        match self.warmth(actor.spot, actor.spot != from, actor.is_warm) {
            Warmth::Cool => self.state.actors[monster].is_warm = false,
            Warmth::Warm => self.state.actors[monster].is_warm = true,
            Warmth::Burnt if actor.breed == Breed::Golem => self.crush(monster),
            Warmth::Burnt => self.kill(monster),
        }
    }

    fn warmth(&self, spot: Spot, has_moved: bool, was_warm: bool) -> Warmth {
        if has_moved || self.terrain(spot) != Terrain::Hot {
            Warmth::Cool
        } else if self.state.condition.is_hasted && !was_warm {
            Warmth::Warm
        } else {
            Warmth::Burnt
        }
    }
}

fn feels_heat(breed: Breed) -> bool {
    match breed {
        Breed::Baby(_) | Breed::Mother(_) | Breed::Wraithwing | Breed::Serpent | Breed::Rubble => false,
        Breed::Double(_)
        | Breed::Roach
        | Breed::Queen
        | Breed::Egg
        | Breed::SleepingEye
        | Breed::AwakeEye
        | Breed::Spider
        | Breed::Goblin
        | Breed::Brain
        | Breed::Wubba
        | Breed::Seep
        | Breed::Golem => true,
    }
}
