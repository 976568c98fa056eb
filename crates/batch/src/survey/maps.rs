//! A map of each level, coloured by verdict. Each verdict has a sign too, for those who cannot tell the colours.

use std::collections::{BTreeSet, HashMap};

use tarstuff_draw::escape;
use tarstuff_jobs::lines::{Line, Verdict};
use tarstuff_jobs::survey::{Atlas, LevelMap};

use super::Entry;
use super::page::link_to;

const KEY: [Verdict; 4] = [Verdict::Beaten, Verdict::Unbeatable, Verdict::Open, Verdict::Unsupported];

fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Beaten => "✓",
        Verdict::Unbeatable => "✗",
        Verdict::Open => "?",
        Verdict::Unsupported => "–",
    }
}

pub(super) fn maps(entries: &[Entry], atlas: &Atlas) -> String {
    let numbered = entries.iter().enumerate();
    let at: HashMap<_, _> =
        numbered.filter_map(|(number, entry)| Some((entry.place?, (number, &entry.line)))).collect();
    let mut html = String::from(r#"<h2>Levels</h2><p class="key">"#);
    for verdict in KEY {
        html += &format!(r#"<span><i class="{verdict}">{}</i> {verdict}</span>"#, sign(verdict));
    }
    html += r#"<span><i class="beaten worry">!</i> has a worry</span><span><i></i> not surveyed</span>"#;
    html += r#"<span><i class="entrance"></i> entrance</span></p><div class="maps">"#;
    for level in &atlas.levels {
        if level.rooms.iter().any(|&offset| at.contains_key(&(level.id, offset))) {
            html += &map(level, |offset| at.get(&(level.id, offset)).copied());
        }
    }
    html + "</div>"
}

/// Rows and columns without a room are left out, so that a far-off room makes no huge map.
fn map<'a>(level: &LevelMap, line_at: impl Fn((i64, i64)) -> Option<(usize, &'a Line)>) -> String {
    let columns = Vec::from_iter(BTreeSet::from_iter(level.rooms.iter().map(|&(x, _)| x)));
    let rows = Vec::from_iter(BTreeSet::from_iter(level.rooms.iter().map(|&(_, y)| y)));
    let mut html = format!(r#"<section><h3>{}</h3><div class="map">"#, escape(&level.name));
    for &(x, y) in &level.rooms {
        let rank = |all: &[i64], one| 1 + all.partition_point(|&other| other < one);
        let place = format!(r#"style="grid-area:{}/{}""#, rank(&rows, y), rank(&columns, x));
        let entrance = if (x, y) == (0, 0) { "entrance" } else { "" };
        let Some((number, Line::Survey(room))) = line_at((x, y)) else {
            html += &format!(r#"<i class="{entrance}" {place}></i>"#);
            continue;
        };
        let has_worry =
            room.verdict != Verdict::Unbeatable && room.findings.iter().any(|finding| finding.worry);
        let (worry, sign) = if has_worry { ("worry", "!") } else { ("", sign(room.verdict)) };
        let verdict = room.verdict;
        let label = escape(&format!("{}: {verdict}", room.name));
        html += &format!(
            r#"<a class="{verdict} {worry} {entrance}" {place} href="{}" title="{label}" aria-label="{label}">{sign}</a>"#,
            link_to(number)
        );
    }
    html + "</div></section>"
}
