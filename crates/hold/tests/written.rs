//! Puzzles written as holds, and read back.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;

use flate2::read::GzDecoder;
use tarstuff_hold::{FullRecording, Hold, NewLevel, write_hold};
use tarstuff_puzzle::turns::{Direction, Ground, Scene, Species, Start, Thing, Trigger};
use tarstuff_puzzle::{AnyPuzzle, Overrides, Solution, Square, json_entries};
use tarstuff_turns::{Ending, Play, replay_commands};

const SAMPLE: &str = "../../data/holds/mimic-and-bomb.hold";
const EVERY_RECORD: &str = "\
goal: win
starts: 0,1 E
monsters: mimic 1,2 N; serpent 7,0 7,1 7,2; tar mother 2,0; tar mother 3,0
orbs: 0,0 toggle 5,1
solution: 5
map:
O.TT.##.
..TT.Y>.
...?p##.
";

fn level(text: &str) -> NewLevel {
    let puzzle: AnyPuzzle = text.parse().unwrap();
    NewLevel::new(&puzzle, puzzle.solution()).unwrap()
}

fn file(levels: &[NewLevel]) -> Vec<u8> {
    let mut file = Vec::new();
    write_hold("Test", levels, &mut file).unwrap();
    file
}

fn hold(level: NewLevel) -> Hold {
    Hold::read(&file(&[level])[..]).unwrap()
}

fn xml(file: &[u8]) -> String {
    let mut xml = String::new();
    GzDecoder::new(file).read_to_string(&mut xml).unwrap();
    // The game ends some lines one way, and some the other.
    xml.replace("\r\n", "\n")
}

fn scene_of(hold: &Hold) -> Scene {
    let room = hold.rooms().find(|room| room.position() == "Entrance").unwrap();
    room.turn_puzzle(&Overrides::default()).unwrap().0.scene().clone()
}

/// Plays the hold's one demo, which must pass the game's own test.
fn play_demo(hold: &Hold) -> (Play, Solution) {
    let [demo] = &hold.demos()[..] else { panic!("there is no demo") };
    let room = hold.room_of(demo).unwrap();
    let (puzzle, _) = room.demo_puzzle(demo, &Overrides::default()).unwrap();
    let solution = puzzle.scene().solution.clone().unwrap();
    let commands = solution.commands().unwrap();
    let play = replay_commands(&puzzle, &commands);
    room.demo_test().unwrap().check_commands(play.start(), &commands).unwrap();
    demo.check_full_end(&FullRecording::new(play.start(), commands, play.player(), play.hostile())).unwrap();
    assert_eq!(demo.claims_victory(), play.is_victory());
    (play, solution)
}

fn assert_same_room(designed: &Scene, read: &Scene) {
    let name = &designed.name;
    for square in read.squares() {
        let mut cell = read[square];
        cell.target = designed[square].target;
        if designed.is_exit(square) && cell.ground == Ground::Stairs {
            continue;
        }
        assert_eq!(cell, designed[square], "{name} at {square}");
    }
    assert_eq!(read.monsters, designed.monsters, "{name}");
    assert_eq!(read.bodies, designed.bodies, "{name}");
    assert_eq!(read.starts, designed.starts, "{name}");
    let matters = |it: &&Trigger| !it.links.is_empty() || designed.triggers.contains(it);
    assert!(read.triggers.iter().filter(matters).eq(&designed.triggers), "{name}");
}

fn assert_same_end(designed: &Scene, wanted: &Play, played: &Play) {
    let name = &designed.name;
    assert_eq!(played.turns(), wanted.turns(), "{name}");
    assert_eq!(played.ending(), wanted.ending(), "{name}");
    assert!(played.monsters().eq(wanted.monsters()), "{name}");
    if wanted.ending() != Some(Ending::Left) {
        assert_eq!(played.player(), wanted.player(), "{name}");
        let is_same = |square| played.cell(square).elements().eq(wanted.cell(square).elements());
        assert!(designed.squares().all(is_same), "{name}");
    }
}

#[test]
fn every_recorded_room_comes_back_and_its_demo_ends_as_its_keys_do() {
    let mut rooms = 0;
    let mut without_demo = Vec::new();
    for path in fs::read_dir("../../data/play").unwrap() {
        let text = fs::read_to_string(path.unwrap().path()).unwrap();
        for entry in json_entries(&text, &Overrides::default()).unwrap() {
            let puzzle = entry.puzzle.unwrap();
            let designed = puzzle.as_turns().unwrap();
            let level = NewLevel::new(&puzzle, puzzle.solution()).expect(&entry.name);
            let has_demo = level.has_demo();
            // A diagonal step past an exit is blocked, and one onto the stairs that stand for it is not.
            let may_differ = level.warnings().iter().any(|warning| warning.ends_with("are stairs"));
            let hold = hold(level);
            assert_same_room(designed.scene(), &scene_of(&hold));
            rooms += 1;

            let commands = puzzle.solution().unwrap().commands().unwrap();
            if has_demo {
                let wanted = replay_commands(designed, &commands);
                assert_same_end(designed.scene(), &wanted, &play_demo(&hold).0);
            } else if !commands.is_empty() && !may_differ {
                without_demo.push(entry.name);
            }
        }
    }
    assert!(rooms > 900, "{rooms}");
    assert_eq!(without_demo, [""; 0]);
}

/// Each line without its values: a record's name, and those of its attributes in order.
fn outline(xml: &str) -> Vec<String> {
    xml.lines().map(|line| line.split('\'').step_by(2).collect()).collect()
}

/// The records' names, in the order in which each is first met.
fn names(outline: &[String]) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    let names = outline.iter().filter_map(|line| line.strip_prefix('<')?.split([' ', '>']).next());
    names.filter(|name| !name.starts_with('/') && seen.insert(*name)).collect()
}

#[test]
fn the_records_and_their_attributes_are_those_of_the_games_exporter() {
    let sample = outline(&xml(&fs::read(SAMPLE).unwrap()));
    let written = outline(&xml(&file(&[level(EVERY_RECORD), level(EVERY_RECORD)])));
    // The sample has no serpent and no scroll. These are as the game writes them in other holds.
    let beyond_sample =
        ["</Monsters>", "<Monsters Type= X= Y= O=>", "<Pieces Type= X= Y=/>", "<Scrolls X= Y= Message=/>"];
    let known = BTreeSet::from_iter(sample.iter().map(String::as_str).chain(beyond_sample));
    for line in &written {
        assert!(known.contains(line.as_str()), "{line}");
    }
    assert_eq!(
        names(&written).join(" "),
        "?xml drod Players Holds Entrances Levels Rooms Orbs OrbAgents Monsters Pieces Scrolls Exits SavedGames Demos"
    );
}

#[test]
fn a_room_of_the_game_is_written_as_the_game_wrote_it() {
    let sample = fs::read(SAMPLE).unwrap();
    let mut overrides = Overrides::default();
    overrides.starts = vec![Square::new(1, 13)];
    let sample_xml = xml(&sample);
    for room in Hold::read(&sample[..]).unwrap().rooms() {
        let (puzzle, _) = room.turn_puzzle(&overrides).unwrap();
        let written = xml(&file(&[NewLevel::new(&puzzle.into(), None).unwrap()]));
        let (_, from_size) = written.split_once(" RoomCols=").unwrap();
        let (record, _) = from_size.split_once("</Rooms>").unwrap();
        assert!(sample_xml.contains(record), "{}: {record}", room.name());
    }
}

#[test]
fn a_mothers_eyes_pair_off_and_stairs_lead_to_the_next_level() {
    let two_starts = "model: turns\nstarts: 0,0 E 1,0 E\nmap:\n..>";
    let written = xml(&file(&[level(two_starts), level(EVERY_RECORD)]));
    assert!(written.contains("Type='8' X='2' Y='0' O='4'") && written.contains("Type='8' X='3' Y='0' O='7'"));
    assert!(written.contains("<Exits EntranceID='3' Left='2' Right='2' Top='0' Bottom='0'/>"), "{written}");
    assert!(written.contains("<Exits EntranceID='0' Left='6' Right='6' Top='1' Bottom='1'/>"), "{written}");
    let third = written.lines().find(|line| line.starts_with("<Entrances EntranceID='3'")).unwrap();
    assert!(third.contains("RoomID='10002' X='0' Y='1' O='5' IsMainEntrance='1'"), "{third}");
}

#[test]
fn an_exit_over_an_edge_leads_into_a_room_next_door_and_is_no_new_start() {
    let hold = hold(level("goal: win\nstarts: 1,1 E\nsolution: 44\nmap:\n###\n..#\n###"));
    assert_eq!(Vec::from_iter(hold.rooms().map(|room| room.position())), ["1W", "Entrance"]);
    let scene = scene_of(&hold);
    assert_eq!(scene.exits, Some(vec![Square::new(-1, 1)]));
    assert_eq!(scene.starts, [Start { square: Square::new(1, 1), facing: Direction::E }]);
    assert!(play_demo(&hold).0.is_victory());
}

#[test]
fn a_start_on_an_open_edge_keeps_every_facing() {
    let level = level("goal: win\nstarts: 0,1 1,0\nmap:\n#.#\n..#\n###");
    assert_eq!(level.warnings(), [""; 0]);
    assert_eq!(scene_of(&hold(level)).starts, Start::facing_any_way(&[Square::new(1, 0), Square::new(0, 1)]));
}

#[test]
fn an_exit_of_a_small_room_to_the_east_is_stairs_and_the_demo_steps_on_them() {
    let level = level("goal: win\nstarts: 1,1 N\nsolution: 69\nmap:\n###\n#..\n###");
    assert!(level.warnings()[0].contains("are stairs"));
    let (play, keys) = play_demo(&hold(level));
    assert!(play.is_victory());
    assert_eq!(keys.to_string(), "66");
}

#[test]
fn keys_that_the_stairs_would_change_give_no_demo() {
    let level = level("goal: win\nstarts: 0,0 N\nexits: 1,1\nsolution: 326\nmap:\n.\n.");
    assert!(!level.has_demo());
    assert!(level.warnings().iter().any(|it| it.contains("ends otherwise")), "{:?}", level.warnings());
}

#[test]
fn blue_gates_stay_as_designed_in_a_peaceful_room() {
    let (play, _) = play_demo(&hold(level("model: turns\nstarts: 0,0 N\nsolution: 6\nmap:\n.L")));
    assert_eq!(play.player().square, Square::new(0, 0));
}

#[test]
fn the_sword_cuts_nothing_on_entering_if_it_may_face_any_way() {
    let scene = scene_of(&hold(level("TTT\nTTT\n.@.")));
    assert_eq!(scene.starts, [Start { square: Square::new(1, 2), facing: Direction::E }]);
}

#[test]
fn what_a_hold_lacks_gets_a_stand_in() {
    let level = level("starts: 0,0 N\nmonsters: awake eye 1,0 E; rubble 2,0\nmap:\n...");
    assert_eq!(level.warnings().len(), 2);
    let scene = scene_of(&hold(level));
    assert_eq!(Vec::from_iter(scene.monsters.iter().map(|it| it.species)), [Species::Eye(Direction::E)]);
    assert_eq!(scene[Square::new(2, 0)].thing, Some(Thing::Obstacle));
}

#[test]
fn each_loss_has_its_warning() {
    for (room, warning) in [
        ("..\nTT\nTT", "has no player"),
        ("@.\nTT\nTT", "has one facing"),
        ("starts: 0,0 1,0\nmap:\n..\nTT\nTT", "other entrances"),
        ("swords: 2\nmap:\n@.\nTT\nTT", "one sword"),
        ("forbid: 0,1\nmap:\n@.\nTT\nTT", "forbids nothing"),
        ("model: turns\nforbid: 0,1\nmap:\n@.\nTT\nTT", "forbids nothing"),
        ("goal: win\nleave-by: stairs\nmap:\n@>", "leave-by is left out"),
        ("goal: reach\nmap:\n@x", "no goals, targets"),
        ("max-turns: 5\nmap:\n@.", "no goals, targets"),
        ("solution: 1,1\nmap:\n@..\nTTT\nTTT", "needs keys"),
        ("solution: 5\nmap:\n@.\nTT\nTT", "does not meet the goal"),
        ("solution: 5[1,0]\nmap:\n@.", "move 2 of the solution"),
    ] {
        let level = level(room);
        assert!(level.warnings().iter().any(|it| it.contains(warning)), "{room}: {:?}", level.warnings());
    }
}

#[test]
fn what_the_game_cannot_have_is_refused() {
    for (room, cause) in [
        (&*format!("@{}", ".".repeat(38)), "39x1"),
        ("TT\nTT", "no free floor"),
        ("game: blobs\nmap:\nOO", "no blob puzzles"),
        ("mirrors: 1,0\nmap:\n@1", "switcher under the mirror at 1,0"),
        ("monsters: rubble 1,0\nmap:\n@~", "item at 1,0"),
        ("orbs: 1,0 open 2,0; 1,0 close 2,0\nmap:\n@OY", "listed twice"),
        ("plates: 1,0 once open 2,0\nmap:\n@OY\nfloor:\n.pY", "from the orb on it"),
    ] {
        let error = NewLevel::new(&room.parse().expect(room), None).unwrap_err();
        assert!(error.cause.contains(cause), "{room}: {error}");
    }
    assert!(write_hold("Empty", &[], Vec::new()).is_err());
}

#[test]
fn names_stay_text_and_no_two_holds_are_the_same_to_the_game() {
    let one = hold(level("name: <Ünï '&' 𝄞>\nmap:\n@."));
    let other = hold(level("map:\n@."));
    let room = one.rooms().next().unwrap();
    assert_eq!(room.level(), "<Ünï '&' 𝄞>");
    assert_eq!(other.rooms().next().unwrap().level(), "Room 1");
    assert_ne!(room.address(), other.rooms().next().unwrap().address());
}
