//! Why a room is impossible: every answer has a place, and what it says of that place is true.

use tarstuff_proof::{Explanation, Places};
use tarstuff_puzzle::{AnyPuzzle, Goal, Overrides, Puzzle, Square, Status, read_puzzles};
use tarstuff_solver::{Algorithm, Options, explain, solve};
use tarstuff_testing::{random_puzzle, small_puzzle_with_extras};

/// `None` unless it is impossible.
fn why(puzzle: &AnyPuzzle) -> Option<Explanation> {
    let mut options = Options::default();
    options.certify = true;
    options.stops_at_first = true;
    options.threads = 1;
    let answer = solve(puzzle, &options, &|_| ()).unwrap();
    (answer.claim.status == Status::Impossible).then(|| explain(&answer.certificate.unwrap()))
}

fn suite(name: &str) -> Vec<AnyPuzzle> {
    let file = format!("{}/../../data/suites/{name}.room", env!("CARGO_MANIFEST_DIR"));
    let entries = read_puzzles(&std::fs::read_to_string(file).unwrap(), &Overrides::default());
    entries.into_iter().map(|entry| entry.puzzle.unwrap()).collect()
}

fn marked(told: &Explanation, symbol: char) -> Vec<Square> {
    let places = told.marks.iter().filter(|marks| marks.symbol == symbol).map(|marks| &marks.places);
    places
        .flat_map(|places| if let Places::Squares(squares) = places { squares.clone() } else { vec![] })
        .collect()
}

/// By plain search.
fn can_have(puzzle: &Puzzle, squares: &[Square]) -> bool {
    let mut overrides = Overrides::default();
    overrides.goal = Some(if puzzle.goal() == Goal::Reach { Goal::Reach } else { Goal::Uncover });
    overrides.targets = squares.to_vec();
    let mut options = Options::default();
    options.algorithm = Algorithm::Bfs;
    options.threads = 1;
    let part = puzzle.to_setup().into_puzzle(&overrides).unwrap().into();
    solve(&part, &options, &|_| ()).unwrap().claim.status == Status::Optimal
}

#[test]
fn every_impossible_room_of_the_suites_has_a_place_marked() {
    let mut impossible = 0;
    for puzzle in ["small", "medium", "article"].into_iter().flat_map(suite) {
        let can_fail = matches!(puzzle.goal(), Goal::Clear | Goal::Uncover | Goal::Reach);
        if let Some(told) = can_fail.then(|| why(&puzzle)).flatten() {
            assert!(!told.marks.is_empty() && !told.summary.contains("a search shows"), "{puzzle}");
            impossible += 1;
        }
    }
    assert!(impossible > 20, "{impossible}");
}

#[test]
fn what_is_narrowed_down_is_impossible_by_plain_search() {
    let mut narrowed = 0;
    for (seed, goal) in (0..1500).zip([Goal::Clear, Goal::Uncover, Goal::Reach].into_iter().cycle()) {
        let puzzle = if seed % 7 == 0 {
            small_puzzle_with_extras(seed, goal)
        } else {
            random_puzzle(seed, 7, 6, goal)
        };
        for figure in why(&puzzle.clone().into()).into_iter().flat_map(|told| told.figures) {
            let is_a_case = !figure.told.summary.starts_with("Everything but");
            if is_a_case {
                assert!(!can_have(&puzzle, &marked(&figure.told, 'X')), "{puzzle}");
                narrowed += 1;
            }
        }
    }
    assert!(narrowed > 5, "{narrowed}");
}

#[test]
fn cuts_that_are_out_of_reach_are_the_only_way() {
    let mut blamed = 0;
    for puzzle in (0..1500).map(|seed| random_puzzle(seed, 7, 6, Goal::Uncover)) {
        let Some(told) = why(&puzzle.clone().into()) else { continue };
        if !told.summary.ends_with("uncovered: some cuts are out of reach") {
            continue;
        }
        let mut setup = puzzle.to_setup();
        setup.room.stabs_anywhere = true;
        for square in marked(&told, '!') {
            setup.room[square].forbidden = true;
        }
        let without_them = setup.into_puzzle(&Overrides::default()).unwrap();
        assert!(!can_have(&without_them, &marked(&told, 'X')), "{puzzle}");
        blamed += 1;
    }
    assert!(blamed > 5, "{blamed}");
}

#[test]
fn reach_is_not_blamed_for_what_no_sword_could_cut() {
    let is_wanted = |puzzle: &AnyPuzzle| puzzle.name() == "small-010-gel-walled-reach";
    let told = why(&suite("small").into_iter().find(is_wanted).unwrap()).unwrap();
    assert_eq!(told.summary, "one target can never be reached: the cuts needed never open up");
    assert_eq!(marked(&told, '!'), []);
}

#[test]
fn a_way_in_that_fails_shows_the_cuts_out_of_its_reach() {
    let told = why(&"starts: 0,0 12,0\n..TTT.#.TTT..\n..TTT.#.TTT..\n......#......".parse().unwrap());
    let figures = told.unwrap().figures;
    let unreached = Vec::from_iter(figures.iter().map(|figure| marked(&figure.told, '!')));
    let column = |x| vec![Square::new(x, 0), Square::new(x, 1)];
    assert_eq!(unreached, [column(9), column(3)]);
}

#[test]
fn two_paths_in_gel_cannot_cross() {
    let plates = suite("article").into_iter().find(|puzzle| puzzle.name() == "gel-both-plates").unwrap();
    let told = why(&plates).unwrap();
    assert_eq!(told.summary, "9,0 and 9,7 cannot both be freed");
    assert!(told.paragraphs[0].contains("can never cross"), "{told:?}");
    let lost: Vec<_> = told.figures.iter().flat_map(|figure| marked(&figure.told, 'X')).collect();
    assert_eq!(lost, [Square::new(9, 7), Square::new(9, 0)]);
}

#[test]
fn every_blob_at_fault_is_named() {
    let room = "\
        TTTT.TTT...GGGG.\n\
        TTTT.TTT...GGGG.\n\
        .........GGGGGGG\n\
        .TTTT....GGGGGGG\n\
        .TTTT....GGGGGG.\n\
        .........GGGGG..\n";
    let told = why(&room.parse().unwrap()).unwrap();
    let (tar, gel) = told.summary.split_once("; ").expect(&told.summary);
    assert_eq!(tar, "the tar at 0,0 and 1,3 is out of balance, so a piece of each must stay");
    assert!(gel.contains("be freed") && !told.figures.is_empty(), "{told:?}");
    assert!(marked(&told, 'X').iter().all(|square| square.x >= 9), "{told:?}");
}
