//! `tarstuff replay`

use std::io;

use serde::Serialize;
use serde_json::{Value, json};
use tarstuff_jobs::input::Selection;
use tarstuff_puzzle::turns::{Ground, Scene};
use tarstuff_puzzle::{AnyPuzzle, Solution, Square};
use tarstuff_turns::{Ending, Play};

use super::for_each_input;
use crate::args::Replay;
use crate::report::{Outcome, Report};

#[derive(Serialize)]
struct Trace<'a> {
    id: &'a str,
    start: State,
    turns: Vec<State>,
}

/// As in the game's recordings: what is as before, or empty, is left out.
#[derive(Serialize)]
struct State {
    player: Value,
    monsters: Vec<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dead: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    left: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terrain: Vec<(i32, i32, char)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lit: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    down: Vec<[i32; 2]>,
}

pub(crate) fn replay(args: &Replay, report: &mut Report) -> io::Result<()> {
    for_each_input(&args.paths, &Selection::default(), report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Outcome::BadInput, &bad),
        };
        let (AnyPuzzle::Turns(puzzle), Some(keys)) =
            (&input.puzzle, input.puzzle.solution().and_then(Solution::keys))
        else {
            return report.no_result(Outcome::BadInput, &input.refuse("it has no commands to replay"));
        };
        let scene = puzzle.scene();
        let mut play = Play::new(puzzle, tarstuff_turns::replay(puzzle, &keys).start());
        let mut seen: Vec<(char, Ground)> =
            scene.squares().map(|square| (scene[square].symbol(), scene[square].ground)).collect();
        let start = state(scene, &play, &mut seen);
        let turns = keys.into_iter().map_while(|key| {
            play.ending().is_none().then(|| play.press(key))?;
            Some(state(scene, &play, &mut seen))
        });
        report.print_json(&Trace { id: &scene.name, start, turns: turns.collect() })
    })
}

/// `seen` has each square's symbol and ground in the state before.
fn state(scene: &Scene, play: &Play, seen: &mut Vec<(char, Ground)>) -> State {
    let (player, pair) = (play.player(), |square: Square| [square.x, square.y]);
    let now: Vec<_> =
        scene.squares().map(|square| play.cell(square)).map(|cell| (cell.symbol(), cell.ground)).collect();
    let before = std::mem::replace(seen, now);
    let changes = || scene.squares().zip(seen.iter().zip(&before));
    let rows =
        || seen.chunks(scene.width()).map(|row| row.iter().map(|(symbol, _)| symbol).collect()).collect();
    let monsters = play.monsters().map(|monster| {
        let mut fields = vec![
            json!(monster.species.to_string().replace(' ', "")),
            json!(monster.square.x),
            json!(monster.square.y),
        ];
        fields.extend(monster.species.facing().map(|facing| json!(facing)));
        Value::Array(fields)
    });
    let plates = scene.triggers.iter().filter(|trigger| trigger.plate.is_some()).map(|plate| plate.square);
    State {
        player: json!([player.square.x, player.square.y, player.facing]),
        monsters: monsters.collect(),
        dead: matches!(play.ending(), Some(Ending::Died(_))),
        left: play.ending() == Some(Ending::Left),
        map: changes().any(|(_, (now, before))| now.0 != before.0).then(rows),
        terrain: changes()
            .filter(|(_, (now, before))| now.1 != before.1)
            .map(|(at, (now, _))| (at.x, at.y, now.1.symbol()))
            .collect(),
        lit: play.lit().map(pair).collect(),
        down: plates.filter(|&plate| play.is_down(plate)).map(pair).collect(),
    }
}
