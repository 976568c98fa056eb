//! Asks which squares stay covered, which every solution cuts, which first cuts lose, and which targets
//! exclude each other.

use std::collections::{BTreeSet, HashSet};

use tarstuff_cuts::{Objective, prove};
use tarstuff_proof::Position;
use tarstuff_puzzle::{Goal, Overrides, Puzzle, Square};

use super::inquiry::{Inquiry, Reply};
use super::question::Question;
use super::report::Finding;
use super::witness::has;
use crate::InternalError;

/// Pairs of targets are not looked at where there are more targets than this.
const MOST_TARGETS: usize = 1216;
/// What a question about a pair takes, with its reply, its finding and its words in a report.
const PAIR_BYTES: u64 = 320;
/// Of the time that is left: for the questions about one square, and then for those about pairs.
const SQUARES_PERCENT: u32 = 80;
const PAIRS_PERCENT: u32 = 70;

pub(super) fn survey(inquiry: &mut Inquiry, is_solvable: bool) -> Result<(), InternalError> {
    let puzzle = inquiry.puzzle;
    let room = puzzle.room();
    sweep(inquiry);

    let mut questions: Vec<Question> = room.tarstuff().map(|(square, _)| Question::Uncover(square)).collect();
    if puzzle.goal() == Goal::Reach {
        questions.extend(room.targets().map(|target| Question::Targets(vec![target])));
    }
    if is_solvable {
        questions
            .extend(maybe_always_cut(inquiry).into_iter().map(|square| Question::Avoiding(vec![square])));
        questions.extend(first_cuts(puzzle).into_iter().map(Question::FirstCut));
    }
    ask(inquiry, questions, SQUARES_PERCENT)?;

    let targets = attainable_targets(inquiry);
    match open_pairs(inquiry, &targets) {
        Some(pairs) => ask(inquiry, pairs, PAIRS_PERCENT)?,
        None => inquiry.findings.push((Question::Targets(targets), Finding::Undecided)),
    }
    Ok(())
}

/// Keeps each answer but a yes. The questions get this much of the time that is left.
fn ask(inquiry: &mut Inquiry, questions: Vec<Question>, percent: u32) -> Result<(), InternalError> {
    let replies = inquiry.answer_all(&questions, percent, |_| Some(()))?;
    for (question, reply) in questions.into_iter().zip(replies) {
        match reply {
            Reply::Yes(()) => {}
            Reply::No(certificate) => inquiry.findings.push((question, Finding::No(certificate))),
            Reply::Undecided => inquiry.findings.push((question, Finding::Undecided)),
        }
    }
    Ok(())
}

/// One greedy play uncovers most of what can be uncovered.
fn sweep(inquiry: &Inquiry) {
    let mut greedy = Overrides::default();
    greedy.goal = Some(Goal::LeastLeft);
    let Ok(puzzle) = inquiry.puzzle.to_setup().into_puzzle(&greedy) else { return };
    let (outcome, _) = prove(&puzzle, Objective::AsGoodAs(u32::MAX), 1, &inquiry.phase(100), &|_| ());
    if let Some(play) = outcome.solution {
        inquiry.note(play.into());
    }
}

/// A square that every solution cuts is one of the shortest solution's.
fn maybe_always_cut(inquiry: &Inquiry) -> Vec<Square> {
    let witnesses = inquiry.witnesses();
    let solutions = witnesses.iter().filter(|witness| witness.is_good);
    if let Some(shortest) = solutions.min_by_key(|witness| witness.cuts.len()) {
        return shortest.cuts.clone();
    }
    let mut all: Vec<Square> = inquiry.puzzle.room().tarstuff().map(|(square, _)| square).collect();
    all.sort_unstable();
    all
}

/// The squares that can be cut before any other, from some entrance.
fn first_cuts(puzzle: &Puzzle) -> BTreeSet<Square> {
    Position::entrances(puzzle.room()).flat_map(|(_, position)| position.cuttable()).collect()
}

/// The targets that some play gets. Only a question that was not answered yes has a finding.
fn attainable_targets(inquiry: &Inquiry) -> Vec<Square> {
    let mut in_doubt: HashSet<Square> = HashSet::new();
    for (question, _) in &inquiry.findings {
        match question {
            Question::Uncover(square) => in_doubt.extend([square]),
            Question::Targets(targets) => in_doubt.extend(targets),
            _ => {}
        }
    }
    inquiry.puzzle.room().targets().filter(|target| !in_doubt.contains(target)).collect()
}

/// A question for each pair that no known play gets. `None` if they are too many for the limits.
fn open_pairs(inquiry: &Inquiry, targets: &[Square]) -> Option<Vec<Question>> {
    if targets.len() > MOST_TARGETS {
        return None;
    }
    let witnesses = inquiry.witnesses();
    let mut pairs = Vec::new();
    for (at, &one) in targets.iter().enumerate() {
        let mut others = targets[at + 1..].to_vec();
        for haul in witnesses.iter().flat_map(|witness| &witness.hauls).filter(|haul| has(haul, &one)) {
            others.retain(|other| !has(haul, other));
        }
        if others.is_empty() {
            continue;
        }
        if inquiry.budget.exceeded().is_some() || !inquiry.make_room(others.len() as u64 * PAIR_BYTES) {
            return None;
        }
        pairs.extend(others.into_iter().map(|other| Question::Targets(vec![one, other])));
    }
    Some(pairs)
}
