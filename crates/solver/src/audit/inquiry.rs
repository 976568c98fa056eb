//! Asks the engine many questions within one budget.
//!
//! Each question gets a short try before any gets a long one, so a hard question starves no easy one.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use tarstuff_cuts::{Objective, prove};
use tarstuff_proof::{Certificate, Position, replay};
use tarstuff_puzzle::{Claim, Goal, Overrides, Puzzle, Solution, Square};
use tarstuff_search::Budget;

use super::question::{Posed, Witness, entrances};
use super::{Brief, Finding, MOST_TARGETS, Question, Trick};
use crate::needless::{strip, strip_idle};
use crate::{InternalError, Options};

const FIRST_TRY: Duration = Duration::from_millis(100);

pub(super) struct Inquiry<'a> {
    pub(super) puzzle: &'a Puzzle,
    brief: &'a Brief,
    /// How good a solution must be, if that is known.
    standard: Option<u32>,
    options: &'a Options,
    pub(super) budget: &'a Budget,
    witnesses: RwLock<Vec<Witness>>,
    findings: Vec<(Question, Finding)>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        brief: &'a Brief,
        standard: Option<u32>,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Self {
        Self { puzzle, brief, standard, options, budget, witnesses: RwLock::default(), findings: Vec::new() }
    }

    /// Keeps a play for the questions that it may answer.
    pub(super) fn note(&self, play: Solution) {
        let witness = Witness::new(self.puzzle, self.standard, play);
        self.witnesses.write().expect("no thread panics with the lock held").extend(witness);
    }

    fn witnesses(&self) -> impl std::ops::Deref<Target = Vec<Witness>> {
        self.witnesses.read().expect("no thread panics with the lock held")
    }

    pub(super) fn into_findings(self) -> Vec<(Question, Finding)> {
        self.findings
    }

    /// Each trick that is not needed, with a solution that shows so.
    pub(super) fn bypasses(&self) -> impl Iterator<Item = (Trick, Solution)> {
        self.findings.iter().filter_map(|found| match found {
            (Question::Without(trick), Finding::Yes(solution)) => Some((*trick, solution.clone())),
            _ => None,
        })
    }

    pub(super) fn is_refuted(&self, question: &Question) -> bool {
        self.findings.iter().any(|(asked, finding)| asked == question && matches!(finding, Finding::No(_)))
    }

    /// Asks which squares every solution cuts, which stay covered, which first cuts lose, and which
    /// targets exclude each other.
    pub(super) fn survey(&mut self, is_solvable: bool) -> Result<(), InternalError> {
        let (puzzle, room) = (self.puzzle, self.puzzle.room());
        // One greedy sweep uncovers most of what can be uncovered.
        let mut greedy = Overrides::default();
        greedy.goal = Some(Goal::LeastLeft);
        let swept = puzzle
            .to_setup()
            .into_puzzle(&greedy)
            .map(|puzzle| prove(&puzzle, Objective::AsGoodAs(u32::MAX), 1, self.budget, &|_| ()).0);
        swept.ok().and_then(|outcome| outcome.solution).into_iter().for_each(|play| self.note(play));

        let mut questions: Vec<Question> =
            room.tarstuff().map(|(square, _)| Question::Uncover(square)).collect();
        let targets: Vec<Square> = room.targets().collect();
        questions.extend(
            targets
                .iter()
                .filter(|_| puzzle.goal() == Goal::Reach)
                .map(|&target| Question::Targets(vec![target])),
        );
        if is_solvable {
            let shortest = self
                .witnesses()
                .iter()
                .filter(|it| it.is_good)
                .map(|it| &it.solution)
                .min_by_key(|it| it.cuts().count())
                .cloned();
            let mut candidates: Vec<Square> = shortest.map_or_else(
                || room.tarstuff().map(|(square, _)| square).collect(),
                |it| it.cuts().collect(),
            );
            candidates.sort_unstable();
            questions.extend(candidates.into_iter().map(|square| Question::Avoiding(vec![square])));
            questions.extend(first_cuts(puzzle).into_iter().map(Question::FirstCut));
        }
        self.ask(questions, 80)?;

        let is_attainable = |&target: &Square| {
            self.witnesses().iter().any(|witness| witness.has_target(puzzle.goal(), target))
        };
        let targets: Vec<Square> = targets.into_iter().filter(is_attainable).collect();
        if targets.len() > MOST_TARGETS {
            self.findings.push((Question::Targets(targets), Finding::Undecided));
            return Ok(());
        }
        let pairs = targets
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| targets[at + 1..].iter().map(move |&other| [one, other]));
        let is_open = |pair: &[Square; 2]| {
            !self
                .witnesses()
                .iter()
                .any(|witness| pair.iter().all(|&it| witness.has_target(puzzle.goal(), it)))
        };
        self.ask(pairs.filter(is_open).map(|pair| Question::Targets(pair.into())).collect(), 70)
    }

    /// Answers the questions, and keeps those findings that an audit reports. They get this much of the time left.
    pub(super) fn ask(&mut self, questions: Vec<Question>, percent: u32) -> Result<(), InternalError> {
        let findings = self.answer_all(&questions, percent)?;
        let is_reported = |(question, finding): &(Question, Finding)| {
            matches!(question, Question::Without(_)) || !matches!(finding, Finding::Yes(_))
        };
        self.findings.extend(questions.into_iter().zip(findings).filter(is_reported));
        Ok(())
    }

    pub(super) fn report(&mut self, question: Question, finding: Finding) {
        self.findings.push((question, finding));
    }

    pub(super) fn answer_all(
        &self,
        questions: &[Question],
        percent: u32,
    ) -> Result<Vec<Finding>, InternalError> {
        let phase = self.budget.part(self.budget.remaining() / 100 * percent, u64::MAX);
        let findings: Vec<Mutex<Finding>> =
            questions.iter().map(|_| Mutex::new(Finding::Undecided)).collect();
        let finding = |at: usize| findings[at].lock().expect("no thread panics with the lock held");
        let mut time = FIRST_TRY;
        loop {
            let open: Vec<usize> =
                (0..questions.len()).filter(|&at| matches!(*finding(at), Finding::Undecided)).collect();
            let (next, threads) = (AtomicUsize::new(0), self.options.threads.clamp(1, open.len().max(1)));
            let work = || {
                while let Some(&at) = open.get(next.fetch_add(1, Relaxed)) {
                    let budget = phase.part(time, self.options.memory_limit / threads as u64);
                    let found = self.answer(&questions[at], self.options.threads / threads, &budget)?;
                    *finding(at) = found;
                }
                Ok(())
            };
            std::thread::scope(|scope| {
                let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
                helpers.into_iter().fold(work(), |result, helper| {
                    result.and(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                })
            })?;
            if open.is_empty() || phase.exceeded().is_some() || time > phase.remaining().saturating_mul(8) {
                return Ok((0..questions.len())
                    .map(|at| std::mem::replace(&mut *finding(at), Finding::Undecided))
                    .collect());
            }
            time = time.saturating_mul(8);
        }
    }

    fn answer(&self, question: &Question, threads: usize, budget: &Budget) -> Result<Finding, InternalError> {
        if let Some(play) = self
            .witnesses()
            .iter()
            .rev()
            .find_map(|witness| question.answer_from(self.puzzle, self.standard, witness))
        {
            return Ok(Finding::Yes(play));
        }
        let posed = budget
            .exceeded()
            .is_none()
            .then(|| question.pose(self.puzzle, self.brief, self.standard))
            .flatten();
        let Some(Posed { puzzle, standard, opening }) = posed else { return Ok(Finding::Undecided) };
        let (outcome, proof) = prove(&puzzle, Objective::AsGoodAs(standard), threads, budget, &|_| ());
        if outcome.bound.is_none_or(|bound| puzzle.goal().prefers(standard, bound)) {
            let claim = Claim::new(puzzle.goal(), None, outcome.bound, None);
            return Ok(Finding::No(
                self.options.certify.then(|| Box::new(Certificate::new(puzzle, claim, proof))),
            ));
        }
        let Some(solution) = outcome.solution else { return Ok(Finding::Undecided) };
        match replay(&puzzle, &solution).value {
            None => Err(InternalError::new(format!("the play {question} is illegal or misses its goal"))),
            Some(value) if puzzle.goal().prefers(standard, value) => Ok(Finding::Undecided),
            Some(_) => {
                // A play with fewer cuts answers more of the questions about solutions, and fewer of the others.
                let is_about_cuts = matches!(question, Question::Without(_) | Question::Avoiding(_));
                let solution =
                    if is_about_cuts { strip_idle(&puzzle, strip(&puzzle, solution)) } else { solution };
                let play: Solution = opening.steps().iter().chain(solution.steps()).cloned().collect();
                self.note(play.clone());
                Ok(Finding::Yes(play))
            }
        }
    }
}

/// The squares that can be cut before any other, from some entrance.
fn first_cuts(puzzle: &Puzzle) -> Vec<Square> {
    let mut positions: Vec<Position> = entrances(puzzle).into_iter().map(|(_, position)| position).collect();
    if positions.is_empty() {
        positions.push(Position::new(puzzle.room(), None));
    }
    let mut cuts: Vec<Square> = positions.iter().flat_map(Position::cuttable).collect();
    cuts.sort_unstable();
    cuts.dedup();
    cuts
}
