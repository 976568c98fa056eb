//! What is written reads back the same, today and in later versions.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tarstuff_puzzle::{
    Action, Claim, Floor, Goal, Item, Kind, Overrides, Puzzle, Room, Setup, Solution, Square, Switcher,
    TieBreak, decode_text, read_puzzles,
};

/// Users keep files in this form, and certificates embed it. Never edit the sample.
#[test]
fn format_1_is_frozen() {
    let text = decode_text(include_bytes!("format-1.room")).unwrap();
    let puzzles: Vec<Puzzle> = read_puzzles(&text, &Overrides::default())
        .into_iter()
        .map(|entry| entry.puzzle.unwrap().as_cuts().unwrap().clone())
        .collect();
    assert_eq!(puzzles.iter().map(Puzzle::to_string).collect::<Vec<_>>().join("---\n"), text);

    let puzzle = &puzzles[0];
    let room = puzzles[0].room();
    let at = Square::new;
    assert_eq!((puzzle.name(), puzzle.goal(), room.swords), ("every symbol", Goal::MostTargets, 2));
    assert_eq!((room.width(), room.height(), &room.starts[..]), (9, 4, &[at(1, 3)][..]));
    assert_eq!([1, 4, 6].map(|x| room.kind(at(x, 1))), [Kind::Tar, Kind::Mud, Kind::Gel].map(Some));
    assert_eq!([2, 3, 4].map(|x| room[at(x, 1)].floor), [Floor::Open, Floor::Pit, Floor::Wall]);
    let switchers = [Switcher::TarMud, Switcher::TarGel, Switcher::GelMud];
    assert_eq!([2, 3, 4].map(|x| room[at(x, 3)].item), switchers.map(|it| Some(Item::Switcher(it))));
    assert_eq!(room[at(5, 3)].item, Some(Item::Bomb));
    assert_eq!(room.targets().collect::<Vec<_>>(), [at(1, 1), at(1, 3), at(6, 3), at(8, 3)]);
    assert_eq!(
        puzzle.solution().unwrap().steps()[1].actions(),
        [Action::Cut(at(4, 1)), Action::Switch(Switcher::TarMud), Action::Cut(at(5, 1))]
    );
    assert_eq!(puzzles[1].room().starts, [at(0, 0), at(3, 1)]);
}

#[test]
fn a_claim_is_stored_as_users_type_it() {
    let best = Some((Solution::from_cuts([Square::new(3, 2), Square::new(1, 0)]), 5));
    let claim = Claim::new(Goal::MostBabies, best, Some(5), Some(TieBreak { cuts: 2, bound: 1 }));
    let json = r#"{"goal":"most-babies","status":"feasible","value":5,"bound":5,"solution":"3,2 1,0","tie_break":{"cuts":2,"bound":1}}"#;
    assert_eq!(serde_json::to_string(&claim).unwrap(), json);
    assert_eq!(serde_json::from_str::<Claim>(json).unwrap(), claim);
}

fn rooms() -> impl Strategy<Value = Room> {
    let square = || (0..9, 0..9).prop_map(|(x, y)| Square::new(x, y));
    let tiles = (
        select(vec![Floor::Open, Floor::Open, Floor::Wall, Floor::Pit]),
        select(vec![None, None, None, Some(Item::Bomb), Some(Item::Switcher(Switcher::TarGel))]),
        prop::bool::weighted(0.2),
    );
    let blocks = vec((square(), select(vec![Kind::Tar, Kind::Mud, Kind::Gel])), 0..12);
    (1..9usize, 1..9usize, vec(tiles, 64), blocks, vec(square(), 0..16), 1..=4u8).prop_map(
        |(width, height, tiles, blocks, starts, swords)| {
            let mut room = Room::new(width, height).unwrap();
            for (square, tile) in room.squares().zip(tiles) {
                (room[square].floor, room[square].item, room[square].target) = tile;
            }
            for (square, kind) in blocks {
                for square in square.corners()[0].squares() {
                    if room.position(square).is_some() {
                        room[square].item = Some(Item::Tarstuff(kind));
                    }
                }
            }
            for square in Vec::from_iter(room.unstable()) {
                room[square].item = None;
            }
            room.starts = starts.into_iter().filter(|&start| room[start].is_walkable()).collect();
            room.swords = swords;
            room
        },
    )
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let name = vec(select(vec!['a', ' ', ':', ';', '-', '\n', '\r', '\t', 'é', '\u{feff}', '\u{85}']), 0..6);
    let solution = prop::option::of(vec((-1..9, -1..9).prop_map(|(x, y)| Square::new(x, y)), 0..3));
    (rooms(), select(Goal::OF_CUTS), name, solution).prop_filter_map(
        "no puzzle",
        |(room, goal, name, cuts)| {
            let mut setup = Setup::new(room);
            setup.goal = goal;
            setup.name = String::from_iter(name);
            setup.solution = cuts.map(Solution::from_cuts);
            setup.into_puzzle(&Overrides::default()).ok()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_saved_puzzle_reads_back_the_same(puzzle in puzzles()) {
        let text = decode_text(puzzle.to_string().as_bytes()).unwrap();
        prop_assert_eq!(text.parse::<Puzzle>(), Ok(puzzle));
    }

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(
        pieces in vec(select(vec![
            "\n", "\n", "\n", "TT", "T", ".", "#", "@", "x", " ", "\t", "\u{a0}", "é", "map:", "floor:", "---",
            "starts:", "targets:", "goal: reach", "solution:", "0,0", "1,", "+", ";",
        ]), 0..24),
    ) {
        let text = pieces.concat();
        for entry in read_puzzles(&text, &Overrides::default()) {
            match entry.puzzle {
                Ok(puzzle) => prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle)),
                Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
            }
        }
    }
}
