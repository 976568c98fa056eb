//! Where the swords are, and what a strike does.

use tarstuff_puzzle::Kind;

use super::elements::{Breed, Item};
use super::grid::Spot;
use super::turn::Turn;

impl Turn<'_> {
    /// The square of the player's sword.
    pub(super) fn sword(&self) -> Spot {
        self.layout.next(self.state.player, self.state.facing)
    }

    pub(super) fn has_sword(&self, spot: Spot) -> bool {
        spot == self.sword() || self.has_doubles_sword(spot, None)
    }

    pub(super) fn has_doubles_sword(&self, spot: Spot, except: Option<usize>) -> bool {
        let doubles = self.state.actors.iter().take_while(|actor| actor.breed.is_double());
        doubles.enumerate().any(|(number, double)| {
            double.is_alive && Some(number) != except && self.layout.next(double.spot, double.facing) == spot
        })
    }

    /// Every sword does this to its square in every turn.
    pub(super) fn strike(&mut self, spot: Spot) {
        let takes_her_square = matches!(self.kill(spot), Some(Breed::Mother(Kind::Tar | Kind::Gel)));
        match self.item(spot) {
            Some(Item::Tarstuff(_)) => {
                if takes_her_square || self.state.is_cuttable(self.layout, spot) {
                    self.stabs.push(spot);
                }
            }
            Some(Item::Orb) => self.fire_orb(spot),
            Some(Item::Bomb) => self.explode(vec![spot]),
            Some(Item::Switcher(_) | Item::Fuse) | None => {}
        }
        self.crumble(spot);
    }
}
