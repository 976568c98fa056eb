//! Seeded random puzzles, for setting two routes to one answer against each other.

mod draws;
mod scenes;

use fastrand::Rng;
use tarstuff_puzzle::{Corner, Floor, Goal, Item, Kind, Overrides, Puzzle, Room, Setup, Square, Switcher};

use draws::{below, pick};
pub use scenes::scene_with;

const KINDS: [Kind; 3] = Kind::ALL;

// The bits of a mixture of extras.
const SWORDS: u64 = 1;
const SWITCHERS: u64 = 2;
const BOMBS: u64 = 4;

/// A puzzle with one sword and no switchers or bombs, named after its seed. The same arguments
/// give the same puzzle. Each limit must be 3 to 128 squares.
pub fn random_puzzle(seed: u64, max_width: usize, max_height: usize, goal: Goal) -> Puzzle {
    assert!(max_width >= 3 && max_height >= 3, "a room needs space for a blob and a player");
    let rng = &mut Rng::with_seed(seed);
    let room = loop {
        let room = random_room(rng, max_width, max_height, goal);
        if room.tarstuff().next().is_some() {
            break room;
        }
    };
    finish(seed, rng, room, goal)
}

fn finish(seed: u64, rng: &mut Rng, mut room: Room, goal: Goal) -> Puzzle {
    if goal.needs_targets() {
        add_targets(rng, &mut room, goal);
    }
    let mut setup = Setup::new(room);
    setup.name = format!("seed {seed}");
    setup.goal = goal;
    setup.into_puzzle(&Overrides::default()).expect("the room is stable and has what its goal needs")
}

/// A room of just this size, full of gel but for a few holes. Gel is the hardest kind for `least-left` and
/// `most-babies`, so limits are tested on a large one.
pub fn crowded_puzzle(seed: u64, width: usize, height: usize, goal: Goal) -> Puzzle {
    const HOLE_PERCENT: u32 = 3;
    let rng = &mut Rng::with_seed(seed);
    let mut room = Room::new(width, height).expect("the sides are at most 128");
    for square in room.squares() {
        if rng.u32(..100) >= HOLE_PERCENT {
            room[square].item = Some(Item::Tarstuff(Kind::Gel));
        }
    }
    drop_unstable(&mut room);
    finish(seed, rng, room, goal)
}

/// A puzzle like those of [`random_puzzle`] with few enough states for plain search.
pub fn small_puzzle(seed: u64, goal: Goal) -> Puzzle {
    let is_small = |puzzle: &Puzzle| {
        let room = puzzle.room();
        let corners = room.tarstuff().filter(|&(square, _)| room.encloses(Corner(square)));
        // Nearly every set of mud's corners is a state.
        corners.map(|(_, kind)| if kind == Kind::Mud { 2 } else { 1 }).sum::<u32>() <= 26
    };
    let mut drawn = (0..).map(|attempt| random_puzzle(seed + (attempt << 32), 8, 7, goal));
    drawn.find(is_small).expect("the attempts do not end")
}

/// A small puzzle with more swords, switchers or bombs. Each mixture comes once in seven seeds.
pub fn small_puzzle_with_extras(seed: u64, goal: Goal) -> Puzzle {
    // A switcher can turn anything into mud, and then nearly every set of corners is a state.
    let most = if mixture(seed) & SWITCHERS == 0 { 12 } else { 9 };
    let is_small = |puzzle: &Puzzle| {
        let corners = puzzle.room().squares().filter(|&square| puzzle.room().encloses(Corner(square)));
        (4..=most).contains(&corners.count())
    };
    let mut drawn = (0..).map(|attempt| random_puzzle(seed + (attempt << 32), 7, 6, goal));
    with_extras(&drawn.find(is_small).expect("the attempts do not end"), seed)
}

fn mixture(seed: u64) -> u64 {
    1 + seed % 7
}

/// Adds more swords, switchers or bombs, in the seed's mixture. It may forbid a square.
pub fn with_extras(puzzle: &Puzzle, seed: u64) -> Puzzle {
    let rng = &mut Rng::with_seed(seed);
    let mixture = mixture(seed);
    let mut setup = puzzle.to_setup();
    let room = &mut setup.room;
    if mixture & SWORDS != 0 {
        room.swords = pick(rng, &[2, 2, 2, 3, 4]);
        room.stabs_anywhere = rng.u32(..6) == 0;
    }
    let switchers: Vec<Item> =
        (0..pick(rng, &[1, 1, 2, 3])).map(|_| Item::Switcher(pick(rng, &Switcher::ALL))).collect();
    let bombs = vec![Item::Bomb; pick(rng, &[1, 1, 2, 3])];
    if mixture & SWITCHERS != 0 {
        scatter_items(rng, room, &switchers);
    }
    if mixture & BOMBS != 0 {
        scatter_items(rng, room, &bombs);
    }
    let with_item: Vec<Square> = room.squares().filter(|&square| room[square].item.is_some()).collect();
    if let Some(square) = rng.choice(with_item) {
        room[square].forbidden = rng.u32(..4) == 0;
    }
    setup.into_puzzle(&Overrides::default()).expect("the tarstuff and the starts are as they were")
}

/// Puts each item on a bare square, as long as there is one.
fn scatter_items(rng: &mut Rng, room: &mut Room, items: &[Item]) {
    for &item in items {
        let is_bare = |square: &Square| room[*square].item.is_none() && !room.starts.contains(square);
        let bare: Vec<Square> = room.squares().filter(is_bare).collect();
        if let Some(square) = rng.choice(bare) {
            room[square].item = Some(item);
        }
    }
}

fn random_room(rng: &mut Rng, max_width: usize, max_height: usize, goal: Goal) -> Room {
    // The largest of three draws: tiny rooms should turn up, but have little to teach.
    let mut side = |max: usize| (0..3).map(|_| below(rng, max - 1) + 2).fold(2, usize::max);
    let mut room = Room::new(side(max_width), side(max_height)).expect("the limits are at most 128");

    let kinds = pick(rng, &[&KINDS[..1], &KINDS[..1], &KINDS[1..2], &KINDS[2..], &KINDS[..2], &KINDS]);
    if rng.u32(..4) == 0 {
        fill(rng, &mut room, kinds);
    } else {
        scatter_blobs(rng, &mut room, kinds);
    }
    add_terrain(rng, &mut room);
    drop_unstable(&mut room);
    let starts = pick(rng, &[0, 0, 0, 1, 1, 1, 2, 4]).max(usize::from(goal == Goal::Reach));
    for _ in 0..starts {
        add_start(rng, &mut room);
    }
    room
}

/// A tight room: tarstuff from wall to wall, but for a few holes.
fn fill(rng: &mut Rng, room: &mut Room, kinds: &[Kind]) {
    let west = pick(rng, kinds);
    let east = pick(rng, kinds);
    let border = below(rng, room.width()) as i32;
    let holes = pick(rng, &[0, 4, 10]);
    for square in room.squares() {
        let kind = if square.x < border { west } else { east };
        room[square].item = (rng.u32(..100) >= holes).then_some(Item::Tarstuff(kind));
    }
}

/// Overlapping rectangles. Many are 2x3, which one cut of tar clears.
fn scatter_blobs(rng: &mut Rng, room: &mut Room, kinds: &[Kind]) {
    let width = room.width();
    let height = room.height();
    for _ in 0..2 + below(rng, 2 + width * height / 12) {
        let any_size = (2 + below(rng, width.min(9) - 1), 2 + below(rng, height.min(9) - 1));
        let (columns, rows) = pick(rng, &[(2, 2), (2, 3), (3, 2), any_size, any_size, any_size]);
        let columns = columns.min(width);
        let rows = rows.min(height);
        let left = below(rng, width - columns + 1);
        let top = below(rng, height - rows + 1);
        let item = Some(Item::Tarstuff(pick(rng, kinds)));
        for y in top..top + rows {
            for x in left..left + columns {
                room[Square::new(x as i32, y as i32)].item = item;
            }
        }
    }
}

fn add_terrain(rng: &mut Rng, room: &mut Room) {
    let walls = pick(rng, &[0, 0, 8, 25]);
    let pits = pick(rng, &[0, 0, 8, 25]);
    let under_tarstuff = rng.bool();
    for square in room.squares() {
        if under_tarstuff || room.kind(square).is_none() {
            room[square].floor = match rng.u32(..100) {
                roll if roll < walls => Floor::Wall,
                roll if roll < walls + pits => Floor::Pit,
                _ => Floor::Open,
            };
        }
    }
}

/// Starts on free floor, digging some out if there is none.
fn add_start(rng: &mut Rng, room: &mut Room) {
    let free: Vec<_> = room.squares().filter(|&square| room[square].is_walkable()).collect();
    let start = pick(rng, &if free.is_empty() { room.squares().collect() } else { free });
    room[start].item = None;
    room[start].floor = Floor::Open;
    room.starts.push(start);
    drop_unstable(room);
}

/// Targets lie mostly under tarstuff, so that few goals are met at the start.
fn add_targets(rng: &mut Rng, room: &mut Room, goal: Goal) {
    let covered: Vec<_> = room.tarstuff().map(|(square, _)| square).collect();
    let anywhere: Vec<_> = room.squares().collect();
    let many = 1 + below(rng, covered.len());
    let count = if goal == Goal::MostTargets { many } else { pick(rng, &[1, 1, 2, 3, many]) };
    for _ in 0..count {
        let squares = if rng.u32(..6) == 0 { &anywhere } else { &covered };
        let target = pick(rng, squares);
        room[target].target = true;
        room[target].floor = Floor::Open;
    }
}

/// One pass is enough, since an unstable square supports no other.
fn drop_unstable(room: &mut Room) {
    for square in room.unstable().collect::<Vec<_>>() {
        room[square].item = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_are_repeatable_and_within_their_limits() {
        for (seed, &goal) in (0..600).zip(Goal::OF_CUTS.iter().cycle()) {
            let width = 3 + seed as usize % 7;
            let height = 3 + seed as usize % 5;
            let puzzle = random_puzzle(seed, width, height, goal);
            assert_eq!(puzzle, random_puzzle(seed, width, height, goal));
            assert!(puzzle.room().width() <= width && puzzle.room().height() <= height);
        }
    }

    #[test]
    fn every_feature_is_common() {
        let puzzles: Vec<_> = (0..300).map(|seed| random_puzzle(seed, 8, 7, Goal::Clear)).collect();
        let is_common =
            |has: &dyn Fn(&Room) -> bool| puzzles.iter().filter(|puzzle| has(puzzle.room())).count() >= 20;
        let has_kind = |room: &Room, kind| room.tarstuff().any(|(_, found)| found == kind);
        for kind in KINDS {
            assert!(is_common(&|room| has_kind(room, kind)), "{kind}");
        }
        assert!(is_common(&|room| has_kind(room, Kind::Tar) && has_kind(room, Kind::Mud)));
        for floor in [Floor::Wall, Floor::Pit] {
            assert!(is_common(&|room| room.tarstuff().any(|(square, _)| room[square].floor == floor)));
        }
        for starts in 0..=2 {
            assert!(is_common(&|room| room.starts.len().min(2) == starts), "{starts} starts");
        }
    }
}
