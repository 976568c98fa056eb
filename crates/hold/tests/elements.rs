//! What the turn model makes of a room's elements, and of what the player has done before.

mod common;

use common::{FLOOR, Layers, character, demo, entrance, hold, room};
use tarstuff_hold::{Assumptions, Hold, HoldError};
use tarstuff_puzzle::turns::{Direction, DoorColour, Ground, Potion, Scene, Side, Species, Thing};
use tarstuff_puzzle::{Goal, Overrides, Square};

const HERE: (i32, i32) = (5, 5);
const SPECIAL: Square = Square::new(1, 0);
const OPEN: Ground = Ground::Open(DoorColour::Blue);
const CLOSED: Ground = Ground::Closed(DoorColour::Blue);
/// Its head is at 3,1 and faces east. It winds west, south, east and south.
const SERPENT: &str = "<Monsters Type='7' X='3' Y='1' O='5'><Pieces Type='31' X='3' Y='3'/>\
    <Pieces Type='27' X='2' Y='1'/><Pieces Type='28' X='3' Y='2'/><Pieces Type='29' X='2' Y='2'/></Monsters>";

type Made = Result<(Scene, Assumptions), HoldError>;

fn scene(hold: &Hold, overrides: &Overrides) -> Made {
    let room = hold.rooms().find(|room| room.position() == "Entrance").unwrap();
    room.turn_puzzle(overrides).map(|(puzzle, assumptions)| (puzzle.scene().clone(), assumptions))
}

fn alone(special: Layers, children: &str) -> Made {
    scene(
        &hold(&entrance(0, 0), &room(HERE, ".?.. .... .... ....", special, children)),
        &Overrides::default(),
    )
}

fn of_demo(records: &str, conquered: &str) -> Scene {
    let hold = hold("", &(records.to_owned() + &demo(&format!("ConqueredRooms='{conquered}'"), &[12, 0])));
    let demo = &hold.demos()[0];
    hold.room_of(demo).unwrap().demo_puzzle(demo, &Overrides::default()).unwrap().0.scene().clone()
}

fn monster(kind: u8, x: u8, facing: u8) -> String {
    format!("<Monsters Type='{kind}' X='{x}' Y='3' O='{facing}'/>")
}

fn list(squares: impl IntoIterator<Item = Square>) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn tiles_are_read_by_the_games_numbers() {
    let cell = |special| alone(special, "").unwrap().0[SPECIAL];
    let grounds = [62, 75, 73, 47, 63, 48, 64].map(|ground| cell([ground, 0, 0, 0]).ground);
    assert_eq!(grounds[..3], [Ground::Secret, Ground::Hot, Ground::Oremites]);
    assert_eq!(grounds[3..], Side::ALL.map(Ground::Tunnel));
    for (item, parameter, thing) in [
        (12, 9, Thing::Obstacle),
        (23, 0, Thing::Scroll),
        (21, 0, Thing::Potion(Potion::Invisibility)),
        (22, 0, Thing::Potion(Potion::Mimic)),
        (38, 0, Thing::Potion(Potion::Speed)),
        (50, 0, Thing::Potion(Potion::Clone)),
        (51, 0, Thing::Potion(Potion::Decoy)),
        (46, 135, Thing::Disarm),
        (46, 0, Thing::RotateClockwise),
        (46, 128, Thing::RotateAnticlockwise),
    ] {
        assert_eq!(cell([1, 0, item, parameter]).thing, Some(thing));
    }
    let covered = [0, 44, 23, 46].map(|item| cell([1, 0, 49, item]).covered);
    assert_eq!(covered, [None, Some(Thing::Fuse), Some(Thing::Scroll), Some(Thing::RotateClockwise)]);
}

#[test]
fn a_monsters_facing_is_kept_or_is_the_age_of_an_egg() {
    let species = |kind, facing| alone(FLOOR, &monster(kind, 0, facing)).unwrap().0.monsters[0].species;
    assert_eq!([6, 3, 0, 1].map(|facing| species(2, facing)), [0, 1, 2, 3].map(Species::Egg));
    assert_eq!(species(6, 8), Species::Eye(Direction::SE));
    assert_eq!(species(19, 3), Species::Clone(Direction::W));
    assert_eq!(species(10, 4), Species::Brain);
}

#[test]
fn a_serpent_is_followed_from_its_head_through_pieces_in_any_order() {
    assert_eq!(list(alone(FLOOR, SERPENT).unwrap().0.bodies.concat()), "3,1 2,1 2,2 3,2 3,3");
    let tail_as_in_game_1_6 = [1, 0, 32, 0];
    let (scene, _) = alone(tail_as_in_game_1_6, "<Monsters Type='7' X='2' Y='0' O='5'/>").unwrap();
    assert_eq!((list(scene.bodies.concat()).as_str(), scene[SPECIAL].thing), ("2,0 1,0", None));
}

#[test]
fn what_remains_is_refused_by_name() {
    let scripted =
        |visible, opcode| format!("<Monsters Type='29' {}/>", character(visible, 0, &[(opcode, 0)]));
    for (special, children, name) in [
        (FLOOR, monster(4, 0, 1), "'Neather"),
        (FLOOR, monster(13, 0, 1), "adders"),
        (FLOOR, monster(22, 0, 1) + &monster(10, 1, 1), "seep in a room with a brain"),
        (FLOOR, monster(6, 0, 4), "evil eyes that face no way"),
        (FLOOR, SERPENT.replace("'28'", "'25'"), "serpents whose pieces do not join up"),
        (FLOOR, SERPENT.replace("X='3' Y='1'", "X='2147483647' Y='1'"), "serpents whose pieces"),
        ([1, 0, 25, 0], String::new(), "serpents whose pieces"),
        (FLOOR, scripted(true, 13), "characters"),
        (FLOOR, scripted(false, 89), "characters"),
        ([1, 0, 46, 12], String::new(), "other weapons"),
        ([1, 0, 49, 22], String::new(), "items under mirrors"),
        ([53, 0, 0, 0], String::new(), "platforms"),
    ] {
        let cause = alone(special, &children).unwrap_err().cause;
        assert!(cause.contains(&format!("the turn model has no {name}")), "{cause}");
    }
    let (_, talking) = alone(FLOOR, &scripted(false, 13)).unwrap();
    assert!(talking.assumed[0].contains("invisible characters") && talking.solution_carries_over());
}

#[test]
fn blue_gates_toggle_in_a_complete_level() {
    let hold = hold(&entrance(0, 0), &room(HERE, ".Ll", FLOOR, ""));
    for (is_complete, gates, words) in
        [(false, [CLOSED, OPEN], "not yet"), (true, [OPEN, CLOSED], "is complete")]
    {
        let mut overrides = Overrides::default();
        overrides.level_complete = is_complete;
        let (scene, assumptions) = scene(&hold, &overrides).unwrap();
        assert_eq!([1, 2].map(|x| scene[Square::new(x, 0)].ground), gates);
        assert!(assumptions.assumed[0].contains(words), "{assumptions:?}");
    }
}

#[test]
fn master_walls_bar_the_room_and_its_ways_until_the_hold_is_mastered() {
    let hold_complete_wall = [109, 0, 0, 0];
    let rooms = room(HERE, ".W. ... ...", FLOOR, "") + &room((6, 5), "W.. ?.. ...", hold_complete_wall, "");
    let hold = hold(&entrance(0, 0), &rooms);
    for (is_mastered, ground, starts, exits) in
        [(false, Ground::Wall, "0,0 2,2", "3,2"), (true, Ground::Floor, "0,0 2,0 2,1 2,2", "3,0 3,1 3,2")]
    {
        let mut overrides = Overrides::default();
        overrides.mastered = is_mastered;
        overrides.facing = Some(Direction::N);
        overrides.goal = Some(Goal::Win);
        let (scene, assumptions) = scene(&hold, &overrides).unwrap();
        assert_eq!(scene[SPECIAL].ground, ground);
        assert_eq!(list(scene.starts.iter().map(|start| start.square)), starts);
        assert_eq!(list(scene.exits.unwrap()), exits);
        assert!(assumptions.assumed[0].starts_with("master and hold-complete walls are"));
        assert_eq!(assumptions.impossible_carries_over(), !is_mastered);
    }
}

#[test]
fn a_demos_conquered_room_has_no_hostile_monster_and_no_body() {
    let records =
        room(HERE, ".... .... .... ....", FLOOR, &(monster(21, 0, 1) + SERPENT + &monster(0, 1, 1)));
    let counts = |scene: Scene| (scene.monsters.len(), scene.bodies.len());
    assert_eq!(counts(of_demo(&records, "")), (3, 1));
    assert_eq!(counts(of_demo(&records, "505")), (1, 0));
}

#[test]
fn a_demos_conquered_rooms_decide_its_blue_gates() {
    let required = |room: String| room.replace("<Rooms ", "<Rooms IsRequired='1' ");
    let gate = |monsters: &str, conquered| {
        let here = required(room(HERE, ".L .. .. ..", FLOOR, monsters));
        let others = required(room((9, 9), ".", FLOOR, "")) + &room((8, 8), ".", FLOOR, "");
        of_demo(&(here + &others), conquered)[SPECIAL].ground
    };
    let roach = monster(0, 0, 1);
    assert_eq!(
        ["", "909", "505 808", "505 909"].map(|ids| gate(&roach, ids)),
        [CLOSED, CLOSED, CLOSED, OPEN]
    );
    assert_eq!(["", "909"].map(|ids| gate("", ids)), [CLOSED, OPEN], "entering conquers a peaceful room");
}

#[test]
fn a_demo_leaves_onto_a_serpents_square_once_that_room_is_conquered() {
    let map = ".... .... .... ....";
    let records = room(HERE, map, FLOOR, "") + &room((4, 5), map, FLOOR, SERPENT);
    let exits = |conquered| list(of_demo(&records, conquered).exits.unwrap());
    assert_eq!(["", "405"].map(exits), ["-1,0", "-1,0 -1,1 -1,2 -1,3"]);
}
