//! The game's bytes for commands: a code, the pause before it, and for some codes two more.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::Command;

use crate::numbers::{KEYS, command};

/// A command as a demo has it, which the turn model may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coded {
    pub(crate) code: u8,
    arguments: [u8; 2],
}

/// They end with the bytes, or at code 0.
pub(crate) fn read(mut bytes: &[u8]) -> Result<Vec<Coded>, &'static str> {
    let mut commands = Vec::new();
    while let Some(&code) = bytes.first().filter(|&&code| code != 0) {
        bytes = bytes.get(2..).unwrap_or_default();
        let mut arguments = [0; 2];
        if matches!(code, command::SWITCH | command::PLACE | command::ANSWER | command::SET_VARIABLE) {
            let (&pair, rest) = bytes.split_first_chunk().ok_or("the demo's last command is cut off")?;
            arguments = pair;
            bytes = rest;
        }
        commands.push(Coded { code, arguments });
    }
    Ok(commands)
}

impl Coded {
    pub(crate) fn known(self) -> Option<Command> {
        let [x, y] = self.arguments;
        let square = Square::new(x.into(), y.into());
        match self.code {
            command::PLACE => Some(Command::Place(square)),
            command::SWITCH => Some(Command::SwitchTo(square)),
            _ => KEYS.iter().find(|(code, _)| *code == self.code).map(|&(_, key)| Command::Press(key)),
        }
    }
}

/// With no pauses. `None` if the game has no bytes for one of them.
pub(crate) fn write(commands: &[Command]) -> Option<Vec<u8>> {
    let at = |code, Square { x, y }| Some([code, 0, u8::try_from(x).ok()?, u8::try_from(y).ok()?]);
    let mut bytes = Vec::new();
    for &given in commands {
        match given {
            Command::Press(key) => bytes.extend([KEYS.iter().find(|(_, it)| *it == key)?.0, 0]),
            Command::Place(square) => bytes.extend(at(command::PLACE, square)?),
            Command::SwitchTo(square) => bytes.extend(at(command::SWITCH, square)?),
            _ => return None,
        }
    }
    Some(bytes)
}
