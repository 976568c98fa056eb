//! The tiles, which are drawn in `tiles.svg`. Tar has bubbles, mud waves and gel a net, so that nobody
//! needs their colours to tell them apart.

use std::sync::LazyLock;

use crate::path::SIDE;
use crate::text::put;

/// A drawing that fills one square. Markup refers to it as `url(#ts-NAME)`.
#[derive(Debug, PartialEq, Eq)]
pub struct Tile {
    /// What markup calls it.
    pub name: &'static str,
    /// What it stands for, unless a picture's legend says otherwise.
    pub meaning: &'static str,
    drawing: &'static str,
}

static TILES: LazyLock<Vec<Tile>> =
    LazyLock::new(|| include_str!("tiles.svg").lines().filter_map(Tile::from_line).collect());

impl Tile {
    fn from_line(line: &'static str) -> Option<Self> {
        let (name, rest) = line.strip_prefix(r#"<g id=""#)?.split_once(r#""><title>"#)?;
        let (meaning, drawing) = rest.strip_suffix("</g>")?.split_once("</title>")?;
        Some(Self { name, meaning, drawing })
    }

    /// The tile of this name, such as `tar` or `cuttable`.
    pub fn named(name: &str) -> Option<&'static Self> {
        TILES.iter().find(|tile| tile.name == name)
    }

    /// For names that this crate spells out.
    pub(crate) fn known(name: &str) -> &'static Self {
        Self::named(name).unwrap_or_else(|| panic!("tiles.svg has no tile called {name}"))
    }
}

/// Every tile, as an `<svg>` that takes no room. A page includes it once, for all its inline pictures.
pub fn shared_defs() -> String {
    let defs = defs(TILES.iter());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0" display="block" aria-hidden="true">{defs}</svg>"#
    )
}

pub(crate) fn defs<'a>(tiles: impl Iterator<Item = &'a Tile>) -> String {
    let mut svg = r#"<defs stroke-linecap="round" stroke-linejoin="round">"#.to_owned();
    for Tile { name, drawing, .. } in tiles {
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
