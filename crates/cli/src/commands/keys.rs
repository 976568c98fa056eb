//! `tarstuff keys`

use std::io;

use console::style;
use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_jobs::words;
use tarstuff_puzzle::turns::Direction;
use tarstuff_puzzle::{AnyPuzzle, Model, Solution, Square, printable};
use tarstuff_solver::{Keyed, find_keys};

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
    reason: &'a str,
    demo: Option<&'a str>,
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
        let AnyPuzzle::Turns(puzzle) = &input.puzzle else {
            return report.no_result(Exit::BadInput, &input.refuse("blobs are not played with keys"));
        };
        if args.solution.as_ref().and_then(Solution::commands).is_some_and(|keys| !keys.is_empty()) {
            return report.no_result(
                Exit::BadInput,
                &input.refuse("keys takes cuts, such as \"3,2 4,5\"; verify plays keys"),
            );
        }
        let cuts = args
            .solution
            .as_ref()
            .or(input.puzzle.solution().filter(|solution| solution.commands().is_none()));
        let keyed = match find_keys(puzzle, cuts, cuts.is_some() && !args.any_order, &options) {
            Ok(keyed) => keyed,
            Err(error) => return report.fault(&input, error),
        };
        let (route, failed_cut) = match &keyed {
            Keyed::Played(route) => (Some(route), None),
            Keyed::Fatal(number, _) | Keyed::Unmade(number, _) => (None, Some(*number)),
            _ => (None, None),
        };
        let limit = if let Keyed::Stopped(limit, _) = keyed { Some(limit) } else { None };
        report.note(if route.is_some() {
            Exit::Success
        } else {
            limit.map_or(Exit::Wrong, |_| Exit::LimitHit)
        });
        let demo = route.and_then(|route| demos.write(&input, route, &options, report));
        let reason = words::keyed(&keyed) + &words::within(puzzle.scene().max_turns);
        if report.json {
            return report.print_json(&KeysLine {
                name: input.puzzle.name(),
                source: &input.source,
                playable: limit.is_none().then_some(route.is_some()),
                limit: limit.map(words::limit),
                solution: route.map(|route| Solution::from_commands(route.commands.iter().copied())),
                start: route.map(|route| route.start.square),
                facing: route.map(|route| route.start.facing),
                failed_cut,
                reason: &reason,
                demo: demo.as_deref(),
                assumptions: input.assumptions.as_ref(),
            });
        }
        let pictures = show::turns::full_route(puzzle, route);
        let demo = demo.map(|path| format!("Demo: {}\n", printable(&path))).unwrap_or_default();
        let verdict = if route.is_some() { style("Playable:").green() } else { style("Not played:").red() };
        report.print(&format!(
            "{}{pictures}{}{demo}{} {reason}.\n\n",
            show::heading(&input),
            show::assumptions(&input),
            verdict.bold()
        ))
    })
}
