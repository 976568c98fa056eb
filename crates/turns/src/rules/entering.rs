//! What happens as the player comes in, before the first command.

use tarstuff_puzzle::turns::Start;

use super::elements::{Gate, Item};
use super::layout::Layout;
use super::state::State;
use super::turn::Turn;

impl<'a> Turn<'a> {
    /// The room once the player has come in.
    pub(crate) fn enter(layout: &'a Layout, start: Start) -> Self {
        let mut turn = Self::resume(layout, State::new(layout, start));
        let player = turn.state.player;
        turn.set_gates();
        if turn.state.counts.hostile == 0 {
            turn.drop_unstable();
        }
        turn.crumble(player);
        turn.kill(player);
        turn.weigh_plates();
        turn.fire_token(player);
        turn.draw_sword();
        turn.light_fuse_end(player);
        turn.carry_out_stabs();
        turn.check_green_gates();
        turn.bury();
        turn
    }

    /// Gates toggle at once if what they wait for is not in the room.
    fn set_gates(&mut self) {
        self.check_green_gates();
        if self.state.counts.trapdoors == 0 {
            self.toggle(Gate::Red);
        }
        if self.state.counts.tarstuff == 0 {
            self.toggle(Gate::Black);
        }
    }

    /// The first strike sets off no bomb.
    fn draw_sword(&mut self) {
        let sword = self.sword();
        if self.item(sword) == Some(Item::Bomb) {
            self.kill(sword);
            self.crumble(sword);
        } else {
            self.strike(sword);
        }
    }
}
