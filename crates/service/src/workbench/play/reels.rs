//! A game in each model, which can be advanced by legal steps and drawn.

use std::collections::{BTreeMap, HashSet};

use tarstuff_draw::{Frame, Picture};
use tarstuff_jobs::lines::Played;
use tarstuff_proof::{Position, blobs};
use tarstuff_puzzle::turns::{Command, Scene, Species};
use tarstuff_puzzle::{Action, Kind, Room, Solution, Square, Step};
use tarstuff_turns::Play;

use crate::workbench::picture::tile;
use crate::workbench::positions;

const LEGAL: &str = "the steps were replayed before";

pub(super) trait Reel {
    fn advance(&mut self, step: &Step);

    /// Cuts and babies so far, and what is left.
    fn counts(&self) -> [usize; 3];

    fn picture(&self) -> Picture;

    /// After the last step, what can be done on each square. Marks what a player cannot see at a glance.
    fn offer(&self, _picture: &mut Picture) -> Vec<(Square, Action)> {
        Vec::new()
    }
}

pub(super) fn of<'a>(played: &Played<'a>, steps: &'a [Step]) -> Box<dyn Reel + 'a> {
    match *played {
        Played::Cuts(puzzle, _, ref replay) => {
            let room = puzzle.room();
            let start = replay.start;
            let position = Position::new(room, start);
            Box::new(Cuts {
                room,
                steps,
                position,
                start,
                last: None,
                born: BTreeMap::new(),
                cuts: 0,
                babies: 0,
            })
        }
        Played::Blobs(puzzle, ..) => Box::new(Blobs {
            blobs: puzzle.blobs().iter().copied().collect(),
            frame: Frame::of_moves(puzzle.blobs(), steps),
            last: None,
        }),
        Played::Turns(puzzle, ref play) => {
            Box::new(Turns { scene: puzzle.scene(), play: Play::new(puzzle, play.start()) })
        }
    }
}

struct Cuts<'a> {
    room: &'a Room,
    steps: &'a [Step],
    position: Position,
    start: Option<Square>,
    /// What the last step hit, once there has been one.
    last: Option<Vec<Square>>,
    /// The babies of the last step.
    born: BTreeMap<Square, Kind>,
    cuts: usize,
    babies: usize,
}

impl Reel for Cuts<'_> {
    fn advance(&mut self, step: &Step) {
        let before = self.position.room().clone();
        let hit = match *step.actions() {
            [Action::Bomb(bomb)] => self.position.blast(bomb),
            _ => step.cuts().collect(),
        };
        let switched =
            |kind, action: &Action| if let Action::Switch(it) = action { it.swap(kind) } else { kind };
        let born = self.position.play(step).expect(LEGAL).into_iter();
        self.born = born
            .filter_map(|at| Some((at, step.actions().iter().fold(before.kind(at)?, switched))))
            .collect();
        self.cuts += step.cuts().count();
        self.babies += self.born.len();
        self.last = Some(hit);
    }

    fn counts(&self) -> [usize; 3] {
        [self.cuts, self.babies, self.position.room().tarstuff().count()]
    }

    fn picture(&self) -> Picture {
        let mut room = self.position.room().clone();
        if !self.steps.is_empty() {
            room.starts = Vec::from_iter(self.start);
        }
        let mut picture = Picture::of_room(&room);
        picture.mark(tile("stab"), self.last.as_deref().unwrap_or_default());
        for kind in Kind::ALL {
            let babies = self.born.iter().filter(|(_, born)| **born == kind).map(|(&square, _)| square);
            picture.mark(tile(Species::Baby(kind).entry().picture), &Vec::from_iter(babies));
        }
        picture
    }

    fn offer(&self, picture: &mut Picture) -> Vec<(Square, Action)> {
        let room = self.position.room();
        let cuttable = positions::cuttable(self.room, self.steps);
        picture.mark(tile("cuttable"), &cuttable);
        let mut offers: Vec<_> = cuttable.into_iter().map(|square| (square, Action::Cut(square))).collect();
        offers.extend(room.bombs().map(|bomb| (bomb, Action::Bomb(bomb))));
        offers.extend(room.switchers().map(|(square, switcher)| (square, Action::Switch(switcher))));
        offers
    }
}

struct Blobs {
    blobs: HashSet<Square>,
    frame: Frame,
    last: Option<Action>,
}

impl Reel for Blobs {
    fn advance(&mut self, step: &Step) {
        blobs::play(&mut self.blobs, step).expect(LEGAL);
        self.last = step.actions().first().copied();
    }

    fn counts(&self) -> [usize; 3] {
        [0, 0, self.blobs.len()]
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::of_blobs(&Vec::from_iter(self.blobs.iter().copied()), self.frame.clone());
        match self.last {
            Some(Action::Poke(blob)) => picture.mark(tile("stab"), &[blob]),
            Some(Action::Provoke(blob, other)) => picture.mark(tile("stab"), &[blob, other]),
            _ => {}
        }
        picture
    }

    fn offer(&self, _: &mut Picture) -> Vec<(Square, Action)> {
        let can_poke = |&(blob, poke): &(Square, Action)| {
            let near =
                blob.neighbours().into_iter().chain([blob]).filter(|square| self.blobs.contains(square));
            blobs::play(&mut near.collect(), &poke.into()).is_ok()
        };
        self.blobs.iter().map(|&blob| (blob, Action::Poke(blob))).filter(can_poke).collect()
    }
}

struct Turns<'a> {
    scene: &'a Scene,
    play: Play,
}

impl Reel for Turns<'_> {
    fn advance(&mut self, step: &Step) {
        let commands = Solution::from_iter([step.clone()]).commands().expect(LEGAL);
        self.play.act_all(&commands);
    }

    fn counts(&self) -> [usize; 3] {
        let cuts = self.play.cuts().iter().map(Vec::len).sum();
        [cuts, self.play.babies() as usize, self.play.left() as usize]
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::of_play(self.scene, &self.play);
        picture.link(self.scene);
        picture
    }

    fn offer(&self, _: &mut Picture) -> Vec<(Square, Action)> {
        let offer = |command| match command {
            Command::Place(square) => Some((square, Action::Place(square))),
            Command::SwitchTo(square) => Some((square, Action::SwitchTo(square))),
            _ => None,
        };
        self.play.commands().into_iter().filter_map(offer).collect()
    }
}
