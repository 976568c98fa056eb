//! Reads the blob puzzle, drawn as a map or given as a list.

use super::{Block, Line, ReadError, refuse_lost_rows, size, symbols};
use crate::blobs::{BLOB, MAX_MAP_SIDE};
use crate::text::items;
use crate::{BlobError, BlobPuzzle, Goal, Model, Overrides, Square};

const KEYS: [&str; 7] = ["name", "game", "goal", "format", "solution", "map", "blobs"];

fn is_blob(symbol: char) -> bool {
    symbol.eq_ignore_ascii_case(&BLOB)
}

fn is_floor(symbol: char) -> bool {
    symbol == '.' || symbol == ' '
}

impl Block<'_> {
    /// For text that names no game.
    pub(super) fn looks_like_blobs(&self) -> bool {
        let mut drawn =
            symbols(&self.map).map(|(_, _, symbol)| symbol).filter(|&it| !is_floor(it)).peekable();
        self.value("blobs").is_some() || drawn.peek().is_some() && drawn.all(is_blob)
    }

    pub(super) fn blobs(&self, first: Line, overrides: &Overrides) -> Result<BlobPuzzle, ReadError> {
        if let Some((key, line)) = self.keys.iter().find(|(key, _)| !KEYS.contains(&key.as_str())) {
            return Err(
                line.error(format!("{key} means nothing for blobs; their keys are {}", KEYS.join(", ")))
            );
        }
        let own_goal = self.value("goal").map(Line::parse).transpose()?;
        if let Some(goal) = overrides.goal.or(own_goal).filter(|&goal| goal != Goal::Clear) {
            let line = self.value("goal").unwrap_or(first);
            return Err(line.error(format!("the only goal for blobs is clear, not {goal}")));
        }
        if !overrides.targets.is_empty()
            || !overrides.starts.is_empty()
            || overrides.swords.is_some()
            || !overrides.forbid.is_empty()
        {
            return Err(
                first.error("blobs have no targets, starts or swords to replace, and nothing to forbid")
            );
        }
        if overrides.implied_model() == Some(Model::Turns) {
            return Err(first.error("blobs have no turn model"));
        }
        let mut puzzle = match (self.value("blobs"), self.value("map")) {
            (Some(list), Some(_)) => Err(list.error("give the blobs as a map or as a list, not both")),
            (Some(list), None) => self.listed_blobs(list),
            (None, _) => self.drawn_blobs(first),
        }?;
        let (solution, most) = (self.value("solution"), BlobPuzzle::MAX_MOVES);
        if let Some(line) = solution.filter(|line| items(line.text).nth(most).is_some()) {
            return Err(line.error(format!("the solution has more than {most} moves")));
        }
        puzzle.solution = solution.map(Line::parse).transpose()?;
        Ok(puzzle)
    }

    /// The list may go on over the lines that follow.
    fn listed_blobs(&self, list: Line) -> Result<BlobPuzzle, ReadError> {
        let mut blobs: Vec<(Square, Line)> = Vec::new();
        for &line in [&list].into_iter().chain(&self.map) {
            if blobs.len() + line.text.matches(',').count() > BlobPuzzle::MAX_BLOBS {
                return Err(line.error(BlobError::TooMany));
            }
            blobs.extend(line.squares()?.into_iter().map(|blob| (blob, line)));
        }
        BlobPuzzle::new(blobs.iter().map(|&(blob, _)| blob)).map_err(|error| {
            let at_fault = |blob| error == BlobError::TooFar(blob) || error == BlobError::Twice(blob);
            blobs.iter().rfind(|&&(blob, _)| at_fault(blob)).map_or(list, |&(_, line)| line).error(&error)
        })
    }

    fn drawn_blobs(&self, first: Line) -> Result<BlobPuzzle, ReadError> {
        let top =
            self.map.first().ok_or_else(|| first.error("this puzzle has no map, and no blobs: line"))?;
        refuse_lost_rows(&self.map)?;
        let (width, height) = size(&self.map);
        if width.max(height) > MAX_MAP_SIDE {
            return Err(top.error(format!(
                "the map is {width}x{height}, but a side may have {MAX_MAP_SIDE} squares; list the blobs under blobs:"
            )));
        }
        if let Some((row, square, symbol)) =
            symbols(&self.map).find(|&(.., it)| !is_blob(it) && !is_floor(it))
        {
            return Err(
                row.error_at(square.x, format!("unknown symbol {symbol:?}; a map of blobs has . and O"))
            );
        }
        let blobs = symbols(&self.map).filter(|&(.., symbol)| is_blob(symbol)).map(|(_, square, _)| square);
        let mut puzzle = BlobPuzzle::new(blobs).map_err(|cause| top.error(cause))?;
        puzzle.map = Some((width, height));
        Ok(puzzle)
    }
}
