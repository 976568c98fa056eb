#![no_main]

use std::sync::LazyLock;

use tarstuff_fuzz::{try_out, wrapped};
use tarstuff_hold::{Demo, Hold};
use tarstuff_puzzle::Overrides;

static HOLD: LazyLock<Hold> =
    LazyLock::new(|| Hold::read(&include_bytes!("../../data/holds/tar-and-mud.hold")[..]).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for demo in Demo::read_all(&wrapped(bytes)[..]).unwrap_or_default() {
        let puzzle = HOLD.room_of(&demo).and_then(|room| room.demo_puzzle(&demo, &Overrides::default()).ok());
        puzzle.into_iter().for_each(|(puzzle, _)| try_out(puzzle));
    }
});
