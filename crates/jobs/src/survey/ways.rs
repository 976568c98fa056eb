//! Whether a room can be won: at all, from each way in, and in a room without monsters to each way out.

use std::cmp::Reverse;

use tarstuff_puzzle::turns::{DoorColour, Exit, Ground, Key, Scene, Side, Start};
use tarstuff_puzzle::{Overrides, Square};
use tarstuff_turns::{Ending, Play};

use super::inquiry::{Inquiry, Proof, Question};
use crate::lines::{Finding, FindingKind, Verdict, Way, Win};
use crate::words;

/// A room in each state in which the player may find it.
pub(super) struct Room<'a> {
    pub(super) scene: &'a Scene,
    pub(super) once_complete: Option<&'a Scene>,
    pub(super) has_monsters: bool,
    /// Whether what is impossible here is so in the game.
    pub(super) proofs_hold: bool,
}

/// What is known of one or more questions, of which the player may pick any.
#[derive(Clone)]
pub(super) enum Standing {
    /// With whether that takes a complete level.
    Won(Question, bool),
    /// Each of these could still give a win.
    Open(Vec<Question>),
    Impossible(Proof),
}

pub(super) struct Ways {
    pub(super) overall: Standing,
    pub(super) ways_in: Vec<Way>,
    pub(super) findings: Vec<Finding>,
    /// Each way in, or each crossing, that is won. It is empty while any is undecided.
    pub(super) won: Vec<Question>,
}

impl Room<'_> {
    pub(super) fn assess(&self, inquiry: &mut Inquiry) -> Ways {
        // One search from all starts finds the easiest of them.
        let whole = self.has_monsters.then(|| self.ask(inquiry, |_| ()));
        let mut ways_in = Vec::new();
        let mut standings = Vec::new();
        let mut all_parts = Vec::new();
        for starts in self.scene.ways_in() {
            let crossings = self.crossings(inquiry, &starts);
            let parts: Vec<Standing> = match &crossings[..] {
                _ if matches!(whole, Some(Standing::Impossible(_))) => Vec::from_iter(whole.clone()),
                [] => vec![self.ask(inquiry, |scene| scene.starts.clone_from(&starts))],
                _ => crossings.iter().map(|(_, standing)| standing.clone()).collect(),
            };
            all_parts.extend_from_slice(&parts);
            let standing = Standing::best_of(parts, inquiry);
            let ways_out =
                crossings.into_iter().map(|(squares, it)| self.way(squares, &it, inquiry)).collect();
            ways_in.push(Way { ways_out, ..self.way(squares_of(&starts), &standing, inquiry) });
            standings.push((starts, standing));
        }
        let by_ways = Standing::best_of(standings.iter().map(|(_, it)| it.clone()).collect(), inquiry);
        let overall = match (whole, by_ways) {
            (Some(whole), Standing::Open(_)) | (Some(whole @ Standing::Won(..)), _) => whole,
            (_, by_ways) => by_ways,
        };
        let findings = match overall {
            Standing::Won(..) if self.proofs_hold => self.dead_ways(&standings, inquiry),
            _ => Vec::new(),
        };
        Ways { overall, ways_in, findings, won: self.wins_to_test(&all_parts, inquiry) }
    }

    /// The ways in and out that are of no use, in a room that can be won.
    fn dead_ways(&self, ways_in: &[(Vec<Start>, Standing)], inquiry: &mut Inquiry) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (starts, standing) in ways_in {
            if let Standing::Impossible(proof) = standing {
                findings.extend(self.dead_way_in(inquiry, starts, proof));
            }
        }
        findings.extend(self.dead_ways_out(inquiry));
        findings
    }

    /// The wins that must all do without a trick, if it is to be needless.
    fn wins_to_test(&self, standings: &[Standing], inquiry: &Inquiry) -> Vec<Question> {
        let mut won = won_of(standings).unwrap_or_default();
        // Stepping back out of a dead end shows nothing about its tricks.
        won.retain(|&question| self.has_monsters || !inquiry.scene(question).leave_by.is_empty());
        // The longest is the likeliest to need a trick.
        won.sort_by_key(|&question| Reverse(inquiry.win(question).map(|route| route.commands.len())));
        won
    }

    pub(super) fn verdict(&self, standing: &Standing) -> Verdict {
        match standing {
            Standing::Won(..) => Verdict::Beaten,
            Standing::Open(_) => Verdict::Open,
            Standing::Impossible(_) if self.proofs_hold => Verdict::Unbeatable,
            Standing::Impossible(_) => Verdict::Unsupported,
        }
    }

    /// The question is about a complete level only once it is impossible without.
    fn ask(&self, inquiry: &mut Inquiry, change: impl Fn(&mut Scene)) -> Standing {
        let mut first_proof = None;
        for (scene, is_complete) in [(Some(self.scene), false), (self.once_complete, true)] {
            let Some(mut scene) = scene.cloned() else { continue };
            change(&mut scene);
            let Some(question) = inquiry.ask(scene) else { return Standing::Open(Vec::new()) };
            match inquiry.impossible(question) {
                _ if inquiry.win(question).is_some() => return Standing::Won(question, is_complete),
                None => return Standing::Open(vec![question]),
                Some(proof) => first_proof.get_or_insert(proof),
            };
        }
        Standing::Impossible(first_proof.unwrap_or_default())
    }

    /// Each other way out. There is none in a room that is to be conquered.
    fn crossings(&self, inquiry: &mut Inquiry, starts: &[Start]) -> Vec<(Vec<Square>, Standing)> {
        if self.has_monsters {
            return Vec::new();
        }
        let elsewhere = leaving_by(self.scene, Exit::Other).wanted_ways_out(starts[0].square);
        let mut others = self.scene.ways_out();
        others.retain(|way| elsewhere.contains(&way[0]));
        let cross_to = |way: Vec<Square>| {
            let standing = self.ask(inquiry, |scene| {
                scene.starts = starts.to_vec();
                scene.leave_by = vec![Exit::At(way[0])];
            });
            (way, standing)
        };
        others.into_iter().map(cross_to).collect()
    }

    fn way(&self, squares: Vec<Square>, standing: &Standing, inquiry: &Inquiry) -> Way {
        Way { squares, verdict: self.verdict(standing), win: standing.win(inquiry), ways_out: Vec::new() }
    }

    /// The crossings of the room once its monsters are gone. `None` while one of them is undecided.
    pub(super) fn passages(&self, inquiry: &mut Inquiry) -> Option<Vec<Question>> {
        let scenes = self.emptied();
        let empty = self.with(&scenes);
        let crossings = self.scene.ways_in().into_iter().flat_map(|starts| empty.crossings(inquiry, &starts));
        won_of(&crossings.map(|(_, standing)| standing).collect::<Vec<_>>())
    }

    /// As designed and once complete, without hostile monsters.
    fn emptied(&self) -> (Scene, Option<Scene>) {
        let empty = |scene: &Scene| {
            let mut scene = scene.clone();
            scene.monsters.retain(|monster| !monster.species.is_hostile());
            scene.bodies.clear();
            scene
        };
        (empty(self.scene), self.once_complete.map(empty))
    }

    fn with<'a>(&self, (scene, once_complete): &'a (Scene, Option<Scene>)) -> Room<'a> {
        Room {
            scene,
            once_complete: once_complete.as_ref(),
            has_monsters: false,
            proofs_hold: self.proofs_hold,
        }
    }

    /// A way behind a green gate, or into a separate passage, is not meant for winning, and so is no finding.
    fn dead_way_in(&self, inquiry: &mut Inquiry, starts: &[Start], proof: &Proof) -> Option<Finding> {
        let is_deadly = self.has_monsters && proof.is_by_search && !self.has_closed(DoorColour::Green);
        if self.has_monsters && !is_deadly {
            let passing = self.with(&self.emptied()).ask(inquiry, |scene| {
                scene.starts = starts.to_vec();
                scene.leave_by = vec![Exit::Other];
            });
            if !matches!(passing, Standing::Impossible(_)) {
                return None;
            }
        }
        let can_step_back = self.can_step_back(starts);
        let squares = squares_of(starts);
        let text = format!(
            "From the way in at {}, the room cannot be {}: {}.{}",
            words::way(&squares),
            if self.has_monsters { "won" } else { "crossed" },
            proof.reason,
            if can_step_back { " The player can step back out." } else { "" }
        );
        Some(Finding {
            worry: is_deadly || !can_step_back,
            squares,
            ..Finding::worry(FindingKind::DeadWayIn, text)
        })
    }

    /// Stairs, or an edge that is only for leaving, by which no win leaves.
    fn dead_ways_out(&self, inquiry: &mut Inquiry) -> Vec<Finding> {
        // Those behind a blue gate are for a later visit.
        if self.has_closed(DoorColour::Blue) && self.once_complete.is_none() {
            return Vec::new();
        }
        let mut ways_out = self.scene.ways_out();
        ways_out.retain(|way| self.scene.starts.iter().all(|start| !way.contains(&start.square)));
        let mut findings = Vec::new();
        for squares in ways_out {
            let leave_there = |scene: &mut Scene| scene.leave_by = vec![Exit::At(squares[0])];
            // It may belong to a separate passage.
            if let Standing::Impossible(proof) = self.with(&self.emptied()).ask(inquiry, leave_there)
                && let Standing::Impossible(_) = self.ask(inquiry, leave_there)
            {
                let text =
                    format!("No win leaves by the way out at {}: {}.", words::way(&squares), proof.reason);
                findings.push(Finding { squares, ..Finding::worry(FindingKind::DeadWayOut, text) });
            }
        }
        findings
    }

    fn has_closed(&self, colour: DoorColour) -> bool {
        self.scene.squares().any(|square| self.scene[square].ground == Ground::Closed(colour))
    }

    fn can_step_back(&self, starts: &[Start]) -> bool {
        let Ok(puzzle) = self.scene.clone().into_puzzle(&Overrides::default()) else { return false };
        starts.iter().any(|&start| {
            let entered = Play::new(&puzzle, start);
            Side::ALL.into_iter().any(|side| {
                let mut play = entered.clone();
                play.press(Key::Move(side.direction()));
                play.ending() == Some(Ending::Left)
            })
        })
    }
}

/// Those that are won as the room is designed, if none is open.
fn won_of(standings: &[Standing]) -> Option<Vec<Question>> {
    let mut won = Vec::new();
    for standing in standings {
        match standing {
            Standing::Won(question, false) => won.push(*question),
            Standing::Won(_, true) | Standing::Open(_) => return None,
            Standing::Impossible(_) => {}
        }
    }
    Some(won)
}

impl Standing {
    fn best_of(standings: Vec<Self>, inquiry: &Inquiry) -> Self {
        let mut best: Option<Self> = None;
        for standing in standings {
            let rank = |question, needs_complete| {
                (needs_complete, inquiry.win(question).map(|it| it.commands.len()))
            };
            best = Some(match (best, standing) {
                (Some(Self::Won(old, a)), Self::Won(new, b)) if rank(new, b) < rank(old, a) => {
                    Self::Won(new, b)
                }
                (Some(Self::Open(old)), Self::Open(new)) => Self::Open([old, new].concat()),
                (Some(old @ Self::Won(..)), _) | (Some(old), Self::Impossible(_)) => old,
                (_, new) => new,
            });
        }
        best.unwrap_or(Self::Open(Vec::new()))
    }

    pub(super) fn win(&self, inquiry: &Inquiry) -> Win {
        let &Self::Won(question, needs_level_complete) = self else { return Win::default() };
        Win { needs_level_complete, ..inquiry.win(question).map(Win::of).unwrap_or_default() }
    }
}

fn leaving_by(scene: &Scene, exit: Exit) -> Scene {
    let mut scene = scene.clone();
    scene.leave_by = vec![exit];
    scene
}

fn squares_of(starts: &[Start]) -> Vec<Square> {
    let mut squares: Vec<Square> = starts.iter().map(|start| start.square).collect();
    squares.dedup();
    squares
}
