//! Every recording of whole turns, of whatever family.

use std::path::Path;

use serde_json::Value;
use tarstuff_puzzle::turns::{Command, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, Overrides, json_entries};

use crate::Trace;

pub(super) struct Recorded {
    pub(super) puzzle: TurnPuzzle,
    pub(super) commands: Vec<Command>,
    line: Value,
}

pub(super) fn recorded() -> Vec<Recorded> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/play");
    let mut all = Vec::new();
    for file in folder.read_dir().unwrap() {
        for line in std::fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let entry = json_entries(line, &Overrides::default()).unwrap().next().unwrap();
            let Ok(AnyPuzzle::Turns(puzzle)) = entry.puzzle else { panic!("{:?} in {line}", entry.puzzle) };
            let commands = puzzle.scene().solution.as_ref().unwrap().commands().unwrap();
            all.push(Recorded { puzzle, commands, line: serde_json::from_str(line).unwrap() });
        }
    }
    all
}

fn states(trace: &Value) -> Vec<&Value> {
    [&trace["start"]].into_iter().chain(trace["turns"].as_array().unwrap()).collect()
}

#[test]
fn every_state_is_the_games() {
    let mut compared = 0;
    let mut differences = Vec::new();
    for Recorded { puzzle, commands, line } in recorded() {
        let trace = serde_json::to_value(Trace::new(&puzzle, &commands)).unwrap();
        let ours = states(&trace);
        let games = states(&line);
        if let Some(at) = (0..games.len()).find(|&at| ours.get(at) != games.get(at)) {
            differences.push(format!(
                "{} after move {at}:\n{}\nnot\n{}",
                line["id"],
                games[at],
                ours.get(at).unwrap_or(&&Value::Null)
            ));
        }
        compared += games.len();
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    assert!(compared > 8000, "{compared}");
}

#[test]
fn every_room_reads_back_from_its_text() {
    for Recorded { puzzle, .. } in recorded() {
        assert_eq!(puzzle.to_string().parse(), Ok(AnyPuzzle::Turns(puzzle)));
    }
}
