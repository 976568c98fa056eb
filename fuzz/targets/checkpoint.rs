#![no_main]

use std::sync::LazyLock;
use std::sync::atomic::Ordering;

use tarstuff_puzzle::AnyPuzzle;
use tarstuff_solver::{Checkpoint, Options, resume};

const CHECKSUM_AT: usize = "tarstuff checkpoint\n".len();

static PUZZLE: LazyLock<AnyPuzzle> = LazyLock::new(|| {
    include_str!("../../data/frozen/batch-1.room").rsplit("---").next().unwrap().parse().unwrap()
});
static WITH_LEARNING: LazyLock<AnyPuzzle> =
    LazyLock::new(|| include_str!("../../data/frozen/learning-3/room.room").parse().unwrap());
static OPTIONS: LazyLock<Options> = LazyLock::new(Options::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With the checksum mended, changes reach what lies behind it.
    let mut bytes = bytes.to_vec();
    if let Some((checksum, rest)) = bytes.get_mut(CHECKSUM_AT..).and_then(<[u8]>::split_first_chunk_mut) {
        *checksum = crc32fast::hash(rest).to_le_bytes();
    }
    if let Ok(checkpoint) = Checkpoint::read(&bytes, &PUZZLE, &OPTIONS) {
        OPTIONS.interrupt.store(true, Ordering::Relaxed);
        _ = resume(checkpoint, &PUZZLE, &OPTIONS, &|_| (), &|_| ());
    }
    // Learning is unpacked only once the search begins, and this room is soon solved.
    if let Ok(checkpoint) = Checkpoint::read(&bytes, &WITH_LEARNING, &OPTIONS) {
        OPTIONS.interrupt.store(false, Ordering::Relaxed);
        _ = resume(checkpoint, &WITH_LEARNING, &OPTIONS, &|_| (), &|_| ());
    }
});
