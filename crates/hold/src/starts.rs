//! Where the player can come into a room.
//!
//! Leaving a room restores its tarstuff, so one entrance must serve for a whole solution.

use tarstuff_puzzle::{Floor, Goal, Item, Overrides, Room, Square};

use crate::contents::Contents;
use crate::regions::regions;
use crate::squares::Grid;
use crate::ways::{Chance, NO_WAY_IN, ways_in};
use crate::{Assumptions, HoldError, HoldRoom};

/// Sets the room's starts. Where the player has a way that the model lacks, it sets none: without a
/// player every cuttable square can be cut, which covers any way of getting there.
pub(crate) fn place_player(
    source: HoldRoom,
    contents: &Contents,
    overrides: &Overrides,
    room: &mut Room,
    assumptions: &mut Assumptions,
) -> Result<(), HoldError> {
    let chosen = !overrides.starts.is_empty();
    let mut ways_lacking = Vec::new();
    if !chosen {
        add_edges(source, contents, room, assumptions);
        if !add_entrances(source, room, assumptions) {
            ways_lacking.push("an entrance under tarstuff or a bomb");
        }
    }
    if tunnels_lead_elsewhere(&contents.grid, room) {
        ways_lacking.push("tunnels");
    }

    let must_walk = overrides.goal == Some(Goal::Reach);
    if must_walk && !chosen && room.starts.is_empty() && ways_lacking.is_empty() {
        return Err(HoldError::new(NO_WAY_IN));
    }
    let anywhere = "the player can get at every square";
    if room.stabs_anywhere && !must_walk {
        // No player says the same more simply.
        room.stabs_anywhere = chosen;
        room.starts.clear();
    } else if chosen || must_walk {
        for way in ways_lacking {
            assumptions.leave_out(way);
        }
    } else if !ways_lacking.is_empty() {
        room.starts.clear();
        assumptions.assume(format!("{anywhere}, since the room has {}", ways_lacking.join(" and ")));
    } else if room.starts.is_empty() {
        assumptions.assume(format!("{anywhere}, since the room has no known way in"));
    }
    Ok(())
}

/// Returns whether every level entrance could be made a start.
fn add_entrances(source: HoldRoom, room: &mut Room, assumptions: &mut Assumptions) -> bool {
    let mut all_added = true;
    for square in source.entrances().iter().map(|entrance| entrance.square) {
        if room.kind(square).is_some() || room[square].item == Some(Item::Bomb) {
            all_added = false;
        } else if room.position(square).is_some() {
            // The game puts the player there whatever the ground is, and lets them step off.
            if room[square].floor != Floor::Open {
                room[square].floor = Floor::Open;
                assumptions.assume("an entrance on a wall or pit stands on floor");
            }
            room.starts.push(square);
        }
    }
    all_added
}

/// Every way that might be open counts.
fn add_edges(source: HoldRoom, contents: &Contents, room: &mut Room, assumptions: &mut Assumptions) {
    for way in ways_in(source, contents) {
        if way.leaving == Chance::Maybe {
            assumptions.assume("a scripted or damaged room next door can be left anywhere");
        }
        room.starts.push(way.square);
    }
}

/// Whether some tunnel leads to a square that cannot be walked to from it before any cut.
fn tunnels_lead_elsewhere(grid: &Grid, room: &Room) -> bool {
    let tunnels: Vec<(Square, Square)> =
        grid.cells().filter_map(|(square, _)| Some((square, tunnel_exit(grid, square)?))).collect();
    if tunnels.is_empty() {
        return false;
    }
    let squares = grid.cells().map(|(square, _)| square);
    let walkable: Vec<Square> = squares.filter(|&square| room[square].is_walkable()).collect();
    let region_of = regions(&walkable, |_, _| true);
    tunnels.iter().any(|(from, to)| !region_of.contains_key(from) || region_of.get(from) != region_of.get(to))
}

/// The next tunnel in line, whichever way that points. The search wraps round at the edge.
fn tunnel_exit(grid: &Grid, from: Square) -> Option<Square> {
    let (dx, dy) = grid.get(from)?.tunnel()?.step();
    let along = |steps: i32| {
        Square::new(
            (from.x + steps * dx).rem_euclid(grid.width),
            (from.y + steps * dy).rem_euclid(grid.height),
        )
    };
    let mut line = (1..).map(along).take_while(|&square| square != from);
    line.find(|&square| grid.get(square).is_some_and(|cell| cell.tunnel().is_some()))
}
