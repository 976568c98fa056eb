//! The patterns, which are drawn in `tiles.svg`. Tar has bubbles, mud waves and gel a net, so that nobody
//! needs their colours to tell them apart.

use std::collections::HashSet;
use std::sync::LazyLock;

use tarstuff_puzzle::turns::catalogue::{Element, SERPENT_BODY};

use crate::path::SIDE;
use crate::text::put;

/// A drawing that fills one square. Markup refers to it as `url(#ts-NAME)`.
#[derive(Debug, PartialEq, Eq)]
pub struct Pattern {
    /// What markup calls it.
    pub name: &'static str,
    /// What it stands for, unless a picture's legend says otherwise.
    pub meaning: &'static str,
    drawing: &'static str,
}

static PATTERNS: LazyLock<Vec<Pattern>> =
    LazyLock::new(|| include_str!("tiles.svg").lines().filter_map(Pattern::from_line).collect());

impl Pattern {
    fn from_line(line: &'static str) -> Option<Self> {
        let (name, content) = line.strip_prefix(r#"<g id=""#)?.strip_suffix("</g>")?.split_once(r#"">"#)?;
        let (meaning, drawing) = match content.strip_prefix("<title>") {
            Some(titled) => titled.split_once("</title>")?,
            None => (element_shown_by(name)?, content),
        };
        Some(Self { name, meaning, drawing })
    }

    /// The pattern of this name, such as `tar` or `cuttable`.
    pub fn named(name: &str) -> Option<&'static Self> {
        PATTERNS.iter().find(|pattern| pattern.name == name)
    }

    /// For names that this crate spells out.
    pub(crate) fn known(name: &str) -> &'static Self {
        Self::named(name).unwrap_or_else(|| panic!("tiles.svg has no pattern called {name}"))
    }
}

fn element_shown_by(picture: &str) -> Option<&'static str> {
    let mut entries = Element::all().map(Element::entry).chain([&SERPENT_BODY]);
    entries.find(|entry| entry.picture == picture).map(|entry| entry.name)
}

/// Every pattern, as an `<svg>` that takes no room. A page includes it once, for all its inline pictures.
pub fn shared_defs() -> String {
    let defs = defs(PATTERNS.iter());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0" display="block" aria-hidden="true">{defs}</svg>"#
    )
}

pub(crate) fn defs<'a>(tiles: impl Iterator<Item = &'a Pattern>) -> String {
    let mut svg = r#"<defs stroke-linecap="round" stroke-linejoin="round">"#.to_owned();
    let mut seen = HashSet::new();
    for Pattern { name, drawing, .. } in tiles.filter(|tile| seen.insert(tile.name)) {
        let side = if *name == "floor" { 2 * SIDE } else { SIDE };
        put!(
            svg,
            r#"<pattern id="ts-{name}" width="{side}" height="{side}" viewBox="0 0 {0} {0}""#,
            2 * side
        );
        put!(svg, r#" patternUnits="userSpaceOnUse">{drawing}</pattern>"#);
    }
    svg + "</defs>"
}
