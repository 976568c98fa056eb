//! Writes a puzzle as clean `.room` text, which reads back as the same puzzle.

use std::fmt;

use crate::solution::join;
use crate::symbol::PLAYER;
use crate::{Floor, Puzzle, Room, Square};

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room = self.room();
        // An `@` would hide a switcher under the player.
        let player = match room.starts[..] {
            [start] if room[start].item.is_none() => Some(start),
            _ => None,
        };
        let on_top = |square| if Some(square) == player { PLAYER } else { room[square].symbol() };
        let below = |square| room[square].floor_symbol();

        if !self.name().is_empty() {
            writeln!(f, "name: {}", self.name())?;
        }
        writeln!(f, "goal: {}", self.goal())?;
        if room.swords > 1 {
            writeln!(f, "swords: {}", room.swords)?;
        }
        if room.stabs_anywhere {
            writeln!(f, "stabs: anywhere")?;
        }
        if player.is_none() {
            write_squares(f, "starts", &room.starts)?;
        }
        let undrawable: Vec<_> = room.targets().filter(|&target| room[target].floor != Floor::Open).collect();
        write_squares(f, "targets", &undrawable)?;
        let forbidden: Vec<_> =
            room.squares().filter(|&square| room[square].forbidden && room[square].item.is_some()).collect();
        write_squares(f, "forbid", &forbidden)?;
        if let Some(solution) = self.solution() {
            writeln!(f, "solution: {solution}")?;
        }
        write_layer(f, "map", room, on_top)?;
        if room.squares().any(|square| ![on_top(square), '.'].contains(&below(square))) {
            write_layer(f, "floor", room, below)?;
        }
        Ok(())
    }
}

fn write_squares(f: &mut fmt::Formatter<'_>, key: &str, squares: &[Square]) -> fmt::Result {
    if squares.is_empty() {
        return Ok(());
    }
    write!(f, "{key}: ")?;
    join(f, squares, " ")?;
    writeln!(f)
}

fn write_layer(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    room: &Room,
    symbol: impl Fn(Square) -> char,
) -> fmt::Result {
    writeln!(f, "{key}:")?;
    let symbols: Vec<char> = room.squares().map(symbol).collect();
    symbols.chunks(room.width()).try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
}
