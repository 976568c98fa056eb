//! `tarstuff keys`

use std::io;

use console::style;
use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_jobs::words;
use tarstuff_puzzle::turns::{Direction, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, Model, Solution, Square, printable};
use tarstuff_solver::{Keyed, find_keys};
use tarstuff_turns::Route;

use super::demos::Demos;
use super::for_each_input;
use crate::args::Keys;
use crate::report::{Exit, Report};
use crate::show;

#[derive(Serialize)]
struct KeysLine<'a> {
    name: &'a str,
    source: &'a str,
    playable: Option<bool>,
    limit: Option<&'static str>,
    solution: Option<Solution>,
    start: Option<Square>,
    facing: Option<Direction>,
    failed_cut: Option<usize>,
    reason: String,
    demo: Option<String>,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

pub(crate) fn keys(args: &Keys, report: &mut Report) -> io::Result<()> {
    let options = args.limits.options();
    let mut demos = Demos::new(args.demos.as_deref())?;
    let mut selection = args.inputs.choices.selection();
    selection.overrides.model = Some(Model::Turns);
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        let (puzzle, cuts) = match question(args, &input) {
            Ok(question) => question,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        let is_in_order = cuts.is_some() && !args.any_order;
        let keyed = match find_keys(puzzle, cuts, is_in_order, &options) {
            Ok(keyed) => keyed,
            Err(error) => return report.fault(&input, error),
        };
        report.note(exit(&keyed));
        let demo = route_of(&keyed).and_then(|route| demos.write(&input, route, &options, report));
        let line = KeysLine::new(&input, puzzle, &keyed, demo);
        if report.json {
            return report.print_json(&line);
        }
        report.print(&describe(&input, puzzle, route_of(&keyed), &line))
    })
}

/// The room, and the cuts to make in it if any are given.
fn question<'a>(
    args: &'a Keys,
    input: &'a Input,
) -> Result<(&'a TurnPuzzle, Option<&'a Solution>), BadInput> {
    let AnyPuzzle::Turns(puzzle) = &input.puzzle else {
        return Err(input.refuse("blobs are not played with keys"));
    };
    if args.solution.as_ref().and_then(Solution::commands).is_some_and(|keys| !keys.is_empty()) {
        return Err(input.refuse("keys takes cuts, such as \"3,2 4,5\"; verify plays keys"));
    }
    let own_cuts = input.puzzle.solution().filter(|solution| solution.commands().is_none());
    Ok((puzzle, args.solution.as_ref().or(own_cuts)))
}

fn route_of(keyed: &Keyed) -> Option<&Route> {
    if let Keyed::Played(route) = keyed { Some(route) } else { None }
}

fn exit(keyed: &Keyed) -> Exit {
    match keyed {
        Keyed::Played(_) => Exit::Success,
        Keyed::Stopped(..) => Exit::LimitHit,
        _ => Exit::Wrong,
    }
}

fn describe(input: &Input, puzzle: &TurnPuzzle, route: Option<&Route>, line: &KeysLine) -> String {
    let mut text = show::heading(input);
    text += &show::turns::full_route(puzzle, route);
    text += &show::assumptions(input);
    if let Some(path) = &line.demo {
        text += &format!("Demo: {}\n", printable(path));
    }
    let verdict = if route.is_some() { style("Playable:").green() } else { style("Not played:").red() };
    format!("{text}{} {}.\n\n", verdict.bold(), line.reason)
}

impl<'a> KeysLine<'a> {
    fn new(input: &'a Input, puzzle: &TurnPuzzle, keyed: &Keyed, demo: Option<String>) -> Self {
        let route = route_of(keyed);
        let limit = if let Keyed::Stopped(limit, _) = keyed { Some(*limit) } else { None };
        let failed_cut = match keyed {
            Keyed::Fatal(number, _) | Keyed::Unmade(number, _) => Some(*number),
            _ => None,
        };
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            playable: limit.is_none().then_some(route.is_some()),
            limit: limit.map(words::limit),
            solution: route.map(Route::solution),
            start: route.map(|route| route.start.square),
            facing: route.map(|route| route.start.facing),
            failed_cut,
            reason: words::keyed(keyed) + &words::within(puzzle.scene().max_turns),
            demo,
            assumptions: input.assumptions.as_ref(),
        }
    }
}
