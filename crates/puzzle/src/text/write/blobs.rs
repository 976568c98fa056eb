//! Writes the blob puzzle.

use std::fmt;

use super::parts;
use crate::BlobPuzzle;
use crate::text::layers::BLOB;
use crate::text::notation::join;

impl fmt::Display for BlobPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        parts::name(f, self.name())?;
        writeln!(f, "game: blobs\ngoal: clear")?;
        parts::optional(f, "solution", self.solution())?;
        let Some(size) = self.map_size() else {
            write!(f, "blobs: ")?;
            join(f, self.blobs(), " ")?;
            return writeln!(f);
        };
        let mut blobs = self.blobs().iter().peekable();
        parts::layer(f, "map", size, |square| if blobs.next_if_eq(&&square).is_some() { BLOB } else { '.' })
    }
}
