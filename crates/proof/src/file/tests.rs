//! The strict reader, set against the forgiving one.

use fastrand::Rng;
use tarstuff_puzzle::{
    AnyPuzzle, BlobPuzzle, Floor, Goal, Overrides, Puzzle, Solution, Square, read_as_in_certificates,
};
use tarstuff_testing::{random_puzzle, with_extras};

use crate::trusted::{clean_text, json};

const NAMES: [&str; 6] = ["", "two plates", "game: blobs", "; é", "[code] [/code]", "---"];

fn random_solution(rng: &mut Rng) -> Option<Solution> {
    let texts = ["", "1,0", "2,1+switch:tar-mud+-4,1 bomb:5,3", "poke:0,-1 provoke:3,4/3,5", "66wq5"];
    rng.bool().then(|| rng.choice(texts).unwrap().parse().unwrap())
}

/// A room that may have anything that clean text can say.
fn random_room(seed: u64, rng: &mut Rng) -> Puzzle {
    let goal = *rng.choice(Goal::OF_CUTS).unwrap();
    let mut setup = with_extras(&random_puzzle(seed, 8, 7, goal), seed).to_setup();
    setup.solution = random_solution(rng);
    let room = &mut setup.room;
    room.stabs_anywhere = rng.bool();
    for square in room.squares() {
        room[square].target |= rng.u8(..20) == 0;
        room[square].forbidden |= room[square].item.is_some() && rng.u8(..20) == 0;
        if room[square].is_walkable() && rng.u8(..40) == 0 {
            room.starts.push(square);
        } else if !room.starts.contains(&square) && rng.u8(..40) == 0 {
            room[square].floor = rng.choice([Floor::Wall, Floor::Pit]).unwrap();
        }
    }
    setup.into_puzzle(&Overrides::default()).unwrap()
}

fn random_blobs(rng: &mut Rng) -> BlobPuzzle {
    let is_drawn = rng.bool();
    let first = if is_drawn { 0 } else { -2 };
    let squares = (first..3).flat_map(|y| (first..4).map(move |x| Square::new(x, y)));
    let rarity = rng.u8(1..12);
    let listed = BlobPuzzle::new(squares.filter(|_| rng.u8(..rarity) == 0)).unwrap();
    let puzzle = if is_drawn { listed.drawn_on(4, 3) } else { listed };
    puzzle.with_solution(random_solution(rng))
}

fn random_puzzles(count: u64) -> impl Iterator<Item = AnyPuzzle> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let puzzle: AnyPuzzle =
            if seed % 4 == 0 { random_blobs(rng).into() } else { random_room(seed, rng).into() };
        puzzle.named(rng.choice(NAMES).unwrap())
    })
}

#[test]
fn all_that_is_written_is_clean_and_reads_the_same_either_way() {
    let mut all_text = String::new();
    for puzzle in random_puzzles(2000) {
        let text = puzzle.to_string();
        assert_eq!(clean_text::read(&text).as_ref(), Some(&puzzle), "{text}");
        assert_eq!(read_as_in_certificates(&text).as_ref(), Ok(&puzzle), "{text}");
        assert_eq!(text.parse(), Ok(puzzle), "{text}");
        all_text += &text;
    }
    for key in ["swords", "stabs", "starts", "targets", "forbid", "solution", "floor", "blobs"] {
        assert!(all_text.contains(&format!("\n{key}:")), "no puzzle had {key}");
    }
}

#[test]
fn whatever_the_strict_reader_takes_has_the_meaning_of_format_1() {
    let rng = &mut Rng::with_seed(1);
    let mut taken = 0;
    let mut refused = 0;
    for puzzle in random_puzzles(400) {
        for _ in 0..50 {
            let text = with_a_slip(&puzzle.to_string(), rng);
            match clean_text::read(&text) {
                Some(strict) => {
                    assert_eq!(read_as_in_certificates(&text), Ok(strict), "{text}");
                    taken += 1;
                }
                None => refused += 1,
            }
        }
    }
    assert!(taken > 1000 && refused > 1000, "{taken} taken, {refused} refused");
}

fn with_a_slip(text: &str, rng: &mut Rng) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let at = rng.usize(..chars.len());
    let other = rng.choice(Vec::from_iter(".#_x@TMG123*Ot0,+-: \r\n".chars())).unwrap();
    match rng.u8(..4) {
        0 => chars.insert(at, other),
        1 => drop(chars.remove(at)),
        _ => chars[at] = other,
    }
    String::from_iter(chars)
}

#[test]
fn the_certificates_that_were_written_need_no_other_reader() {
    let mut count = 0;
    for folder in ["certificates", "blobs"] {
        for entry in std::fs::read_dir(format!("{}/../../data/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let path = entry.unwrap().path();
            if path.to_string_lossy().ends_with(".cert.json") {
                let file = std::fs::File::open(&path).unwrap();
                json::read(file, |text| panic!("this is not clean: {text}")).unwrap();
                count += 1;
            }
        }
    }
    assert!(count > 10, "{count}");
}
