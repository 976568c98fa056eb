//! The verdict on a certificate that is not valid.

use std::fmt::Display;

use tarstuff_puzzle::printable;

/// Why a certificate is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It cannot be read.
    #[error("malformed certificate: {0}")]
    Malformed(String),
    /// Its top-level fields do not fit its solution, or each other.
    #[error("false claim: {0}")]
    Claim(String),
    /// A step does not follow.
    #[error("{list} step {number} ({rule}): {cause}")]
    Step {
        /// `proof` or `tie-break`.
        list: &'static str,
        /// The number by which the step is cited.
        number: usize,
        /// The name of its rule.
        rule: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// Every step follows, but they do not show the claim.
    #[error("the {0} ends without ruling out a play that beats the claim")]
    Unfinished(&'static str),
}

/// The cause may quote the file, so it is cut short and made safe to print.
pub(super) fn malformed(cause: impl Display) -> Refusal {
    Refusal::Malformed(printable(&cause.to_string().chars().take(300).collect::<String>()))
}
