//! Sizes as people write them.

use std::str::FromStr;

use serde::Deserialize;
use utoipa::ToSchema;

const HINT: &str = "give a size above 0, such as 500M or 4G";

/// One byte or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "WrittenSize")]
pub struct Size(u64);

/// Bytes, or text such as `500M`.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "give a number of bytes, or a size such as \"500M\"")]
pub(super) enum WrittenSize {
    Bytes(u64),
    Text(String),
}

impl Size {
    pub fn bytes(self) -> u64 {
        self.0
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let power = match unit.to_ascii_uppercase().as_str() {
            "" | "B" => 0,
            "K" | "KB" | "KIB" => 1,
            "M" | "MB" | "MIB" => 2,
            "G" | "GB" | "GIB" => 3,
            "T" | "TB" | "TIB" => 4,
            _ => return Err(HINT),
        };
        let number: f64 = number.trim().parse().map_err(|_| HINT)?;
        let bytes = number * 1024f64.powi(power);
        if bytes >= 1.0 { Ok(Self(bytes as u64)) } else { Err(HINT) }
    }
}

impl TryFrom<WrittenSize> for Size {
    type Error = &'static str;

    fn try_from(written: WrittenSize) -> Result<Self, Self::Error> {
        match written {
            WrittenSize::Bytes(0) => Err(HINT),
            WrittenSize::Bytes(bytes) => Ok(Self(bytes)),
            WrittenSize::Text(text) => text.parse(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        let read = |text: &str| text.parse().map(Size::bytes);
        assert_eq!(["4G", "1.5 kb", "2MiB", "77"].map(read), [4 << 30, 1536, 2 << 20, 77].map(Ok));
        assert_eq!(["", "G", "0", "-1G", "4X", "1,5G", "inf"].map(read), [Err(HINT); 7]);
    }
}
