//! A picture as clients get it.

use serde::Serialize;
use tarstuff_draw::Pattern;
use utoipa::ToSchema;

/// An inline `<svg>`, which needs the tiles of `/tiles.svg` in its page. A square is 10 units wide.
#[derive(Serialize, ToSchema)]
pub(super) struct Picture {
    svg: String,
    /// The x of each column shown. Far-flung blobs have their empty ground left out.
    columns: Vec<i32>,
    /// The y of each row shown.
    rows: Vec<i32>,
    legend: Vec<Meaning>,
    /// Sentences about what is left out.
    notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct Meaning {
    /// Its pattern is `url(#ts-TILE)`.
    tile: &'static str,
    meaning: String,
}

impl From<&tarstuff_draw::Picture> for Picture {
    fn from(picture: &tarstuff_draw::Picture) -> Self {
        let meaning =
            |(tile, meaning): (&Pattern, &str)| Meaning { tile: tile.name, meaning: meaning.to_owned() };
        Self {
            svg: picture.inline(),
            columns: picture.frame().columns().to_vec(),
            rows: picture.frame().rows().to_vec(),
            legend: picture.legend().map(meaning).collect(),
            notes: picture.notes().to_vec(),
        }
    }
}

/// For names that this module spells out.
pub(super) fn tile(name: &str) -> &'static Pattern {
    Pattern::named(name).expect("the workbench asks only for tiles that exist")
}
