//! Whole numbers within a range.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// How many different solutions an audit lists.
pub type Solutions = Count<1, 1000>;

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u32")]
pub struct Count<const LEAST: u32, const MOST: u32>(u32);

impl Solutions {
    pub const DEFAULT: Self = Self(5);
}

impl<const LEAST: u32, const MOST: u32> Count<LEAST, MOST> {
    /// As a type that holds `MOST`.
    pub fn get<T: TryFrom<u32, Error: fmt::Debug>>(self) -> T {
        T::try_from(self.0).expect("the type holds the whole range")
    }

    fn hint() -> String {
        if LEAST == 0 { format!("give at most {MOST}") } else { format!("give {LEAST} to {MOST}") }
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<u32> for Count<LEAST, MOST> {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        if (LEAST..=MOST).contains(&number) { Ok(Self(number)) } else { Err(Self::hint()) }
    }
}

impl<const LEAST: u32, const MOST: u32> FromStr for Count<LEAST, MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number: u32 = text.parse().map_err(|_| format!("give a whole number from {LEAST} to {MOST}"))?;
        Self::try_from(number)
    }
}
