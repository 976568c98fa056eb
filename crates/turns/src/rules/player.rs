//! The player's part of a turn.

use tarstuff_puzzle::turns::{Direction, Key};

use super::elements::Terrain;
use super::ending::Ending;
use super::layers::Layer;
use super::swords::{Swing, turned};
use super::turn::Turn;

/// What came of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Stayed,
    /// A step, or a way through a tunnel.
    Moved,
    /// Into a tunnel and back, which for tokens and the sword is a move.
    Bounced,
    Left,
}

impl Turn<'_> {
    /// Returns whether the player moved, which mimics then do too.
    pub(super) fn player_acts(&mut self, key: Key) -> bool {
        let motion = self.player_moves(key);
        if motion == Motion::Left {
            self.state.ending = Some(Ending::Left);
            return false;
        }
        let mut step = None;
        if let Key::Move(direction) = key
            && motion != Motion::Stayed
        {
            step = Some(direction);
            self.fire_token(self.state.player);
        }
        self.drink();
        if let Some(sword) = self.sword() {
            self.strike(sword, Swing::of(key, step, self.state.facing));
        }
        self.light_fuse_end(self.state.player);
        if self.layout.has.heat {
            self.heat_player(motion == Motion::Moved);
        }
        if self.layout.sites[self.state.player].terrain == Terrain::Stairs {
            self.state.ending.get_or_insert(Ending::Left);
        }
        motion == Motion::Moved
    }

    fn player_moves(&mut self, key: Key) -> Motion {
        let Key::Move(step) = key else {
            self.state.facing = turned(self.state.facing, key);
            return Motion::Stayed;
        };
        let from = self.state.player;
        let was_armed = self.state.is_armed(self.layout);
        let motion = if self.is_tunnel_mouth(from, step) {
            if self.go_through_tunnel(step) { Motion::Moved } else { Motion::Bounced }
        } else if !self.allows_step(from, step) {
            Motion::Stayed
        } else if self.layout.leads_out(from, step) {
            return Motion::Left;
        } else {
            self.player_steps(step, was_armed)
        };
        if !was_armed {
            self.state.facing = step;
        }
        motion
    }

    fn player_steps(&mut self, step: Direction, is_armed: bool) -> Motion {
        let from = self.state.player;
        let to = self.layout.next(from, step);
        let is_open = self.terrain(to).is_walkable()
            && !self.has(Layer::Occupied, to)
            && self.item_gives_way(to, step)
            && self.doubles_sword_at(to, None).is_none();
        if !is_open {
            return Motion::Stayed;
        }
        self.push_any_mirror(to, step);
        self.state.player = to;
        if is_armed {
            self.drop_trapdoor(from);
        }
        self.press(to);
        Motion::Moved
    }
}
