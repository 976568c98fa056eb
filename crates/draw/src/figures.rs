//! The player, the monsters and the swords of the turn model.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::catalogue::{Element, SERPENT_BODY};
use tarstuff_puzzle::turns::{Direction, Monster, Scene, Species, Start, TurnPuzzle};
use tarstuff_turns::Play;

use crate::path::line_through;
use crate::picture::Picture;
use crate::text::put;

/// Who stands in a room.
pub struct Figures {
    /// Where the player is, or may start.
    pub players: Vec<Square>,
    /// Of a serpent, the head.
    pub monsters: Vec<Monster>,
    /// Each serpent, from its head to its tail.
    pub bodies: Vec<Vec<Square>>,
    /// Those whose swords are drawn.
    pub armed: Vec<Start>,
}

impl Figures {
    /// As they stand now.
    pub fn of_play(play: &Play) -> Self {
        Self {
            players: vec![play.player().square],
            monsters: play.monsters().collect(),
            bodies: play.bodies().collect(),
            armed: play.armed().collect(),
        }
    }

    /// As a scene lists them, which need not be a valid puzzle. Only a player who can start in just one way gets
    /// a sword.
    pub(crate) fn as_listed(scene: &Scene) -> Self {
        let mut armed: Vec<Start> =
            scene.monsters.iter().filter_map(|monster| monster.sword_bearer()).collect();
        let mut players = Vec::new();
        for ways in scene.starts.chunk_by(|a, b| a.square == b.square) {
            players.push(ways[0].square);
            if let [only] = ways {
                armed.push(*only);
            }
        }
        Self { players, monsters: scene.monsters.clone(), bodies: scene.bodies.clone(), armed }
    }

    /// With the player on each of these starts. One who may face several ways there gets no sword.
    pub fn as_designed(puzzle: &TurnPuzzle, starts: &[Start]) -> Self {
        let mut armed = Vec::new();
        for ways in starts.chunk_by(|a, b| a.square == b.square) {
            let entered = Play::new(puzzle, ways[0]);
            armed.extend(entered.armed().filter(|&bearer| ways.len() == 1 || bearer != entered.player()));
        }
        armed.sort_unstable();
        armed.dedup();
        Self {
            players: starts.iter().map(|start| start.square).collect(),
            monsters: puzzle.scene().monsters.clone(),
            bodies: puzzle.scene().bodies.clone(),
            armed,
        }
    }
}

impl Picture {
    pub(crate) fn figures(&mut self, figures: &Figures) {
        for body in &figures.bodies {
            self.serpent(body);
        }
        let others = figures.monsters.iter().filter(|monster| monster.species != Species::Serpent);
        self.lay_elements(others.map(|monster| (monster.square, Element::Monster(monster.species))));
        for monster in &figures.monsters {
            if let Species::AwakeEye(facing) = monster.species {
                self.lay_turned("facing", monster.square, facing);
            }
        }
        self.lay("player", figures.players.iter().copied());
        for bearer in &figures.armed {
            self.lay_turned("sword", bearer.sword(), bearer.facing);
        }
    }

    /// One thick line, so that coils which touch stay apart. The head looks away from the neck.
    fn serpent(&mut self, body: &[Square]) {
        let Some((&head, rest)) = body.split_first() else { return };
        let line = line_through(self.points(body.iter().copied()));
        put!(self.body, r##"<polyline fill="none" stroke="#1d2230" stroke-width="6" points="{line}"/>"##);
        put!(self.body, r##"<polyline fill="none" stroke="#d63b30" stroke-width="5" points="{line}"/>"##);
        self.lay(SERPENT_BODY.picture, rest.iter().copied());

        let leads_to_head = |way: &Direction| {
            let (dx, dy) = way.step();
            rest.first().is_some_and(|neck| neck.offset(dx, dy) == head)
        };
        let facing = Direction::ALL.into_iter().find(leads_to_head).unwrap_or(Direction::N);
        self.lay_turned(Species::Serpent.entry().picture, head, facing);
    }
}
