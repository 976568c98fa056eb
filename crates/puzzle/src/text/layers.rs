//! Reads the map and the floor of a room, in either model.

use std::ops::IndexMut;

use super::block::Block;
use super::error::ReadError;
use super::guess::slips;
use super::line::{TextLine, size, symbols};
use crate::{SetupError, Square};

pub(super) const PLAYER: char = '@';
pub(super) const BLOB: char = 'O';

pub(super) fn is_blob(symbol: char) -> bool {
    symbol.eq_ignore_ascii_case(&BLOB)
}

/// Whether it stands for an empty square in a map of blobs.
pub(super) fn is_no_blob(symbol: char) -> bool {
    symbol == '.' || symbol == ' '
}

/// What the symbols mean in one model.
pub(super) trait Alphabet {
    /// What one square holds. The default is bare floor.
    type Content: Copy + Default + PartialEq;
    /// A room of them.
    type Grid: IndexMut<Square, Output = Self::Content>;
    /// What to say after a symbol that the map does not have.
    const MAP_HINT: &str;
    /// What to say after a symbol that the floor does not have.
    const FLOOR_HINT: &str;

    fn bare_grid(width: usize, height: usize) -> Result<Self::Grid, SetupError>;
    fn on_map(&self, symbol: char) -> Option<Self::Content>;
    fn on_floor(&self, symbol: char) -> Option<Self::Content>;
    fn symbol(content: Self::Content) -> char;
    /// Whether something lies on the square, so that the map does not show its ground.
    fn is_covered(content: Self::Content) -> bool;
    fn have_same_ground(above: Self::Content, below: Self::Content) -> bool;
    /// What lies on `above`, on the ground of `below`. It is a target if either is.
    fn laid_on(above: Self::Content, below: Self::Content) -> Self::Content;
}

/// The room that the map and the floor show, and the square of the `@` if there is one.
pub(super) fn read<A: Alphabet>(block: &Block, alphabet: &A) -> Result<(A::Grid, Option<Square>), ReadError> {
    let top = block.map.first().ok_or_else(|| block.first.error("this puzzle has no map"))?;
    slips::refuse_lost_rows(&block.map, &block.spaces)?;
    let (width, height) = size(&block.map);
    let mut grid = A::bare_grid(width, height).map_err(|cause| top.error(cause))?;
    let player = read_map(&block.map, alphabet, &mut grid)?;
    if player.is_some() || block.value("starts").is_some() {
        slips::refuse_lost_last_row(&block.map, &block.spaces)?;
    }
    if let Some(key) = block.value("floor") {
        refuse_other_size(block, key)?;
        read_floor(&block.floor, alphabet, &mut grid, player)?;
    }
    Ok((grid, player))
}

fn read_map<A: Alphabet>(
    rows: &[TextLine],
    alphabet: &A,
    grid: &mut A::Grid,
) -> Result<Option<Square>, ReadError> {
    let mut player = None;
    for (row, square, symbol) in symbols(rows) {
        if symbol != PLAYER {
            let unknown = || row.error_at(square.x, format!("unknown symbol {symbol:?}{}", A::MAP_HINT));
            grid[square] = alphabet.on_map(symbol).ok_or_else(unknown)?;
        } else if let Some(other) = player {
            let cause = format!("a second player; the first is at {other} (list entrances under starts:)");
            return Err(row.error_at(square.x, cause));
        } else {
            player = Some(square);
        }
    }
    Ok(player)
}

fn refuse_other_size(block: &Block, key: TextLine) -> Result<(), ReadError> {
    let (width, height) = size(&block.map);
    let (across, down) = size(&block.floor);
    if (across, down) == (width, height) {
        return Ok(());
    }
    if down < height {
        slips::refuse_lost_rows(&block.floor, &block.spaces)?;
        slips::refuse_lost_last_row(&block.floor, &block.spaces)?;
    }
    if across > width
        && let Some(slip) = slips::spaced_out(&block.floor)
    {
        return Err(slip);
    }
    Err(key.error(format!("the floor is {across}x{down}, but the map is {width}x{height}")))
}

fn read_floor<A: Alphabet>(
    rows: &[TextLine],
    alphabet: &A,
    grid: &mut A::Grid,
    player: Option<Square>,
) -> Result<(), ReadError> {
    for (row, square, symbol) in symbols(rows) {
        let Some(below) = alphabet.on_floor(symbol).filter(|&below| !A::is_covered(below)) else {
            return Err(row.error_at(square.x, format!("{symbol:?} is not a floor{}", A::FLOOR_HINT)));
        };
        let above = grid[square];
        let is_hidden = A::is_covered(above) || player == Some(square);
        if is_hidden || A::have_same_ground(above, below) {
            grid[square] = A::laid_on(above, below);
        } else if below != A::Content::default() {
            let shown = A::symbol(above);
            let cause = format!("the floor has '{symbol}' at {square}, where the map shows '{shown}'");
            return Err(row.error_at(square.x, cause));
        }
    }
    Ok(())
}
