//! What HTTP adds to the request that it shares with the flags: the puzzles themselves, and the server's limits.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use tarstuff_jobs::input::{self, BadInput, Input, Selection};
use tarstuff_jobs::request::{self, Choices, Defaults, Method};
use tarstuff_jobs::{Intent, Settings};
use tarstuff_puzzle::Solution;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::fields::{Fields, joined};
use super::holds;
use super::limits::Limits;
use super::problem::Problem;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

pub(super) struct Puzzles {
    source: Source,
    choices: Choices,
}

/// Which puzzles, and what to change in them. Give either `puzzle` or `hold`.
#[derive(Deserialize, ToSchema)]
struct Source {
    /// `.room` text with one puzzle or several, or rooms of the turn model as JSON lines.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: Option<String>,
    /// A `.hold` file in base64.
    hold: Option<String>,
    /// The same for just one.
    room: Option<String>,
}

pub(super) struct Search(request::Search);

/// What a route needs of a hold's room.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Solve,
    Audit(&'a Intent),
    Verify(Option<&'a Solution>),
}

impl Puzzles {
    pub(super) fn take(fields: &mut Fields) -> Result<Self, Problem> {
        Ok(Self { source: fields.take()?, choices: fields.take()? })
    }

    /// Hands over each puzzle, or why it cannot be read.
    pub(super) fn for_each(
        &self,
        purpose: Purpose,
        visit: impl FnMut(Result<Input, BadInput>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let selection = self.selection(purpose);
        match (&self.source.puzzle, &self.source.hold) {
            (Some(text), None) => input::for_each_in("puzzle", text.as_bytes(), &selection, visit),
            (None, Some(hold)) => {
                input::for_each_in(holds::LABEL, &decoded("hold", hold)?[..], &selection, visit)
            }
            _ => Err(Problem::bad("give either `puzzle`, with .room text, or `hold`, with a hold in base64")),
        }
    }

    fn selection(&self, purpose: Purpose) -> Selection {
        let mut selection = self.choices.selection();
        selection.rooms.extend(self.source.room.clone());
        match purpose {
            Purpose::Solve => {}
            Purpose::Audit(intent) => intent.fit(&mut selection),
            Purpose::Verify(None) => selection.wants_demos = true,
            Purpose::Verify(solution) => selection.fit(solution),
        }
        selection
    }
}

pub(crate) fn decoded(field: &str, base64: &str) -> Result<Vec<u8>, Problem> {
    let letters: Vec<_> = base64.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    BASE64_STANDARD
        .decode(letters)
        .map_err(|error| Problem::bad(format!("{field}: it is not base64: {error}")))
}

impl Search {
    /// By the default method.
    pub(super) fn within(limits: request::Limits) -> Self {
        Self(limits.search())
    }

    pub(super) fn take(fields: &mut Fields) -> Result<Self, Problem> {
        Ok(Self(request::Search { method: fields.take()?, limits: fields.take()? }))
    }

    pub(super) fn settings(&self, most: &Limits) -> Result<Settings, Problem> {
        let longest = Duration::from_secs_f64(most.time_limit);
        let defaults =
            Defaults { time_limit: DEFAULT_TIME.min(longest), memory_limit: most.memory_limit, threads: 1 };
        let mut settings = self.0.settings(&defaults);
        if settings.time_limit > longest {
            return Err(Problem::too_large(format!("time_limit: the most is {} seconds", most.time_limit)));
        }
        if settings.memory_limit > most.memory_limit {
            return Err(Problem::too_large(format!("memory_limit: the most is {} bytes", most.memory_limit)));
        }
        settings.threads = settings.threads.min(most.threads);
        Ok(settings)
    }
}

impl PartialSchema for Puzzles {
    fn schema() -> RefOr<Schema> {
        joined::<Source, Choices>()
    }
}

impl ToSchema for Puzzles {}

impl PartialSchema for Search {
    fn schema() -> RefOr<Schema> {
        joined::<Method, request::Limits>()
    }
}

impl ToSchema for Search {}
