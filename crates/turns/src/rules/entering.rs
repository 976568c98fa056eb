//! What happens as the player comes in, before the first command.

use tarstuff_puzzle::turns::Start;

use super::elements::{Gate, Item};
use super::layers::Layer;
use super::layout::Layout;
use super::state::State;
use super::turn::Turn;

impl<'a> Turn<'a> {
    /// The room once the player has come in, and has played the commands that come before the puzzle.
    pub(crate) fn enter(layout: &'a Layout, start: Start) -> Self {
        let mut turn = Self::resume(layout, State::new(layout, start));
        let player = turn.state.player;
        turn.set_gates();
        if turn.state.counts.hostile == 0 {
            turn.drop_unstable();
        }
        turn.crumble(player);
        turn.state.layers.remove(Layer::Mirror, player);
        if let Some(monster) = turn.state.actor_at(player) {
            turn.remove_monster(monster);
        }
        turn.weigh_plates();
        turn.fire_token(player);
        turn.drink();
        turn.draw_sword();
        turn.light_fuse_end(player);
        turn.carry_out_stabs();
        turn.settle();
        turn.bury();
        turn.catch_up();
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

    /// The first strike spares a clone, and sets off no bomb.
    fn draw_sword(&mut self) {
        let Some(sword) = self.sword() else { return };
        let victim = if self.has_clone(sword) { None } else { self.stab_monster(sword) };
        if self.item(sword) != Some(Item::Bomb) {
            self.strike_item(sword, victim, None);
        }
        self.crumble(sword);
    }
}
