//! What the player can do next.

use tarstuff_puzzle::turns::Key;

/// One command, as the rules and the searches keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Press(Key),
}
