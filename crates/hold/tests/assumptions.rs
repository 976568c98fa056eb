//! What a puzzle grants the player, what it leaves out, and whether `impossible` carries over.

mod common;

use common::{FLOOR, Layers, character, entrance, entrance_room, gzip, hold, room, variables, xml};
use tarstuff_hold::{Assumptions, Hold};
use tarstuff_puzzle::{Floor, Goal, Item, Overrides, Puzzle, Square, Switcher};

const HERE: (i32, i32) = (5, 5);

fn alone(map: &str, special: Layers, children: &str) -> (Puzzle, Assumptions) {
    entrance_room(&hold(&entrance(0, 0), &room(HERE, map, special, children)), &Overrides::default())
}

fn left_out(special: Layers, children: &str) -> Vec<String> {
    alone("..TT .?TT .TT. .TT.", special, children).1.left_out
}

fn assumes(assumptions: &Assumptions, words: &str) -> bool {
    assumptions.assumed.iter().any(|favour| favour.contains(words))
}

fn list(squares: impl IntoIterator<Item = Square>) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

fn starts(puzzle: &Puzzle) -> String {
    list(puzzle.room().starts.iter().copied())
}

#[test]
fn whatever_may_open_is_floor_and_is_listed() {
    let favours = [
        ([9, 0, 0, 0], "doors"),
        ([37, 0, 0, 0], "gates"),
        ([5, 0, 0, 0], "crumbly"),
        ([59, 0, 0, 0], "master"),
        ([3, 0, 0, 0], "stairs"),
        ([11, 0, 0, 0], "trapdoors"),
        ([73, 0, 0, 0], "sword"),
        ([86, 0, 0, 0], "shallow water"),
        ([1, 13, 0, 0], "arrows"),
        ([1, 0, 49, 0], "mirrors"),
        ([1, 0, 27, 0], "monsters are gone"),
    ];
    for (cell, words) in favours {
        let (puzzle, assumptions) = alone(".?", cell, "");
        assert!(puzzle.room()[Square::new(1, 0)].is_walkable(), "{words}");
        assert!(assumes(&assumptions, words) && assumptions.impossible_carries_over(), "{assumptions:?}");
    }
    for orb_or_obstacle in [24, 12] {
        assert_eq!(
            alone(".?", [1, 0, orb_or_obstacle, 0], "").0.room()[Square::new(1, 0)].floor,
            Floor::Wall
        );
    }
}

#[test]
fn platforms_and_puffs_open_their_own_kind_of_gap() {
    let gaps = |special, children| {
        let (puzzle, _) = alone(".?_w", special, children);
        [2, 3].map(|x| puzzle.room()[Square::new(x, 0)].floor)
    };
    assert_eq!(gaps(FLOOR, ""), [Floor::Pit, Floor::Pit]);
    assert_eq!(gaps([53, 0, 0, 0], ""), [Floor::Open, Floor::Pit]);
    assert_eq!(gaps([52, 0, 0, 0], ""), [Floor::Pit, Floor::Open]);
    assert_eq!(gaps([104, 0, 0, 0], ""), [Floor::Pit, Floor::Open]);
    assert_eq!(gaps(FLOOR, "<Monsters Type='43'/>"), [Floor::Pit, Floor::Open]);
}

#[test]
fn targets_are_trapdoors_and_plates_under_tarstuff() {
    for ground in [11, 72, 78] {
        assert_eq!(list(alone(".T? .TT", [ground, 0, 35, 0], "").0.room().targets()), "2,0");
        assert_eq!(list(alone(".TT? .TT.", [ground, 0, 0, 0], "").0.room().targets()), "");
    }
}

#[test]
fn unstable_squares_are_dropped_and_listed() {
    let (puzzle, assumptions) = alone(".TTT? .TT..", [1, 0, 60, 0], "<Monsters Type='0'/>");
    assert_eq!(puzzle.room().tarstuff().count(), 4);
    assert_eq!(list(assumptions.unstable.iter().copied()), "3,0 4,0");
    assert!(assumes(&assumptions, "unstable tarstuff at 3,0 4,0") && assumptions.impossible_carries_over());
}

#[test]
fn what_can_change_tarstuff_is_left_out() {
    let items = [39, 50, 51, 87, 88, 92, 200].map(|item| [1, 0, item, 0]);
    let tokens = [11, 12, 13, 14, 15, 16, 99].map(|token| [1, 0, 46, token]);
    let under_tar = [79, 80, 81, 93, 108].map(|ground| [ground, 0, 35, 0]);
    let under_mirrors = [22, 46].map(|item| [1, 0, 49, item]);
    for cell in [&items[..], &tokens, &under_tar, &under_mirrors].concat() {
        assert!(!left_out(cell, "").is_empty(), "{cell:?}");
    }
    let changes = |monster: &i32| !left_out(FLOOR, &format!("<Monsters Type='{monster}'/>")).is_empty();
    let monsters: Vec<i32> = (0..=44).filter(changes).collect();
    assert_eq!(monsters, [8, 13, 19, 20, 23, 25, 26, 27, 28, 29, 30, 32, 37, 38, 42, 44]);
}

#[test]
fn only_known_tiles_in_their_own_layers_are_harmless() {
    for cell in [
        [0, 0, 0, 0],
        [42, 0, 0, 0],
        [35, 0, 0, 0],
        [200, 0, 0, 0],
        [1, 4, 0, 0],
        [1, 0, 4, 0],
        [1, 0, 102, 0],
    ] {
        assert_eq!(left_out(cell, ""), ["tiles of an unknown type"], "{cell:?}");
    }
}

#[test]
fn what_stands_on_moving_or_burning_ground_is_left_out() {
    let grounds =
        [(52, "platforms"), (53, "platforms"), (79, "bridges"), (81, "bridges"), (108, "fire traps")];
    for (ground, name) in grounds {
        for item in [12, 24, 40, 41, 43] {
            assert_eq!(left_out([ground, 0, item, 0], ""), [format!("what stands on {name}")], "{item}");
        }
    }
    assert_eq!(left_out([53, 0, 35, 0], ""), [""; 0], "a platform does not move under tarstuff");
}

#[test]
fn a_later_game_may_have_anything() {
    let carries_over = |version: &str| {
        let xml = xml("", &room(HERE, "TT TT", FLOOR, "")).replace("'508'", version);
        let hold = Hold::read(&gzip(xml.as_bytes())[..]).unwrap();
        entrance_room(&hold, &Overrides::default()).1.impossible_carries_over()
    };
    assert_eq!(["'509'", "'510'"].map(carries_over), [true, false]);
}

#[test]
fn assumptions_are_read_back_from_json_with_or_without_the_later_fields() {
    let (_, assumptions) = alone(".TT .TT", FLOOR, "<Monsters Type='8'/>");
    let mut json = serde_json::to_value(&assumptions).unwrap();
    assert_eq!(json["solution_carries_over"], false);
    assert_eq!(serde_json::from_value::<Assumptions>(json.clone()).unwrap(), assumptions);
    json.as_object_mut().unwrap().retain(|key, _| key != "omitted" && key != "solution_carries_over");
    assert_eq!(serde_json::from_value::<Assumptions>(json).unwrap(), assumptions);
}

#[test]
fn mimics_and_their_potions_are_swords_that_need_no_reach() {
    let armed = |mimics: usize, special, overrides: &Overrides| {
        let room = room(HERE, ".?#TTT ..#TTT", special, &"<Monsters Type='11'/>".repeat(mimics));
        let (puzzle, assumptions) = entrance_room(&hold(&entrance(0, 0), &room), overrides);
        (puzzle.room().swords, puzzle.room().needs_reach(), starts(&puzzle), assumptions.left_out.concat())
    };
    let potion = [1, 0, 22, 0];
    let plain = Overrides::default();
    let mut reach = Overrides::default();
    reach.goal = Some(Goal::Reach);
    reach.targets = vec![Square::new(0, 1)];
    let mut alone = Overrides::default();
    alone.swords = Some(1);
    let expected = |swords, needs_reach, starts: &str, left_out: &str| {
        (swords, needs_reach, starts.to_owned(), left_out.to_owned())
    };
    assert_eq!(armed(0, FLOOR, &plain), expected(1, true, "0,0", ""));
    assert_eq!(armed(1, potion, &plain), expected(3, false, "", ""));
    assert_eq!(armed(1, FLOOR, &reach), expected(2, false, "0,0", ""));
    assert_eq!(armed(4, FLOOR, &plain), expected(4, false, "", "some of the mimics"));
    assert_eq!(armed(1, FLOOR, &alone), expected(1, true, "0,0", "mimics"));
}

#[test]
fn switchers_and_bombs_are_themselves() {
    let switchers = [2, 3, 0x84]
        .into_iter()
        .zip(Switcher::ALL)
        .map(|(token, it)| ([1, 0, 46, token], Item::Switcher(it)));
    for (cell, item) in switchers.chain([([1, 0, 43, 0], Item::Bomb)]) {
        let (puzzle, assumptions) = alone(".?TT ..TT", cell, "");
        assert_eq!(puzzle.room()[Square::new(1, 0)].item, Some(item));
        assert!(assumes(&assumptions, "when the player wants") && assumptions.impossible_carries_over());
    }
}

#[test]
fn a_blast_that_meets_a_door_an_arrow_or_an_orb_is_not_the_games() {
    let carries_over = |map, special| alone(map, special, "").1.impossible_carries_over();
    for cell in [[9, 0, 0, 0], [37, 0, 0, 0], [1, 13, 0, 0], [1, 0, 24, 0], [1, 0, 12, 0]] {
        assert_eq!([".*..?", ".*...?"].map(|map| carries_over(map, cell)), [false, true], "{cell:?}");
    }
    for cell in [[4, 0, 0, 0], [5, 0, 0, 0], [2, 0, 0, 0], [1, 45, 0, 0]] {
        assert!(carries_over(".*?", cell), "{cell:?}");
    }
}

#[test]
fn a_condition_that_is_not_met_leaves_nothing_out() {
    let bare = [79, 93, 108].map(|ground| [ground, 0, 0, 0]);
    for cell in [&bare[..], &[[1, 0, 41, 0], [1, 0, 46, 0x85], [107, 0, 35, 0]]].concat() {
        assert_eq!(left_out(cell, ""), [""; 0], "{cell:?}");
    }
    let wired = "<Orbs X='0' Y='1'><OrbAgents X='1' Y='1'/></Orbs>";
    assert_eq!(left_out([107, 0, 35, 0], wired), ["fire traps under tarstuff"]);
}

#[test]
fn only_an_invisible_character_that_just_talks_is_harmless() {
    let with = |variables: String| left_out(FLOOR, &format!("<Monsters Type='29' {variables}/>"));
    assert_eq!(with(character(false, 0, &[(13, 0), (35, 7)])), [""; 0]);
    assert_eq!(with(character(true, 0, &[(13, 0)])), ["scripted characters"]);
    assert_eq!(with(character(false, 0, &[(13, 0), (89, 0)])), ["scripted characters"]);
    let older_layout = variables(&[("NumCommands", &[1, 0, 0, 0]), ("visible", &[0])]);
    assert_eq!(with(older_layout), ["scripted characters", "scripts in the hold that cannot be read"]);
}

#[test]
fn a_character_without_commands_runs_the_script_of_its_kind() {
    let defined = format!("<Characters CharID='20000' {}/>", character(false, 0, &[(89, 0)]));
    let carries_over = |id| {
        let monster = format!("<Monsters Type='29' {}/>", character(false, id, &[]));
        let hold = hold(&defined, &room(HERE, ".", FLOOR, &monster));
        entrance_room(&hold, &Overrides::default()).1.impossible_carries_over()
    };
    assert_eq!([20000, 20001].map(carries_over), [false, true]);
}

#[test]
fn some_things_reach_beyond_their_room() {
    let carries_over = |far_away: String| {
        let hold = hold(&entrance(0, 0), &(room(HERE, ".", FLOOR, "") + &far_away));
        entrance_room(&hold, &Overrides::default()).1.impossible_carries_over()
    };
    let script = |command| {
        room((9, 9), ".", FLOOR, &format!("<Monsters Type='29' {}/>", character(false, 0, &[command])))
    };
    for command in
        [(37, 0), (40, 0), (51, 0), (62, 0), (107, 0), (114, 0), (35, u32::MAX), (89, 1 << 31), (999, 0)]
    {
        assert!(!carries_over(script(command)), "{command:?}");
    }
    assert!(carries_over(script((89, 0))));
    assert!(carries_over(room((9, 9), "?", [1, 0, 46, 12], "")), "a spear stays in its room");
    assert!(carries_over(room((9, 9), "?", [1, 0, 46, 14], "")), "a dagger");
    assert!(!carries_over("<Rooms LevelID='1' Squares=''/>".to_owned()), "a damaged room");
}

#[test]
fn an_edge_is_a_start_where_both_rooms_allow_it() {
    let here = room(HERE, "...... ...... #..... TT.... TT.... ......", FLOOR, "");
    let with = |neighbour: String| {
        starts(&entrance_room(&hold(&entrance(3, 3), &(here.clone() + &neighbour)), &Overrides::default()).0)
    };
    let door = [9, 0, 0, 0];
    let west = ".....# .....? ...... ...... ...... ....._";
    assert_eq!(with(String::new()), "3,3");
    assert_eq!(with(room((4, 5), west, door, "")), "0,1 3,3");
    assert_eq!(with(room((4, 4), west, door, "")), "3,3");
    assert_eq!(with(room((4, 5), west, [53, 0, 0, 0], "")), "0,1 3,3 0,5");
    assert_eq!(with(room((5, 6), "#T#### ...... ...... ...... ...... ......", door, "")), "3,3 1,5");

    let builder = format!("<Monsters Type='29' {}/>", character(false, 0, &[(89, 0)]));
    assert_eq!(with(room((4, 5), west, door, &builder)), "0,0 0,1 3,3 0,5");
    assert_eq!(with(room((4, 5), west, door, "<Monsters Type=''/>")), "0,0 0,1 3,3 0,5");
}

#[test]
fn with_no_way_in_there_is_no_player() {
    let (puzzle, assumptions) =
        entrance_room(&hold("", &room(HERE, ".TT .TT", FLOOR, "")), &Overrides::default());
    assert!(starts(&puzzle).is_empty() && assumes(&assumptions, "no known way in"));
}

#[test]
fn an_entrance_counts_whatever_it_stands_on() {
    let (puzzle, assumptions) = alone("_TT #TT", FLOOR, "");
    assert!(starts(&puzzle) == "0,0" && assumes(&assumptions, "an entrance on a wall or pit"));

    let (puzzle, assumptions) = alone("TTT. TTT.", FLOOR, "");
    assert!(starts(&puzzle).is_empty() && assumes(&assumptions, "an entrance under tarstuff"));
    assert!(assumptions.impossible_carries_over());
}

#[test]
fn tunnels_never_keep_the_player_out() {
    let east = [63, 0, 0, 0];
    assert_eq!(starts(&alone(".?#? ....", east, "").0), "0,0");
    assert_eq!(starts(&alone(".?#. ..#?", east, "").0), "0,0");
    assert_eq!(starts(&alone(".?#. ..#. .?#.", east, "").0), "0,0");

    let hold = hold(&entrance(0, 0), &room(HERE, ".?#? ..#.", east, ""));
    let (puzzle, assumptions) = entrance_room(&hold, &Overrides::default());
    assert!(starts(&puzzle).is_empty() && assumptions.impossible_carries_over());

    let mut chosen = Overrides::default();
    chosen.starts.push(Square::new(0, 1));
    let mut reach = Overrides::default();
    reach.goal = Some(Goal::Reach);
    reach.targets = vec![Square::new(3, 1)];
    for (overrides, start) in [(chosen, "0,1"), (reach, "0,0")] {
        let (puzzle, assumptions) = entrance_room(&hold, &overrides);
        assert_eq!((starts(&puzzle).as_str(), assumptions.left_out), (start, vec!["tunnels".to_owned()]));
    }
}
