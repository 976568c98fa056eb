//! The numbers that engines write, which stored certificates depend on.

use serde_json::json;
use tarstuff_proof::format::{Cite, Fact, Runs, Step};
use tarstuff_puzzle::{Corner, Room, Square, Switcher};

#[test]
fn facts_are_numbered_by_layer_and_then_in_reading_order() {
    let mut room = Room::new(5, 2).unwrap();
    let square = Square::new(2, 1);
    for (fact, number) in [
        (Fact::gone(Corner(square)), 8),
        (Fact::Took(Corner(square), 0b0011), 128),
        (Fact::Free(square), 168),
        (Fact::Walk(square), 178),
        (Fact::Near(square), 188),
        (Fact::Start(square), 198),
        (Fact::Entered, 201),
        (Fact::Cut(square, 0b0011), 248),
        (Fact::Stand(square, 0b0011), 408),
        (Fact::Blast(square), 538),
        (Fact::Hit(square), 548),
        (Fact::Shaken(Corner(square)), 558),
        (Fact::Spared(Corner(square)), 568),
        (Fact::Claimed(Corner(square)), 578),
        (Fact::Swept(Corner(square)), 588),
        (Fact::Burnt(square), 598),
        (Fact::Settled(square), 608),
        (Fact::Swap(Switcher::TarGel), 612),
        (Fact::Detour(Switcher::GelMud), 616),
        (Fact::Strike(3), 620),
    ] {
        assert_eq!(fact.number(&room), number, "{fact:?}");
    }
    assert_eq!(Fact::first_defined(&room, 0), 531);
    room.swords = 2;
    assert_eq!(Fact::first_defined(&room, 4), 621);
}

#[test]
fn cites_and_runs_are_written_as_documented() {
    let cites = [Cite::GOAL, Cite::BETTER, Cite::step(0), Cite::step(5), Cite::needs(7), Cite::suffices(7)];
    assert_eq!(json!(cites), json!([0, 1, 2, 7, -14, -15]));
    assert_eq!(json!(Runs::from_iter([11, 8, 5, 6, 7, 6, 13, 14])), json!([5, -8, 11, 13, -14]));
}

#[test]
fn a_step_is_as_long_as_its_lists() {
    let stated = json!({"terms": [[1, [1, -9]], [2, [11]]], "at_least": 0});
    for (step, len) in [
        (json!({"first": {"among": [1, -9, 11], "facts": [1, 2]}}), 5),
        (json!({"cover": {"corners": [1, -9], "light": true}}), 2),
        (json!({"sum": {"of": [[1, 0], [1, 1]], "scale": 1, "gives": stated}}), 5),
        (json!({"clause": {"any": [1, 2, 3], "by": [0, 1]}}), 5),
        (json!({"settle": [0, 1]}), 2),
        (json!({"define": stated}), 3),
        (json!("conclude"), 0),
    ] {
        assert_eq!(serde_json::from_value::<Step>(step).unwrap().written_len(), len);
    }
}
