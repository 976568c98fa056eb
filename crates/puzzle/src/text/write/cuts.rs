//! Writes a room of the cut model.

use std::fmt;

use super::parts;
use crate::text::layers::PLAYER;
use crate::{Floor, Puzzle};

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room = self.room();
        // An `@` would hide a switcher under the player.
        let player = match room.starts[..] {
            [start] if room[start].item.is_none() => Some(start),
            _ => None,
        };
        let undrawable = room.targets().filter(|&target| room[target].floor != Floor::Open);
        let forbidden =
            room.squares().filter(|&square| room[square].forbidden && room[square].item.is_some());

        parts::name(f, self.name())?;
        writeln!(f, "goal: {}", self.goal())?;
        if room.swords > 1 {
            writeln!(f, "swords: {}", room.swords)?;
        }
        if room.stabs_anywhere {
            writeln!(f, "stabs: anywhere")?;
        }
        if player.is_none() {
            parts::list(f, "starts", " ", &room.starts)?;
        }
        parts::list(f, "targets", " ", undrawable)?;
        parts::list(f, "forbid", " ", forbidden)?;
        parts::optional(f, "solution", self.solution())?;

        let size = (room.width(), room.height());
        let on_top = |square| if Some(square) == player { PLAYER } else { room[square].symbol() };
        let below = |square| room[square].floor_symbol();
        let is_hidden = |square| below(square) != '.' && below(square) != on_top(square);
        parts::layer(f, "map", size, on_top)?;
        if room.squares().any(is_hidden) {
            parts::layer(f, "floor", size, below)?;
        }
        Ok(())
    }
}
