//! Draws a room of the turn model, with the player, the swords and the monsters.

use tarstuff_puzzle::turns::{Direction, Key, Mark, Scene, Species, Start, TurnPuzzle};
use tarstuff_puzzle::{Room, Solution, Square};
use tarstuff_turns::Play;

use super::page_width;
use super::picture::{Picture, lay_out, legend};
use super::solution::key;

/// The symbols that the cut model's legend lacks.
const MEANINGS: [(&str, &str); 16] = [
    ("@", "player"),
    ("|/-\\", "sword"),
    ("Q", "mimic"),
    ("o", "baby"),
    ("&", "mother"),
    ("a", "roach"),
    ("%", "crumbly wall"),
    ("w", "water"),
    ("tu", "trapdoor"),
    ("p", "plate"),
    (">", "stairs"),
    ("YRBV", "closed door or gate"),
    ("yrbv", "open door or gate"),
    ("O", "orb"),
    ("~", "fuse"),
    ("^+", "arrow or ortho square"),
];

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
    let (mut drawn, mut used, mut meanings) = (Vec::new(), String::new(), Vec::new());
    for (title, play) in plays {
        let mut room = Room::new(scene.width(), scene.height()).expect("a scene is no larger than a room");
        scene.squares().for_each(|square| room[square] = play.cell(square).into());
        let mut picture = Picture::new(&room, 2);
        for (square, symbol) in scene.squares().filter_map(|square| Some((square, own_symbol(play, square)?)))
        {
            picture.note(square, symbol);
            used.push(symbol);
        }
        for (square, symbol) in figures(play) {
            picture.label(square, &symbol.to_string());
            used.push(symbol);
        }
        drawn.push(picture.lines(title));
        meanings = if meanings.is_empty() { legend(&room) } else { meanings };
    }
    for (symbols, meaning) in MEANINGS {
        let seen: String = symbols.chars().filter(|&symbol| used.contains(symbol)).collect();
        meanings.extend((!seen.is_empty()).then(|| format!("{seen} {meaning}")));
    }
    lay_out(drawn, page_width()) + &key(&meanings)
}

/// The symbol of a square that has something which the cut model lacks.
fn own_symbol(play: &Play, square: Square) -> Option<char> {
    let cell = play.cell(square);
    match (cell.symbol(), cell.mark) {
        ('.', Some(Mark::Arrow(_))) => Some('^'),
        ('.', Some(_)) => Some('+'),
        (symbol, _) => (!".#_TMG123*".contains(symbol)).then_some(symbol),
    }
}

/// Later ones are drawn over earlier ones.
fn figures(play: &Play) -> Vec<(Square, char)> {
    let sword = |square: Square, facing: Direction| {
        (square.offset(facing.step().0, facing.step().1), ['|', '/', '-', '\\'][facing as usize % 4])
    };
    let mut figures = vec![sword(play.player().square, play.player().facing), (play.player().square, '@')];
    for monster in play.monsters() {
        match monster.species {
            Species::Mimic(facing) => figures.extend([sword(monster.square, facing), (monster.square, 'Q')]),
            Species::Baby(_) => figures.push((monster.square, 'o')),
            Species::Mother(_) => figures.push((monster.square, '&')),
            _ => figures.push((monster.square, 'a')),
        }
    }
    figures
}
