//! Reads rooms of the turn model in the JSON form of the game's recordings.

use super::{Entry, Line};
use crate::turns::Scene;
use crate::{AnyPuzzle, Model, Overrides, printable};

/// Reads one room from each line. `None` if the text is not JSON.
pub fn json_entries(text: &str, overrides: &Overrides) -> Option<impl Iterator<Item = Entry>> {
    let is_comment = |line: &Line| ["# ", "//"].iter().any(|mark| line.text.trim_start().starts_with(mark));
    let lines = (1..).zip(text.lines()).filter_map(Line::meaningful);
    let mut lines = lines.filter(move |line| !is_comment(line)).peekable();
    let first = lines.peek()?.text.trim();
    // Every line of a list, or of a room spread over several lines, would fail in the same way.
    let is_spread = first == "{" || first == "[" || first.starts_with("[{");
    (is_spread || first.starts_with('{')).then(|| {
        lines.take(if is_spread { 1 } else { usize::MAX }).map(move |line| {
            let scene = match overrides.model {
                _ if is_spread => Err("write each room as one line of JSON, with no list around them".into()),
                Some(Model::Cuts) => Err("a room in JSON is only for the turn model".into()),
                _ => Scene::from_json(line.text),
            };
            let name = scene.as_ref().map_or_else(|_| String::new(), |scene| scene.name.clone());
            let puzzle = scene.and_then(|scene| Ok(AnyPuzzle::from(scene.into_puzzle(overrides)?)));
            let cut_short = |cause: String| printable(&cause.chars().take(300).collect::<String>());
            let puzzle = puzzle.map_err(|cause| line.error(cut_short(cause.to_string())));
            Entry { line: line.number, name, puzzle }
        })
    })
}
