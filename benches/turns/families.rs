//! Moves simulated per second for each family of elements, in a whole room with some walls and 20 monsters.
//!
//! Nothing keeps these monsters from the player. So random plays are found first, each for as long as nobody
//! need die, and only their replays are timed.

use std::time::Instant;

use fastrand::Rng;
use tarstuff_puzzle::turns::{
    Cell, Command, Direction, Ground, Monster, Potion, Scene, Side, Species, Start, Thing, TurnPuzzle,
};
use tarstuff_puzzle::{Kind, Overrides, Square};
use tarstuff_turns::Play;

const MONSTERS: usize = 20;
const PLAYS: usize = 100;
/// Long enough for queens to lay three times.
const LONGEST_PLAY: usize = 100;
/// Of a floor or a thing that is strewn about.
const STREWN: usize = 150;
const START: Start = Start { square: Square::new(19, 16), facing: Direction::N };
/// No monster starts nearer to the player.
const HEAD_START: i32 = 8;
const SERPENT_LENGTH: i32 = 5;

type Furnish = fn(&mut Room);

const FAMILIES: [(&str, Furnish); 14] = [
    ("roaches", |room| room.add(Species::Roach, MONSTERS)),
    ("eyes", eyes),
    ("queens", |room| room.add(Species::Queen, MONSTERS)),
    ("wraithwings", |room| room.add(Species::Wraithwing, MONSTERS)),
    ("goblins", |room| room.add(Species::Goblin, MONSTERS)),
    ("serpents", serpents),
    ("brains", brains),
    ("doubles", doubles),
    ("speed", speed),
    ("tunnels", tunnels),
    ("hot tiles", |room| room.strew_among_roaches(|cell| cell.ground = Ground::Hot)),
    ("mirrors", |room| room.strew_among_roaches(|cell| cell.thing = Some(Thing::Mirror))),
    ("seep", seep),
    ("golems and wubbas", golems_and_wubbas),
];

/// A room being furnished.
struct Room {
    scene: Scene,
    random: Rng,
}

impl Room {
    /// Tar lies along the west side, and short walls stand in staggered rows.
    fn new() -> Self {
        let mut scene = Scene::new(38, 32).expect("that is a room's size");
        for square in scene.squares() {
            if square.x < 4 {
                scene[square].thing = Some(Thing::Tarstuff(Kind::Tar));
            } else if square.y % 5 == 3 && (square.x + square.y) % 10 < 5 {
                scene[square].ground = Ground::Wall;
            }
        }
        scene.starts = vec![START];
        Self { scene, random: Rng::with_seed(0) }
    }

    fn is_empty(&self, square: Square, ground: Ground) -> bool {
        let Scene { monsters, bodies, .. } = &self.scene;
        self.scene.contains(square)
            && square != START.square
            && self.scene[square].ground == ground
            && self.scene[square].thing.is_none()
            && monsters.iter().all(|monster| monster.square != square)
            && bodies.iter().all(|body| !body.contains(&square))
    }

    fn pick(&mut self, suits: impl Fn(&Self, Square) -> bool) -> Square {
        let squares: Vec<Square> = self.scene.squares().filter(|&square| suits(self, square)).collect();
        self.random.choice(squares).expect("the room has space")
    }

    fn add_on(&mut self, ground: Ground, species: Species, count: usize) {
        for _ in 0..count {
            let square = self.pick(|room, square| is_far(square) && room.is_empty(square, ground));
            self.scene.monsters.push(Monster { species, square });
        }
    }

    fn add(&mut self, species: Species, count: usize) {
        self.add_on(Ground::Floor, species, count);
    }

    fn strew(&mut self, count: usize, change: impl Fn(&mut Cell)) {
        for _ in 0..count {
            let square = self.pick(|room, square| room.is_empty(square, Ground::Floor));
            change(&mut self.scene[square]);
        }
    }

    fn strew_among_roaches(&mut self, change: fn(&mut Cell)) {
        self.strew(STREWN, change);
        self.add(Species::Roach, MONSTERS);
    }
}

fn is_far(square: Square) -> bool {
    (square.x - START.square.x).abs().max((square.y - START.square.y).abs()) >= HEAD_START
}

fn eyes(room: &mut Room) {
    for facing in Direction::ALL.into_iter().cycle().take(MONSTERS) {
        room.add(Species::Eye(facing), 1);
    }
}

fn serpents(room: &mut Room) {
    let body = |head: Square| (0..SERPENT_LENGTH).map(move |dx| head.offset(dx, 0));
    for _ in 0..MONSTERS {
        let head =
            room.pick(|room, head| body(head).all(|it| is_far(it) && room.is_empty(it, Ground::Floor)));
        room.scene.monsters.push(Monster { species: Species::Serpent, square: head });
        room.scene.bodies.push(body(head).collect());
    }
}

fn brains(room: &mut Room) {
    room.add(Species::Brain, 1);
    room.add(Species::Roach, MONSTERS);
}

fn doubles(room: &mut Room) {
    for double in [Species::Mimic, Species::Clone, Species::Decoy] {
        room.add(double(Direction::N), 2);
    }
    for potion in [Potion::Mimic, Potion::Clone, Potion::Decoy] {
        room.strew(STREWN / 10, |cell| cell.thing = Some(Thing::Potion(potion)));
    }
    room.add(Species::Roach, MONSTERS);
}

fn speed(room: &mut Room) {
    room.scene[START.square].thing = Some(Thing::Potion(Potion::Speed));
    room.add(Species::Roach, MONSTERS);
}

fn tunnels(room: &mut Room) {
    for side in [Side::N, Side::E, Side::S, Side::W] {
        room.strew(STREWN / 4, |cell| cell.ground = Ground::Tunnel(side));
    }
    room.add(Species::Roach, MONSTERS);
}

fn seep(room: &mut Room) {
    room.add_on(Ground::Wall, Species::Seep, MONSTERS);
}

fn golems_and_wubbas(room: &mut Room) {
    room.add(Species::Golem, MONSTERS / 2);
    room.add(Species::Wubba, MONSTERS / 2);
}

fn furnished(furnish: Furnish) -> TurnPuzzle {
    let mut room = Room::new();
    furnish(&mut room);
    room.scene.into_puzzle(&Overrides::default()).expect("the room is a puzzle")
}

/// A golem leaves rubble, so the hostile ones are counted too.
fn nobody_died(before: &Play, after: &Play) -> bool {
    after.ending().is_none()
        && after.hostile() >= before.hostile()
        && after.monsters().count() >= before.monsters().count()
}

fn harmless_play(entered: &Play, random: &mut Rng) -> Vec<Command> {
    let mut play = entered.clone();
    let mut commands = Vec::new();
    while commands.len() < LONGEST_PLAY {
        let mut choices = play.commands();
        random.shuffle(&mut choices);
        let if_harmless = |command| {
            let mut next = play.clone();
            (next.act(command) && nobody_died(&play, &next)).then_some((command, next))
        };
        let Some((command, next)) = choices.into_iter().find_map(if_harmless) else { break };
        commands.push(command);
        play = next;
    }
    commands
}

pub(crate) fn measure_all(least_moves: usize) {
    for (name, furnish) in FAMILIES {
        let entered = Play::new(&furnished(furnish), START);
        assert!(entered.monsters().count() >= MONSTERS, "{name}: monsters die on entry");
        let mut random = Rng::with_seed(0);
        let plays: Vec<_> = (0..PLAYS).map(|_| harmless_play(&entered, &mut random)).collect();
        let moves: usize = plays.iter().map(Vec::len).sum();
        let rounds = least_moves.div_ceil(moves);

        let started = Instant::now();
        for commands in plays.iter().cycle().take(rounds * PLAYS) {
            let mut play = entered.clone();
            play.act_all(commands);
            assert_eq!(play.turns() as usize, commands.len(), "{name}: the play stopped early");
            assert!(nobody_died(&entered, &play), "{name}: somebody died");
        }
        let rate = (rounds * moves) as f64 / started.elapsed().as_secs_f64();
        println!(
            "{name:>17}: {:5.2} million moves a second, in plays of {} moves",
            rate / 1e6,
            moves / PLAYS
        );
    }
}
