//! Where the player can come into a room.
//!
//! Leaving a room restores its tarstuff, so one entrance must serve for a whole solution.

use std::collections::{HashMap, HashSet};

use tarstuff_puzzle::{Floor, Goal, Item, Overrides, Room, Square};

use crate::records::Contents;
use crate::script::Effect;
use crate::squares::{Cell, Grid};
use crate::tiles::Crossings;
use crate::{Assumptions, HoldRoom};

/// Sets the room's starts. Where the player has a way that the model lacks, it sets none: without a
/// player every cuttable square can be cut, which covers any way of getting there.
pub(crate) fn place_player(
    source: HoldRoom,
    contents: &Contents,
    overrides: &Overrides,
    room: &mut Room,
    assumptions: &mut Assumptions,
) {
    let chosen = !overrides.starts.is_empty();
    let mut ways_lacking = Vec::new();
    if !chosen {
        add_edges(source, &contents.grid, room, assumptions);
        if !add_entrances(source, room, assumptions) {
            ways_lacking.push("an entrance under tarstuff or a bomb");
        }
    }
    if tunnels_lead_elsewhere(&contents.grid, room) {
        ways_lacking.push("tunnels");
    }

    let anywhere = "the player can get at every square";
    if room.stabs_anywhere && overrides.goal != Some(Goal::Reach) {
        // No player says the same more simply.
        room.stabs_anywhere = chosen;
        room.starts.clear();
    } else if chosen || overrides.goal == Some(Goal::Reach) {
        ways_lacking.iter().for_each(|way| assumptions.leave_out(way));
    } else if !ways_lacking.is_empty() {
        room.starts.clear();
        assumptions.assume(format!("{anywhere}, since the room has {}", ways_lacking.join(" and ")));
    } else if room.starts.is_empty() {
        assumptions.assume(format!("{anywhere}, since no way in was found"));
    }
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

fn add_edges(source: HoldRoom, grid: &Grid, room: &mut Room, assumptions: &mut Assumptions) {
    let (width, height) = (grid.width, grid.height);
    for (dx, dy) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
        let Some(neighbour) = source.neighbour(dx.into(), dy.into()) else { continue };
        // Rooms of different sizes do not line up, which only damage can cause.
        let contents =
            neighbour.contents().ok().filter(|it| (it.grid.width, it.grid.height) == (width, height));
        let exits = contents.map(|contents| Exits::of(neighbour, contents));
        for (square, cell) in grid.cells() {
            let on_edge = grid.get(square.offset(dx, dy)).is_none();
            if !on_edge || !cell.is_passable() || !room[square].is_walkable() {
                continue;
            }
            let facing = square.offset(-dx * (width - 1), -dy * (height - 1));
            match &exits {
                Some(exits) if exits.allow(facing) => {}
                Some(exits) if !exits.scripted => continue,
                _ => assumptions.assume("a scripted or damaged room next door can be left anywhere"),
            }
            room.starts.push(square);
        }
    }
}

/// The squares of a neighbouring room on which the player might stand, and so step off its edge.
struct Exits<'a> {
    room: HoldRoom<'a>,
    grid: &'a Grid,
    crossings: Crossings,
    /// A script can build floor.
    scripted: bool,
}

impl<'a> Exits<'a> {
    fn of(room: HoldRoom<'a>, contents: &'a Contents) -> Self {
        let grid = &contents.grid;
        let effect = contents.characters.iter().map(|character| room.hold.script_of(character)).max();
        let crossings = Crossings::of(contents);
        Self { room, grid, crossings, scripted: effect > Some(Effect::None) }
    }

    fn allow(&self, square: Square) -> bool {
        let might_stand = |cell: Cell| {
            // Briar can be blasted away.
            let cell = if cell.is_briar() { Cell { item: 0, ..cell } } else { cell };
            cell.passages().into_iter().all(|passage| self.crossings.apply(passage).is_open())
        };
        self.grid.get(square).is_some_and(might_stand)
            || self.room.entrances().iter().any(|entrance| entrance.square == square)
    }
}

/// Whether some tunnel leads to a square that cannot be walked to from it before any cut.
fn tunnels_lead_elsewhere(grid: &Grid, room: &Room) -> bool {
    let mut lines: HashMap<_, Vec<Square>> = HashMap::new();
    for (square, cell) in grid.cells() {
        if let Some(line) = cell.tunnel_line(square) {
            lines.entry(line).or_default().push(square);
        }
    }
    lines.values().filter(|line| line.len() > 1).any(|line| {
        let reached = walk_from(line[0], room);
        !line.iter().all(|tunnel| reached.contains(tunnel))
    })
}

fn walk_from(start: Square, room: &Room) -> HashSet<Square> {
    let (mut reached, mut pending) = (HashSet::new(), vec![start]);
    while let Some(square) = pending.pop() {
        if room[square].is_walkable() && reached.insert(square) {
            pending.extend(square.neighbours());
        }
    }
    reached
}
