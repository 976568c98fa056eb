//! `tarstuff audit`

use std::collections::BTreeMap;
use std::io;
use std::time::Instant;

use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_puzzle::{Goal, Puzzle, Solution, Square};
use tarstuff_solver::audit::{Audit, Brief, Finding, Question, Trick, Verdict, cuts_of_keys};

use super::for_each_input;
use crate::args;
use crate::folder::{CERTIFICATE, Folder};
use crate::input::{BadInput, Input};
use crate::report::{Outcome, Report};
use crate::show;
use crate::show::audit::{Findings, Standing};

#[derive(Serialize)]
struct AuditLine<'a> {
    name: &'a str,
    source: &'a str,
    goal: Goal,
    verdict: Verdict,
    intended: Option<u32>,
    best: Option<u32>,
    bound: Option<u32>,
    intended_from: &'static str,
    intended_solution: Option<&'a Solution>,
    failed_step: Option<usize>,
    reason: Option<String>,
    solution: Option<&'a Solution>,
    #[serde(flatten)]
    standing: Option<Standing>,
    tricks: Vec<TrickLine<'a>>,
    #[serde(flatten)]
    findings: Findings,
    hopeless_after: Option<usize>,
    solutions: &'a [Solution],
    solutions_are_all: Option<bool>,
    complete: bool,
    certificates: BTreeMap<String, String>,
    seconds: f64,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

#[derive(Serialize)]
struct TrickLine<'a> {
    trick: &'static str,
    square: Option<Square>,
    needed: Option<bool>,
    solution: Option<&'a Solution>,
    #[serde(flatten)]
    standing: Option<Standing>,
}

pub(crate) fn audit(args: &args::Audit, report: &mut Report) -> io::Result<()> {
    let (mut options, mut selection) = (args.search.options(), args.inputs.choices.selection());
    (options.certify, selection.wants_game) = (args.certificates.is_some(), true);
    let mut folder = args.certificates.as_deref().map(Folder::create).transpose()?;
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let began = Instant::now();
        let (input, (puzzle, brief, intended_from)) =
            match input.and_then(|input| Ok((brief(args, &input)?, input))) {
                Ok((briefed, input)) => (input, briefed),
                Err(bad) => return report.no_result(Outcome::BadInput, &bad),
            };
        let audited = show::with_progress(input.title(), options.time_limit, |_| {
            tarstuff_solver::audit::audit(&puzzle, &brief, &options)
        });
        let audit = match audited {
            Ok(audit) => audit,
            Err(error) => return report.no_result(Outcome::Wrong, &input.refuse(error)),
        };
        report.note(match audit.verdict {
            Verdict::Broken | Verdict::Shortcut => Outcome::Wrong,
            Verdict::Optimal if audit.is_complete() => Outcome::Success,
            _ => Outcome::LimitHit,
        });
        let certificates =
            folder.as_mut().map(|folder| write_certificates(&audit, folder, report)).unwrap_or_default();
        if report.json {
            let seconds = began.elapsed().as_secs_f64();
            return report.print_json(&AuditLine {
                intended_from,
                certificates,
                seconds,
                ..AuditLine::new(&input, &audit)
            });
        }
        report.print(&show::audit::describe(&input, &puzzle, &audit, intended_from, certificates.len()))
    })
}

/// The puzzle, what the designer says about it, and where the intended solution comes from.
fn brief(args: &args::Audit, input: &Input) -> Result<(Puzzle, Brief, &'static str), BadInput> {
    let puzzle =
        input.puzzle.as_cuts().ok_or_else(|| input.refuse("an audit needs a room of the cut model"))?;
    if let Some(bare) = args.lynchpins.iter().find(|&&square| puzzle.room().kind(square).is_none()) {
        return Err(input.refuse(format!("there is no tarstuff at the lynchpin {bare}")));
    }
    let mut given = [args.solution.as_ref(), puzzle.solution(), args.attempt.as_ref()].into_iter().flatten();
    if given.any(|solution| solution.keys().is_some_and(|keys| !keys.is_empty())) {
        return Err(input.refuse("an audit takes cuts, such as \"3,2 4,5\", or a demo, and not keys"));
    }
    let demo = input.game.as_ref().and_then(|game| game.demo.as_ref());
    let (intended, from) = match (&args.solution, puzzle.solution(), demo) {
        (Some(solution), ..) => (Some(solution.clone()), "--solution"),
        (_, Some(solution), _) => (Some(solution.clone()), "the file"),
        (.., Some(Ok(demo))) => {
            let keys = demo.scene().solution.as_ref().and_then(Solution::keys).unwrap_or_default();
            (Some(cuts_of_keys(demo, demo.scene().starts[0], &keys, puzzle)), "a demo")
        }
        (.., Some(Err(cause))) => {
            return Err(input.refuse(format!("its demo cannot be played: {cause}; give --solution")));
        }
        _ => (None, "the solver"),
    };
    let mut brief = Brief::default();
    (brief.intended, brief.attempt, brief.most_solutions) =
        (intended, args.attempt.clone(), args.solutions.into());
    brief.lynchpins.clone_from(&args.lynchpins);
    if let Some(game) = &input.game {
        (brief.in_turns, brief.with_a_mimic_less) =
            (game.in_turns.clone().ok(), game.with_a_mimic_less.clone());
    }
    Ok((puzzle.clone(), brief, from))
}

/// Returns the path of each, under its question.
fn write_certificates(audit: &Audit, folder: &mut Folder, report: &mut Report) -> BTreeMap<String, String> {
    let refuted = audit.findings.iter().filter_map(|(question, finding)| match finding {
        Finding::No(Some(certificate)) => Some((question.to_string(), &**certificate)),
        _ => None,
    });
    let all =
        audit.best.certificate.iter().map(|certificate| ("best".to_owned(), certificate)).chain(refuted);
    let written = all.filter_map(|(question, certificate)| {
        let path = folder.write(&certificate.puzzle, CERTIFICATE, |file| certificate.write(file));
        Some((
            question,
            path.map_err(|error| report.error(Outcome::BadInput, error)).ok()?.display().to_string(),
        ))
    });
    written.collect()
}

impl<'a> AuditLine<'a> {
    fn new(input: &'a Input, audit: &'a Audit) -> Self {
        let (claim, (intended_solution, played)) =
            (&audit.best.claim, audit.intended.as_ref().map(|(solution, played)| (solution, played)).unzip());
        let failure = played.and_then(|played| played.failure.as_ref());
        let tricks = audit.findings.iter().filter_map(|(question, finding)| match question {
            Question::Without(trick) => Some(TrickLine::new(input, audit, *trick, finding)),
            _ => None,
        });
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            goal: claim.goal,
            verdict: audit.verdict,
            intended: played.and_then(|played| played.value),
            best: claim.value,
            bound: claim.bound,
            intended_from: "",
            intended_solution,
            failed_step: failure.map(|failure| failure.step),
            reason: failure.map(|failure| failure.cause.to_string()),
            solution: claim.solution.as_ref(),
            standing: audit.shortcut().and_then(|shortcut| Standing::new(input, audit, shortcut)),
            tricks: tricks.collect(),
            findings: Findings::new(audit),
            hopeless_after: audit.hopeless_after,
            solutions: &audit.solutions,
            solutions_are_all: audit.solutions_are_all,
            complete: audit.is_complete(),
            certificates: BTreeMap::new(),
            seconds: 0.0,
            assumptions: input.assumptions.as_ref(),
        }
    }
}

impl<'a> TrickLine<'a> {
    fn new(input: &Input, audit: &Audit, trick: Trick, finding: &'a Finding) -> Self {
        let (needed, solution) = match finding {
            Finding::Yes(solution) => (Some(false), Some(solution)),
            Finding::No(_) => (Some(true), None),
            Finding::Undecided => (None, None),
        };
        let name = match trick {
            Trick::Mimic => "mimic",
            Trick::Switcher(_) => "switcher",
            Trick::Bomb(_) => "bomb",
            _ => "lynchpin",
        };
        let standing = solution.and_then(|solution| Standing::new(input, audit, solution));
        Self { trick: name, square: trick.square(), needed, solution, standing }
    }
}
