//! A line's fields for people to read. Control characters are spelt out, and what a line lacks is empty.

use tarstuff_jobs::lines::{ErrorLine, Line, ResultLine};
use tarstuff_jobs::words;
use tarstuff_puzzle::printable;

#[derive(Default)]
pub(super) struct Cells {
    pub(super) name: String,
    pub(super) source: String,
    pub(super) goal: String,
    pub(super) status: String,
    pub(super) value: String,
    pub(super) bound: String,
    pub(super) seconds: String,
    pub(super) limit: String,
    pub(super) reason: String,
    pub(super) error: String,
    pub(super) assumed: String,
    pub(super) left_out: String,
    pub(super) certificate: String,
    pub(super) caveat: String,
}

impl Cells {
    /// Solutions are left out: a spreadsheet reads `3,2` as a number, and cuts long ones short.
    pub(super) const HEADINGS: [&str; 14] = [
        "name",
        "source",
        "goal",
        "status",
        "value",
        "bound",
        "seconds",
        "limit",
        "reason",
        "error",
        "assumed",
        "left_out",
        "certificate",
        "caveat",
    ];

    pub(super) fn row(&self) -> Vec<String> {
        let cells: [&String; Self::HEADINGS.len()] = [
            &self.name,
            &self.source,
            &self.goal,
            &self.status,
            &self.value,
            &self.bound,
            &self.seconds,
            &self.limit,
            &self.reason,
            &self.error,
            &self.assumed,
            &self.left_out,
            &self.certificate,
            &self.caveat,
        ];
        cells.map(String::clone).into()
    }

    pub(super) fn of(line: &Line) -> Self {
        match line {
            Line::Result(result) => Self::of_result(result),
            Line::Error(error) => Self::of_error(error),
            Line::Audit(_) | Line::Survey(_) => unreachable!("a batch orders only solutions"),
        }
    }

    fn of_result(result: &ResultLine) -> Self {
        let number = |number: Option<u32>| number.map(|it| it.to_string()).unwrap_or_default();
        let assumptions = result.assumptions.clone().unwrap_or_default();
        Self {
            name: printable(&result.name),
            source: printable(&result.source),
            goal: result.claim.goal.to_string(),
            status: result.claim.status.to_string(),
            value: number(result.claim.value),
            bound: number(result.claim.bound),
            seconds: format!("{:.3}", result.seconds),
            limit: result.limit.map_or("", words::limit).to_owned(),
            reason: printable(&result.reason),
            error: String::new(),
            assumed: printable(&assumptions.assumed.join("; ")),
            left_out: printable(&assumptions.left_out.join("; ")),
            certificate: printable(result.certificate.as_deref().unwrap_or_default()),
            caveat: printable(
                &words::caveat(result.claim.status, result.assumptions.as_ref()).unwrap_or_default(),
            ),
        }
    }

    fn of_error(line: &ErrorLine) -> Self {
        Self {
            name: printable(&line.name),
            source: printable(&line.source),
            status: "error".to_owned(),
            error: printable(&line.error),
            ..Self::default()
        }
    }
}
