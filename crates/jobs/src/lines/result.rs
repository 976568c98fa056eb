//! A puzzle's result.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tarstuff_hold::Assumptions;
use tarstuff_puzzle::turns::{Direction, Start};
use tarstuff_puzzle::{AnyPuzzle, Claim, Goal, Solution, Square, Status};
use tarstuff_solver::{Answer, Limit, Stats};
use tarstuff_turns::Route;

use crate::input::Input;
use crate::words;

/// Batch folders and the job database store these, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultLine {
    pub name: String,
    pub source: String,
    #[serde(flatten)]
    pub claim: Claim,
    /// For blobs, where it is known even without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    start: Option<Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demo: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first: Option<First>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    given: Option<Given>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub furthest: Option<Furthest>,
    pub reason: String,
    #[serde(with = "limit_by_name")]
    pub limit: Option<Limit>,
    pub seconds: f64,
    pub certificate: Option<String>,
    stats: Effort,
    #[serde(flatten)]
    pub assumptions: Option<Assumptions>,
}

/// The first solution of a search in the turn model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct First {
    value: u32,
    seconds: f64,
}

/// The keys that a search started from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Given {
    value: u32,
    /// How many turns fewer, or babies more, the result has.
    improved_by: u32,
}

/// The play that came nearest to a solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Furthest {
    pub text: String,
    pub keys: Solution,
    pub start: Square,
    pub facing: Direction,
}

impl Given {
    fn of(answer: &Answer) -> Option<Self> {
        let (given, value) = answer.given.zip(answer.claim.value)?;
        let counts_babies = answer.claim.goal == Goal::MostBabies;
        let improved_by =
            if counts_babies { value.saturating_sub(given) } else { given.saturating_sub(value) };
        Some(Self { value: given, improved_by })
    }
}

impl Furthest {
    pub fn route(&self) -> Option<Route> {
        Some(Route::new(Start { square: self.start, facing: self.facing }, self.keys.commands()?))
    }

    pub(crate) fn of(furthest: &tarstuff_turns::Furthest) -> Self {
        let start = furthest.route.start;
        let keys = furthest.route.solution();
        Self { text: furthest.shortfall.clone(), keys, start: start.square, facing: start.facing }
    }
}

/// The solver's [`Stats`], in a form that can be read back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Effort {
    expanded: u64,
    stored: u64,
    peak_bytes: u64,
}

impl ResultLine {
    pub fn new(input: &Input, answer: &Answer, elapsed: Duration) -> Self {
        let Stats { expanded, stored, peak_bytes, .. } = answer.stats;
        let is_blobs = matches!(input.puzzle, AnyPuzzle::Blobs(_));
        Self {
            solvable: is_blobs.then_some(answer.claim.bound.is_some()),
            start: answer.start,
            facing: answer.facing,
            first: answer.first.map(|first| First { value: first.value, seconds: first.after.as_secs_f64() }),
            given: Given::of(answer),
            furthest: answer.furthest.as_ref().map(Furthest::of),
            limit: answer.limit,
            seconds: elapsed.as_secs_f64(),
            stats: Effort { expanded, stored, peak_bytes },
            ..Self::bare(input, answer.claim.clone(), &answer.reason)
        }
    }

    /// What a search of the turn model has to say besides its claim, in whole sentences.
    pub fn remarks(&self) -> Vec<String> {
        let goal = self.claim.goal;
        let mut remarks = Vec::new();
        if let Some(Given { value, improved_by }) = self.given {
            let comparison = match improved_by {
                0 => "Nothing better was found".to_owned(),
                _ if goal == Goal::MostBabies => format!("This one makes {improved_by} more"),
                _ => format!("This one takes {improved_by} fewer"),
            };
            let given = format!("The given solution {}.", words::achievement_in_turns(goal, value));
            // For these goals, a longer solution may be the better one.
            let is_comparable =
                Some(value) == self.claim.value || !matches!(goal, Goal::LeastLeft | Goal::MostTargets);
            remarks.push(if is_comparable { format!("{given} {comparison}.") } else { given });
        } else if let Some(First { value, seconds }) =
            self.first.filter(|it| Some(it.value) != self.claim.value)
        {
            remarks.push(format!("The first solution came after {seconds:.1} s, with a value of {value}."));
        }
        remarks.extend(
            self.furthest.as_ref().map(|furthest| format!("In the furthest attempt, {}.", furthest.text)),
        );
        remarks
    }

    /// Whether it calls a room of a hold impossible, by a goal that the game does not set.
    pub fn is_no_fault(&self) -> bool {
        self.claim.status == Status::Impossible
            && self.assumptions.is_some()
            && Goal::OF_CUTS.contains(&self.claim.goal)
    }

    /// The result of a puzzle that a batch never came to.
    pub fn untried(input: &Input) -> Self {
        let claim = Claim {
            goal: input.puzzle.goal(),
            status: Status::Unknown,
            value: None,
            bound: Some(obvious_bound(&input.puzzle)),
            solution: None,
            tie_break: None,
        };
        Self {
            limit: Some(Limit::Interrupt),
            ..Self::bare(input, claim, "the batch ended before it was tried")
        }
    }

    fn bare(input: &Input, claim: Claim, reason: &str) -> Self {
        Self {
            name: input.puzzle.name().to_owned(),
            source: input.source.clone(),
            claim,
            solvable: None,
            start: None,
            facing: None,
            demo: None,
            first: None,
            given: None,
            furthest: None,
            reason: reason.to_owned(),
            limit: None,
            seconds: 0.0,
            certificate: None,
            stats: Effort::default(),
            assumptions: input.assumptions.clone(),
        }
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

pub(super) mod limit_by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use tarstuff_solver::Limit;

    use crate::words;

    const ALL: [Limit; 3] = [Limit::Time, Limit::Memory, Limit::Interrupt];

    pub(crate) fn serialize<S: Serializer>(limit: &Option<Limit>, serializer: S) -> Result<S::Ok, S::Error> {
        limit.map(words::limit).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Limit>, D::Error> {
        let Some(name) = Option::<String>::deserialize(deserializer)? else { return Ok(None) };
        match ALL.into_iter().find(|&limit| words::limit(limit) == name) {
            Some(limit) => Ok(Some(limit)),
            None => Err(D::Error::custom(format!("unknown limit `{name}`"))),
        }
    }
}
