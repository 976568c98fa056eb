//! The player's part of a turn.

use tarstuff_puzzle::turns::{Direction, Key};

use super::elements::{Item, Terrain};
use super::ending::Ending;
use super::layers::Layer;
use super::turn::Turn;

impl Turn<'_> {
    /// Returns whether the player stepped.
    pub(super) fn player_acts(&mut self, key: Key) -> bool {
        self.state.facing = turned(self.state.facing, key);
        let stepped = match key {
            Key::Move(step) => self.player_steps(step),
            Key::Clockwise | Key::Anticlockwise | Key::Wait => false,
        };
        if self.state.ending == Some(Ending::Left) {
            return stepped;
        }
        self.strike(self.sword());
        self.light_fuse_end(self.state.player);
        if self.terrain(self.state.player) == Terrain::Stairs {
            self.state.ending.get_or_insert(Ending::Left);
        }
        stepped
    }

    fn player_steps(&mut self, step: Direction) -> bool {
        let from = self.state.player;
        if !self.layout.allows_step(from, step) {
            return false;
        }
        if self.layout.leads_out(from, step) {
            self.state.ending = Some(Ending::Left);
            return false;
        }
        let to = self.layout.next(from, step);
        let is_open = self.terrain(to).is_walkable()
            && self.item(to).is_none_or(Item::is_flat)
            && !self.has(Layer::Occupied, to)
            && !self.has_doubles_sword(to, None);
        if is_open {
            self.state.player = to;
            self.drop_trapdoor(from);
            self.press(to);
            self.fire_token(to);
        }
        is_open
    }
}

/// The facing after a key.
pub(super) fn turned(facing: Direction, key: Key) -> Direction {
    match key {
        Key::Clockwise => facing.turned(1),
        Key::Anticlockwise => facing.turned(7),
        Key::Move(_) | Key::Wait => facing,
    }
}
