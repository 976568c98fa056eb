//! Why a step does not follow.

pub(super) const MAX_OPEN_CASES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("a number overflows 64 bits")]
    Overflow,
    #[error("{0} is no fact and no defined variable")]
    NoVariable(u32),
    #[error("a set of variables does not rise")]
    Unordered,
    #[error("it cites {0}, which is not an earlier step of an open case")]
    BadCite(i32),
    #[error("a multiple is negative")]
    Negative,
    #[error("the sum leaves {0} to spare, so it is no contradiction")]
    Spare(i64),
    #[error("what it cites forces no contradiction")]
    NotForced,
    #[error("fact {0} is not one that any single input makes true")]
    NotAny(u32),
    #[error("fact {0} could come true before all of the set")]
    NotBehind(u32),
    #[error("{0} is not the gone fact of a knot")]
    NoCorner(u32),
    #[error("no case is open")]
    NoCase,
    #[error("the case has not ended in a contradiction")]
    CaseStands,
    #[error("more than {MAX_OPEN_CASES} cases are open")]
    TooDeep,
    #[error("it takes more work or memory than a proof of this size is allowed")]
    TooCostly,
    #[error("the room has too many strikes or bombs for any rule to be used")]
    TooManyMoves,
}
