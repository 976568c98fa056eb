//! The two columns that show a square in either model, and the legend that explains them.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::catalogue::{Element, SERPENT_BODY};
use tarstuff_puzzle::turns::{Cell, Direction, Ground, Mark};

pub(super) const PLAYER: &str = "@";
const TARGET: &str = "x";
/// By facing, clockwise from north.
const SWORDS: [&str; 4] = ["│", "╱", "─", "╲"];

/// A sign of one or two columns, and what it means.
type Symbol = (String, &'static str);

/// What is on a square, from the top down.
struct Pile {
    /// As much as two columns hold.
    shown: Vec<Symbol>,
    hidden: Vec<Symbol>,
}

impl Pile {
    fn of(cell: Cell) -> Self {
        let symbol = |element| (of_element(element), Element::entry(element).name);
        let floor = Element::Ground(Ground::Floor);
        let mut elements: Vec<Element> = cell.elements().filter(|&element| element != floor).collect();
        let mut shown = vec![symbol(elements.pop().unwrap_or(floor))];

        let target = cell.target.then(|| (TARGET.to_owned(), "target"));
        let mut hidden: Vec<Symbol> =
            target.into_iter().chain(elements.into_iter().rev().map(symbol)).collect();
        // A wall takes two columns only when it has them to itself.
        let wall = symbol(Element::Ground(Ground::Wall));
        if !hidden.is_empty() {
            for (sign, _) in shown.iter_mut().chain(&mut hidden).filter(|symbol| **symbol == wall) {
                sign.pop();
            }
        }
        let is_narrow = |(sign, _): &Symbol| sign.chars().count() == 1;
        if is_narrow(&shown[0]) && hidden.first().is_some_and(is_narrow) {
            shown.push(hidden.remove(0));
        }
        Self { shown, hidden }
    }
}

/// What is on top, and to its left what is next below, if both fit.
pub(super) fn of_cell(cell: Cell) -> String {
    Pile::of(cell).shown.into_iter().rev().map(|(sign, _)| sign).collect()
}

/// The catalogue's sign, with any arrow in it turned the way that the element points.
pub(super) fn of_element(element: Element) -> String {
    let arrow = |way| Mark::Arrow(way).entry().sign.trim();
    let sign = element.entry().sign.trim();
    match element.pointing() {
        Some(way) => sign.replace(arrow(Direction::N), arrow(way)),
        None => sign.to_owned(),
    }
}

pub(super) fn of_sword(facing: Direction) -> &'static str {
    SWORDS[facing as usize % SWORDS.len()]
}

/// A square of a serpent's body, as a line to the parts that it joins.
pub(super) fn of_body(part: Square, joined: &[Square]) -> &'static str {
    let joins = |dx, dy| joined.contains(&part.offset(dx, dy));
    match (joins(0, -1), joins(1, 0), joins(0, 1), joins(-1, 0)) {
        (true, false, true, false) => " ║",
        (true, true, false, false) => " ╚",
        (false, true, true, false) => " ╔",
        (false, false, true, true) => "═╗",
        (true, false, false, true) => "═╝",
        (true, false, false, false) => " ╨",
        (false, true, false, false) => " ╞",
        (false, false, true, false) => " ╥",
        (false, false, false, true) => "═╡",
        _ => SERPENT_BODY.sign,
    }
}

/// The signs in use, by their meanings.
#[derive(Default)]
pub(super) struct Legend {
    meanings: Vec<(&'static str, Vec<String>)>,
    /// What does not fit on its square, and where.
    hidden: Vec<(Symbol, Vec<Square>)>,
}

impl Legend {
    pub(super) fn add(&mut self, sign: &str, meaning: &'static str) {
        add_once(&mut self.meanings, meaning, sign.trim().to_owned());
    }

    /// Floor and wall go without saying.
    pub(super) fn add_cell(&mut self, square: Square, cell: Cell) {
        let Pile { shown, hidden } = Pile::of(cell);
        let obvious = [Ground::Floor, Ground::Wall].map(|ground| ground.entry().name);
        for (sign, meaning) in shown.iter().filter(|(_, meaning)| !obvious.contains(meaning)) {
            self.add(sign, meaning);
        }
        for symbol in hidden {
            add_once(&mut self.hidden, symbol, square);
        }
    }

    pub(super) fn entries(&self) -> Vec<String> {
        let shown = self.meanings.iter().map(|(meaning, signs)| format!("{} {meaning}", signs.join(" ")));
        let hidden = self
            .hidden
            .iter()
            .map(|((sign, meaning), squares)| format!("{sign} {meaning} hidden at {}", some_of(squares)));
        shown.chain(hidden).collect()
    }
}

/// Keeps the order in which keys and values first came.
fn add_once<K: PartialEq, V: PartialEq>(lists: &mut Vec<(K, Vec<V>)>, key: K, value: V) {
    match lists.iter_mut().find(|(known, _)| *known == key) {
        Some((_, values)) if values.contains(&value) => {}
        Some((_, values)) => values.push(value),
        None => lists.push((key, vec![value])),
    }
}

fn some_of(squares: &[Square]) -> String {
    const MOST_LISTED: usize = 6;
    let listed: Vec<String> = squares.iter().take(MOST_LISTED).map(ToString::to_string).collect();
    match squares.len() - listed.len() {
        0 => listed.join(" "),
        more => format!("{} and {more} more", listed.join(" ")),
    }
}
