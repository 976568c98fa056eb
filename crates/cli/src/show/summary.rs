//! The table that closes a run of many puzzles.

use std::fmt;
use std::time::Duration;

use console::style;
use tarstuff_jobs::input::Input;
use tarstuff_puzzle::{Claim, Status, printable};

use super::table::Table;
use super::text::status;

pub(crate) struct Summary {
    table: Table,
    /// `None` for a puzzle with no result.
    statuses: Vec<Option<Status>>,
    elapsed: Duration,
    has_caveat: bool,
}

impl Summary {
    pub(crate) fn new() -> Self {
        let table = Table::new(&["puzzle", "goal", "status"], &["value", "bound", "seconds"]);
        Self { table, statuses: Vec::new(), elapsed: Duration::ZERO, has_caveat: false }
    }

    pub(crate) fn len(&self) -> usize {
        self.table.len()
    }

    pub(crate) fn add(&mut self, input: &Input, claim: &Claim, elapsed: Duration) {
        let caveat = input.assumptions.as_ref().is_some_and(|assumptions| match claim.status {
            Status::Impossible => !assumptions.impossible_carries_over(),
            Status::Optimal | Status::Feasible => !assumptions.omitted.is_empty(),
            Status::Unknown => false,
        });
        let verdict = status(claim.status, &format!("{}{}", claim.status, if caveat { "*" } else { "" }));
        let number = |number: Option<u32>| number.map_or("-".to_owned(), |number| number.to_string());
        self.table.add(
            [printable(input.title()), claim.goal.to_string(), verdict],
            [number(claim.value), number(claim.bound), format!("{:.3}", elapsed.as_secs_f64())],
        );
        self.statuses.push(Some(claim.status));
        self.elapsed += elapsed;
        self.has_caveat |= caveat;
    }

    pub(crate) fn add_error(&mut self, title: &str) {
        self.table.add([printable(title), "-".to_owned(), style("error").red().bold().to_string()], []);
        self.statuses.push(None);
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.table)?;
        if self.has_caveat {
            writeln!(f, "* The room in the game has more, as listed above.")?;
        }
        let kinds = [Status::Optimal, Status::Impossible, Status::Feasible, Status::Unknown].map(Some);
        let totals = kinds.into_iter().chain([None]).filter_map(|kind| {
            let total = self.statuses.iter().filter(|&&status| status == kind).count();
            let word = kind.map_or("with an error".to_owned(), |status| status.to_string());
            (total > 0).then(|| format!("{total} {word}"))
        });
        let totals = totals.collect::<Vec<_>>().join(", ");
        writeln!(f, "\n{} puzzles in {:.3} s: {totals}", self.len(), self.elapsed.as_secs_f64())
    }
}
