//! Draws a room before and after its cuts.
//!
//! A square has room for two digits, so a long solution is drawn a hundred cuts at a time, each on
//! the room as the cuts before have left it.

use console::style;
use tarstuff_proof::{Replay, replay};
use tarstuff_puzzle::{Goal, Puzzle, Room, Solution, Square};

use super::page_width;
use super::picture::{MARGIN, Picture, lay_out, legend};

/// Enough for every corner of a 38x32 room.
const MAX_HUNDREDS: usize = 12;

/// The room alone, with every start.
pub(crate) fn room(room: &Room) -> String {
    let mut picture = Picture::new(room, 2);
    room.starts.iter().for_each(|&start| picture.label(start, "@"));
    lay_out(vec![picture.lines("The room")], page_width()) + &key(&legend(room))
}

/// The room with the legal cuts numbered, and the room that they leave.
pub(crate) fn before_and_after(puzzle: &Puzzle, solution: &Solution, played: &Replay) -> String {
    let cuts: Vec<Square> = solution.cuts().take(played.cuts as usize).collect();
    if cuts.is_empty() {
        return room(puzzle.room());
    }
    let page_width = page_width();
    let cell = if cuts.len() > 9 && MARGIN + 3 * puzzle.room().width() <= page_width { 3 } else { 2 };
    let hundreds = 0..MAX_HUNDREDS.min(cuts.len() / 100 + 1);
    let mut pictures: Vec<_> =
        hundreds.map(|hundred| stage(puzzle, &cuts, hundred, played.start, cell)).collect();

    let mut after = Picture::new(&played.after, 2);
    // Where babies are not the point, they would make a cleared room look full.
    let babies = if puzzle.goal() == Goal::MostBabies { &played.babies[..] } else { &[] };
    babies.iter().for_each(|&baby| after.note(baby, 'b'));
    played.start.inspect(|&start| after.label(start, "@"));
    pictures.push(after.lines("After"));

    let mut legend = legend(puzzle.room());
    legend.extend(babies.first().map(|_| "b where a baby was born".to_owned()));
    if cuts.len() >= 100 * MAX_HUNDREDS {
        legend.push(format!("cuts from {} on are not drawn", 100 * MAX_HUNDREDS));
    }
    lay_out(pictures, page_width) + &key(&legend)
}

/// The cuts whose numbers lie in one hundred: 1 to 99, then 100 to 199.
fn stage(
    puzzle: &Puzzle,
    cuts: &[Square],
    hundred: usize,
    start: Option<Square>,
    cell: usize,
) -> Vec<String> {
    let (first, last) = ((100 * hundred).max(1), (100 * hundred + 99).min(cuts.len()));
    let room = replay(puzzle, &Solution::from_cuts(cuts[..first - 1].iter().copied())).after;
    let mut picture = Picture::new(&room, cell);
    start.inspect(|&start| picture.label(start, "@"));
    let digits = if hundred == 0 { 1 } else { 2 };
    (first..=last).for_each(|number| picture.label(cuts[number - 1], &format!("{:0digits$}", number % 100)));
    picture.lines(&match hundred {
        0 if last == cuts.len() => "Before".to_owned(),
        0 => format!("Before, with cuts 1 to {last}"),
        _ => format!("Cuts {first} to {last}, by their last two digits"),
    })
}

fn key(legend: &[String]) -> String {
    if legend.is_empty() { String::new() } else { format!("{}\n", style(legend.join("   ")).dim()) }
}
