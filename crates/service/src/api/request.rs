//! The JSON that names puzzles and limits. Its fields are the flags of `tarstuff solve`.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tarstuff_jobs::Settings;
use tarstuff_jobs::input::{self, BadInput, Input, Selection};
use tarstuff_puzzle::turns::{Direction, MAX_TURNS};
use tarstuff_puzzle::{Goal, Solution, Square};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{Limits, Problem};

const DEFAULT_SECONDS: f64 = 60.0;

/// A body's fields, from which each group takes its own. Serde's `flatten` would neither name a field that is
/// wrong, nor refuse one that is unknown.
pub(super) struct Fields(Map<String, Value>);

impl Fields {
    pub(super) fn read(body: &[u8]) -> Result<Self, Problem> {
        let fields = serde_json::from_slice(body);
        let mut fields: Map<_, _> =
            fields.map_err(|it| Problem::bad(format!("the body is no JSON object: {it}")))?;
        fields.retain(|_, value| !value.is_null());
        Ok(Self(fields))
    }

    pub(super) fn take<T: DeserializeOwned + PartialSchema>(&mut self) -> Result<T, Problem> {
        let RefOr::T(Schema::Object(schema)) = T::schema() else { unreachable!("a group is a plain struct") };
        let group: Map<_, _> = schema.properties.keys().filter_map(|key| self.0.remove_entry(key)).collect();
        serde_path_to_error::deserialize(Value::from(group)).map_err(Problem::bad)
    }

    pub(super) fn finish(self) -> Result<(), Problem> {
        self.0.keys().next().map_or(Ok(()), |key| Err(Problem::bad(format!("unknown field `{key:.40}`"))))
    }
}

/// Which puzzles, and what to change in them. Give either `puzzle` or `hold`.
#[derive(Deserialize, ToSchema)]
pub(super) struct Puzzles {
    /// `.room` text with one puzzle or several, or rooms of the turn model as JSON lines.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: Option<String>,
    /// A `.hold` file in base64.
    hold: Option<String>,
    /// Only these rooms, levels or puzzle names, such as `Eighth Level/1S1E`.
    #[serde(default)]
    rooms: Vec<String>,
    /// The same for just one.
    room: Option<String>,
    /// `clear`, `uncover`, `reach`, `most-babies`, `least-left` or `most-targets`; with turns also `conquer` or `win`.
    #[schema(value_type = Option<String>)]
    goal: Option<Goal>,
    /// Replaces the targets. A square is `"x,y"`.
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    targets: Vec<Square>,
    /// Replaces the squares where the player may start.
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    starts: Vec<Square>,
    /// Forbids cutting these squares, or using their switchers, bombs or mimics.
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    forbid: Vec<Square>,
    #[schema(minimum = 1, maximum = 4)]
    swords: Option<u8>,
    #[schema(inline)]
    model: Option<Model>,
    /// In the turn model, the way that the player faces at the start, such as `N` or `SW`.
    #[schema(value_type = Option<String>)]
    facing: Option<Direction>,
    /// In the turn model, the most turns that a solution may take.
    max_turns: Option<u32>,
    /// Plays a hold's room without the elements that the turn model lacks.
    #[serde(default)]
    omit_unknown: bool,
}

/// How to search. The limits are for each puzzle.
#[derive(Deserialize, ToSchema)]
pub(super) struct Search {
    #[schema(inline)]
    algorithm: Option<Algorithm>,
    #[schema(inline)]
    tie_break: Option<TieBreak>,
    /// In seconds. The default is 60, or the server's most if that is less.
    time_limit: Option<f64>,
    /// The default is the server's most.
    #[schema(inline)]
    memory_limit: Option<Size>,
    /// The default is 1. More than a worker allows is no error: it uses what it has.
    #[schema(minimum = 1)]
    threads: Option<u16>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Model {
    Cuts,
    Turns,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Algorithm {
    Auto,
    Bfs,
    Astar,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum TieBreak {
    FewestCuts,
}

/// Bytes, or text such as `500M`.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "give a number of bytes, or a size such as \"500M\"")]
enum Size {
    Bytes(u64),
    Text(String),
}

/// What a route needs of a hold's room.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Solve,
    Audit,
    Verify(Option<&'a Solution>),
}

impl Puzzles {
    /// Hands over each puzzle, or why it cannot be read.
    pub(super) fn for_each(
        &self,
        purpose: Purpose,
        visit: impl FnMut(Result<Input, BadInput>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let selection = self.selection(purpose)?;
        match (&self.puzzle, &self.hold) {
            (Some(text), None) => input::for_each_in("puzzle", text.as_bytes(), &selection, visit),
            (None, Some(hold)) => {
                let letters: Vec<_> = hold.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
                let hold = BASE64_STANDARD.decode(letters);
                let hold = hold.map_err(|error| Problem::bad(format!("hold: it is not base64: {error}")))?;
                input::for_each_in(super::holds::LABEL, &hold[..], &selection, visit)
            }
            _ => Err(Problem::bad("give either `puzzle`, with .room text, or `hold`, with a hold in base64")),
        }
    }

    fn selection(&self, purpose: Purpose) -> Result<Selection, Problem> {
        if self.swords.is_some_and(|swords| !(1..=4).contains(&swords)) {
            return Err(Problem::bad("swords: give 1 to 4"));
        }
        if self.max_turns.is_some_and(|turns| turns > MAX_TURNS) {
            return Err(Problem::bad(format!("max_turns: give at most {MAX_TURNS}")));
        }
        let mut selection = Selection {
            rooms: self.rooms.iter().chain(&self.room).cloned().collect(),
            wants_game: matches!(purpose, Purpose::Audit),
            wants_demos: matches!(purpose, Purpose::Verify(None)),
            ..Selection::default()
        };
        let overrides = &mut selection.overrides;
        overrides.model = self.model.map(|model| match model {
            Model::Cuts => tarstuff_puzzle::Model::Cuts,
            Model::Turns => tarstuff_puzzle::Model::Turns,
        });
        (overrides.goal, overrides.swords, overrides.facing) = (self.goal, self.swords, self.facing);
        (overrides.max_turns, overrides.omit_unknown) = (self.max_turns, self.omit_unknown);
        overrides.targets.clone_from(&self.targets);
        overrides.starts.clone_from(&self.starts);
        overrides.forbid.clone_from(&self.forbid);
        if let Purpose::Verify(solution) = purpose {
            selection.fit(solution);
        }
        Ok(selection)
    }
}

impl Search {
    pub(super) fn settings(&self, limits: &Limits) -> Result<Settings, Problem> {
        let seconds = self.time_limit.unwrap_or(DEFAULT_SECONDS.min(limits.time_limit));
        let memory = match &self.memory_limit {
            Some(Size::Bytes(bytes)) => tarstuff_jobs::size(&bytes.to_string()),
            Some(Size::Text(text)) => tarstuff_jobs::size(text),
            None => Ok(limits.memory_limit),
        };
        let memory = memory.map_err(|hint| Problem::bad(format!("memory_limit: {hint}")))?;
        if seconds <= 0.0 {
            return Err(Problem::bad("time_limit: give seconds above 0, such as 60 or 0.5"));
        }
        if self.threads == Some(0) {
            return Err(Problem::bad("threads: give 1 or more"));
        }
        if seconds > limits.time_limit {
            return Err(Problem::too_large(format!("time_limit: the most is {} seconds", limits.time_limit)));
        }
        if memory > limits.memory_limit {
            return Err(Problem::too_large(format!(
                "memory_limit: the most is {} bytes",
                limits.memory_limit
            )));
        }
        Ok(Settings {
            algorithm: match self.algorithm {
                None | Some(Algorithm::Auto) => tarstuff_solver::Algorithm::Auto,
                Some(Algorithm::Bfs) => tarstuff_solver::Algorithm::Bfs,
                Some(Algorithm::Astar) => tarstuff_solver::Algorithm::AStar,
            },
            fewest_cuts: self.tie_break.is_some(),
            time_limit: Duration::from_secs_f64(seconds),
            memory_limit: memory,
            threads: limits.threads.min(self.threads.unwrap_or(1).into()),
        })
    }
}
