//! A play state by state, in the JSON form of the game's recordings.

use std::ops::Not;

use serde::Serialize;
use tarstuff_puzzle::turns::{Cell, Command, Direction, Mark, Scene, Species, Thing, TurnPuzzle};
use tarstuff_puzzle::{ListedMonster, Square};

use crate::play::{Play, replay_commands};
use crate::rules::Ending;

/// The room after entering, and after each command.
#[derive(Serialize)]
pub struct Trace {
    id: String,
    start: Snapshot,
    turns: Vec<Snapshot>,
}

/// Something on a square: `[x, y, what]`.
type Placed<T> = (i32, i32, T);

/// What is as before, or empty, is left out.
#[derive(Serialize)]
struct Snapshot {
    player: Placed<Direction>,
    monsters: Vec<ListedMonster>,
    #[serde(skip_serializing_if = "Not::not")]
    dead: bool,
    #[serde(skip_serializing_if = "Not::not")]
    left: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terrain: Vec<Placed<char>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lit: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    down: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    potions: Option<Vec<Placed<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrows: Option<Vec<Placed<Direction>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    covered: Vec<Placed<char>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    swordless: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Not::not")]
    hasted: bool,
    #[serde(skip_serializing_if = "Not::not")]
    half: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    placing: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spots: Option<Vec<String>>,
}

/// Every square, in reading order.
struct Squares(Vec<(Square, Cell)>);

impl Trace {
    /// It ends with the game, or before a command that the game would not take.
    pub fn new(puzzle: &TurnPuzzle, commands: &[Command]) -> Self {
        let scene = puzzle.scene();
        let mut play = Play::new(puzzle, replay_commands(puzzle, commands).start());
        let mut seen = Squares::of(scene, |square| scene[square]);
        let start = Snapshot::take(scene, &play, &mut seen);
        let turns = commands
            .iter()
            .map_while(|&command| play.act(command).then(|| Snapshot::take(scene, &play, &mut seen)));
        Self { id: scene.name.clone(), start, turns: turns.collect() }
    }
}

impl Snapshot {
    /// `seen` has the squares of the snapshot before, and gets those of this one.
    fn take(scene: &Scene, play: &Play, seen: &mut Squares) -> Self {
        let before = std::mem::replace(seen, Squares::of(scene, |square| play.cell(square)));
        let now = &*seen;
        let player = play.player();
        let plates =
            scene.triggers.iter().filter(|trigger| trigger.plate.is_some()).map(|plate| plate.square);
        let grounds = now.list(|cell| Some(cell.ground.symbol()));
        let grounds = grounds.into_iter().zip(before.list(|cell| Some(cell.ground.symbol())));
        // The recordings do not show that a mimic is due.
        let placing = play.placing().filter(|double| !matches!(double, Species::Mimic(_)));
        Self {
            player: (player.square.x, player.square.y, player.facing),
            monsters: monsters(play),
            dead: matches!(play.ending(), Some(Ending::Died(_))),
            left: play.ending() == Some(Ending::Left),
            map: now
                .if_changed(&before, |cell| Some(cell.symbol()))
                .map(|_| rows(scene, |at| play.cell(at).symbol())),
            terrain: grounds.filter(|(now, before)| now != before).map(|(now, _)| now).collect(),
            lit: play.lit().map(pair).collect(),
            down: plates.filter(|&plate| play.is_down(plate)).map(pair).collect(),
            potions: now.if_changed(&before, potion),
            arrows: now.if_changed(&before, arrow),
            covered: now.list(|cell| cell.covered?.entry().symbol),
            swordless: swordless(play),
            hasted: play.is_hasted(),
            half: play.was_half_turn(),
            placing: placing.map(|double| double.to_string()),
            spots: placing.map(|_| spots(scene, play)),
        }
    }
}

impl Squares {
    fn of(scene: &Scene, cell: impl Fn(Square) -> Cell) -> Self {
        Self(scene.squares().map(|square| (square, cell(square))).collect())
    }

    fn list<T>(&self, pick: fn(Cell) -> Option<T>) -> Vec<Placed<T>> {
        self.0.iter().filter_map(|&(square, cell)| Some((square.x, square.y, pick(cell)?))).collect()
    }

    fn if_changed<T: PartialEq>(&self, before: &Self, pick: fn(Cell) -> Option<T>) -> Option<Vec<Placed<T>>> {
        Some(self.list(pick)).filter(|now| *now != before.list(pick))
    }
}

fn pair(square: Square) -> [i32; 2] {
    [square.x, square.y]
}

fn potion(cell: Cell) -> Option<String> {
    if let Some(Thing::Potion(potion)) = cell.thing { Some(potion.to_string()) } else { None }
}

fn arrow(cell: Cell) -> Option<Direction> {
    if let Some(Mark::Arrow(direction)) = cell.mark { Some(direction) } else { None }
}

fn rows(scene: &Scene, symbol: impl Fn(Square) -> char) -> Vec<String> {
    let symbols: Vec<char> = scene.squares().map(symbol).collect();
    symbols.chunks(scene.width()).map(String::from_iter).collect()
}

fn monsters(play: &Play) -> Vec<ListedMonster> {
    let bodies: Vec<Vec<Square>> = play.bodies().collect();
    let body = |head| bodies.iter().find(|body| body[0] == head).map(Vec::as_slice);
    play.monsters().map(|monster| ListedMonster::new(monster, body(monster.square))).collect()
}

fn swordless(play: &Play) -> Vec<[i32; 2]> {
    let bearers = play.monsters().filter_map(|monster| monster.sword_bearer()).chain([play.player()]);
    let unarmed = bearers.filter(|&bearer| play.armed().all(|armed| armed != bearer));
    let mut squares: Vec<Square> = unarmed.map(|bearer| bearer.square).collect();
    squares.sort_unstable();
    squares.into_iter().map(pair).collect()
}

fn spots(scene: &Scene, play: &Play) -> Vec<String> {
    let commands = play.commands();
    rows(scene, |square| if commands.contains(&Command::Place(square)) { '+' } else { '-' })
}
