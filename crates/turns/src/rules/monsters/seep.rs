//! Seep move inside walls and closed doors, and die anywhere else.

use tarstuff_puzzle::turns::Direction;

use crate::rules::grid::halves;
use crate::rules::{Breed, Turn};

impl Turn<'_> {
    pub(super) fn seep_acts(&mut self, seep: usize, is_aware: bool) {
        if self.is_stranded(seep) {
            self.remove_monster(seep);
        } else if is_aware
            && !self.is_player_hit
            && let Some(step) = self.seeps_attack(seep).or_else(|| self.seeps_way(seep))
        {
            self.step(seep, step);
        }
    }

    /// It steps onto the player whatever the terrain and the item there.
    fn seeps_attack(&self, seep: usize) -> Option<Direction> {
        let spot = self.state.actors[seep].spot;
        let player = self.state.player;
        let step = self.heading(seep, player)?;
        let can_attack = self.layout.distance(spot, player) == 1
            && self.allows_step(spot, step)
            && self.doubles_sword_at(player, None).is_none();
        can_attack.then_some(step)
    }

    /// It slides along the axis on which its target is further away.
    fn seeps_way(&self, seep: usize) -> Option<Direction> {
        let target = self.target(seep);
        let heading = self.heading(seep, target)?;
        let (dx, dy) = self.layout.offset(self.state.actors[seep].spot, target);
        let mut slides = halves(heading);
        if let Some(slides) = &mut slides
            && dx.abs() > dy.abs()
        {
            slides.reverse();
        }
        [heading].into_iter().chain(slides.into_iter().flatten()).find(|&step| self.is_open(seep, step))
    }

    fn is_stranded(&self, monster: usize) -> bool {
        let actor = self.state.actors[monster];
        actor.breed == Breed::Seep
            && actor.is_alive
            && !self.bears(actor.spot, Breed::Seep)
            && actor.spot != self.state.player
    }

    pub(in crate::rules) fn kill_stranded_seep(&mut self) {
        for monster in 0..self.state.actors.len() {
            if self.is_stranded(monster) {
                self.remove_monster(monster);
            }
        }
    }
}
