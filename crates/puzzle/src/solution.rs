//! Solutions and their notation.

use std::fmt;
use std::str::FromStr;

use crate::text::{NotationError, items, join, serde_as_text};
use crate::turns::{Command, Key};
use crate::{Square, Switcher};

/// One thing done to the room, or to the blobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Stab a square: `3,4`.
    Cut(Square),
    /// Use a switcher: `switch:tar-mud`.
    Switch(Switcher),
    /// Set off a bomb: `bomb:5,5`.
    Bomb(Square),
    /// Split a lone blob into four: `poke:0,-1`.
    Poke(Square),
    /// Make two blobs side by side fight: `provoke:3,4/3,5`.
    Provoke(Square, Square),
    /// Press a key in the turn model. A solution of keys has no spaces: `66wq5`.
    Press(Key),
    /// Place a double in the turn model: `[4,11]`.
    Place(Square),
    /// Switch to a clone in the turn model: `{2,3}`.
    SwitchTo(Square),
}

/// The actions that happen at once, joined by `+`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step(Vec<Action>);

/// Steps in the order played, separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution(Vec<Step>);

impl Step {
    /// The step of these actions, or `None` if there are none. Whether it is legal is for the rules to say.
    pub fn new(actions: Vec<Action>) -> Option<Self> {
        (!actions.is_empty()).then_some(Self(actions))
    }

    /// Every square that it stabs, in order.
    pub fn cuts(&self) -> impl Iterator<Item = Square> {
        self.0.iter().filter_map(|action| match action {
            Action::Cut(square) => Some(*square),
            _ => None,
        })
    }

    /// Its actions, in order.
    pub fn actions(&self) -> &[Action] {
        &self.0
    }
}

impl Solution {
    /// The solution that cuts these squares, one a step.
    pub fn from_cuts(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().map(|square| Action::Cut(square).into()).collect()
    }

    /// The solution that presses these keys.
    pub fn from_keys(keys: impl IntoIterator<Item = Key>) -> Self {
        keys.into_iter().map(|key| Action::Press(key).into()).collect()
    }

    /// The solution that gives these commands.
    pub fn from_commands(commands: impl IntoIterator<Item = Command>) -> Self {
        commands.into_iter().map(|command| Action::from(command).into()).collect()
    }

    pub(crate) fn from_key_text(text: &str) -> Option<Self> {
        Command::read_all(text).map(Self::from_commands)
    }

    /// Its keys, placements and switches, if it is nothing else.
    pub fn commands(&self) -> Option<Vec<Command>> {
        let command = |step: &Step| match step.0[..] {
            [Action::Press(key)] => Some(Command::Press(key)),
            [Action::Place(square)] => Some(Command::Place(square)),
            [Action::SwitchTo(square)] => Some(Command::SwitchTo(square)),
            _ => None,
        };
        self.0.iter().map(command).collect()
    }

    /// Its keys, if it is nothing else.
    pub fn keys(&self) -> Option<Vec<Key>> {
        self.0
            .iter()
            .map(|step| if let [Action::Press(key)] = step.0[..] { Some(key) } else { None })
            .collect()
    }

    /// The steps that follow these, if it begins with them.
    #[doc(hidden)]
    pub fn after(&self, opening: &Self) -> Option<Self> {
        self.0.strip_prefix(&opening.0[..]).map(|rest| Self(rest.to_vec()))
    }

    /// Its steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// Every square stabbed, in order.
    pub fn cuts(&self) -> impl Iterator<Item = Square> {
        self.0.iter().flat_map(Step::cuts)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        match command {
            Command::Press(key) => Self::Press(key),
            Command::Place(square) => Self::Place(square),
            Command::SwitchTo(square) => Self::SwitchTo(square),
        }
    }
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self(vec![action])
    }
}

impl FromIterator<Step> for Solution {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cut(square) => write!(f, "{square}"),
            Self::Switch(switcher) => write!(f, "switch:{switcher}"),
            Self::Bomb(square) => write!(f, "bomb:{square}"),
            Self::Press(key) => Command::Press(*key).fmt(f),
            Self::Place(square) => Command::Place(*square).fmt(f),
            Self::SwitchTo(square) => Command::SwitchTo(*square).fmt(f),
            Self::Poke(blob) => write!(f, "poke:{blob}"),
            Self::Provoke(blob, other) => write!(f, "provoke:{blob}/{other}"),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, &self.0, "+")
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, &self.0, if self.commands().is_some() { "" } else { " " })
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match text.split_once(':') {
            None => text.parse().map(Self::Cut),
            Some((verb, rest)) if verb.eq_ignore_ascii_case("switch") => rest.parse().map(Self::Switch),
            Some((verb, rest)) if verb.eq_ignore_ascii_case("bomb") => rest.parse().map(Self::Bomb),
            Some((verb, rest)) if verb.eq_ignore_ascii_case("poke") => rest.parse().map(Self::Poke),
            Some((verb, rest)) if verb.eq_ignore_ascii_case("provoke") => match rest.split_once('/') {
                Some((blob, other)) => Ok(Self::Provoke(blob.parse()?, other.parse()?)),
                None => Err(NotationError::new(rest, "two squares such as 3,4/3,5")),
            },
            Some(_) => Err(NotationError::new(
                text,
                "a step such as 3,4 or switch:tar-mud or bomb:5,5 or poke:0,1 or provoke:3,4/3,5",
            )),
        }
    }
}

impl FromStr for Solution {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        if let Some(keys) = Self::from_key_text(text) {
            return Ok(keys);
        }
        let starts_with_key = text.trim_start().starts_with(|c| Key::from_symbol(c).is_some());
        if starts_with_key && !text.contains([',', ':']) {
            return Err(NotationError::new(text, "a square such as 3,4, or keys, which are 1 to 9, q and w"));
        }
        if text.contains(['[', '{']) {
            return Err(NotationError::new(
                text,
                "keys with placements and switches, such as 66[4,11]w{2,3}",
            ));
        }
        let step = |text: String| text.split('+').map(str::parse).collect::<Result<_, _>>().map(Step);
        items(text).map(step).collect::<Result<_, _>>().map(Self)
    }
}

serde_as_text!(Solution);
