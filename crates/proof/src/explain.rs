//! Puts a proof in a player's words. Nothing here is trusted: it only describes steps.
//!
//! Each kind of argument that has a picture is told by its own module, from the proof's [`outline`].

mod barriers;
mod counting;
mod outline;
mod stuck;

use tarstuff_puzzle::{AnyPuzzle, Claim, Corner, Goal, Puzzle, Square};

use self::outline::Outline;
use crate::format::Proof;
use crate::{AnyProof, Certificate, blobs};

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
        match (&self.puzzle, &self.proof) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof)) => {
                Cuts { puzzle, claim: &self.claim, proof }.explain()
            }
            (AnyPuzzle::Blobs(puzzle), AnyProof::Blobs(proof)) => blobs::explain(puzzle, &self.claim, proof),
            _ => Explanation::default(),
        }
    }
}

/// A certificate about a room.
struct Cuts<'a> {
    puzzle: &'a Puzzle,
    claim: &'a Claim,
    proof: &'a Proof,
}

impl Cuts<'_> {
    fn explain(&self) -> Explanation {
        let parts = if self.proof.steps.is_empty() { vec![self.obvious()] } else { self.arguments() };
        let summaries: Vec<&str> = parts.iter().map(|part| &*part.summary).collect();
        let mut whole = Explanation { summary: summaries.join("; "), ..Explanation::default() };
        for part in parts {
            whole.paragraphs.extend(part.paragraphs);
            whole.marks.extend(part.marks);
        }
        if let Some(tie) = self.claim.tie_break.filter(|tie| tie.bound > 0) {
            let cuts = counted(tie.bound as usize, "cut");
            whole.paragraphs.push(format!("A second proof shows that doing as well takes at least {cuts}."));
        }
        whole
    }

    fn arguments(&self) -> Vec<Explanation> {
        let outline = Outline::new(self.puzzle, self.claim, self.proof);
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
        let end = if self.claim.bound.is_some() {
            "no choice of cuts does better"
        } else {
            "no choice of cuts meets the goal"
        };
        let (summary, opening) = if after_pictures {
            ("the rest is shown case by case".to_owned(), "That is only part of the reason.")
        } else {
            (format!("{end}, shown case by case"), "No one picture shows why.")
        };
        Explanation::new(
            summary,
            format!(
                "{opening} In {steps}, the proof follows which cuts need or spoil which others, and finds that {end}."
            ),
        )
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

impl Explanation {
    pub(crate) fn new(summary: String, paragraph: String) -> Self {
        Self { summary, paragraphs: vec![paragraph], marks: Vec::new() }
    }

    /// Adds a mark, unless it has nowhere to go.
    pub(crate) fn marking(mut self, symbol: char, meaning: &str, places: Places) -> Self {
        if places != Places::Squares(Vec::new()) && places != Places::Corners(Vec::new()) {
            self.marks.push(Marks { symbol, meaning: meaning.to_owned(), places });
        }
        self
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{count} {noun}s") }
}
