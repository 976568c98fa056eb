//! `tarstuff solve`

use std::io::{self, ErrorKind};
use std::sync::atomic::Ordering;
use std::time::Instant;

use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_jobs::lines::ResultLine;
use tarstuff_jobs::os::{self, SecondSignal, Signals};
use tarstuff_jobs::words;
use tarstuff_proof::replay;
use tarstuff_puzzle::{AnyPuzzle, Model, Puzzle, Status, printable};
use tarstuff_solver::{Answer, InternalError, Options};

use super::certificates::Certificates;
use super::demos::Demos;
use super::for_each_input;
use crate::args::Solve;
use crate::report::{Exit, Report};
use crate::show::{self, Summary};

/// What lasts from one puzzle to the next.
struct Run {
    options: Options,
    certificates: Certificates,
    explains: bool,
    demos: Demos,
    summary: Summary,
    /// When work on the current puzzle began, reading it included.
    began: Instant,
    catches_ctrl_c: bool,
    has_uncleared_rooms: bool,
}

pub(crate) fn solve(args: &Solve, report: &mut Report) -> io::Result<()> {
    let mut options = args.search.options();
    options.certify = args.certificates.is_some() || args.explain;
    let mut selection = args.inputs.choices.selection();
    selection.wants_game_room = !report.json;
    selection.after = args.after.chosen();
    selection.fit(args.solution.as_ref());
    if args.demos.is_some() {
        selection.overrides.model.get_or_insert(Model::Turns);
    }
    let mut run = Run {
        options,
        certificates: Certificates::new(args.certificates.as_deref())?,
        explains: args.explain,
        demos: Demos::new(args.demos.as_deref())?,
        summary: Summary::new(),
        began: Instant::now(),
        catches_ctrl_c: false,
        has_uncleared_rooms: false,
    };
    let next = |input: Result<Input, BadInput>, report: &mut Report| match &args.solution {
        Some(keys) => run.next(input.and_then(|input| input.with_keys(keys)), report),
        None => run.next(input, report),
    };
    match for_each_input(&args.inputs.paths, &selection, report, next) {
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            report.note(Exit::LimitHit);
            report.warn("interrupted; the remaining puzzles were not tried");
        }
        finished => finished?,
    }
    if run.summary.len() > 1 {
        report.print(&run.summary.to_string())?;
    }
    if run.has_uncleared_rooms { report.print(&show::wrap(words::NO_FAULT)) } else { Ok(()) }
}

impl Run {
    fn next(&mut self, input: Result<Input, BadInput>, report: &mut Report) -> io::Result<()> {
        if self.options.interrupt.load(Ordering::Relaxed) {
            return Err(ErrorKind::Interrupted.into());
        }
        match input {
            Ok(input) => self.solve(&input, report)?,
            Err(bad) => self.refuse(&bad, report)?,
        }
        self.began = Instant::now();
        Ok(())
    }

    fn solve(&mut self, input: &Input, report: &mut Report) -> io::Result<()> {
        self.catch_ctrl_c()?;
        let solved = show::with_progress(input.title(), self.options.time_limit, |on_progress| {
            tarstuff_solver::solve(&input.puzzle, &self.options, on_progress)
        });
        let mut answer = match solved {
            Ok(answer) => answer,
            Err(bug) => return self.fault(input, bug, report),
        };
        words::add_caveat(&mut answer, input);
        if !answer.claim.status.is_decided() {
            report.note(Exit::LimitHit);
        }
        let certificate = answer.certificate.as_ref().and_then(|it| self.certificates.write(it, report));
        let demo =
            answer.full_route().and_then(|route| self.demos.write(input, &route, &self.options, report));
        let elapsed = self.began.elapsed();
        let mut line = ResultLine::new(input, &answer, elapsed);
        line.certificate = certificate;
        line.demo = demo;
        if report.json {
            return report.print_json(&line);
        }
        self.has_uncleared_rooms |= line.is_no_fault();
        self.summary.add(input, &answer.claim, elapsed);
        report.print(&describe(input, &answer, &line, self.explains))?;
        self.explain(&answer, report)
    }

    fn explain(&self, answer: &Answer, report: &mut Report) -> io::Result<()> {
        let Some(certificate) = answer.certificate.as_ref().filter(|_| self.explains) else { return Ok(()) };
        let why = tarstuff_solver::explain(certificate);
        report.print(show::explanation(&certificate.puzzle, &why).trim_start_matches('\n'))
    }

    /// The first Ctrl-C stops the search, and a second the program. Until there is a puzzle to stop,
    /// as while waiting for standard input, the first should end the program as usual.
    fn catch_ctrl_c(&mut self) -> io::Result<()> {
        if !self.catches_ctrl_c {
            self.catches_ctrl_c = true;
            os::stop_on(Signals::CtrlC, SecondSignal::EndsTheProgram, &self.options.interrupt)?;
        }
        Ok(())
    }

    fn refuse(&mut self, bad: &BadInput, report: &mut Report) -> io::Result<()> {
        if !report.json {
            self.summary.add_error(if bad.name.is_empty() { &bad.source } else { &bad.name });
        }
        report.no_result(Exit::BadInput, bad)
    }

    fn fault(&mut self, input: &Input, bug: InternalError, report: &mut Report) -> io::Result<()> {
        if !report.json {
            self.summary.add_error(input.title());
        }
        report.fault(input, bug)
    }
}

fn describe(input: &Input, answer: &Answer, line: &ResultLine, explains: bool) -> String {
    let puzzle = &input.puzzle;
    let claim = &answer.claim;
    let mut text = show::heading(input) + &show::game_room(input);
    match puzzle {
        AnyPuzzle::Cuts(puzzle) => text += &describe_cuts(puzzle, answer),
        AnyPuzzle::Blobs(puzzle) => {
            text += &show::blobs::play(puzzle, claim.solution.as_ref().map_or(&[], |it| it.steps()), &[]);
            text.extend(claim.solution.as_ref().map(show::blobs::solution));
        }
        AnyPuzzle::Turns(puzzle) => {
            let furthest = answer.furthest.as_ref().map(|furthest| furthest.route.clone());
            text += &show::turns::full_route(puzzle, answer.full_route().or(furthest).as_ref());
            text.extend(line.remarks().iter().map(|remark| show::wrap(remark)));
        }
        _ => {}
    }
    text += &show::assumptions(input);
    text.extend(words::proof_in_game(claim.status, input.assumptions.as_ref()).as_deref().map(show::wrap));
    for (what, path) in [("Certificate", &line.certificate), ("Demo", &line.demo)] {
        if let Some(path) = path {
            text += &format!("{what}: {}\n", printable(path));
        }
    }
    let status = show::status(claim.status, &format!("{:?}:", claim.status));
    let stopped = answer.limit.map_or("", words::stopped_by);
    text += &format!("{status} {stopped}{} ({}).\n", words::claim(puzzle, claim), answer.reason);
    if claim.status == Status::Impossible && puzzle.as_cuts().is_some() && !explains {
        text += "Add --explain to see where and why.\n";
    }
    text + "\n"
}

fn describe_cuts(puzzle: &Puzzle, answer: &Answer) -> String {
    let mut text = String::new();
    match answer.claim.solution.as_ref().filter(|solution| !solution.steps().is_empty()) {
        Some(solution) => {
            text += &show::before_and_after(puzzle, solution, &replay(puzzle, solution));
            text += &format!("Solution: {solution}\n");
        }
        None => text += &show::room(puzzle.room()),
    }
    match (&puzzle.room().starts[..], answer.start) {
        ([], _) => {}
        ([only], _) => text += &format!("Start: {only}\n"),
        (starts, Some(start)) => text += &format!("Start: {start}, the best of {} ways in\n", starts.len()),
        (starts, None) => text += &format!("Start: any of {} ways in\n", starts.len()),
    }
    text
}
