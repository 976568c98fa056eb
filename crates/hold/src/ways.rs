//! The ways in and out over a room's edges, for both models.
//!
//! A move over an edge tries the square straight across, even if it is diagonal. So a way is a pair of
//! squares that face each other: the player must be able to step off the one, and enter on the other.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Direction, Mark, Thing};

use crate::HoldRoom;
use crate::contents::Contents;
use crate::numbers::item;
use crate::script::Effect;
use crate::squares::{Grid, Layers};
use crate::tiles::Crossings;

pub(crate) const NO_WAY_IN: &str = "the room has no known way in: no level entrance, \
    and no edge that a room next door lets the player step over; give one with --start";

const SIDES: [Direction; 4] = [Direction::N, Direction::W, Direction::E, Direction::S];

/// Whether the player can do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chance {
    No,
    /// It depends on a script, or on damaged data.
    Maybe,
    Yes,
}

/// An edge square on which the player might come in.
pub(crate) struct WayIn {
    pub(crate) square: Square,
    /// Whether the room next door lets the player step over to it. Never `No`.
    pub(crate) leaving: Chance,
    /// Whether a master or hold-complete wall must be open, on either side.
    pub(crate) needs_mastery: bool,
}

/// A square just outside the room, onto which the player might leave.
pub(crate) struct WayOut<'a> {
    pub(crate) square: Square,
    /// Whether the room behind it is too damaged to tell.
    pub(crate) is_doubtful: bool,
    /// Whether a master or hold-complete wall must be open.
    pub(crate) needs_mastery: bool,
    /// The room behind it, if a serpent lies there until that is conquered.
    pub(crate) needs_conquered: Option<HoldRoom<'a>>,
}

/// A square of a serpent is among them, since a conquered room has none.
pub(crate) fn ways_in(room: HoldRoom, contents: &Contents) -> Vec<WayIn> {
    let mut ways = Vec::new();
    let mut can_be_first_visit = !room.entrances().is_empty();
    for side in SIDES {
        let Some(next) = next_door(room, contents, side) else { continue };
        for (square, across) in edge(&contents.grid, side) {
            let leaving = next.as_ref().map_or(Chance::Maybe, |next| next.lets_out(across, side.turned(4)));
            if might_let_in(contents, square) && leaving != Chance::No {
                let needs_mastery = has_earned_wall(contents, square)
                    || next.as_ref().is_some_and(|next| has_earned_wall(next.contents, across));
                ways.push(WayIn { square, leaving, needs_mastery });
                can_be_first_visit |= !next.as_ref().is_some_and(|next| next.is_only_a_way_back(across));
            }
        }
    }
    if can_be_first_visit { ways } else { Vec::new() }
}

pub(crate) fn ways_out<'a>(room: HoldRoom<'a>, contents: &Contents) -> Vec<WayOut<'a>> {
    let mut ways = Vec::new();
    for side in SIDES {
        let Some(next) = next_door(room, contents, side) else { continue };
        let (dx, dy) = side.step();
        for (inside, across) in edge(&contents.grid, side) {
            let square = inside.offset(dx, dy);
            match &next {
                None => ways.push(WayOut {
                    square,
                    is_doubtful: true,
                    needs_mastery: false,
                    needs_conquered: None,
                }),
                Some(next) if might_let_in(next.contents, across) => ways.push(WayOut {
                    square,
                    is_doubtful: false,
                    needs_mastery: has_earned_wall(next.contents, across),
                    needs_conquered: next.contents.serpents.contains(&across).then_some(next.room),
                }),
                Some(_) => {}
            }
        }
    }
    ways
}

/// The squares along one side, each with the square straight across in the next room.
fn edge(grid: &Grid, side: Direction) -> impl Iterator<Item = (Square, Square)> {
    let (dx, dy) = side.step();
    let squares = grid.cells().map(|(square, _)| square);
    let on_edge = squares.filter(move |square| grid.get(square.offset(dx, dy)).is_none());
    on_edge.map(move |square| (square, square.offset(-dx * (grid.width - 1), -dy * (grid.height - 1))))
}

/// Doors, gates, crumbly walls, mirrors and most monsters let the player in, whatever the marks. Serpents and
/// master walls may.
fn might_let_in(contents: &Contents, square: Square) -> bool {
    let Some(cell) = contents.grid.get(square) else { return false };
    let is_filled =
        matches!(cell.thing(), Some(Thing::Tarstuff(_) | Thing::Bomb)) || cell.item == item::FLUFF;
    !is_filled && cell.ground_passage().is_open() && cell.item_passage().is_open()
}

fn has_earned_wall(contents: &Contents, square: Square) -> bool {
    contents.grid.get(square).is_some_and(Layers::is_earned_wall)
}

/// A room next door, as one that the player may come from.
struct NextDoor<'a> {
    room: HoldRoom<'a>,
    contents: &'a Contents,
    crossings: Crossings,
    /// A script can build floor.
    is_scripted: bool,
    /// Orbs and plates can switch arrows off, and tokens can turn them.
    arrows_can_change: bool,
}

/// `None` if there is no room on that side, and `Some(None)` if it is damaged.
fn next_door<'a>(room: HoldRoom<'a>, here: &Contents, side: Direction) -> Option<Option<NextDoor<'a>>> {
    let (dx, dy) = side.step();
    let room = room.neighbour(dx.into(), dy.into())?;
    // Rooms of different sizes do not line up, which only damage can cause.
    let lines_up =
        |next: &&Contents| next.grid.width == here.grid.width && next.grid.height == here.grid.height;
    Some(room.contents().ok().filter(lines_up).map(|contents| NextDoor::new(room, contents)))
}

impl<'a> NextDoor<'a> {
    fn new(room: HoldRoom<'a>, contents: &'a Contents) -> Self {
        let rotates =
            |cell: Layers| matches!(cell.thing(), Some(Thing::RotateClockwise | Thing::RotateAnticlockwise));
        // The file does not say which token lies under a mirror or keg.
        let hides_token = |cell: Layers| {
            (cell.thing() == Some(Thing::Mirror) || cell.item == item::KEG) && cell.parameter == item::TOKEN
        };
        Self {
            room,
            contents,
            crossings: Crossings::of(contents),
            is_scripted: contents.characters.iter().any(|it| room.hold.script_of(it) > Effect::None),
            arrows_can_change: contents.is_wired(Layers::has_arrow)
                || contents.grid.any(|cell| rotates(cell) || hides_token(cell)),
        }
    }

    /// Whether the player might stand on an edge square, and step from it over that side.
    fn lets_out(&self, square: Square, side: Direction) -> Chance {
        let Some(cell) = self.contents.grid.get(square) else { return Chance::No };
        let mut moves = [side, side.turned(1), side.turned(7)].into_iter();
        if self.might_stand(square, cell) && moves.any(|step| self.crosses(square, cell, step, side)) {
            Chance::Yes
        } else if self.is_scripted {
            Chance::Maybe
        } else {
            Chance::No
        }
    }

    fn might_stand(&self, square: Square, cell: Layers) -> bool {
        // Briar can be blasted away, a platform moves its load, and a tunnel lets the player out on top of an orb.
        let item_gives_way =
            cell.item_passage().is_open() || cell.is_briar() || cell.is_platform() || cell.tunnel().is_some();
        let ground_bears = self.crossings.apply(cell.ground_passage()).is_open();
        ground_bears && item_gives_way || self.has_entrance(square)
    }

    /// Whether this move from the square takes the player over that side.
    fn crosses(&self, square: Square, cell: Layers, step: Direction, side: Direction) -> bool {
        let is_barred = match cell.mark() {
            Some(Mark::Arrow(arrow)) => {
                !self.arrows_can_change && (3..=5).any(|eighths| arrow.turned(eighths) == step)
            }
            Some(Mark::Ortho) => step != side,
            _ => false,
        };
        // At a corner, a move that crosses both edges goes north or south.
        let (_, dy) = step.step();
        let goes_north_or_south = self.contents.grid.get(square.offset(0, dy)).is_none();
        let is_diverted = goes_north_or_south && matches!(side, Direction::E | Direction::W);
        !is_barred && !is_diverted && cell.tunnel() != Some(step)
    }

    /// Walking onto stairs ends the visit, so the player steps off them only after entering on them.
    /// Away from corners and entrances, that is from the room straight across.
    fn is_only_a_way_back(&self, square: Square) -> bool {
        let grid = &self.contents.grid;
        let is_corner = [0, grid.width - 1].contains(&square.x) && [0, grid.height - 1].contains(&square.y);
        grid.get(square).is_some_and(Layers::is_stairs)
            && !is_corner
            && !self.has_entrance(square)
            && !self.is_scripted
    }

    fn has_entrance(&self, square: Square) -> bool {
        self.room.entrances().iter().any(|entrance| entrance.square == square)
    }
}
