//! For a part with too many cases to tell: each wanted square can be had, but only at the cost of another.

use std::collections::HashSet;

use tarstuff_puzzle::{Colour, Kind, Square};

use super::circuit::Circuit;
use super::explanation::{Explanation, Figure, Places, Reason};
use super::narrow::{Part, Solve};
use super::words::{counted, listed};
use crate::invariants::Blob;
use crate::replay;

const MOST_PICTURES: usize = 3;

/// The reason in a sentence or two, and pictures of plays that come close.
pub(super) fn show(part: &Part, solve: Solve) -> Reason {
    let figures = attempts(part, solve);
    let cause = balance(part).unwrap_or_else(|| match part.wanted.len() {
        1 => "Each way there needs two cuts that spoil one another.".to_owned(),
        _ => "The cuts that some of them need always spoil those that another needs.".to_owned(),
    });
    let examples = if figures.is_empty() { "" } else { " The pictures show plays that come close." };
    let words =
        format!("{cause} The certificate goes through all the ways, which are too many to draw.{examples}");
    Reason { words, figures }
}

/// That some of the tar must stay, if it is out of balance.
fn balance(part: &Part) -> Option<String> {
    let is_wanted = |blob: &Blob| part.wanted.iter().all(|square| blob.squares.contains(square));
    let blob = Blob::all_in(&part.room).into_iter().find(is_wanted)?;
    let colour = if blob.value() > 0 { Colour::Light } else { Colour::Dark };
    let spare = counted(blob.value().unsigned_abs() as usize, &format!("{colour} knot"));
    let applies = blob.kind == Kind::Tar && blob.value() != 0 && !part.room.has_extras();
    applies.then(|| {
        format!(
            "Each cut in tar undoes a light knot and a dark one, and this blob has {spare} too many. What stays of \
             it can never keep clear of all the marked squares."
        )
    })
}

fn attempts(part: &Part, solve: Solve) -> Vec<Figure> {
    part.wanted.iter().rev().take(MOST_PICTURES).filter_map(|&lost| attempt(part, lost, solve)).collect()
}

/// A play that gets all the wanted squares but one.
fn attempt(part: &Part, lost: Square, solve: Solve) -> Option<Figure> {
    let others: Vec<Square> = part.wanted.iter().copied().filter(|&square| square != lost).collect();
    let puzzle = part.wanting(&others).puzzle()?;
    let solution = solve(&puzzle)?.solution?;
    let played = replay(&puzzle, &solution);
    let done = part.done();
    let gets = if part.is_to_reach { "open a way to" } else { "free" };
    let entered = played.start.filter(|_| part.room.needs_reach() && part.room.starts.len() > 1);
    let opening =
        entered.map_or("These cuts".to_owned(), |start| format!("From the way in at {start}, these cuts"));
    let paragraph =
        format!("{opening} {gets} {}. After them, {lost} can never be {done}.", listed(&others, "and"));
    let told = Explanation::new(format!("Everything but {lost}"), paragraph)
        .marking('*', "the cuts, already made", Places::Squares(solution.cuts().collect()))
        .marking('X', &format!("can no longer be {done}"), Places::Squares(vec![lost]));
    Some(Figure { room: played.after, ..part.figure(told) })
}

/// Jacobsen's argument, if two squares of gel need cuts of different colours. A cut in gel waits only for
/// cuts of its own colour, so a play for one square and a play for the other can clash only at a knot.
pub(super) fn crossing(part: &Part, solve: Solve) -> Option<Reason> {
    let room = &part.room;
    let &[one, other] = &part.wanted[..] else { return None };
    if part.is_to_reach || room.has_extras() || room.needs_reach() {
        return None;
    }
    let circuit = Circuit::new(part);
    let reached = circuit.reach(&|_| false);
    let colour_for = |square: Square| -> Option<Colour> {
        let cuts = square.corners().into_iter().flat_map(|knot| circuit.takers(knot, &reached));
        let colours: HashSet<Colour> = cuts.map(|cut| cut.square.colour()).collect();
        let is_gel = room.kind(square) == Some(Kind::Gel);
        colours.iter().next().copied().filter(|_| is_gel && colours.len() == 1)
    };
    let first = colour_for(one)?;
    let second = colour_for(other).filter(|&second| second != first)?;
    let figures = Some(attempts(part, solve)).filter(|figures| figures.len() == 2)?;
    let words = format!(
        "Colour the room like a checkerboard, with 0,0 light. A cut in gel opens only its diagonal neighbours, so \
         cuts run in chains of one colour. Freeing {one} takes a {first} chain, and freeing {other} a {second} one. \
         Two such chains can never cross or touch, since both would have to undo the knot where they meet. Here \
         they cannot keep apart."
    );
    Some(Reason { words, figures })
}
