//! Whether a room can be won: at all, from each way in, and in a room without monsters to each way out.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Exit, Scene, Start};

use super::inquiry::{Inquiry, Question};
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
    Impossible(String),
}

pub(super) struct Ways {
    pub(super) overall: Standing,
    pub(super) ways_in: Vec<Way>,
    pub(super) findings: Vec<Finding>,
    /// Each way in, or each crossing, that is won as the room is designed.
    pub(super) won: Vec<Question>,
}

impl Room<'_> {
    pub(super) fn assess(&self, inquiry: &mut Inquiry) -> Ways {
        // One search from all starts finds the easiest of them.
        let whole = self.has_monsters.then(|| self.ask(inquiry, |_| ()));
        let mut ways_in = Vec::new();
        let mut standings = Vec::new();
        let mut won = Vec::new();
        for starts in self.scene.ways_in() {
            let crossings = self.crossings(inquiry, &starts);
            let parts: Vec<Standing> = match &crossings[..] {
                [] => vec![self.ask(inquiry, |scene| scene.starts.clone_from(&starts))],
                _ => crossings.iter().map(|(_, standing)| standing.clone()).collect(),
            };
            won.extend(
                parts
                    .iter()
                    .filter_map(|part| if let Standing::Won(it, false) = part { Some(*it) } else { None }),
            );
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
            Standing::Won(..) if self.proofs_hold => self.dead_ways_in(inquiry, &standings),
            _ => Vec::new(),
        };
        Ways { overall, ways_in, findings, won }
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
        let mut first_reason = None;
        for (scene, is_complete) in [(Some(self.scene), false), (self.once_complete, true)] {
            let Some(mut scene) = scene.cloned() else { continue };
            change(&mut scene);
            let Some(question) = inquiry.ask(scene) else { return Standing::Open(Vec::new()) };
            match inquiry.impossible(question) {
                _ if inquiry.win(question).is_some() => return Standing::Won(question, is_complete),
                None => return Standing::Open(vec![question]),
                Some(reason) => first_reason.get_or_insert(reason.to_owned()),
            };
        }
        Standing::Impossible(first_reason.unwrap_or_default())
    }

    /// Each other way out. There is none in a room that is to be conquered.
    fn crossings(&self, inquiry: &mut Inquiry, starts: &[Start]) -> Vec<(Vec<Square>, Standing)> {
        let mut others = self.scene.ways_out();
        let elsewhere = leaving_by(self.scene, Exit::Other).wanted_ways_out(starts[0].square);
        others.retain(|way| !self.has_monsters && elsewhere.contains(&way[0]));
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

    /// Many rooms have a way that is only for leaving, or for passing through. That is no worry.
    fn dead_ways_in(&self, inquiry: &mut Inquiry, standings: &[(Vec<Start>, Standing)]) -> Vec<Finding> {
        let is_won = |(_, standing): &&(_, Standing)| matches!(standing, Standing::Won(..));
        let live: Vec<Start> =
            standings.iter().filter(is_won).flat_map(|(starts, _)| starts.clone()).collect();
        let mut findings = Vec::new();
        for (starts, standing) in standings {
            let Standing::Impossible(reason) = standing else { continue };
            let squares = squares_of(starts);
            let mut without_monsters = |starts: &[Start], exit| {
                self.ask(inquiry, |scene| {
                    scene.monsters.retain(|monster| !monster.species.is_hostile());
                    scene.bodies.clear();
                    scene.starts = starts.to_vec();
                    scene.leave_by = vec![exit];
                })
            };
            let is_a_way_out = self.scene.ways_out().iter().flatten().any(|square| squares.contains(square));
            let purpose = if !is_a_way_out {
                None
            } else if !matches!(without_monsters(&live, Exit::At(squares[0])), Standing::Impossible(_)) {
                Some(" It may be meant as a way out.")
            } else if !matches!(without_monsters(starts, Exit::Other), Standing::Impossible(_)) {
                Some(" It may be meant for passing through.")
            } else {
                None
            };
            let deed = if self.has_monsters { "won" } else { "crossed" };
            let text = format!(
                "From the way in at {}, the room cannot be {deed}: {reason}.{}",
                words::way(&squares),
                purpose.unwrap_or_default()
            );
            findings.push(Finding {
                worry: purpose.is_none(),
                squares,
                ..Finding::worry(FindingKind::DeadWayIn, text)
            });
        }
        findings
    }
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
