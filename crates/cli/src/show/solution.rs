//! Draws a room before and after its cuts.
//!
//! A square has room for two digits, so a long solution is drawn a hundred steps at a time, each on
//! the room as the steps before have left it.

use console::style;
use tarstuff_proof::{Replay, replay};
use tarstuff_puzzle::{Action, Goal, Puzzle, Room, Solution, Square, Step};
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

use super::picture::{MARGIN, Picture, lay_out, legend};
use super::signs::PLAYER;
use super::text::page_width;

/// Enough for every corner of a 38x32 room.
const MAX_HUNDREDS: usize = 12;
const BIRTH: char = '^';
const KEY_GAP: &str = "   ";

/// The room alone, with every start.
pub(crate) fn room(room: &Room) -> String {
    let mut picture = Picture::new(room, 2);
    picture.label_starts(room);
    lay_out(vec![picture.lines("The room")], page_width()) + &key(&legend(room))
}

/// The room with the cuts and blasts of the legal steps numbered, and the room that they leave.
pub(crate) fn before_and_after(puzzle: &Puzzle, solution: &Solution, played: &Replay) -> String {
    let legal = played.failure.as_ref().map_or(solution.steps().len(), |failure| failure.step - 1);
    let steps = &solution.steps()[..legal];
    if steps.is_empty() {
        return room(puzzle.room());
    }
    let page_width = page_width();
    let cell = if steps.len() > 9 && MARGIN + 3 * puzzle.room().width() <= page_width { 3 } else { 2 };
    let hundreds = 0..MAX_HUNDREDS.min(steps.len() / 100 + 1);
    let mut pictures: Vec<_> =
        hundreds.map(|hundred| stage(puzzle, steps, hundred, played.start, cell)).collect();

    let mut after = Picture::new(&played.after, 2);
    // Where babies are not the point, they would make a cleared room look full.
    let babies = if puzzle.goal() == Goal::MostBabies { &played.babies[..] } else { &[] };
    for &baby in babies {
        after.note(baby, BIRTH);
    }
    if let Some(start) = played.start {
        after.label(start, PLAYER);
    }
    pictures.push(after.lines("After"));

    let mut legend = legend(puzzle.room());
    if !babies.is_empty() {
        legend.push(format!("{BIRTH} where a baby was born"));
    }
    if steps.len() >= 100 * MAX_HUNDREDS {
        legend.push(format!("steps from {} on are not drawn", 100 * MAX_HUNDREDS));
    }
    lay_out(pictures, page_width) + &key(&legend)
}

/// The steps whose numbers lie in one hundred: 1 to 99, then 100 to 199.
fn stage(puzzle: &Puzzle, steps: &[Step], hundred: usize, start: Option<Square>, cell: usize) -> Vec<String> {
    let first = (100 * hundred).max(1);
    let last = (100 * hundred + 99).min(steps.len());
    let room = replay(puzzle, &steps[..first - 1].iter().cloned().collect()).after;
    let mut picture = Picture::new(&room, cell);
    if let Some(start) = start {
        picture.label(start, PLAYER);
    }
    let digits = if hundred == 0 { 1 } else { 2 };
    for number in first..=last {
        for action in steps[number - 1].actions() {
            if let Action::Cut(square) | Action::Bomb(square) = *action {
                picture.label(square, &format!("{:0digits$}", number % 100));
            }
        }
    }
    picture.lines(&match hundred {
        0 if last == steps.len() => "Before".to_owned(),
        0 => format!("Before, with steps 1 to {last}"),
        _ => format!("Steps {first} to {last}, by their last two digits"),
    })
}

/// A legend in lines that fit the page, with no entry broken.
pub(super) fn key(legend: &[String]) -> String {
    if legend.is_empty() {
        return String::new();
    }
    let spaced: Vec<String> = legend.iter().map(|entry| format!("{entry}{KEY_GAP}")).collect();
    let entries: Vec<Word> = spaced.iter().map(|entry| Word::from(entry)).collect();
    let line = |entries: &[Word]| {
        let texts: Vec<&str> = entries.iter().map(|entry| entry.word).collect();
        format!("{}\n", style(texts.join(KEY_GAP)).dim())
    };
    wrap_first_fit(&entries, &[page_width() as f64]).into_iter().map(line).collect()
}
