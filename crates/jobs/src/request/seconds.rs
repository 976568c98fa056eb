//! Times above zero.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

const HINT: &str = "give seconds above 0, such as 60 or 0.5";
/// Thirty years is as good as for ever, and can still be added to the clock.
const LONGEST: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(f64);

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0.min(LONGEST))
    }
}

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        if seconds > 0.0 { Ok(Self(seconds)) } else { Err(HINT) }
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds: f64 = text.parse().map_err(|_| HINT)?;
        Self::try_from(seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_time_above_zero_is_a_limit() {
        let read = |text: &str| text.parse().map(Seconds::duration);
        assert_eq!(read("0.25"), Ok(Duration::from_millis(250)));
        assert_eq!(read("1e300"), Ok(Duration::from_secs(1_000_000_000)));
        assert_eq!(["", "0", "-1", "NaN", "1m"].map(read), [Err(HINT); 5]);
    }
}
