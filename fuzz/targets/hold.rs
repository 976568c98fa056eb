#![no_main]

use tarstuff_fuzz::{try_out, wrapped};
use tarstuff_hold::Hold;
use tarstuff_puzzle::Overrides;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (Ok(hold), overrides) = (Hold::read(&wrapped(bytes)[..]), Overrides::default()) else { return };
    for room in hold.rooms() {
        room.puzzle(&overrides).into_iter().for_each(|(puzzle, _)| try_out(puzzle));
        room.turn_puzzle(&overrides).into_iter().for_each(|(puzzle, _)| try_out(puzzle));
    }
    for demo in hold.demos() {
        hold.room_of(&demo)
            .map(|room| room.demo_puzzle(&demo, &overrides).map(|(puzzle, _)| try_out(puzzle)));
    }
});
