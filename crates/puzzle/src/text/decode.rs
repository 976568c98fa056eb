//! From the bytes of a file to text.

use super::error::ReadError;

/// Decodes a file as editors save it: UTF-8, or UTF-16 with a byte-order mark. Lines end in `\n`.
pub fn decode_text(bytes: impl Into<Vec<u8>>) -> Result<String, ReadError> {
    let bytes = bytes.into();
    let (decoded, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let mut text = decoded.into_owned();
    drop(bytes);
    // Files that were joined have byte-order marks inside, and web pages indent with no-break spaces.
    for (saved, clean) in [("\u{feff}", ""), ("\u{a0}", " "), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(saved) {
            text = text.replace(saved, clean);
        }
    }
    if is_damaged {
        let good = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
        let line = 1 + good.filter(|&c| c == '\n').count();
        let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
        return Err(ReadError::on_line(line, cause));
    }
    Ok(text)
}
