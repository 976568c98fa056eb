#![no_main]

use tarstuff_puzzle::{Overrides, decode_text, entries, json_entries};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (Ok(text), overrides) = (decode_text(bytes), Overrides::default()) else { return };
    let read = entries(&text, &overrides).chain(json_entries(&text, &overrides).into_iter().flatten());
    read.filter_map(|entry| entry.puzzle.ok()).for_each(tarstuff_fuzz::try_out);
});
