//! Explains a proof about a room, from the arguments that have a picture and what is left.

use tarstuff_puzzle::{Claim, Goal, Puzzle};

use super::explanation::Explanation;
use super::outline::Outline;
use super::words::counted;
use super::{barriers, counting, stuck};
use crate::trusted::format::Proof;

pub(super) fn explain(puzzle: &Puzzle, claim: &Claim, proof: &Proof) -> Explanation {
    Cuts { puzzle, claim, proof, is_brief: false }.explain()
}

pub(super) fn summary(puzzle: &Puzzle, claim: &Claim, proof: &Proof) -> String {
    Cuts { puzzle, claim, proof, is_brief: true }.explain().summary
}

/// The explanation, if pictures tell the whole of it.
pub(super) fn pictured(puzzle: &Puzzle, claim: &Claim, proof: &Proof) -> Option<Explanation> {
    let has_cases = Outline::new(puzzle, claim, proof).has_cases;
    Some(explain(puzzle, claim, proof)).filter(|told| !has_cases && !told.marks.is_empty())
}

/// A certificate about a room.
struct Cuts<'a> {
    puzzle: &'a Puzzle,
    claim: &'a Claim,
    proof: &'a Proof,
    is_brief: bool,
}

impl Cuts<'_> {
    fn explain(&self) -> Explanation {
        let parts = if self.proof.exhaustive {
            vec![self.every_play()]
        } else if self.proof.steps.is_empty() {
            vec![self.obvious()]
        } else {
            self.arguments()
        };
        let mut whole = Explanation::default();
        for part in parts {
            whole.append(part);
        }
        if let Some(tie) = self.claim.tie_break.filter(|tie| tie.bound > 0) {
            let cuts = counted(tie.bound as usize, "cut");
            whole.paragraphs.push(format!("A second proof shows that doing as well takes at least {cuts}."));
        }
        whole
    }

    fn arguments(&self) -> Vec<Explanation> {
        let outline =
            Outline { is_brief: self.is_brief, ..Outline::new(self.puzzle, self.claim, self.proof) };
        let pictures = [counting::outnumbered, stuck::stuck, barriers::barriers, counting::tally];
        let mut parts: Vec<Explanation> = pictures.iter().filter_map(|tell| tell(&outline)).collect();
        if outline.has_cases || parts.is_empty() {
            parts.push(self.by_cases(!parts.is_empty()));
        }
        parts
    }

    /// Search, which has no picture.
    fn by_cases(&self, after_pictures: bool) -> Explanation {
        let steps = counted(self.proof.steps.len(), "step");
        let end = self.what_no_play_does();
        let (summary, opening) = if after_pictures {
            ("a search shows the rest".to_owned(), "That is only part of the reason. The rest is a search.")
        } else {
            (format!("{end}, as a search shows"), "The proof is a search.")
        };
        Explanation::new(
            summary,
            format!(
                "{opening} In {steps}, it follows which cuts need or spoil which others, and finds that {end}."
            ),
        )
    }

    fn every_play(&self) -> Explanation {
        let end = self.what_no_play_does();
        Explanation::new(
            format!("{end}, shown by trying every play"),
            format!(
                "The room leaves so little choice that the checker tries every play, and finds that {end}."
            ),
        )
    }

    /// While the solution falls short of the bound, a better one may well exist.
    fn what_no_play_does(&self) -> String {
        let Claim { goal, value, bound, .. } = *self.claim;
        let Some(bound) = bound else { return "no choice of cuts meets the goal".to_owned() };
        let count = bound as usize;
        match goal {
            _ if value == Some(bound) => "no choice of cuts does better".to_owned(),
            Goal::LeastLeft => format!("no play leaves fewer than {}", counted(count, "square")),
            Goal::MostTargets => format!("no play uncovers more than {}", counted(count, "target")),
            Goal::MostBabies if bound == 1 => "no play makes more than one baby".to_owned(),
            Goal::MostBabies => format!("no play makes more than {bound} babies"),
            _ => format!("no solution has fewer than {}", counted(count, "cut")),
        }
    }

    /// A proof without steps.
    fn obvious(&self) -> Explanation {
        let reason = match self.claim.goal {
            _ if self.claim.value != self.claim.bound => {
                let paragraph = "The proof has no steps, so the bound is the one that holds in any room.";
                return Explanation::new(
                    "nothing is proven beyond the obvious bound".to_owned(),
                    paragraph.to_owned(),
                );
            }
            Goal::LeastLeft => "nothing is left",
            Goal::MostTargets => "every target is uncovered",
            Goal::MostBabies => "all the tarstuff that is not over a pit turns into babies",
            _ => "no cut is needed",
        };
        Explanation::new(reason.to_owned(), format!("No play could do better, since {reason}."))
    }
}
