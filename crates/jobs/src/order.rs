//! One piece of work on one puzzle, in a form that can be sent to another process or machine.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tarstuff_puzzle::{AnyPuzzle, Claim, Goal, Status};
use tarstuff_solver::{Algorithm, Checkpoint, Options, Progress, resume};

use crate::Intent;
use crate::input::{BadInput, Input};
use crate::lines::{AuditLine, ErrorLine, ResultLine};

/// The job database stores these as JSON, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub input: Input,
    pub settings: Settings,
    pub task: Task,
    /// Where earlier work on this puzzle ended. It travels beside the JSON.
    #[serde(skip)]
    pub checkpoint: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub algorithm: Algorithm,
    pub fewest_cuts: bool,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub threads: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Solve,
    Audit(Intent),
}

/// What is heard while an order runs.
#[derive(Clone, Debug, bincode::Encode, bincode::Decode)]
pub enum Event {
    Progress { value: Option<u32>, bound: Option<u32> },
    Checkpoint(Vec<u8>),
    Warning(String),
}

#[derive(Clone, Debug)]
pub struct Done {
    /// What `--json` would print, which is an error line if the order was refused.
    pub line: Map<String, Value>,
    /// It has been checked.
    pub certificate: Option<Vec<u8>>,
    /// Present if the puzzle is still undecided.
    pub checkpoint: Option<Vec<u8>>,
}

/// Why an order came to no end.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Crash(pub String);

/// Somewhere to run orders, one at a time.
pub trait Runner: Send {
    /// Blocks until the order is done. Setting `stop` asks for the best so far.
    fn run(
        &mut self,
        order: &Order,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Done, Crash>;
}

impl From<&Options> for Settings {
    fn from(&Options { algorithm, fewest_cuts, time_limit, memory_limit, threads, .. }: &Options) -> Self {
        Self { algorithm, fewest_cuts, time_limit, memory_limit, threads }
    }
}

impl Done {
    pub fn refusal(bad: &BadInput) -> Self {
        Self::of(&ErrorLine::new(bad))
    }

    /// The result of a puzzle that a batch never came to.
    pub fn untried(input: &Input) -> Self {
        let (goal, status) = (input.puzzle.goal(), Status::Unknown);
        let bound = Some(obvious_bound(&input.puzzle));
        let claim = Claim { goal, status, value: None, bound, solution: None, tie_break: None };
        Self::of(&ResultLine::untried(input, &claim))
    }

    fn of(line: &impl Serialize) -> Self {
        let Ok(Value::Object(line)) = serde_json::to_value(line) else { unreachable!("a line is an object") };
        Self { line, certificate: None, checkpoint: None }
    }
}

impl Order {
    pub fn new(input: &Input, settings: Settings) -> Self {
        Self { input: input.clone(), settings, task: Task::Solve, checkpoint: None }
    }

    /// Does the work in this process. `options` has what the settings do not cover.
    pub(crate) fn carry_out(
        &self,
        options: &Options,
        stop: Arc<AtomicBool>,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Done {
        let mut options = options.clone();
        Settings {
            algorithm: options.algorithm,
            fewest_cuts: options.fewest_cuts,
            time_limit: options.time_limit,
            memory_limit: options.memory_limit,
            threads: options.threads,
        } = self.settings;
        options.interrupt = stop;
        let done = match &self.task {
            Task::Solve => self.solve(&options, tell),
            Task::Audit(intent) => self.audit(intent, &options),
        };
        done.unwrap_or_else(|bad| Done::refusal(&bad))
    }

    fn solve(&self, options: &Options, tell: &(dyn Fn(Event) + Sync)) -> Result<Done, BadInput> {
        let (began, input, latest) = (Instant::now(), &self.input, Mutex::default());
        let on_progress =
            |progress: Progress| tell(Event::Progress { value: progress.value, bound: progress.bound });
        let on_checkpoint = |bytes: Vec<u8>| {
            tell(Event::Checkpoint(bytes.clone()));
            *latest.lock().expect("no thread panics with the lock held") = Some(bytes);
        };
        let solve = |from| resume(from, &input.puzzle, options, &on_progress, &on_checkpoint);
        let resumed = self.checkpoint.as_ref().and_then(|bytes| {
            let from = Checkpoint::read(bytes, &input.puzzle, options).map_err(|error| error.to_string());
            let answer = from
                .and_then(|from| solve(from).map_err(|error| format!("the checkpoint led to an {error}")));
            answer
                .map_err(|cause| tell(Event::Warning(format!("{}: {cause}; starting afresh", input.source))))
                .ok()
        });
        let answer =
            resumed.map_or_else(|| solve(Checkpoint::default()), Ok).map_err(|error| input.refuse(error))?;
        let certificate = answer.certificate.as_ref().map(|certificate| {
            let mut bytes = Vec::new();
            certificate.write(&mut bytes).map(|()| bytes).map_err(|error| input.refuse(error))
        });
        Ok(Done {
            certificate: certificate.transpose()?,
            checkpoint: latest.into_inner().ok().flatten().filter(|_| !answer.claim.status.is_decided()),
            ..Done::of(&ResultLine::new(input, &answer, began.elapsed()))
        })
    }

    fn audit(&self, intent: &Intent, options: &Options) -> Result<Done, BadInput> {
        let (began, input) = (Instant::now(), &self.input);
        let (puzzle, brief, intended_from) = intent.brief(input)?;
        let audit =
            tarstuff_solver::audit::audit(&puzzle, &brief, options).map_err(|error| input.refuse(error))?;
        Ok(Done::of(&AuditLine::new(input, &audit, intended_from, began.elapsed())))
    }
}

fn obvious_bound(puzzle: &AnyPuzzle) -> u32 {
    match (puzzle, puzzle.goal()) {
        (AnyPuzzle::Cuts(puzzle), Goal::MostBabies) => puzzle.room().tarstuff().count() as u32,
        (AnyPuzzle::Cuts(puzzle), Goal::MostTargets) => puzzle.room().targets().count() as u32,
        (AnyPuzzle::Turns(puzzle), Goal::MostBabies) => tarstuff_turns::most_babies(puzzle.scene()),
        _ => 0,
    }
}
