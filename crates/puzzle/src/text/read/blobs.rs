//! Reads the blob puzzle, drawn as a map or given as a list.

use crate::text::block::Block;
use crate::text::error::ReadError;
use crate::text::guess::slips;
use crate::text::keys;
use crate::text::layers::{is_blob, is_no_blob};
use crate::text::line::{TextLine, size, symbols};
use crate::text::notation::items;
use crate::{BlobError, BlobPuzzle, Goal, Model, Overrides, Solution, Square};

pub(super) fn puzzle(block: &Block, overrides: &Overrides) -> Result<BlobPuzzle, ReadError> {
    refuse_what_rooms_have(block, overrides)?;
    let puzzle = match (block.value("blobs"), block.value("map")) {
        (Some(list), Some(_)) => return Err(list.error("give the blobs as a map or as a list, not both")),
        (Some(list), None) => listed(block, list)?,
        (None, _) => drawn(block)?,
    };
    let solution = block.value("solution").map(solution).transpose()?;
    Ok(puzzle.with_solution(solution))
}

fn refuse_what_rooms_have(block: &Block, overrides: &Overrides) -> Result<(), ReadError> {
    if let Some((key, line)) = block.keys.iter().find(|(key, _)| !keys::OF_BLOBS.contains(&key.as_str())) {
        let known = keys::OF_BLOBS.join(", ");
        return Err(line.error(format!("{key} means nothing for blobs; their keys are {known}")));
    }
    let own_goal = block.value("goal").map(TextLine::parse).transpose()?;
    if let Some(goal) = overrides.goal.or(own_goal)
        && goal != Goal::Clear
    {
        return Err(block.line_of("goal").error(format!("the only goal for blobs is clear, not {goal}")));
    }
    if !overrides.targets.is_empty()
        || !overrides.starts.is_empty()
        || overrides.swords.is_some()
        || !overrides.forbid.is_empty()
    {
        return Err(block
            .first
            .error("blobs have no targets, starts or swords to replace, and nothing to forbid"));
    }
    if overrides.implied_model() == Some(Model::Turns) {
        return Err(block.first.error("blobs have no turn model"));
    }
    Ok(())
}

fn solution(line: TextLine) -> Result<Solution, ReadError> {
    if items(line.text).nth(BlobPuzzle::MAX_MOVES).is_some() {
        return Err(line.error(format!("the solution has more than {} moves", BlobPuzzle::MAX_MOVES)));
    }
    line.parse()
}

/// The list may go on over the lines that follow.
fn listed(block: &Block, list: TextLine) -> Result<BlobPuzzle, ReadError> {
    let mut blobs: Vec<(Square, TextLine)> = Vec::new();
    for &line in [&list].into_iter().chain(&block.map) {
        if blobs.len() + line.text.matches(',').count() > BlobPuzzle::MAX_BLOBS {
            return Err(line.error(BlobError::TooMany));
        }
        blobs.extend(line.squares()?.into_iter().map(|blob| (blob, line)));
    }
    BlobPuzzle::new(blobs.iter().map(|&(blob, _)| blob)).map_err(|error| {
        let is_at_fault = |blob| error == BlobError::TooFar(blob) || error == BlobError::Twice(blob);
        let line = blobs.iter().rfind(|&&(blob, _)| is_at_fault(blob)).map_or(list, |&(_, line)| line);
        line.error(&error)
    })
}

fn drawn(block: &Block) -> Result<BlobPuzzle, ReadError> {
    let top =
        block.map.first().ok_or_else(|| block.first.error("this puzzle has no map, and no blobs: line"))?;
    slips::refuse_lost_rows(&block.map, &block.spaces)?;
    let (width, height) = size(&block.map);
    if width.max(height) > BlobPuzzle::MAX_MAP_SIDE {
        return Err(top.error(format!(
            "the map is {width}x{height}, but a side may have {} squares; list the blobs under blobs:",
            BlobPuzzle::MAX_MAP_SIDE
        )));
    }
    let unknown = symbols(&block.map).find(|&(.., symbol)| !is_blob(symbol) && !is_no_blob(symbol));
    if let Some((row, square, symbol)) = unknown {
        return Err(row.error_at(square.x, format!("unknown symbol {symbol:?}; a map of blobs has . and O")));
    }
    let blobs = symbols(&block.map).filter(|&(.., symbol)| is_blob(symbol)).map(|(_, square, _)| square);
    let puzzle = BlobPuzzle::new(blobs).map_err(|cause| top.error(cause))?;
    Ok(puzzle.drawn_on(width, height))
}
