//! `tarstuff audit`

use std::collections::BTreeMap;
use std::io;
use std::time::Instant;

use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{AuditLine, TurnAuditLine};
use tarstuff_jobs::{Briefing, Intent, Origin};
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{Model, Puzzle};
use tarstuff_solver::Options;
use tarstuff_solver::audit::{Audit, Brief, Finding, TurnBrief, TurnFinding, Verdict, audit_turns};

use super::certificates::Certificates;
use super::demos::Demos;
use super::for_each_input;
use crate::args;
use crate::report::{Exit, Report};
use crate::show;

/// What lasts from one room to the next.
struct Run {
    options: Options,
    certificates: Certificates,
    demos: Demos,
}

pub(crate) fn audit(args: &args::Audit, report: &mut Report) -> io::Result<()> {
    let mut options = args.search.options();
    options.certify = args.certificates.is_some();
    let intent = Intent {
        solution: args.solution.clone(),
        lynchpins: args.lynchpins.clone(),
        attempt: args.attempt.clone(),
        solutions: args.solutions,
    };
    let mut selection = args.inputs.choices.selection();
    intent.fit(&mut selection);
    if args.demos.is_some() {
        selection.overrides.model.get_or_insert(Model::Turns);
    }
    let mut run = Run {
        options,
        certificates: Certificates::new(args.certificates.as_deref())?,
        demos: Demos::new(args.demos.as_deref())?,
    };
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        match intent.brief(&input) {
            Ok((Briefing::Cuts(puzzle, brief), from)) => run.in_cuts(&input, puzzle, &brief, from, report),
            Ok((Briefing::Turns(puzzle, brief), from)) => run.in_turns(&input, puzzle, &brief, from, report),
            Err(bad) => report.no_result(Exit::BadInput, &bad),
        }
    })
}

impl Run {
    fn in_cuts(
        &mut self,
        input: &Input,
        puzzle: &Puzzle,
        brief: &Brief,
        from: Origin,
        report: &mut Report,
    ) -> io::Result<()> {
        let began = Instant::now();
        let audited = show::with_progress(input.title(), self.options.time_limit, |_| {
            tarstuff_solver::audit::audit(puzzle, brief, &self.options)
        });
        let audit = match audited {
            Ok(audit) => audit,
            Err(error) => return report.fault(input, error),
        };
        report.note(exit(audit.verdict, audit.is_complete()));
        let certificates = write_certificates(&audit, &mut self.certificates, report);
        if report.json {
            let mut line = AuditLine::new(input, &audit, from, began.elapsed());
            line.certificates = certificates;
            return report.print_json(&line);
        }
        report.print(&show::audit::describe(input, puzzle, &audit, from, certificates.len()))
    }

    fn in_turns(
        &mut self,
        input: &Input,
        puzzle: &TurnPuzzle,
        brief: &TurnBrief,
        from: Origin,
        report: &mut Report,
    ) -> io::Result<()> {
        let began = Instant::now();
        let options = &self.options;
        let audited =
            show::with_progress(input.title(), options.time_limit, |_| audit_turns(puzzle, brief, options));
        let audit = match audited {
            Ok(audit) => audit,
            Err(error) => return report.fault(input, error),
        };
        report.note(exit(audit.verdict, audit.is_complete()));
        let mut line = TurnAuditLine::new(input, puzzle, &audit, from, began.elapsed());
        line.shown.demo =
            audit.best.full_route().and_then(|best| self.demos.write(input, &best, options, report));
        for ((_, finding), trick) in audit.lynchpins.iter().zip(&mut line.tricks) {
            if let TurnFinding::Yes(bypass) = finding {
                trick.shown.demo = self.demos.write(input, bypass, options, report);
            }
        }
        if report.json {
            return report.print_json(&line);
        }
        report.print(&show::turn_audit::describe(input, puzzle, &audit, &line, from))
    }
}

fn exit(verdict: Verdict, is_complete: bool) -> Exit {
    match verdict {
        Verdict::Broken | Verdict::Shortcut => Exit::Wrong,
        Verdict::Optimal if is_complete => Exit::Success,
        Verdict::Optimal | Verdict::Undecided => Exit::LimitHit,
    }
}

/// Returns the path of each, under its question.
fn write_certificates(
    audit: &Audit,
    folder: &mut Certificates,
    report: &mut Report,
) -> BTreeMap<String, String> {
    let refuted = audit.findings.iter().filter_map(|(question, finding)| match finding {
        Finding::No(Some(certificate)) => Some((question.to_string(), &**certificate)),
        _ => None,
    });
    let best = audit.best.certificate.iter().map(|certificate| ("best".to_owned(), certificate));
    let mut paths = BTreeMap::new();
    for (question, certificate) in best.chain(refuted) {
        if let Some(path) = folder.write(certificate, report) {
            paths.insert(question, path);
        }
    }
    paths
}
