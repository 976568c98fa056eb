//! Sizes as people write them.

/// The bytes in text such as `500M`, or a hint.
pub fn size(text: &str) -> Result<u64, &'static str> {
    const HINT: &str = "give a size above 0, such as 500M or 4G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(HINT),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| HINT)? * 1024f64.powi(power);
    if bytes >= 1.0 { Ok(bytes as u64) } else { Err(HINT) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        assert_eq!(["4G", "1.5 kb", "2MiB", "77"].map(size), [4 << 30, 1536, 2 << 20, 77].map(Ok));
        assert!(["", "G", "0", "-1G", "4X", "1,5G", "inf"].map(size).iter().all(Result::is_err));
    }
}
