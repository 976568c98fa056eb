//! Draws a room of the turn model, with the player, the swords and the monsters.

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Cell, Ground, Key, Scene, Start, TurnPuzzle};
use tarstuff_puzzle::{Solution, Square};
use tarstuff_turns::Play;

use super::page_width;
use super::picture::{Picture, lay_out};
use super::solution::key;

/// The columns of a square. The first says whether it is a target, unless its sign needs both.
const COLUMNS: usize = 2;
const TARGET: char = 'x';
const PLAYER: &str = "@";
/// By facing, clockwise from north.
const SWORDS: [&str; 4] = ["|", "/", "-", "\\"];

/// A solution drawn and written out, or the room alone if there is none.
pub(crate) fn route(puzzle: &TurnPuzzle, route: Option<(Start, Vec<Key>)>) -> String {
    let Some((start, keys)) = route else {
        return pictures(
            puzzle.scene(),
            &[("The room".to_owned(), &Play::new(puzzle, puzzle.scene().starts[0]))],
        );
    };
    let mut play = Play::new(puzzle, start);
    keys.iter().for_each(|&key| play.press(key));
    format!("{}Keys: {}\nStart: {start}\n", before_and_after(puzzle, &play), Solution::from_keys(keys))
}

pub(crate) fn before_and_after(puzzle: &TurnPuzzle, played: &Play) -> String {
    let entered = Play::new(puzzle, played.start());
    pictures(
        puzzle.scene(),
        &[("On entering".to_owned(), &entered), (format!("After turn {}", played.turns()), played)],
    )
}

fn pictures(scene: &Scene, plays: &[(String, &Play)]) -> String {
    let mut legend = Legend::default();
    let drawn = plays.iter().map(|(title, play)| picture(scene, play, &mut legend).lines(title)).collect();
    lay_out(drawn, page_width()) + &key(&legend.entries())
}

fn picture(scene: &Scene, play: &Play, legend: &mut Legend) -> Picture {
    let cells = scene.squares().map(|square| play.cell(square));
    let mut picture = Picture::of(scene.width(), COLUMNS, cells.map(|cell| (cell, sign(cell, legend))));
    for (square, sign, meaning) in figures(play) {
        picture.label(square, sign);
        legend.add(sign, meaning);
    }
    picture
}

/// What lies on a square, or else its ground. A mark shows on plain floor.
fn sign(cell: Cell, legend: &mut Legend) -> String {
    let ground = Element::Ground(cell.ground);
    let mark = cell.mark.filter(|_| cell.ground == Ground::Floor).map(Element::Mark);
    let entry = cell.thing.map(Element::Thing).or(mark).unwrap_or(ground).entry();
    if !matches!((cell.ground, cell.thing, mark), (Ground::Floor | Ground::Wall, None, None)) {
        legend.add(entry.sign, entry.name);
    }
    match entry.sign.strip_prefix(' ') {
        Some(symbol) if cell.target => {
            legend.add(&TARGET.to_string(), "target");
            format!("{TARGET}{symbol}")
        }
        _ => entry.sign.to_owned(),
    }
}

/// Each with its sign and its name. Later ones are drawn over earlier ones.
fn figures(play: &Play) -> Vec<(Square, &'static str, &'static str)> {
    let doubles = play.monsters().filter_map(|monster| monster.sword_bearer());
    let sword = |bearer: Start| (bearer.sword(), SWORDS[bearer.facing as usize % SWORDS.len()], "sword");
    let mut figures: Vec<_> = doubles.chain([play.player()]).map(sword).collect();
    figures.push((play.player().square, PLAYER, "player"));
    for monster in play.monsters() {
        let entry = monster.species.entry();
        figures.push((monster.square, entry.sign, entry.name));
    }
    figures
}

/// The signs in use, by their meanings.
#[derive(Default)]
struct Legend(Vec<(&'static str, Vec<String>)>);

impl Legend {
    fn add(&mut self, sign: &str, meaning: &'static str) {
        let sign = sign.trim().to_owned();
        match self.0.iter_mut().find(|(known, _)| *known == meaning) {
            Some((_, signs)) if signs.contains(&sign) => {}
            Some((_, signs)) => signs.push(sign),
            None => self.0.push((meaning, vec![sign])),
        }
    }

    fn entries(&self) -> Vec<String> {
        self.0.iter().map(|(meaning, signs)| format!("{} {meaning}", signs.join(" "))).collect()
    }
}
