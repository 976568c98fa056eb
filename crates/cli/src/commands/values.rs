//! `tarstuff values`

use std::io;

use console::style;
use serde::Serialize;
use tarstuff_jobs::input::Input;
use tarstuff_proof::Blob;
use tarstuff_puzzle::{AnyPuzzle, Colour, Room, Square, printable};

use super::for_each_input;
use crate::args::Values;
use crate::report::{Exit, Report};
use crate::show::Table;

const NO_BLOBS_OF_TARSTUFF: &str = "a blob puzzle has no tarstuff; `tarstuff solve` says if it can be solved";
const MEANING: &str = "\
A knot is a point where four squares of a blob meet. Knots are light and dark like a checkerboard.
A blob's balance is its light knots less its dark ones. A cut in tar undoes one of each, so one sword
can clear tar only if its balance is 0.
";

#[derive(Serialize)]
struct ValuesLine<'a> {
    name: &'a str,
    source: &'a str,
    blobs: Vec<BlobValue>,
}

#[derive(Serialize)]
struct BlobValue {
    kind: String,
    /// Its first square in reading order.
    at: Square,
    squares: usize,
    light: usize,
    dark: usize,
    value: i64,
}

pub(crate) fn values(args: &Values, report: &mut Report) -> io::Result<()> {
    let mut has_shown_a_value = false;
    for_each_input(&args.inputs.paths, &args.inputs.choices.selection(), report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        let Some(room) = room_of(&input.puzzle) else {
            return report.no_result(Exit::BadInput, &input.refuse(NO_BLOBS_OF_TARSTUFF));
        };
        let blobs: Vec<BlobValue> = Blob::all_in(&room).iter().map(BlobValue::of).collect();
        if report.json {
            return report.print_json(&ValuesLine {
                name: input.puzzle.name(),
                source: &input.source,
                blobs,
            });
        }
        has_shown_a_value |= !blobs.is_empty();
        report.print(&page(&input, &blobs))
    })?;
    if has_shown_a_value { report.print(MEANING) } else { Ok(()) }
}

/// A value depends on nothing but the tarstuff, so the model does not matter.
fn room_of(puzzle: &AnyPuzzle) -> Option<Room> {
    if let Some(puzzle) = puzzle.as_cuts() {
        return Some(puzzle.room().clone());
    }
    let scene = puzzle.as_turns()?.scene();
    let mut room = Room::new(scene.width(), scene.height()).ok()?;
    for square in scene.squares() {
        room[square] = scene[square].into();
    }
    Some(room)
}

fn page(input: &Input, blobs: &[BlobValue]) -> String {
    let title = style(printable(input.title())).bold();
    if blobs.is_empty() {
        return format!("{title}\nThere is no blob.\n\n");
    }
    let mut table = Table::new(&["blob", "at"], &["squares", "light", "dark", "balance"]);
    for blob in blobs {
        let value = if blob.value == 0 { "0".to_owned() } else { format!("{:+}", blob.value) };
        let counts = [blob.squares, blob.light, blob.dark].map(|count| count.to_string());
        table.add([blob.kind.clone(), blob.at.to_string()], counts.into_iter().chain([value]));
    }
    format!("{title}\n{table}\n")
}

impl BlobValue {
    fn of(blob: &Blob) -> Self {
        let light = blob.corners.iter().filter(|corner| corner.colour() == Colour::Light).count();
        Self {
            kind: blob.kind.to_string(),
            at: blob.squares[0],
            squares: blob.squares.len(),
            light,
            dark: blob.corners.len() - light,
            value: blob.value(),
        }
    }
}
