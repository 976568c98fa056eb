//! `tarstuff render`

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use tarstuff_draw::Picture;
use tarstuff_jobs::draft::{Draft, cannot_write};
use tarstuff_jobs::files::{Found, has_ending, open_all};
use tarstuff_jobs::folder::{CERTIFICATE, Folder, PICTURE};
use tarstuff_jobs::input::{BadInput, GameRoom, Input};
use tarstuff_jobs::lines::VerifyLine;
use tarstuff_jobs::words;
use tarstuff_proof::Certificate;
use tarstuff_puzzle::{AnyPuzzle, Claim, printable};

use super::for_each_input;
use crate::args::Render;
use crate::report::{Exit, Report};
use crate::show;

const PNG: &str = ".png";

/// A picture and the paragraphs below it.
type Drawing = (Picture, Vec<String>);
/// Why there is no picture.
type Refusal = (Exit, BadInput);

enum Output {
    Folder(Folder),
    /// The one picture waits until it is known that there is no second.
    Single(Option<String>),
}

pub(crate) fn render(args: &Render, report: &mut Report) -> io::Result<()> {
    let mut output = match &args.out {
        Some(path) if !ends_in(path, PICTURE) && !ends_in(path, PNG) => Output::Folder(Folder::create(path)?),
        _ => Output::Single(None),
    };
    let (certificates, puzzles): (Vec<_>, Vec<_>) = args.paths.iter().cloned().partition(is_certificates);
    add_certificates(args, &certificates, &mut output, report)?;
    if !puzzles.is_empty() {
        add_puzzles(args, &puzzles, &mut output, report)?;
    }
    match (output, &args.out) {
        (Output::Single(Some(svg)), None) => report.print(&svg),
        (Output::Single(Some(svg)), Some(path)) => write_picture(path, svg),
        _ => Ok(()),
    }
}

fn add_certificates(
    args: &Render,
    paths: &[PathBuf],
    output: &mut Output,
    report: &mut Report,
) -> io::Result<()> {
    for Found { label, reader } in open_all(paths, &[CERTIFICATE]) {
        output.make_room()?;
        let read = reader.map(|reader| Certificate::read(reader).and_then(|it| it.check().map(|()| it)));
        match read {
            Ok(Ok(certificate)) => {
                let input = Input::new(label, certificate.puzzle.clone());
                let drawing = if args.solution.is_some() || args.intended {
                    played(args, &input, report)
                } else {
                    Ok(claimed(&input.puzzle, &certificate.claim, Some(&certificate), !args.solve))
                };
                output.add(&input, drawing, report)?;
            }
            Ok(Err(refusal)) => report.error(Exit::Wrong, format!("{label}: {refusal}")),
            Err(error) => report.error(Exit::BadInput, format!("{label}: {error}")),
        }
    }
    Ok(())
}

fn add_puzzles(args: &Render, paths: &[PathBuf], output: &mut Output, report: &mut Report) -> io::Result<()> {
    let mut selection = args.choices.selection();
    selection.wants_game_room = true;
    selection.after = args.after.chosen();
    selection.fit(args.solution.as_ref());
    for_each_input(paths, &selection, report, |input, report| match input {
        Ok(input) => {
            output.make_room()?;
            let drawing = draw(args, &input, report);
            output.add(&input, drawing, report)
        }
        Err(bad) => report.no_result(Exit::BadInput, &bad),
    })
}

fn ends_in(path: &Path, ending: &str) -> bool {
    has_ending(&path.to_string_lossy(), ending)
}

fn write_picture(path: &Path, svg: String) -> io::Result<()> {
    let bytes = if ends_in(path, PNG) {
        tarstuff_draw::png(&svg).map_err(|error| cannot_write(path, &error))?
    } else {
        svg.into_bytes()
    };
    Draft::of(path.to_owned(), &bytes)?.finish()
}

/// Standard input is told by its start, which stays in its buffer for whoever reads it next.
fn is_certificates(path: &PathBuf) -> bool {
    let has = |endings: &[&str]| open_all(std::slice::from_ref(path), endings).any(|it| it.reader.is_ok());
    if path == Path::new("-") {
        let start = io::stdin().lock().fill_buf().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        start.is_ok_and(|start| start.trim_start().starts_with('{') && start.contains("\"format\""))
    } else if path.is_dir() {
        has(&[CERTIFICATE]) && !has(&[".room", ".hold"])
    } else {
        ends_in(path, ".json")
    }
}

fn draw(args: &Render, input: &Input, report: &mut Report) -> Result<Drawing, Refusal> {
    if args.solution.is_some() || args.intended {
        played(args, input, report)
    } else if args.solve || args.proof {
        solved(args, input, report)
    } else {
        Ok((Picture::of(&input.puzzle), vec![format!("Goal: {}.", input.puzzle.goal())]))
    }
}

fn solved(args: &Render, input: &Input, report: &mut Report) -> Result<Drawing, Refusal> {
    if args.proof && matches!(input.puzzle, AnyPuzzle::Turns(_)) {
        return Err((Exit::BadInput, input.refuse("the turn model has no proofs to draw; try --solve")));
    }
    let mut options = args.search.options();
    options.certify = true;
    let outcome = show::with_progress(input.title(), options.time_limit, |on_progress| {
        tarstuff_solver::solve(&input.puzzle, &options, on_progress)
    });
    let mut answer = outcome.map_err(|error| (Exit::Wrong, input.refuse(error)))?;
    words::add_caveat(&mut answer, input);
    if !answer.claim.status.is_decided() {
        report.note(Exit::LimitHit);
    }
    let (picture, mut caption) =
        claimed(&input.puzzle, &answer.claim, answer.certificate.as_ref(), args.proof);
    caption.extend(input.assumptions.iter().flat_map(words::assumptions));
    Ok((picture, caption))
}

/// A wrong solution is still drawn, as far as it goes.
fn played(args: &Render, input: &Input, report: &mut Report) -> Result<Drawing, Refusal> {
    let (line, _) = VerifyLine::of(input, args.solution.as_ref()).map_err(|bad| (Exit::BadInput, bad))?;
    if !line.meets_goal {
        report.error(Exit::Wrong, format!("{}: {}", input.source, line.sentence()));
    }
    let solution = args.solution.as_ref().or(input.puzzle.solution()).cloned().unwrap_or_default();
    Ok((Picture::solved(&input.puzzle, &solution), vec![line.sentence()]))
}

fn claimed(puzzle: &AnyPuzzle, claim: &Claim, certificate: Option<&Certificate>, as_proof: bool) -> Drawing {
    if let Some(solution) = claim.solution.as_ref().filter(|_| !as_proof) {
        return (Picture::solved(puzzle, solution), words::caption(puzzle, claim, None));
    }
    let mut picture = Picture::of(puzzle);
    let why = certificate.map(tarstuff_solver::explain);
    if let Some(why) = &why {
        picture.explain(why);
    }
    (picture, words::caption(puzzle, claim, why.as_ref()))
}

/// A hold's room in the cut model goes below the room as it is in the game.
fn document(input: &Input, (picture, caption): &Drawing) -> String {
    let in_game = input.game_room.as_ref().map(in_game);
    let above = in_game.as_ref().map(|(picture, caption)| (picture, caption.as_slice()));
    // A picture is for passing on, so it does not fall back on the path of its file.
    picture.document_below(above, &printable(input.puzzle.name()), caption)
}

fn in_game(room: &GameRoom) -> Drawing {
    let mut caption = Vec::from_iter(words::not_drawn(&room.omitted));
    caption.push("Above is the room in the game, and below it is in the cut model.".to_owned());
    (Picture::of(&room.puzzle), caption)
}

impl Output {
    fn make_room(&self) -> io::Result<()> {
        if let Self::Single(Some(_)) = self {
            return Err(io::Error::other(
                "there are several puzzles; pick one with --room, or give --out a folder",
            ));
        }
        Ok(())
    }

    fn add(
        &mut self,
        input: &Input,
        drawing: Result<Drawing, Refusal>,
        report: &mut Report,
    ) -> io::Result<()> {
        let svg = match drawing {
            Ok(drawing) => document(input, &drawing),
            Err((exit, bad)) => return report.no_result(exit, &bad),
        };
        match self {
            Self::Single(waiting) => *waiting = Some(svg),
            Self::Folder(folder) => {
                let path = folder.write(&input.puzzle, PICTURE, |mut file| file.write_all(svg.as_bytes()))?;
                report.print(&format!("{}\n", printable(&path.display().to_string())))?;
            }
        }
        Ok(())
    }
}
