//! A puzzle square by square, so that an editor needs no reader of `.room` text.

use serde::Serialize;
use tarstuff_puzzle::turns::{Cell, Scene, Start};
use tarstuff_puzzle::{BlobPuzzle, Floor, MAX_SIDE, Room, Square, Tile};
use utoipa::ToSchema;

/// Rows are in the symbols of `.room` text.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct Grid {
    /// Rows of `.`, `#` and `_`.
    floor: Vec<String>,
    /// Rows of what lies on each square, or `.` for nothing.
    items: Vec<String>,
    #[schema(value_type = Vec<String>)]
    targets: Vec<Square>,
    #[schema(value_type = Vec<String>)]
    starts: Vec<Square>,
    #[schema(value_type = Vec<String>)]
    forbid: Vec<Square>,
    swords: u8,
    stabs_anywhere: bool,
}

impl Grid {
    pub(super) fn of_room(room: &Room) -> Self {
        let size = (room.width(), room.height());
        Self {
            floor: rows(size, |square| match room[square].floor {
                Floor::Open => '.',
                Floor::Wall => '#',
                Floor::Pit => '_',
            }),
            items: rows(size, |square| room[square].item.map_or('.', |_| room[square].symbol())),
            targets: room.targets().collect(),
            starts: room.starts.clone(),
            forbid: room.squares().filter(|&square| room[square].forbidden).collect(),
            swords: room.swords,
            stabs_anywhere: room.stabs_anywhere,
        }
    }

    pub(super) fn of_blobs(blobs: &[Square], size: (usize, usize)) -> Self {
        let items = rows(size, |square| if blobs.binary_search(&square).is_ok() { 'O' } else { '.' });
        Self { floor: rows(size, |_| '.'), items, swords: 1, ..Self::default() }
    }
}

/// The size of a map that holds these blobs, if they fit on the largest room.
pub(super) fn map_for(puzzle: &BlobPuzzle) -> Option<(usize, usize)> {
    let side = |of: fn(&Square) -> i32| {
        puzzle
            .blobs()
            .iter()
            .try_fold(8, |side: usize, blob| Some(side.max(usize::try_from(of(blob)).ok()? + 1)))
    };
    let size = puzzle.map_size().or_else(|| side(|blob| blob.x).zip(side(|blob| blob.y)));
    size.filter(|&(width, height)| width.max(height) <= MAX_SIDE)
}

/// The room of the cut model that says all that this scene does, if there is one.
pub(super) fn plain_room(scene: &Scene) -> Option<Room> {
    let mut room = Room::new(scene.width(), scene.height()).ok()?;
    for square in scene.squares() {
        room[square] = Tile::from(scene[square]);
    }
    room.starts = scene.starts.iter().map(|start| start.square).collect();
    room.starts.dedup();
    let is_plain = scene.squares().all(|square| Cell::from(room[square]) == scene[square])
        && Start::facing_any_way(&room.starts) == scene.starts
        && (scene.monsters.is_empty() && scene.triggers.is_empty())
        && (scene.exits.is_none() && scene.max_turns.is_none() && scene.after.is_empty());
    is_plain.then_some(room)
}

fn rows((width, height): (usize, usize), symbol: impl Fn(Square) -> char) -> Vec<String> {
    (0..height as i32).map(|y| (0..width as i32).map(|x| symbol(Square::new(x, y))).collect()).collect()
}
