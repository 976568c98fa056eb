//! Sets the bitboards against the game's recordings, and against the checker's own rules.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tarstuff_puzzle::{Floor, Goal, Item, Kind, Room, Square};
use tarstuff_testing::random_puzzle;

use super::{Board, Position};

/// Both copies of the rules, played in step. Every answer is given only if they agree on it.
struct BothRules<'a> {
    state: Vec<u64>,
    bits: Position<'a>,
    plain: tarstuff_proof::Position,
}

impl<'a> BothRules<'a> {
    fn new(board: &'a Board, room: &Room, entrance: usize) -> Self {
        let state = board.starts().nth(entrance).unwrap();
        let mut bits = Position::new(board);
        bits.load(&state);
        assert_eq!(bits.entrance(), board.entrances.get(entrance).copied());
        Self { plain: tarstuff_proof::Position::new(room, bits.entrance()), state, bits }
    }

    fn cuttable(&mut self) -> Vec<Square> {
        let mut squares = Vec::new();
        self.bits.for_each_cut(|square| squares.push(square));
        assert_eq!(squares, self.plain.cuttable());
        squares
    }

    fn tarstuff(&self) -> Vec<(Square, Kind)> {
        let tarstuff: Vec<_> = self.plain.room().tarstuff().collect();
        assert!(self.bits.tarstuff.squares().eq(tarstuff.iter().map(|&(square, _)| square)));
        tarstuff
    }

    /// Plays one step and returns its babies. All stabs are judged first, and some may do nothing.
    fn stab(&mut self, stabs: &[Square]) -> Vec<Square> {
        let cuts: Vec<_> = self.cuttable().into_iter().filter(|square| stabs.contains(square)).collect();
        let (board, before) = (self.bits.board, self.bits.tarstuff.clone());
        cuts.iter().for_each(|&square| board.cut_unchecked(&mut self.state, square));
        self.bits.load(&self.state);
        let gone = before.squares().filter(|&square| !self.bits.tarstuff.contains(square));
        let babies = gone.filter(|&square| !cuts.contains(&square) && !board.pits.contains(square)).collect();
        match cuts[..] {
            [] => assert!(stabs.iter().all(|&square| self.plain.cut(square).is_err())),
            [square] => assert_eq!(self.plain.cut(square).as_ref(), Ok(&babies)),
            // The checker has one sword, so after a double stab it goes on from the bitboards' room.
            _ => {
                let mut room = self.plain.room().clone();
                for square in before.squares().filter(|&square| !self.bits.tarstuff.contains(square)) {
                    room[square].item = None;
                }
                self.plain = tarstuff_proof::Position::new(&room, self.bits.entrance());
            }
        }
        babies
    }

    fn compare_reach(&mut self) {
        let reach = self.bits.reach();
        let plain = self.plain.room().squares().filter(|&square| self.plain.can_walk_to(square));
        assert_eq!(reach.squares().collect::<Vec<_>>(), plain.collect::<Vec<_>>());
    }
}

#[derive(Deserialize)]
struct Case {
    id: String,
    map: Vec<String>,
    floor: Vec<String>,
    cuttable: Vec<[i32; 2]>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    actions: Vec<Stab>,
    map: Vec<String>,
    babies: Vec<[i32; 2]>,
    cuttable: Vec<[i32; 2]>,
}

#[derive(Deserialize)]
struct Stab {
    stab: [i32; 2],
}

#[derive(Deserialize)]
struct Neighbourhood {
    map: Vec<String>,
    cuttable: bool,
}

fn recorded<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../data/cuts/{name}.jsonl"));
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn room(map: &[String], floor: &[String]) -> Room {
    let mut room = Room::new(map[0].len(), map.len()).unwrap();
    for square in room.squares() {
        let symbol = |layer: &[String]| layer[square.y as usize].as_bytes()[square.x as usize];
        room[square].item = match symbol(map) {
            b'T' => Some(Item::Tarstuff(Kind::Tar)),
            b'M' => Some(Item::Tarstuff(Kind::Mud)),
            b'G' => Some(Item::Tarstuff(Kind::Gel)),
            _ => None,
        };
        room[square].floor = match symbol(floor) {
            b'#' => Floor::Wall,
            b'_' | b'w' => Floor::Pit,
            _ => Floor::Open,
        };
    }
    room
}

/// In reading order.
fn squares(pairs: Vec<[i32; 2]>) -> Vec<Square> {
    let mut squares: Vec<_> = pairs.into_iter().map(|[x, y]| Square::new(x, y)).collect();
    squares.sort();
    squares
}

#[test]
fn both_rules_agree_with_the_recorded_cuts() {
    for (file, count) in [("tar", 96), ("mud", 78), ("gel", 152), ("mixed", 91), ("walls_pits", 79)] {
        let cases: Vec<Case> = recorded(file);
        assert_eq!(cases.len(), count);
        for Case { id, map, floor, cuttable, steps } in cases {
            let start = room(&map, &floor);
            let board = Board::new(&start);
            let mut rules = BothRules::new(&board, &start, 0);
            assert_eq!(rules.cuttable(), squares(cuttable), "{id}");
            for Step { actions, map, babies, cuttable } in steps {
                let stabs = squares(actions.iter().map(|action| action.stab).collect());
                assert_eq!(rules.stab(&stabs), squares(babies), "{id} at {stabs:?}");
                assert!(room(&map, &floor).tarstuff().eq(rules.tarstuff()), "{id} at {stabs:?}");
                assert_eq!(rules.cuttable(), squares(cuttable), "{id} at {stabs:?}");
            }
        }
    }
}

#[test]
fn both_rules_agree_with_the_recorded_neighbourhoods() {
    let table: Vec<Neighbourhood> = recorded("neighbourhoods");
    assert_eq!(table.len(), 3 * 256);
    for Neighbourhood { map, cuttable } in table {
        let room = room(&map, &map);
        let board = Board::new(&room);
        let found = BothRules::new(&board, &room, 0).cuttable().contains(&Square::new(1, 1));
        assert_eq!(found, cuttable, "{map:?}");
    }
}

#[test]
fn both_rules_agree_on_random_rooms() {
    let (mut cuts, mut widest) = (0, 0);
    for (seeds, width, height) in [(0..600, 9, 8), (600..640, 24, 20), (640..740, 128, 6), (740..760, 6, 128)]
    {
        for seed in seeds {
            println!("seed {seed}");
            let rng = &mut Rng::with_seed(seed);
            let mut room = random_puzzle(seed, width, height, Goal::Clear).room().clone();
            for square in room.squares() {
                if room[square].item.is_none() && !room.starts.contains(&square) && rng.u32(..20) == 0 {
                    room[square].item = Some(Item::Bomb);
                }
            }
            let board = Board::new(&room);
            for entrance in 0..board.starts().count() {
                let mut rules = BothRules::new(&board, &room, entrance);
                rules.compare_reach();
                while let Some(square) = rng.choice(rules.cuttable()) {
                    rules.stab(&[square]);
                    rules.tarstuff();
                    rules.compare_reach();
                    cuts += 1;
                }
            }
            widest = widest.max(room.width());
        }
    }
    assert!(cuts > 10_000 && widest == 128, "{cuts} cuts, in rooms up to {widest} wide");
}

#[test]
fn a_state_has_one_bit_for_each_corner() {
    let words = |rows: &[&str]| {
        let map: Vec<_> = rows.iter().map(|&row| row.to_owned()).collect();
        Board::new(&room(&map, &map)).words()
    };
    assert_eq!(words(&["..TTTTTTTTT.."; 9]), 1);
    assert_eq!(words(&["..TTTTTTTTT.."; 10]), 2);
    assert_eq!(words(&["T".repeat(38).as_str(); 32]), 18);
}
