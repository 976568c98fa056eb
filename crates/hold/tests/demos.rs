//! Which keys a demo has, who plays it, and what the game's test asks of it.

mod common;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use common::{FLOOR, entrance, hold, room};
use tarstuff_hold::{HoldError, Refusal};
use tarstuff_puzzle::turns::{Direction, Key, Start};
use tarstuff_puzzle::{Overrides, Square};

const ROOM: &str = ".... .... .... ....";

/// The keys of a saved game with these commands, of which demos show up to these turns.
fn keys(attributes: &str, codes: &[u8], ends: &[i32]) -> Result<String, HoldError> {
    let commands = BASE64_STANDARD.encode(codes.iter().flat_map(|&code| [code, 9]).collect::<Vec<_>>());
    let mut records = room((5, 5), ROOM, FLOOR, "");
    records +=
        &format!("<SavedGames RoomID='505' Type='2' SavedGameID='1' Commands='{commands}' {attributes}/>");
    for end in ends {
        records += &format!("<Demos SavedGameID='1' EndTurnNo='{end}'/>");
    }
    let hold = hold("", &records);
    let [demo] = &hold.demos()[..] else { panic!("a saved game counts once") };
    let (puzzle, _) = hold.room_of(demo).unwrap().demo_puzzle(demo, &Overrides::default())?;
    Ok(puzzle.scene().solution.as_ref().unwrap().to_string())
}

#[test]
fn a_demo_is_played_up_to_its_last_turn_only() {
    let special_key = 23;
    let shown = |ends| keys("", &[5, 7, 12, special_key], ends);
    assert_eq!(shown(&[1]).unwrap(), "62");
    assert_eq!(shown(&[0, 2, 1]).unwrap(), "625");
    assert_eq!(shown(&[-1]).unwrap(), "");
    assert!(shown(&[99]).unwrap_err().cause.contains("turn 4 of the demo has command 23"));
}

#[test]
fn a_demo_played_as_another_creature_is_not_the_swordsmans() {
    assert_eq!(keys("StartRoomAppearance='10008'", &[5], &[0]).unwrap(), "6");
    for other in [
        "StartRoomAppearance='0'",
        "StartRoomAppearance='20000'",
        "StartRoomSwordOff='1'",
        "StartRoomWeaponType='2'",
    ] {
        assert!(keys(other, &[5], &[0]).unwrap_err().cause.contains("not played by Beethro"), "{other}");
    }
}

#[test]
fn the_games_test_wants_keys_and_a_start_at_an_edge_or_an_entrance() {
    let hold = hold(&entrance(1, 1), &room((5, 5), ROOM, FLOOR, ""));
    let test = hold.rooms().next().unwrap().demo_test().unwrap();
    let start = |x, y, facing| Start { square: Square::new(x, y), facing };
    for (x, y) in [(0, 1), (3, 1), (1, 0), (1, 3), (1, 1)] {
        assert_eq!(test.check_commands(start(x, y, Direction::NW), &[Key::Wait.into()]), Ok(()));
        assert_eq!(test.check_commands(start(x, y, Direction::NW), &[]), Err(Refusal::NoKeys));
    }
    for inside in [start(1, 1, Direction::N), start(2, 2, Direction::NW)] {
        assert_eq!(test.check_commands(inside, &[Key::Wait.into()]), Err(Refusal::Start(inside)));
    }
}
