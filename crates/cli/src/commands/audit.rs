//! `tarstuff audit`

use std::collections::BTreeMap;
use std::io;
use std::time::Instant;

use tarstuff_jobs::Intent;
use tarstuff_jobs::folder::{CERTIFICATE, Folder};
use tarstuff_jobs::lines::AuditLine;
use tarstuff_solver::audit::{Audit, Finding, Verdict};

use super::for_each_input;
use crate::args;
use crate::report::{Exit, Report};
use crate::show;

pub(crate) fn audit(args: &args::Audit, report: &mut Report) -> io::Result<()> {
    let mut options = args.search.options();
    options.certify = args.certificates.is_some();
    let mut selection = args.inputs.choices.selection();
    selection.wants_game = true;
    let mut folder = args.certificates.as_deref().map(Folder::create).transpose()?;
    let intent = Intent {
        solution: args.solution.clone(),
        lynchpins: args.lynchpins.clone(),
        attempt: args.attempt.clone(),
        solutions: args.solutions,
    };
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let began = Instant::now();
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        let (puzzle, brief, intended_from) = match intent.brief(&input) {
            Ok(briefed) => briefed,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        let audited = show::with_progress(input.title(), options.time_limit, |_| {
            tarstuff_solver::audit::audit(&puzzle, &brief, &options)
        });
        let audit = match audited {
            Ok(audit) => audit,
            Err(error) => return report.fault(&input, error),
        };
        report.note(match audit.verdict {
            Verdict::Broken | Verdict::Shortcut => Exit::Wrong,
            Verdict::Optimal if audit.is_complete() => Exit::Success,
            _ => Exit::LimitHit,
        });
        let certificates =
            folder.as_mut().map(|folder| write_certificates(&audit, folder, report)).unwrap_or_default();
        if report.json {
            let mut line = AuditLine::new(&input, &audit, intended_from, began.elapsed());
            line.certificates = certificates;
            return report.print_json(&line);
        }
        report.print(&show::audit::describe(&input, &puzzle, &audit, intended_from, certificates.len()))
    })
}

/// Returns the path of each, under its question.
fn write_certificates(audit: &Audit, folder: &mut Folder, report: &mut Report) -> BTreeMap<String, String> {
    let refuted = audit.findings.iter().filter_map(|(question, finding)| match finding {
        Finding::No(Some(certificate)) => Some((question.to_string(), &**certificate)),
        _ => None,
    });
    let best = audit.best.certificate.iter().map(|certificate| ("best".to_owned(), certificate));
    let mut paths = BTreeMap::new();
    for (question, certificate) in best.chain(refuted) {
        match folder.write(&certificate.puzzle, CERTIFICATE, |file| certificate.write(file)) {
            Ok(path) => {
                paths.insert(question, path.display().to_string());
            }
            Err(error) => report.error(Exit::BadInput, error),
        }
    }
    paths
}
