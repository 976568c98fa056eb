//! Brains never move. While one senses the player, the other monsters take advice from a path map.

use crate::rules::paths::{Advice, Medium, PathMap};
use crate::rules::{Breed, Spot, Turn};

impl Turn<'_> {
    /// Decides whether this turn is brained.
    #[inline]
    pub(super) fn wake_brains(&mut self) {
        if self.layout.has.brains {
            self.is_brained = self.has_brain_where(|spot| self.senses(spot));
            self.forget_paths();
        }
    }

    pub(super) fn has_brain_where(&self, is_there: impl Fn(Spot) -> bool) -> bool {
        self.state
            .actors
            .iter()
            .any(|actor| actor.breed == Breed::Brain && actor.is_alive && is_there(actor.spot))
    }

    /// `None` in a turn that is not brained.
    pub(super) fn path_map(&mut self, medium: Medium) -> Option<&mut PathMap> {
        if !self.is_brained {
            return None;
        }
        Some(self.paths.get_or_insert_default().current(medium, self.layout, &self.state))
    }

    pub(super) fn advice(&mut self, monster: usize) -> Option<Advice> {
        let layout = self.layout;
        let actor = self.state.actors[monster];
        let medium = if actor.breed == Breed::Wraithwing { Medium::Air } else { Medium::Ground };
        Some(self.path_map(medium)?.advice(layout, actor.spot))
    }

    /// Most monsters take none on their way to a decoy.
    #[inline]
    pub(super) fn advice_towards(&mut self, monster: usize, target: Spot) -> Option<Advice> {
        if self.is_brained && target == self.state.player { self.advice(monster) } else { None }
    }
}
