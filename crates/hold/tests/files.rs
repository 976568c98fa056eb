//! Holds of every version, and holds that are damaged.

mod common;

use std::fs;

use common::{FLOOR, entrance, gzip, hold, room, text, xml};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tarstuff_hold::{Hold, HoldRoom};
use tarstuff_puzzle::{Kind, Overrides};

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("../../data/holds/{name}")).unwrap()
}

fn refusal(file: &[u8]) -> String {
    Hold::read(file).unwrap_err().to_string()
}

#[test]
fn every_version_gives_the_rooms_that_a_separate_decoder_found() {
    let expected: Value = serde_json::from_slice(&sample("expected.json")).unwrap();
    assert_eq!(expected.as_object().unwrap().len(), 5);
    for (file, expected) in expected.as_object().unwrap() {
        let hold = Hold::read(&sample(file)[..]).unwrap();
        let row = |room: HoldRoom| {
            let [tar, mud, gel] = [Kind::Tar, Kind::Mud, Kind::Gel].map(|kind| room.count(kind).unwrap());
            let row =
                json!({"level": room.level(), "room": room.position(), "tar": tar, "mud": mud, "gel": gel});
            (tar + mud + gel > 0).then_some(row)
        };
        assert_eq!(hold.name(), expected["name"]);
        assert_eq!(hold.rooms().count(), expected["rooms"]);
        assert_eq!(hold.rooms().filter_map(row).collect::<Value>(), expected["tarstuff_rooms"], "{file}");
        let start = hold.rooms().last().unwrap().puzzle(&Overrides::default()).unwrap().0;
        assert!(start.room().starts.contains(&"4,6".parse().unwrap()), "{file}");
    }
}

#[test]
fn rooms_are_named_from_the_main_entrance_and_listed_by_level() {
    let attic = format!("<Levels LevelID='2' GID_LevelIndex='-1' NameMessage='{}'/>", text("The\rAttic"));
    let rooms = [(7, 4), (5, 5), (4, 5), (5, 8)].map(|place| room(place, ".", FLOOR, "")).concat();
    let upstairs = room((1, 1), ".", FLOOR, "").replace("LevelID='1'", "LevelID='2'");
    let reference = "<Rooms LevelID='1' RoomID='9'><Monsters Type='bad'/></Rooms>";
    let hold = hold(&entrance(0, 0), &[&rooms, reference, &upstairs, &attic].concat());
    let names: Vec<String> = hold.rooms().map(HoldRoom::name).collect();
    assert_eq!(names, ["The Attic Entrance", "Cellar 1N2E", "Cellar 1W", "Cellar Entrance", "Cellar 3S"]);
    assert!(hold.rooms().all(|room| room.count(Kind::Tar).is_ok()));
}

#[test]
fn game_1_6_nests_its_rooms_and_demos() {
    let hold = Hold::read(&sample("v160-squares1.hold")[..]).unwrap();
    let [demo] = &hold.demos()[..] else { panic!("it has one demo") };
    assert_eq!(hold.room_of(demo).unwrap().name(), "Première Level Entrance");
}

#[test]
fn doors_join_diagonally_in_game_1_6_only() {
    let doors = |root: &str| {
        let orb = &"<Orbs X='0' Y='0'><OrbAgents Type='1' X='2' Y='0'/></Orbs>".repeat(2);
        let xml = xml(&entrance(0, 1), &room((5, 5), "O.??.. ....?. .?...y", [9, 0, 0, 0], orb));
        let hold = Hold::read(&gzip(xml.replace("<drod Version='508'>", root).as_bytes())[..]).unwrap();
        let (puzzle, _) = hold.rooms().next().unwrap().turn_puzzle(&Overrides::default()).unwrap();
        assert_eq!(puzzle.scene().triggers.len(), 1, "an orb's first record counts");
        puzzle.scene().triggers[0]
            .links
            .iter()
            .map(|(effect, door)| format!("{effect} {door}"))
            .collect::<Vec<_>>()
    };
    assert_eq!(doors("<drod>"), ["toggle 2,0", "toggle 4,1", "toggle 5,2"]);
    assert_eq!(doors("<drod Version='201'>"), ["toggle 2,0"]);
}

#[test]
fn the_flash_port_has_its_own_root() {
    let flash = xml("", &room((5, 5), "TT TT", FLOOR, "")).replace("drod", "flashdrod");
    let hold = Hold::read(&gzip(flash.as_bytes())[..]).unwrap();
    assert_eq!(hold.rooms().next().unwrap().count(Kind::Tar), Ok(4));
}

#[test]
fn a_hold_cut_off_anywhere_is_refused() {
    for file in [sample("v303-squares5.hold"), sample("v509-squares6.hold")] {
        for length in 0..file.len() {
            assert!(refusal(&file[..length]).contains("cut off"), "{length} of {}", file.len());
        }
    }
    let unclosed = xml("", "").replace("</drod>", "");
    assert_eq!(
        refusal(&gzip(unclosed.as_bytes())),
        "line 5 of its XML: the hold is cut off; copy or export it again"
    );
}

#[test]
fn a_hold_that_inflates_without_end_is_refused() {
    use flate2::{Compress, Compression, FlushCompress};
    // After a full flush a block stands alone, so it can be repeated for ever.
    let block = |text: &[u8]| {
        let mut block = Vec::with_capacity(1 << 16);
        Compress::new(Compression::best(), false)
            .compress_vec(text, &mut block, FlushCompress::Full)
            .unwrap();
        block
    };
    let file =
        [&gzip(b"")[..10], &block(b"<drod>\n<Data RawData='"), &block(&[b'A'; 1 << 16]).repeat(50_000)];
    let cause = refusal(&file.concat());
    assert!(cause.starts_with("line 2 of its XML") && cause.ends_with("as no real hold does"), "{cause}");
}

#[test]
fn what_is_no_hold_is_named() {
    let of_xml = |xml: &str| refusal(&gzip(xml.as_bytes()));
    assert!(refusal(b"<drod/>").contains("not compressed"));
    assert!(of_xml("<html/>").contains("its root is not <drod>"));
    assert!(of_xml(&xml("", "<Rooms RoomID='1'/>")).contains("a demo"));
    assert!(of_xml(&xml("", &"<a>".repeat(100))).contains("nest more than"));
    assert!(of_xml(&xml("", "</Rooms>")).starts_with("line 4 of its XML: the XML is damaged"));
    assert!(of_xml(&xml("", &"<Rooms Squares=''/>".repeat(25_001))).contains("25000 rooms"));
    assert!(of_xml(&xml(&entrance(0, 0).repeat(1217), "")).contains("1216 entrances"));

    let mut wrong_checksum = sample("v303-squares5.hold");
    *wrong_checksum.last_mut().unwrap() ^= 1;
    assert!(refusal(&wrong_checksum).contains("damaged"));
}

#[test]
fn a_damaged_room_does_not_stop_the_others() {
    let rooms = [
        room((5, 5), "TT TT", FLOOR, "").replace("Squares='", "Squares='!"),
        room((6, 5), "TT TT", FLOOR, "<Monsters Type='many'/>"),
        room((7, 5), "TT TT", FLOOR, ""),
    ];
    let hold = hold("", &rooms.concat());
    let counts: Vec<_> = hold.rooms().map(|room| room.count(Kind::Tar).map_err(|e| e.to_string())).collect();
    assert_eq!(counts[0], Err("line 4 of its XML: Squares is not Base64".to_owned()));
    assert_eq!(counts[1], Err("line 5 of its XML: Type is \"many\", not a number".to_owned()));
    assert_eq!(counts[2], Ok(4));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_tiles_make_a_puzzle(special: [u8; 4], x in -1..5, y in -1..4, monster in -1..50) {
        let monster = format!("<Monsters Type='{monster}'/>");
        let rooms = room((5, 5), "?TT? ?TT_ #?.T", special, &monster) + &room((6, 5), "?... ?... ....", special, "");
        for room in hold(&entrance(x, y), &rooms).rooms() {
            prop_assert!(room.puzzle(&Overrides::default()).is_ok());
        }
    }
}
