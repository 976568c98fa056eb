//! One case in words and marks.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Corner, Square};

use super::dead_end::DeadEnd;
use super::{Argument, Case, Ground, Step};
use crate::explain::circuit::Need;
use crate::explain::counting::with_partners;
use crate::explain::explanation::{Explanation, Places};
use crate::explain::reach::{self, OUT_OF_REACH, Reach};
use crate::explain::words::{counted, listed};

impl Argument<'_> {
    pub(super) fn tell(&self, cases: &[Case]) -> Vec<Explanation> {
        let mut pictures = Vec::new();
        let mut before: Vec<String> = Vec::new();
        for (number, case) in (1..).zip(cases) {
            let chosen = case.iter().filter(|step| matches!(step.ground, Ground::OneOf(_)));
            let title = match cases.len() {
                1 => format!("Why {}", self.part.verdict()),
                _ => format!("Case {number}: {}", cuts_at(&squares_of(chosen))),
            };
            let sentences = self.sentences(case);
            let shared = sentences.iter().zip(&before).take_while(|(one, other)| one == other).count();
            let opening = (shared > 0).then(|| format!("Begin as in case {}.", number - 1));
            let told = opening.into_iter().chain(sentences[shared..].iter().cloned()).collect();
            pictures.push(self.picture(case, title, told));
            before = sentences;
        }
        pictures
    }

    fn sentences(&self, case: &[Step]) -> Vec<String> {
        // A cut is named once, however many of its knots matter.
        let mut named = BTreeSet::new();
        let is_news = |step: &&Step| {
            let is_new_cut = step.by.is_none_or(|square| named.insert(square));
            is_new_cut || matches!(step.ground, Ground::OneOf(_))
        };
        let news: Vec<Step> = case.iter().filter(is_news).cloned().collect();
        let is_one_need = |one: &Step, other: &Step| match (&one.ground, &other.ground) {
            (Ground::Forced(one), Ground::Forced(other)) => {
                self.subject(case, *one) == self.subject(case, *other)
            }
            _ => false,
        };
        news.chunk_by(is_one_need).map(|run| self.sentence(case, run)).collect()
    }

    fn picture(&self, case: &[Step], title: String, mut sentences: Vec<String>) -> Explanation {
        let dead_end = self.dead_end(case).expect("a case comes to a dead end");
        let unreached = self.cuts_out_of_reach(case, &dead_end);
        sentences.push(match dead_end {
            DeadEnd::Unmet(need) if !unreached.is_empty() => reach::sentence(&self.subject(case, need)),
            _ => self.ending(case, &dead_end),
        });
        let told = Explanation::new(title, sentences.join(" "));
        let told = match dead_end {
            DeadEnd::Outnumbered { many, few } => with_partners(told, many, few),
            DeadEnd::Unmet(_) if case.is_empty() => told
                .marking('=', "tarstuff that can never be removed", Places::Squares(self.stuck()))
                .marking('!', OUT_OF_REACH, Places::Squares(unreached)),
            DeadEnd::Unmet(need) => {
                let undone = case.iter().filter(|step| step.by.is_some()).map(|step| step.knot).collect();
                told.marking('+', "knots that these cuts undo", Places::Corners(undone)).marking(
                    '!',
                    "cuts that are spoilt, as they would have to undo one of those too",
                    Places::Squares(self.spoilt(case, need)),
                )
            }
        };
        told.marking('X', &format!("to be {}", self.part.done()), Places::Squares(self.part.wanted.clone()))
            .marking('*', "cuts that must be made", Places::Squares(squares_of(case)))
    }

    /// Those that are to blame for a dead end that comes before any cut.
    fn cuts_out_of_reach(&self, case: &[Step], dead_end: &DeadEnd) -> Vec<Square> {
        match dead_end {
            DeadEnd::Unmet(need) if case.is_empty() && self.part.room.needs_reach() => {
                Reach::new(self.part).cuts_for(*need)
            }
            _ => Vec::new(),
        }
    }

    /// One choice, or the steps that one need forces.
    fn sentence(&self, case: &[Step], run: &[Step]) -> String {
        let cuts = squares_of(run);
        match &run[0].ground {
            Ground::OneOf(squares) => format!(
                "The {} must be undone, and only a cut at {} can do that. Say it is the one at {}.",
                knot_name(run[0].knot),
                listed(squares, "or"),
                cuts[0]
            ),
            Ground::Forced(need) => {
                let knots: Vec<Square> =
                    run.iter().filter(|step| step.by.is_none()).map(|step| step.knot.0).collect();
                let mut takes = Vec::from_iter((!cuts.is_empty()).then(|| cuts_at(&cuts)));
                if !knots.is_empty() {
                    let noun = if knots.len() == 1 { "knot" } else { "knots" };
                    takes.push(format!("undoing the {noun} south-east of {}", listed(&knots, "and")));
                }
                format!("There is no way to {} without {}.", self.subject(case, *need), takes.join(", and "))
            }
        }
    }

    fn ending(&self, case: &[Step], dead_end: &DeadEnd) -> String {
        match dead_end {
            DeadEnd::Unmet(need) if self.spoilt(case, *need).is_empty() => {
                let in_reach = if self.part.room.needs_reach() { " within the player's reach" } else { "" };
                format!(
                    "The cuts that it would take to {} never open up{in_reach}.",
                    self.subject(case, *need)
                )
            }
            DeadEnd::Unmet(need) => {
                let spoilt = self.spoilt(case, *need);
                let (cuts, them) =
                    if spoilt.len() == 1 { ("the cut", "it") } else { ("the cuts", "one of them") };
                format!(
                    "That spoils {cuts} at {}, and every chain of cuts that could still {} needs {them}.",
                    listed(&spoilt, "and"),
                    self.subject(case, *need)
                )
            }
            DeadEnd::Outnumbered { many, few } => format!(
                "The {} marked o must be undone. A cut in tar undoes two knots side by side, and the cuts that are \
                 left pair these only with the {} marked +. That is one too few.",
                counted(many.len(), "knot"),
                counted(few.len(), "knot")
            ),
        }
    }

    /// Follows "no way to".
    fn subject(&self, case: &[Step], need: Need) -> String {
        match need {
            Need::Wanted(square) if self.part.is_to_reach => format!("reach {square}"),
            Need::Wanted(square) => format!("free {square}"),
            Need::Undone(knot) => match case.iter().find_map(|step| step.by.filter(|_| step.knot == knot)) {
                Some(square) => format!("make the cut at {square}"),
                None => format!("undo the {}", knot_name(knot)),
            },
        }
    }

    fn stuck(&self) -> Vec<Square> {
        let room = &self.part.room;
        let reached = self.reach(&[], |_| false);
        let stays =
            |&knot: &Corner| room.encloses(knot) && !self.circuit.is_met(Need::Undone(knot), &reached);
        room.squares().filter(|square| square.corners().iter().any(stays)).collect()
    }

    fn spoilt(&self, case: &[Step], need: Need) -> Vec<Square> {
        let missed = self.circuit.missed(need, &self.reach(case, |_| false));
        BTreeSet::from_iter(missed.iter().map(|cut| cut.square)).into_iter().collect()
    }
}

/// Where these steps cut, each square once.
fn squares_of<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<Square> {
    let mut seen = BTreeSet::new();
    steps.into_iter().filter_map(|step| step.by).filter(|&square| seen.insert(square)).collect()
}

fn cuts_at(squares: &[Square]) -> String {
    format!("{} at {}", if squares.len() == 1 { "a cut" } else { "cuts" }, listed(squares, "and"))
}

fn knot_name(knot: Corner) -> String {
    format!("knot south-east of {}", knot.0)
}
