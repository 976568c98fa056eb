//! Gathers the puzzles of a new job, within the server's limits.

use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_jobs::{Order, Settings, Task};
use tarstuff_puzzle::printable;
use ulid::Ulid;

use super::request::Search;
use super::{Limits, Problem};
use crate::store::{NewJob, NewPuzzle};

const LONGEST_BATCH_NAME: usize = 200;

pub(super) struct Intake<'a> {
    task: Task,
    settings: Settings,
    batch: String,
    limits: &'a Limits,
    puzzles: Vec<NewPuzzle>,
    first_bad: Option<BadInput>,
    bytes: u64,
}

impl<'a> Intake<'a> {
    pub(super) fn new(
        task: Task,
        search: &Search,
        batch: Option<String>,
        limits: &'a Limits,
    ) -> Result<Self, Problem> {
        let settings = search.settings(limits)?;
        let batch = batch.unwrap_or_default();
        if batch.chars().count() > LONGEST_BATCH_NAME {
            return Err(Problem::bad(format!("batch: give at most {LONGEST_BATCH_NAME} characters")));
        }
        Ok(Self { task, settings, batch, limits, puzzles: Vec::new(), first_bad: None, bytes: 0 })
    }

    pub(super) fn add(&mut self, input: Result<Input, BadInput>) -> Result<(), Problem> {
        let puzzle = match input {
            Ok(input) => {
                NewPuzzle::new(&Order { task: self.task.clone(), ..Order::new(input, self.settings) })
            }
            Err(bad) => {
                let puzzle = NewPuzzle::unreadable(&bad);
                self.first_bad.get_or_insert(bad);
                puzzle
            }
        };
        self.bytes += puzzle.order.as_ref().map_or_else(String::len, Vec::len) as u64;
        self.puzzles.push(puzzle);
        if self.puzzles.len() > self.limits.queue {
            return Err(Problem::too_large(format!("a job may have at most {} puzzles", self.limits.queue)));
        }
        // Holds are compressed, and an intended solution is copied into every order.
        if self.bytes > self.limits.body.saturating_mul(4).max(1 << 26) {
            return Err(Problem::too_large(
                "the job is too large once unpacked; send fewer puzzles at a time",
            ));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<NewJob, Problem> {
        if self.puzzles.iter().all(|puzzle| puzzle.order.is_err()) {
            return Err(self
                .first_bad
                .map_or_else(|| Problem::bad("no room has any tarstuff"), Problem::from));
        }
        Ok(NewJob {
            id: Ulid::generate().to_string(),
            kind: NewJob::kind(&self.task),
            batch: printable(&self.batch),
            puzzles: self.puzzles,
        })
    }
}
