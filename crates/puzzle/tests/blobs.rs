//! Blobs in `.room` text.

use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Goal, Overrides, Solution, read_puzzles};

fn rewritten(text: &str) -> String {
    let puzzle: AnyPuzzle = text.parse().unwrap();
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
    puzzle.to_string()
}

#[track_caller]
fn assert_refused(text: &str, wanted: &str) {
    let refusal = text.parse::<AnyPuzzle>().unwrap_err().to_string();
    assert!(refusal.starts_with(wanted), "{refusal}");
}

#[test]
fn a_map_stays_a_map_with_its_coordinates() {
    assert_eq!(rewritten("Game: BLOBS\n...\n.o\nO"), "game: blobs\ngoal: clear\nmap:\n...\n.O.\nO..\n");
    assert_eq!(rewritten("name: n\n.OO"), "name: n\ngame: blobs\ngoal: clear\nmap:\n.OO\n");
    assert_eq!(rewritten("game: blobs\n."), "game: blobs\ngoal: clear\nmap:\n.\n");
}

#[test]
fn a_list_may_take_several_lines() {
    assert_eq!(
        rewritten("blobs: 7,0 (-3, 0)\n 0,-100000000\nsolution: Poke:7,0 provoke: 6,0 / 5,0"),
        "game: blobs\ngoal: clear\nsolution: poke:7,0 provoke:6,0/5,0\nblobs: 0,-100000000 -3,0 7,0\n"
    );
    assert_eq!(rewritten("blobs:"), "game: blobs\ngoal: clear\nblobs: \n");
}

#[test]
fn bad_blobs_are_refused_with_the_place_and_the_cause() {
    assert_refused("game: blobs\nO#", "line 2, column 2: unknown symbol '#'");
    assert_refused("game: blobs", "line 1: this puzzle has no map");
    assert_refused("blobs: 1,1\n2,2 1,1", "line 2: there are two blobs at 1,1");
    assert_refused("blobs: 0,0\n-2147483648,0", "line 2: the blob at -2147483648,0 is too far out");
    assert_refused("blobs: 1;1", "line 1: \"1;1\" is not a square");
    assert_refused("blobs: 1,1\nOO", "line 2: \"OO\" is not a square");
    assert_refused("blobs: 1,1\nmap:\nO", "line 1: give the blobs as a map or as a list");
    assert_refused("OO\nswords: 2", "line 2: swords means nothing for blobs");
    assert_refused("OO\ngoal: reach", "line 2: the only goal for blobs is clear");
    assert_refused("game: tarstuff\nblobs: 1,1", "line 2: a room of tarstuff has no blobs");
    assert_refused(&"O".repeat(4097), "line 1: the map is 4097x1");
    assert_refused(&format!("{}\n", "O".repeat(1000)).repeat(101), "line 1: there are more than 100000");
    assert_refused(&format!("blobs:{}", " 0,0".repeat(BlobPuzzle::MAX_BLOBS + 1)), "line 1: there are more");
    let endless = format!("OO\nsolution:{}", " 0,0".repeat(BlobPuzzle::MAX_MOVES + 1));
    assert_refused(&endless, "line 2: the solution has more than 4000000 moves");
    assert!("provoke:1,1".parse::<Solution>().unwrap_err().to_string().contains("two squares"));
}

#[test]
fn overrides_that_do_not_apply_are_refused() {
    let read = |goal, swords| {
        let mut overrides = Overrides::default();
        overrides.goal = goal;
        overrides.swords = swords;
        read_puzzles("OO", &overrides).remove(0).puzzle
    };
    assert!(read(Some(Goal::Clear), None).is_ok());
    assert!(read(Some(Goal::MostBabies), None).unwrap_err().cause.contains("only goal"));
    assert!(read(None, Some(2)).unwrap_err().cause.contains("no targets, starts or swords"));
}
