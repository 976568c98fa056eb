//! Sets the bitboards against the game's recordings, and against the checker's own rules.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tarstuff_puzzle::{Action, Floor, Goal, Item, Kind, Room, Square, Switcher};
use tarstuff_testing::{random_puzzle, with_extras};

use super::{Board, Grid, Position};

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

    fn steps(&mut self) -> Vec<Vec<Action>> {
        let mut steps = Vec::new();
        self.bits.for_each_step(|_, actions| steps.push(actions.to_vec()));
        steps
    }

    fn cuttable(&mut self) -> Vec<Square> {
        self.bits.reach();
        let rows = 0..self.bits.board.height();
        let squares: Vec<_> =
            rows.flat_map(|y| Grid::squares_in(y, self.bits.cuttable(y, self.bits.kinds))).collect();
        assert_eq!(squares, self.plain.cuttable());
        squares
    }

    fn items(&self) -> Vec<Option<Item>> {
        let bits = &self.bits;
        let room = self.plain.room();
        let first_kind = |square| {
            Kind::ALL
                .into_iter()
                .zip([&bits.board.tar, &bits.board.mud, &bits.board.gel])
                .find(|it| it.1.contains(square))
        };
        for square in room.squares() {
            let kind = first_kind(square)
                .filter(|_| bits.tarstuff.contains(square))
                .map(|(kind, _)| bits.kinds.of(kind));
            assert_eq!(
                (kind, bits.bombs.contains(square)),
                (room.kind(square), room[square].item == Some(Item::Bomb))
            );
        }
        room.squares().map(|square| room[square].item).collect()
    }

    /// Plays one legal step and returns its babies.
    fn play(&mut self, actions: Vec<Action>) -> Vec<Square> {
        let board = self.bits.board;
        let before = self.bits.tarstuff.clone();
        let step = tarstuff_puzzle::Step::new(actions).unwrap();
        let struck: Vec<Square> = match *step.actions() {
            [Action::Bomb(bomb)] => {
                board.blasts.chain(bomb, |other| self.bits.bombs.contains(other)).squares().collect()
            }
            _ => step.cuts().collect(),
        };
        step.actions().iter().for_each(|&action| board.apply(&mut self.state, action));
        self.bits.load(&self.state);
        let gone = before.squares().filter(|&square| !self.bits.tarstuff.contains(square));
        let babies: Vec<_> =
            gone.filter(|&square| !struck.contains(&square) && !board.pits.contains(square)).collect();
        assert_eq!(self.plain.play(&step), Ok(babies.clone()), "{step}");
        babies
    }

    /// Plays one turn of the game, in which some stabs may do nothing. `None` if it mixes a blast with a
    /// cut or switches twice between two, for which the model has no step.
    fn play_turn(&mut self, turn: &[Action]) -> Option<Vec<Square>> {
        let mut actions = Vec::new();
        let mut kinds = self.bits.kinds;
        for &action in turn {
            match action {
                Action::Cut(at)
                    if actions.contains(&action)
                        || self.bits.cuttable_by_shape(at.y as usize, kinds) >> at.x & 1 == 0 =>
                {
                    continue;
                }
                Action::Switch(switcher) => kinds = kinds.after(switcher),
                _ => {}
            }
            actions.push(action);
        }
        let is_cut = |action: &Action| matches!(action, Action::Cut(_));
        let has_bomb = turn.iter().any(|action| matches!(action, Action::Bomb(_)));
        let after = actions.split_off(actions.iter().rposition(is_cut).map_or(0, |last| last + 1));
        let before: Vec<Action> = actions.drain(..actions.iter().position(is_cut).unwrap_or(0)).collect();
        if has_bomb && turn.iter().any(is_cut) || actions.windows(2).any(|pair| !pair.iter().any(is_cut)) {
            return None;
        }
        let alone = |actions: Vec<Action>| actions.into_iter().map(|action| vec![action]);
        let steps = alone(before).chain((!actions.is_empty()).then_some(actions)).chain(alone(after));
        let mut babies: Vec<Square> = Vec::new();
        for step in steps {
            // The game reports only the babies that a second blast has not killed.
            if let [Action::Bomb(bomb)] = step[..] {
                if !self.bits.bombs.contains(bomb) {
                    continue;
                }
                babies.retain(|baby| !self.plain.blast(bomb).contains(baby));
            }
            babies.extend(self.play(step));
        }
        babies.sort();
        Some(babies)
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
    actions: Vec<Recorded>,
    map: Vec<String>,
    babies: Vec<[i32; 2]>,
    cuttable: Vec<[i32; 2]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Recorded {
    Stab([i32; 2]),
    Switch(String),
    Bomb([i32; 2]),
}

impl Recorded {
    fn action(&self) -> Action {
        match self {
            Self::Stab([x, y]) => Action::Cut(Square::new(*x, *y)),
            Self::Switch(pair) => Action::Switch(pair.parse().unwrap()),
            Self::Bomb([x, y]) => Action::Bomb(Square::new(*x, *y)),
        }
    }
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

/// The recordings use any switcher and up to four swords. The switchers lie on walls below the map.
fn room(map: &[String], floor: &[String]) -> Room {
    let mut room = Room::new(map[0].len(), map.len() + 1).unwrap();
    room.swords = 4;
    for square in room.squares() {
        if square.y as usize == map.len() {
            room[square].floor = Floor::Wall;
            room[square].item = Switcher::ALL.get(square.x as usize).copied().map(Item::Switcher);
            continue;
        }
        let symbol = |layer: &[String]| layer[square.y as usize].as_bytes()[square.x as usize];
        room[square].item = match symbol(map) {
            b'T' => Some(Item::Tarstuff(Kind::Tar)),
            b'M' => Some(Item::Tarstuff(Kind::Mud)),
            b'G' => Some(Item::Tarstuff(Kind::Gel)),
            b'*' => Some(Item::Bomb),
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

/// Returns how many cases a file has, how many of its turns were played, and how many the model lacks.
fn play_recordings(file: &str) -> [usize; 3] {
    let mut counts = [0; 3];
    for Case { id, mut map, floor, cuttable, steps } in recorded(file) {
        let start = room(&map, &floor);
        assert_eq!(BothRules::new(&Board::new(&start), &start, 0).cuttable(), squares(cuttable), "{id}");
        counts[0] += 1;
        for step in steps {
            let before = room(&map, &floor);
            let after = room(&step.map, &floor);
            let board = Board::new(&before);
            let turn = step.actions.iter().map(Recorded::action).collect::<Vec<_>>();
            let mut rules = BothRules::new(&board, &before, 0);
            map = step.map;
            let Some(babies) = rules.play_turn(&turn) else {
                counts[2] += 1;
                continue;
            };
            assert_eq!(babies, squares(step.babies), "{id} at {turn:?}");
            assert!(after.squares().map(|square| after[square].item).eq(rules.items()), "{id} at {turn:?}");
            assert_eq!(rules.cuttable(), squares(step.cuttable), "{id} at {turn:?}");
            counts[1] += 1;
        }
    }
    counts
}

#[test]
fn both_rules_agree_with_the_recorded_cuts() {
    for (file, count) in [("tar", 96), ("mud", 78), ("gel", 152), ("mixed", 91), ("walls_pits", 79)] {
        let [cases, _, lacking] = play_recordings(file);
        assert_eq!((cases, lacking), (count, 0), "{file}");
    }
}

#[test]
fn both_rules_agree_with_the_recorded_extras() {
    assert_eq!(
        ["multistab", "switchers", "bombs"].map(play_recordings),
        [[133, 733, 0], [80, 739, 10], [175, 413, 86]]
    );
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
    let mut cuts = 0;
    let mut widest = 0;
    for (seeds, width, height) in [(0..600, 9, 8), (600..640, 24, 20), (640..740, 128, 6), (740..760, 6, 128)]
    {
        for seed in seeds {
            println!("seed {seed}");
            let rng = &mut Rng::with_seed(seed);
            let puzzle = random_puzzle(seed, width, height, Goal::Clear);
            let room = if seed % 3 == 0 { with_extras(&puzzle, seed) } else { puzzle }.room().clone();
            let board = Board::new(&room);
            for entrance in 0..board.starts().count() {
                let mut rules = BothRules::new(&board, &room, entrance);
                rules.compare_reach();
                for _ in 0..200 {
                    rules.cuttable();
                    let Some(step) = rng.choice(rules.steps()) else { break };
                    rules.play(step);
                    rules.items();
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
        Board::new(rows.join("\n").parse::<tarstuff_puzzle::Puzzle>().unwrap().room()).words()
    };
    assert_eq!(words(&["..TTTTTTTTT.."; 9]), 1);
    assert_eq!(words(&["..TTTTTTTTT.."; 10]), 2);
    assert_eq!(words(&["T".repeat(38).as_str(); 32]), 18);
}
