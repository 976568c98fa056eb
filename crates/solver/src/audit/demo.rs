//! The cuts that a demo makes, as a solution of the cut model.

use tarstuff_proof::Position;
use tarstuff_puzzle::turns::{Key, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Action, Item, Puzzle, Solution, Square, Step, Switcher};
use tarstuff_turns::Play;

/// The cuts and blasts that these keys make in a room, with the switches that they need in `puzzle`, which
/// is that room in the cut model. A cut that it cannot make, as in tarstuff that grew, is kept to be refused.
pub fn cuts_of_keys(room: &TurnPuzzle, start: Start, keys: &[Key], puzzle: &Puzzle) -> Solution {
    let (mut play, mut position) = (Play::new(room, start), Position::new(puzzle.room(), None));
    let (mut steps, mut seen, mut keys) = (Vec::new(), 0, keys.iter());
    let bombs: Vec<Square> = puzzle.room().bombs().collect();
    loop {
        for stabs in &play.cuts()[seen..] {
            let is_legal = |way: &Vec<Step>| {
                let mut trial = position.clone();
                way.iter().all(|step| trial.play(step).is_ok())
            };
            let mut ways = ways_to_stab(stabs);
            let way = ways.swap_remove(ways.iter().position(is_legal).unwrap_or(0));
            way.iter().for_each(|step| _ = position.play(step));
            steps.extend(way);
        }
        seen = play.cuts().len();
        for &bomb in &bombs {
            if position.room()[bomb].item == Some(Item::Bomb) && play.cell(bomb).thing != Some(Thing::Bomb) {
                _ = position.play(&Action::Bomb(bomb).into());
                steps.push(Action::Bomb(bomb).into());
            }
        }
        let Some(&key) = keys.next() else { return steps.into_iter().collect() };
        play.press(key);
    }
}

/// The stabs of one turn, after up to two switches and with up to one among them. The plainest way is first.
fn ways_to_stab(stabs: &[Square]) -> Vec<Vec<Step>> {
    let switches = || [None].into_iter().chain(Switcher::ALL.map(|switcher| Some(Action::Switch(switcher))));
    let cuts: Vec<Action> = stabs.iter().copied().map(Action::Cut).collect();
    let mut strikes = vec![cuts.clone()];
    for (at, switch) in (1..cuts.len()).flat_map(|at| switches().flatten().map(move |switch| (at, switch))) {
        strikes.push([&cuts[..at], &[switch], &cuts[at..]].concat());
    }
    let openings = switches().flat_map(|one| switches().map(move |other| [one, other]));
    let way = |opening: [Option<Action>; 2], strike: &Vec<Action>| {
        opening.into_iter().flatten().map(Step::from).chain(Step::new(strike.clone())).collect()
    };
    openings.flat_map(|opening| strikes.iter().map(move |strike| way(opening, strike))).collect()
}
