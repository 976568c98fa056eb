//! What the fuzz targets share.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tarstuff_hold::looks_like_hold;
use tarstuff_puzzle::{AnyPuzzle, Solution};

/// Wraps XML as the game does, so that changes reach the records and do not all end at the checksum.
pub fn wrapped(bytes: &[u8]) -> Vec<u8> {
    if looks_like_hold(bytes) {
        return bytes.to_vec();
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A puzzle reads back as it was written, and its solution can be tried.
pub fn try_out(puzzle: impl Into<AnyPuzzle>) {
    let puzzle = puzzle.into();
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
    puzzle.solution().inspect(|solution| play(&puzzle, solution));
}

pub fn play(puzzle: &AnyPuzzle, solution: &Solution) {
    match (puzzle, solution.keys()) {
        (AnyPuzzle::Cuts(puzzle), _) => drop(tarstuff_proof::replay(puzzle, solution)),
        (AnyPuzzle::Blobs(puzzle), _) => drop(tarstuff_proof::blobs::replay(puzzle, solution)),
        (AnyPuzzle::Turns(puzzle), Some(keys)) => drop(tarstuff_turns::replay(puzzle, &keys)),
        _ => {}
    }
}
