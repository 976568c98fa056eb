//! Puts a proof in a player's words. Nothing here is trusted: it only describes steps.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Colour, Corner, Goal, Kind, Square, Status};

use crate::Certificate;
use crate::check::{Facts, corners, helpers};
use crate::format::{Fact, Runs, Step};
use crate::invariants::blobs;

/// A proof in words, with what to draw on the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The main reason in a few words, such as "value 1: one corner must stay".
    pub summary: String,
    /// The argument, one idea a paragraph.
    pub paragraphs: Vec<String>,
    /// What the paragraphs point at. Where marks overlap, the later one shows.
    pub marks: Vec<Marks>,
}

/// Places that are drawn with one symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// The symbol.
    pub symbol: char,
    /// What it stands for, for the legend.
    pub meaning: String,
    /// Where it goes.
    pub places: Places,
}

/// Squares, or the corners between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Places {
    /// Squares.
    Squares(Vec<Square>),
    /// Corners.
    Corners(Vec<Corner>),
}

impl Certificate {
    /// Describes the proof. It means something only if [`Certificate::check`] accepts the certificate.
    pub fn explain(&self) -> Explanation {
        let facts = Facts::new(self.puzzle.room());
        let mut teller =
            Teller { certificate: self, facts, reasons: Vec::new(), told: Explanation::default() };
        teller.outnumbered();
        teller.never_cut();
        teller.barriers();
        teller.counting();
        teller.cases();
        if teller.reasons.is_empty() {
            teller.plain();
        }
        Explanation { summary: teller.reasons[..teller.reasons.len().min(2)].join("; "), ..teller.told }
    }
}

struct Teller<'a> {
    certificate: &'a Certificate,
    facts: Facts<'a>,
    /// The short form of each paragraph.
    reasons: Vec<String>,
    told: Explanation,
}

impl<'a> Teller<'a> {
    fn steps(&self) -> &'a [Step] {
        &self.certificate.proof.steps
    }

    fn say(&mut self, reason: String, paragraph: String) {
        self.reasons.push(reason);
        self.told.paragraphs.push(paragraph);
    }

    fn mark(&mut self, symbol: char, meaning: &str, places: Places) {
        if places != Places::Squares(Vec::new()) && places != Places::Corners(Vec::new()) {
            self.told.marks.push(Marks { symbol, meaning: meaning.to_owned(), places });
        }
    }

    fn numbers(&self, runs: &Runs) -> Vec<u32> {
        let numbers = runs.runs().unwrap_or_default().into_iter().flatten();
        numbers.take_while(|&number| (number as usize) < self.facts.len()).collect()
    }

    /// Tar corners of one colour with too few partners of the other.
    fn outnumbered(&mut self) {
        let room = self.facts.room;
        let (mut many, mut few) = (BTreeSet::new(), BTreeSet::new());
        for step in self.steps() {
            if let Step::Count { corners: listed, light, dark } = step
                && light.signum() * dark.signum() == -1
            {
                let colour = if light.is_positive() { Colour::Light } else { Colour::Dark };
                let listed = corners(&self.facts, &self.numbers(listed)).unwrap_or_default();
                let (own, partners): (Vec<_>, Vec<_>) =
                    listed.into_iter().partition(|corner| corner.colour() == colour);
                many.extend(own);
                few.extend(partners);
            }
        }
        let Some(spare) = many.len().checked_sub(few.len()).filter(|&spare| spare > 0) else { return };
        let is_listed = |corner: &Corner| many.contains(corner) || few.contains(corner);
        let touched: Vec<_> =
            blobs(room).into_iter().filter(|blob| blob.corners.iter().any(is_listed)).collect();
        let must_stay = format!("{} must stay", counted(spare, "corner"));
        let reason = match &touched[..] {
            [blob] if blob.corners.iter().all(is_listed) => format!("value {spare}: {must_stay}"),
            _ => format!(
                "{} of tar can pair off with only {}: {must_stay}",
                counted(many.len(), "corner"),
                few.len()
            ),
        };
        let paragraph = format!(
            "A corner is a point with tarstuff on all four sides, and every cut in tar takes two that lie side by side. \
             The corners marked o can only be taken together with one marked +. They number {} against {}, so {must_stay}.",
            many.len(),
            few.len()
        );
        self.say(reason, paragraph);
        self.mark('o', "corners that outnumber their partners", Places::Corners(many.into_iter().collect()));
        self.mark('+', "their partners", Places::Corners(few.into_iter().collect()));
    }

    /// A set of facts that nothing outside can start.
    fn never_cut(&mut self) {
        let room = self.facts.room;
        let Some(Step::First { among, .. }) = self.steps().first() else { return };
        let among = self.numbers(among);
        if helpers(&self.facts, &among).is_ok_and(|helpers| !helpers.is_empty()) {
            return;
        }
        let is_never = |fact| among.binary_search(&self.facts.number(fact)).is_ok();
        let stays = |corner: &Corner| room.encloses(*corner) && is_never(Fact::gone(*corner));
        let stuck: Vec<Square> = room
            .tarstuff()
            .map(|(square, _)| square)
            .filter(|square| square.corners().iter().any(stays))
            .collect();
        let is_stuck = |square: &Square| stuck.binary_search(square).is_ok();
        let is_out_of_reach = |&square: &Square| {
            let shape = crate::rules::shape(room, square);
            self.facts.masks(square).any(|mask| mask == shape) && is_never(Fact::Stand(square, shape))
        };
        let unreached: Vec<Square> = stuck.iter().copied().filter(is_out_of_reach).collect();
        let goal = self.certificate.claim.goal;
        let is_barred = |&target: &Square| is_never(self.facts.walk(target)) || is_never(Fact::Near(target));
        let lost: Vec<Square> =
            room.targets().filter(|at| is_stuck(at) || goal == Goal::Reach && is_barred(at)).collect();

        let mut reason = match lost.len() {
            0 if stuck.is_empty() || goal.needs_targets() => return,
            _ if !goal.needs_targets() => format!("{} can never be removed", counted(stuck.len(), "square")),
            n if goal == Goal::Reach => format!("{} can never be reached", counted(n, "target")),
            n => format!("{} can never be uncovered", counted(n, "target")),
        };
        let mut paragraph = format!(
            "Suppose that no cut ever spoiled another, and make every cut that opens up. Even then {reason}: \
             each cut that would help waits for another that cannot be made."
        );
        if !unreached.is_empty() {
            reason += ", as the cuts are out of reach";
            paragraph += " The squares marked ! could be cut, but the player can never get beside them.";
        }
        let mut colours = BTreeSet::new();
        for blob in blobs(room).iter().filter(|blob| blob.kind == Kind::Gel && blob.corners.iter().any(stays))
        {
            let open = blob.cuttable_colours(room);
            let at = blob.squares[0];
            match [Colour::Light, Colour::Dark].map(|colour| open.contains(&colour).then_some(colour)) {
                [None, None] => paragraph += &format!(" The gel at {at} has no inside corner to start from."),
                [Some(only), None] | [None, Some(only)] => {
                    colours.insert(only.to_string());
                    paragraph += &format!(
                        " A cut in gel opens only squares of its own checkerboard colour (0,0 is light), \
                         and the gel at {at} starts with {only} ones only."
                    );
                }
                _ => {}
            }
        }
        if let (Some(only), 1) = (colours.first(), colours.len()) {
            reason += &format!(" (the gel is only ever cut on {only} squares)");
        }
        self.say(reason, paragraph);
        self.mark('=', "tarstuff that can never be removed", Places::Squares(stuck));
        self.mark('!', "cuts that can never be reached", Places::Squares(unreached));
        self.mark(
            'X',
            "targets that are lost",
            Places::Squares(if goal.needs_targets() { lost } else { Vec::new() }),
        );
    }

    /// Sets of cuts of which one is needed.
    fn barriers(&mut self) {
        if !matches!(self.certificate.claim.goal, Goal::Uncover | Goal::Reach) {
            return;
        }
        let barriers = self.steps().iter().filter_map(|step| match step {
            Step::First { among, facts } if facts.written_len() == 1 => Some(among),
            _ => None,
        });
        let Some(nearest) = barriers.clone().min_by_key(|among| among.written_len()) else { return };
        let cuts = helpers(&self.facts, &self.numbers(nearest)).unwrap_or_default().into_iter();
        let squares = cuts.filter_map(|cut| match Fact::from_number(cut, self.facts.room)? {
            Fact::Cut(square, _) => Some(square),
            _ => None,
        });
        let squares: BTreeSet<Square> = squares.collect();
        let count = counted(barriers.count(), "barrier");
        self.say(
            format!("the way to the targets crosses {count} of cuts"),
            format!(
                "A barrier is a set of cuts of which one must be made before anything behind it can go. The proof \
                 weighs {count}, sharing out each cut among the barriers that it crosses."
            ),
        );
        self.mark('?', "one of the barriers", Places::Squares(squares.into_iter().collect()));
    }

    /// What a cut takes, and what corners cover.
    fn counting(&mut self) {
        if self.steps().iter().any(|step| matches!(step, Step::Cover { .. })) {
            self.told.paragraphs.push(
                "One corner that stays keeps its four squares covered, and each further one of its colour keeps three more."
                    .to_owned(),
            );
        }
        let is_tally = |step: &&Step| matches!(step, Step::Count { light, dark, .. } if light == dark);
        let tallied: BTreeSet<Corner> = (self.steps().iter().filter(is_tally))
            .flat_map(|step| match step {
                Step::Count { corners: listed, .. } => {
                    corners(&self.facts, &self.numbers(listed)).unwrap_or_default()
                }
                _ => Vec::new(),
            })
            .collect();
        let takes =
            [(Kind::Tar, "two"), (Kind::Mud, "one"), (Kind::Gel, "at most three")].map(|(kind, takes)| {
                let count =
                    tallied.iter().filter(|corner| self.facts.room.kind(corner.0) == Some(kind)).count();
                (count > 0)
                    .then(|| format!("{} of {kind}, and a cut takes {takes}", counted(count, "corner")))
            });
        let takes: Vec<String> = takes.into_iter().flatten().collect();
        if !takes.is_empty() {
            let paragraph =
                format!("Tarstuff is gone when its corners are. Here the proof counts {}.", takes.join("; "));
            self.say(takes.join("; "), paragraph);
        }
    }

    /// Search, which has no picture.
    fn cases(&mut self) {
        let lemmas =
            self.steps().iter().filter(|step| matches!(step, Step::Clause { .. } | Step::Sum { .. })).count();
        let is_search = lemmas > 8 || self.reasons.is_empty() && !self.steps().is_empty();
        if is_search {
            let steps = counted(self.steps().len(), "step");
            self.reasons.insert(0, format!("shown case by case, in {steps}"));
            self.told.paragraphs.push(format!(
                "No one picture shows the whole of it. The proof works out which cuts need and exclude which others, \
                 and adds up what that costs, in {steps}."
            ));
        }
    }

    /// A proof without steps.
    fn plain(&mut self) {
        let claim = &self.certificate.claim;
        let reason = match claim.goal {
            _ if claim.status != Status::Optimal => "nothing is proven beyond the obvious bound",
            Goal::Clear | Goal::Uncover | Goal::Reach => "no cut is needed",
            Goal::LeastLeft => "nothing is left",
            Goal::MostTargets => "every target is uncovered",
            Goal::MostBabies => "there is no more tarstuff for a baby to come from",
        };
        self.say(reason.to_owned(), format!("The bound needs no argument: {reason}."));
    }
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{count} {noun}s") }
}
