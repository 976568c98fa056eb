//! Finds every place that makes a room impossible, and tells why of each.

use tarstuff_puzzle::{Goal, Puzzle, Square};

use super::explanation::{Explanation, Places, Reason};
use super::narrow::{Part, Solve};
use super::words::{KNOT, counted, listed};
use super::{cases, rivals};
use crate::Position;
use crate::invariants::Blob;

/// Further places are named and marked, but not argued.
const MOST_ARGUED: usize = 3;
/// With more ways in, there is no case for each.
const MOST_ENTRANCES: usize = 12;

/// `told` has what the proof's own pictures show, which may be nothing.
pub(super) fn explain(puzzle: &Puzzle, mut told: Explanation, solve: Solve) -> Explanation {
    let whole = Part::whole(puzzle);
    let mut faults =
        if puzzle.goal() == Goal::Clear { unmarked_faults(&whole, &told, solve) } else { Vec::new() };
    if faults.is_empty() && told.marks.is_empty() {
        faults.push(whole.clone());
    }
    let mut marked = Vec::new();
    for (at, fault) in faults.iter().enumerate() {
        let part = narrowed(fault, solve);
        let mut paragraph = introduce(&whole, &part);
        let mut figures = Vec::new();
        if at < MOST_ARGUED {
            let reason = argue(&part, solve);
            paragraph += &format!(" {}", reason.words);
            figures = reason.figures;
        }
        told.append(Explanation { figures, ..Explanation::new(part.verdict(), paragraph) });
        marked.extend(part.wanted);
    }
    if !told.figures.is_empty() && !told.paragraphs.iter().any(|paragraph| paragraph.contains(KNOT)) {
        told.paragraphs.push(KNOT.to_owned());
    }
    let cannot = if marked.len() == 1 { "can never" } else { "squares that cannot all" };
    told.marking('X', &format!("{cannot} be {}", whole.done()), Places::Squares(marked))
}

/// Each blob that cannot be cleared even by itself, and that has no mark yet.
fn unmarked_faults(whole: &Part, told: &Explanation, solve: Solve) -> Vec<Part> {
    let marked: Vec<_> = told.marks.iter().flat_map(|marks| marks.places.squares()).collect();
    let mut unmarked = Blob::all_in(&whole.room);
    unmarked.retain(|blob| !marked.iter().any(|square| blob.squares.binary_search(square).is_ok()));
    let parts = unmarked.iter().map(|blob| whole.wanting(&blob.squares));
    parts.filter(|part| part.is_impossible(solve)).collect()
}

/// What was left out on the way to this part.
fn introduce(whole: &Part, part: &Part) -> String {
    let mut favours = Vec::new();
    if part.room.stabs_anywhere && !whole.room.stabs_anywhere {
        favours.push("the sword could get anywhere");
    }
    if part.room.tarstuff().count() < whole.room.tarstuff().count() {
        favours.push("the blobs that play no part were gone");
    }
    let even_if =
        if favours.is_empty() { String::new() } else { format!(", even if {}", favours.join(" and ")) };
    format!("Whatever the player does, {}{even_if}.", part.verdict())
}

/// A smallest part that is still impossible, unless a slightly larger one is easier to argue.
fn narrowed(fault: &Part, solve: Solve) -> Part {
    let loose = fault.loosened(solve);
    let argued = cases::squares_argued(&loose).map(|squares| loose.wanting(&squares));
    let Some(argued) = argued.filter(|argued| cases::refute(argued).is_some()) else {
        return loose.narrowed(solve).tidied(solve);
    };
    let parts = [argued.narrowed(solve), argued].map(|part| part.tidied(solve));
    let count_cases = |part: &Part| cases::refute(part).map_or(usize::MAX, |cases| cases.len());
    parts.into_iter().min_by_key(count_cases).expect("there are two")
}

/// Takes the plainest argument that there is for this part.
fn argue(part: &Part, solve: Solve) -> Reason {
    let cases = cases::refute(part).unwrap_or_default();
    let figures = Vec::from_iter(cases.into_iter().map(|told| part.figure(told)));
    if figures.len() == 1 {
        Reason { words: "The next picture shows why.".to_owned(), figures }
    } else if let Some(crossing) = rivals::crossing(part, solve) {
        crossing
    } else if !figures.is_empty() {
        let words = format!("There are {}, with a picture for each.", counted(figures.len(), "case"));
        Reason { words, figures }
    } else {
        by_entrance(part, solve).unwrap_or_else(|| rivals::show(part, solve))
    }
}

/// A case for each way in, if the player cannot walk from one to another.
fn by_entrance(part: &Part, solve: Solve) -> Option<Reason> {
    let starts: Vec<Square> = Position::entrances(&part.room).filter_map(|(start, _)| start).collect();
    if !part.room.needs_reach() || !(2..=MOST_ENTRANCES).contains(&starts.len()) {
        return None;
    }
    let mut cases: Vec<(Vec<Square>, Part)> = Vec::new();
    for start in starts {
        let mut entered = part.clone();
        entered.room.starts = vec![start];
        let entered = narrowed(&entered, solve);
        match cases.iter_mut().find(|(_, earlier)| earlier.wanted == entered.wanted) {
            Some((starts, _)) => starts.push(start),
            None => cases.push((vec![start], entered)),
        }
    }
    let mut words =
        "The player must pick one way in, and none will do. Those that are joined count as one.".to_owned();
    let mut figures = Vec::new();
    for (starts, entered) in &cases {
        words += &format!(" {} by a player who comes in at {}.", entered.verdict(), listed(starts, "or"));
        for mut figure in argue(entered, solve).figures {
            figure.told.summary = format!("From {}. {}", starts[0], figure.told.summary);
            figures.push(figure);
        }
    }
    Some(Reason { words, figures })
}
