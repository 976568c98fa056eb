//! Asks the engine many questions within one budget.
//!
//! Each question gets a short try before any gets a long one, so a hard question starves no easy one. Half of
//! the memory is the engine's. The other half is for what the audit keeps: plays, certificates and pairs.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, RwLock, RwLockReadGuard};
use std::time::Duration;

use tarstuff_cuts::{Objective, prove};
use tarstuff_proof::{Certificate, replay};
use tarstuff_puzzle::{Claim, Puzzle, Solution, Tile};
use tarstuff_search::{Budget, Reservation};

use super::brief::Brief;
use super::posed::Posed;
use super::question::Question;
use super::report::Finding;
use super::witness::Witness;
use crate::needless::{strip, strip_idle};
use crate::{InternalError, Options};

const FIRST_TRY: Duration = Duration::from_millis(100);
/// How much longer each try is than the one before.
const GROWTH: u32 = 8;
const UNPOISONED: &str = "no thread panics with the lock held";

/// A [`Finding`] with only as much of its play as the asker wants. Thousands of plays would fill the memory.
pub(super) enum Reply<T> {
    Yes(T),
    No(Option<Box<Certificate>>),
    Undecided,
}

pub(super) struct Inquiry<'a> {
    pub(super) puzzle: &'a Puzzle,
    brief: &'a Brief,
    /// How good a solution must be, if that is known.
    standard: Option<u32>,
    options: &'a Options,
    /// The time that is left, and the engine's memory.
    pub(super) budget: Budget,
    /// Witnesses only save time, so they have a share of their own and never crowd out a finding.
    witness_bytes: Mutex<Reservation>,
    finding_bytes: Mutex<Reservation>,
    witnesses: RwLock<Vec<Witness>>,
    pub(super) findings: Vec<(Question, Finding)>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        brief: &'a Brief,
        standard: Option<u32>,
        options: &'a Options,
        whole: &Budget,
    ) -> Self {
        let share = |parts: u64| whole.part(Duration::MAX, whole.spare_bytes() / parts);
        Self {
            puzzle,
            brief,
            standard,
            options,
            budget: share(2),
            witness_bytes: Mutex::new(Reservation::empty(&share(4))),
            finding_bytes: Mutex::new(Reservation::empty(&share(4))),
            witnesses: RwLock::default(),
            findings: Vec::new(),
        }
    }

    /// Keeps a play for the questions that it may answer, if there is room.
    pub(super) fn note(&self, play: Arc<Solution>) {
        if let Some(witness) = Witness::new(self.puzzle, self.standard, play)
            && grow(&self.witness_bytes, witness.bytes())
        {
            self.witnesses.write().expect(UNPOISONED).push(witness);
        }
    }

    pub(super) fn witnesses(&self) -> RwLockReadGuard<'_, Vec<Witness>> {
        self.witnesses.read().expect(UNPOISONED)
    }

    /// Takes memory for something that is kept to the end of the audit, and says whether there was enough.
    pub(super) fn make_room(&self, bytes: u64) -> bool {
        grow(&self.finding_bytes, bytes)
    }

    pub(super) fn is_refuted(&self, question: &Question) -> bool {
        self.findings.iter().any(|(asked, finding)| asked == question && matches!(finding, Finding::No(_)))
    }

    /// So many percent of the time that is left, and the engine's memory.
    pub(super) fn phase(&self, percent: u32) -> Budget {
        self.budget.part(self.budget.remaining() / 100 * percent, u64::MAX)
    }

    pub(super) fn answer_one(&self, question: &Question, percent: u32) -> Result<Finding, InternalError> {
        let keep = |play| Some(Arc::unwrap_or_clone(play));
        let mut replies = self.answer_all(std::slice::from_ref(question), percent, keep)?;
        Ok(replies.remove(0).into())
    }

    /// The questions get this much of the time that is left. `keep` takes what is wanted of each play, or
    /// leaves its question undecided for lack of memory.
    pub(super) fn answer_all<T: Send + Sync>(
        &self,
        questions: &[Question],
        percent: u32,
        keep: impl Fn(Arc<Solution>) -> Option<T> + Sync,
    ) -> Result<Vec<Reply<T>>, InternalError> {
        let phase = self.phase(percent);
        let decided: Vec<OnceLock<Reply<T>>> = questions.iter().map(|_| OnceLock::new()).collect();
        let mut time = FIRST_TRY;
        loop {
            let open: Vec<usize> = (0..questions.len()).filter(|&at| decided[at].get().is_none()).collect();
            let threads = self.options.threads.clamp(1, open.len().max(1));
            side_by_side(&open, threads, |at| {
                let budget = phase.part(time, phase.spare_bytes() / threads as u64);
                let reply = match self.answer(&questions[at], self.options.threads / threads, &budget)? {
                    Reply::Yes(play) => keep(play).map_or(Reply::Undecided, Reply::Yes),
                    Reply::No(certificate) => Reply::No(certificate),
                    Reply::Undecided => return Ok(()),
                };
                decided[at].get_or_init(|| reply);
                Ok(())
            })?;
            let had_all_the_time = time > phase.remaining().saturating_mul(GROWTH);
            if open.is_empty() || phase.exceeded().is_some() || had_all_the_time {
                break;
            }
            time = time.saturating_mul(GROWTH);
        }
        Ok(decided.into_iter().map(|reply| reply.into_inner().unwrap_or(Reply::Undecided)).collect())
    }

    fn answer(
        &self,
        question: &Question,
        threads: usize,
        budget: &Budget,
    ) -> Result<Reply<Arc<Solution>>, InternalError> {
        let shows = |witness: &&Witness| witness.shows(question, self.puzzle, self.standard, budget);
        if let Some(witness) = self.witnesses().iter().rev().find(shows) {
            return Ok(Reply::Yes(witness.play.clone()));
        }
        if budget.exceeded().is_some() {
            return Ok(Reply::Undecided);
        }
        match Posed::new(question, self.puzzle, self.brief, self.standard) {
            Some(posed) => self.search(question, posed, threads, budget),
            None => Ok(Reply::Undecided),
        }
    }

    fn search(
        &self,
        question: &Question,
        Posed { puzzle, standard, opening }: Posed,
        threads: usize,
        budget: &Budget,
    ) -> Result<Reply<Arc<Solution>>, InternalError> {
        let goal = puzzle.goal();
        let (outcome, proof) = prove(&puzzle, Objective::AsGoodAs(standard), threads, budget, &|_| ());
        if outcome.bound.is_none_or(|bound| goal.prefers(standard, bound)) {
            if !self.options.certify {
                return Ok(Reply::No(None));
            }
            let claim = Claim::new(goal, None, outcome.bound, None);
            let certificate = Box::new(Certificate::new(puzzle, claim, proof));
            if !self.make_room(self.bytes_of(&certificate)) {
                return Ok(Reply::Undecided);
            }
            return Ok(Reply::No(Some(certificate)));
        }
        let Some(mut solution) = outcome.solution else { return Ok(Reply::Undecided) };
        let Some(value) = replay(&puzzle, &solution).value else {
            return Err(InternalError::new(format!("the play {question} is illegal or misses its goal")));
        };
        if goal.prefers(standard, value) {
            return Ok(Reply::Undecided);
        }
        // A play with fewer cuts answers more of the questions about solutions, and fewer of the others.
        if matches!(question, Question::Without(_) | Question::Avoiding(_)) {
            solution = strip_idle(&puzzle, strip(&puzzle, solution));
        }
        let play = Arc::new(opening.steps().iter().chain(solution.steps()).cloned().collect::<Solution>());
        self.note(play.clone());
        Ok(Reply::Yes(play))
    }

    /// About what a certificate takes in memory: its room, and a few times its text.
    fn bytes_of(&self, certificate: &Certificate) -> u64 {
        let mut text = Vec::new();
        certificate.write(&mut text).expect("writing to memory does not fail");
        let room = self.puzzle.room();
        (room.width() * room.height() * size_of::<Tile>() + 4 * text.len()) as u64
    }
}

impl From<Reply<Solution>> for Finding {
    fn from(reply: Reply<Solution>) -> Self {
        match reply {
            Reply::Yes(play) => Self::Yes(play),
            Reply::No(certificate) => Self::No(certificate),
            Reply::Undecided => Self::Undecided,
        }
    }
}

fn grow(reservation: &Mutex<Reservation>, bytes: u64) -> bool {
    let mut reservation = reservation.lock().expect(UNPOISONED);
    let total = reservation.bytes() + bytes;
    reservation.resize(total).is_ok()
}

/// Does the work for each item, in order, on this many threads. The calling thread is one of them.
fn side_by_side(
    items: &[usize],
    threads: usize,
    work: impl Fn(usize) -> Result<(), InternalError> + Sync,
) -> Result<(), InternalError> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        while let Some(&item) = items.get(next.fetch_add(1, Relaxed)) {
            work(item)?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(take_turns)).collect();
        let mut result = take_turns();
        for other in others {
            result = result.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        result
    })
}
