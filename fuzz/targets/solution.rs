#![no_main]

use std::sync::LazyLock;

use tarstuff_puzzle::{AnyPuzzle, Solution};

static PUZZLES: LazyLock<[AnyPuzzle; 3]> = LazyLock::new(|| {
    let room = "TTTT.MM*\nTTTT1MM.\nGG.@..3.\nGGG..*..\nGGG.....";
    [format!("swords: 3\n{room}"), format!("model: turns\n{room}"), "game: blobs\nOO.O\n.O..".to_owned()]
        .map(|text| text.parse().unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(solution) = text.parse::<Solution>() else { return };
    assert_eq!(solution.to_string().parse().as_ref(), Ok(&solution));
    PUZZLES.iter().for_each(|puzzle| tarstuff_fuzz::play(puzzle, &solution));
});
