//! A dead end is set against breadth-first search, which knows of none.

use fastrand::Rng;
use tarstuff_puzzle::AnyPuzzle;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::Method;

use super::searches::proven_by;
use crate::problem::Problem;

/// Two small chambers with a door or gate between them, and things strewn in both.
fn chambers(seed: u64) -> Option<TurnPuzzle> {
    let rng = &mut Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let goal = pick(&["win", "conquer", "reach\ntargets: 5,1"]);
    let [upper, lower] = [(); 2].map(|()| pick(&["#", "#", "_", "%", "R", "V", "B", "L", "&"]));
    let [a, b, c, d] = [(); 4].map(|()| pick(&[".", ".", ".", ".", "#", "t", "h", "*"]));
    let (orb, plate) = (pick(&["0,0", "5,0"]), pick(&["0,2", "4,2"]));
    let at = |square: &str, wanted: &str, symbol| if square == wanted { symbol } else { "." };
    let rows = [
        [at(orb, "0,0", "O"), a, upper, "#", c, at(orb, "5,0", "O")].concat(),
        [".", ".", pick(&["Y", "Y", "Y", "y"]), ".", ".", "."].concat(),
        [at(plate, "0,2", "p"), b, lower, d, at(plate, "4,2", "p"), ">"].concat(),
    ];
    let [by_orb, by_plate] = [(); 2].map(|()| pick(&["open", "close", "close", "toggle"]));
    let monster = pick(&["", "roach 4,1", "brain 4,1", "brain 3,1", "wraithwing 5,1", "mimic 4,1 N"]);
    let more = pick(&[
        "",
        "",
        "",
        "arrows: 3,1 W",
        "potions: 1,1 clone",
        "potions: 4,1 clone",
        "tunnels: 1,1 E 5,1 W",
    ]);
    let text = format!(
        "model: turns\ngoal: {goal}\nstarts: 0,1 S\nexits:\nmonsters: {monster}\norbs: {orb} {by_orb} 2,1\n\
         plates: {plate} multi {by_plate} 2,1\nmax-turns: 14\n{more}\nmap:\n{}",
        rows.join("\n")
    );
    if let Ok(AnyPuzzle::Turns(puzzle)) = text.parse() { Some(puzzle) } else { None }
}

#[test]
fn no_keys_get_out_of_a_dead_end() {
    let mut dead_ends = 0;
    let mut others = 0;
    for puzzle in (0..600).filter_map(chambers) {
        let problem = Problem::new(puzzle.scene(), puzzle.scene().starts.clone());
        if problem.dead_end(false).is_some() {
            assert_eq!(proven_by(Method::Bfs, &puzzle), None, "{puzzle}");
            dead_ends += 1;
        } else {
            others += 1;
        }
    }
    assert!(dead_ends > 30 && others > 200, "{dead_ends} dead ends, {others} others");
}
