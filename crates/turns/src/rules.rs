//! The game's rules, one turn at a time.
//!
//! A [`Stage`] holds what never changes, and a [`State`] the rest, in a few layers of bits. A [`Turn`]
//! joins the two with the lists that last for one turn; each module adds one part of the rules to it.

mod blast;
mod growth;
mod moving;
mod stage;
mod state;
mod tarstuff;
mod terrain;
#[cfg(test)]
mod tests;

use tarstuff_puzzle::turns::{DoorColour, Key, Start, Thing};

pub(crate) use self::stage::{Spot, Stage};
pub(crate) use self::state::{Actor, Layer, State};
pub use self::state::{Ending, Killer};

/// Tarstuff grows in each turn whose number is a multiple of this.
pub(crate) const GROWTH_PERIOD: u32 = 30;

/// Plays turns. It is kept from one to the next only so that its lists need no allocation.
pub(crate) struct Turn<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) state: State,
    /// The squares that were cut in the last turn.
    pub(crate) stabs: Vec<Spot>,
    /// Squares that have come loose, and will hatch.
    doomed: Vec<Spot>,
    /// The fuses and bombs that were lit before this turn.
    burning: Vec<Spot>,
}

impl<'a> Turn<'a> {
    /// The room once the player has come in.
    pub(crate) fn enter(stage: &'a Stage, start: Start) -> Self {
        let mut turn = Self::resume(stage, State::new(stage, start));
        turn.check_green_gates();
        if turn.state.trapdoors == 0 {
            turn.toggle(DoorColour::Red);
        }
        if turn.state.tarstuff == 0 {
            turn.toggle(DoorColour::Black);
        }
        if turn.state.hostile == 0 {
            turn.drop_unstable();
        }
        let player = turn.state.player;
        turn.crumble(player);
        turn.kill(player);
        turn.weigh_plates();
        turn.fire_token(player);
        if turn.state.thing(stage, turn.sword()) != Some(Thing::Bomb) {
            turn.strike(turn.sword());
        } else {
            turn.kill(turn.sword());
            turn.crumble(turn.sword());
        }
        turn.light_fuse_end(player);
        turn.carry_out_stabs();
        turn.check_green_gates();
        turn.state.bury();
        turn
    }

    pub(crate) fn resume(stage: &'a Stage, state: State) -> Self {
        Self { stage, state, stabs: Vec::new(), doomed: Vec::new(), burning: Vec::new() }
    }

    /// Plays one key. The game must not have ended.
    pub(crate) fn play(&mut self, key: Key) {
        self.state.turn += 1;
        self.stabs.clear();
        self.burning.clear();
        if self.stage.has_fire {
            self.burning.extend(self.state.spots(Layer::Lit));
        }
        let stepped = self.player_acts(key);
        match self.state.ending {
            None => self.room_acts(key, stepped),
            Some(_) => self.stabs.clear(),
        }
        self.state.bury();
    }

    fn room_acts(&mut self, key: Key, stepped: bool) {
        self.monsters_act(key, stepped);
        self.carry_out_stabs();
        self.burn();
        if self.state.turn.is_multiple_of(GROWTH_PERIOD) {
            self.grow();
        }
        self.release_plates();
        if self.state.ending.is_none() {
            self.check_green_gates();
        }
    }

    fn die(&mut self, killer: Killer) {
        self.state.ending.get_or_insert(Ending::Died(killer));
    }
}
