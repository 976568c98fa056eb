//! Takes away what surrounds a pasted puzzle: comments, Markdown fences and a forum's tags.

use crate::text::line::TextLine;

/// The tags with which forums keep columns in line.
const TAGS: [&str; 3] = ["code", "pre", "tt"];

/// The lines that may mean something. A line of spaces stays, as it may have been meant as a row.
pub(in crate::text) fn typed_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let mut tags = Tags::default();
    numbered(text).filter_map(move |line| tags.strip(line)).filter_map(meaningful)
}

/// The lines that mean something in a certificate of format 1, which knows no tags and skips lines of spaces.
pub(in crate::text) fn certificate_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    numbered(text).filter_map(meaningful).filter(|line| !line.is_blank())
}

fn numbered(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| TextLine { number, dropped: 0, text })
}

fn meaningful(line: TextLine) -> Option<TextLine> {
    let bare = line.text.trim_start();
    if line.text.is_empty() || bare.starts_with(';') || bare.starts_with("```") {
        None
    } else if line.is_blank() {
        Some(line)
    } else {
        Some(TextLine { text: line.text.trim_end(), ..line })
    }
}

#[derive(Default)]
struct Tags {
    /// Only a tag that was opened is closed, so a name may end in one.
    is_open: bool,
}

impl Tags {
    /// The line without an opening tag at its start or a closing tag at its end. `None` if that was all.
    fn strip<'a>(&mut self, line: TextLine<'a>) -> Option<TextLine<'a>> {
        let mut rest = line;
        if let Some(after) = after_opening(line.text) {
            self.is_open = true;
            rest.dropped = line.text.chars().count() - after.chars().count();
            rest.text = after;
        }
        if self.is_open
            && let Some(before) = before_closing(rest.text)
        {
            self.is_open = false;
            rest.text = before;
        }
        let had_tag = rest.text.len() < line.text.len();
        if had_tag && rest.is_blank() { None } else { Some(rest) }
    }
}

/// What follows `[code]` or `[code=text]`.
fn after_opening(text: &str) -> Option<&str> {
    let (tag, after) = text.trim_start().strip_prefix('[')?.split_once(']')?;
    let name = tag.split_once('=').map_or(tag, |(name, _)| name);
    is_tag(name).then_some(after)
}

fn before_closing(text: &str) -> Option<&str> {
    let (before, name) = text.trim_end().strip_suffix(']')?.rsplit_once("[/")?;
    is_tag(name).then_some(before)
}

fn is_tag(name: &str) -> bool {
    TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}
