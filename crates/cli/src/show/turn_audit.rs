//! The findings of an audit in the turn model, in words.

use tarstuff_jobs::Origin;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{Shown, TurnAuditLine};
use tarstuff_jobs::words;
use tarstuff_puzzle::turns::{Scene, TurnPuzzle};
use tarstuff_puzzle::{Square, printable};
use tarstuff_solver::audit::{Hope, TurnAudit, TurnFinding};
use tarstuff_turns::{Play, Route};

use super::audit::{origin, verdict};
use super::text::{assumptions, heading, wrap};
use super::turns::{before_and_after, full_route};

pub(crate) fn describe(
    input: &Input,
    puzzle: &TurnPuzzle,
    audit: &TurnAudit,
    line: &TurnAuditLine,
    from: Origin,
) -> String {
    let mut paragraphs =
        vec![about_intended(puzzle.scene(), audit, line, from), about_best(input, audit, line)];
    for ((square, finding), trick) in audit.lynchpins.iter().zip(&line.tricks) {
        paragraphs.push(about_lynchpin(&lynchpin(puzzle.scene(), *square), finding, &trick.shown));
    }
    paragraphs.extend(about_attempt(audit, line));
    let text: String = paragraphs.iter().map(|paragraph| wrap(paragraph)).collect();
    format!(
        "{}{}{text}{}{}",
        heading(input),
        picture(puzzle, audit),
        assumptions(input),
        verdict(audit.verdict)
    )
}

fn picture(puzzle: &TurnPuzzle, audit: &TurnAudit) -> String {
    let Some(intended) = &audit.intended else { return full_route(puzzle, None) };
    let mut play = Play::new(puzzle, intended.start);
    play.act_all(&intended.commands);
    before_and_after(puzzle, &play)
}

fn about_intended(scene: &Scene, audit: &TurnAudit, line: &TurnAuditLine, from: Origin) -> String {
    let has_own_cuts = matches!(from, Origin::Solver) && scene.solution.is_some();
    let note =
        if has_own_cuts { "The file's solution is cuts, which only the cut model can judge. " } else { "" };
    let Some(route) = &audit.intended else { return format!("{note}No solution is intended.") };
    let reason = line.reason.as_deref().unwrap_or_default();
    let outcome = match (audit.worth, line.failed_step) {
        (Some(worth), _) => words::achievement_in_turns(scene.goal, worth),
        (None, Some(step)) => format!("is illegal at step {step}, since {reason}"),
        (None, None) => format!("is legal, but {reason}"),
    };
    format!("{note}The intended solution, from {}, {outcome}. {}", origin(from), keys(route))
}

fn about_best(input: &Input, audit: &TurnAudit, line: &TurnAuditLine) -> String {
    let claim = words::claim(&input.puzzle, &audit.best.claim);
    let by_the_solver = format!("By the solver, {claim} ({}).", audit.best.reason);
    match audit.best.full_route() {
        Some(best) if audit.is_beaten => {
            format!("There is a shortcut, since {claim}. {}{}", keys(&best), demo(&line.shown))
        }
        Some(best) if audit.worth.is_none() => {
            format!("{by_the_solver} {}{}", keys(&best), demo(&line.shown))
        }
        _ => by_the_solver + &demo(&line.shown),
    }
}

fn about_lynchpin(lynchpin: &str, finding: &TurnFinding, shown: &Shown) -> String {
    match finding {
        TurnFinding::Yes(route) => {
            format!("There is a solution without {lynchpin}. {}{}", keys(route), demo(shown))
        }
        TurnFinding::No => format!("Every solution needs {lynchpin}."),
        TurnFinding::Undecided => {
            format!(
                "No solution without {lynchpin} was found within the limits. That does not prove that there is none."
            )
        }
    }
}

fn about_attempt(audit: &TurnAudit, line: &TurnAuditLine) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((step, reason)) = line.attempt_failed_step.zip(line.attempt_reason.as_ref()) {
        sentences.push(format!("The attempt is illegal at step {step}, since {reason}."));
    }
    let (subject, failed_step) = match audit.attempt {
        Some(_) => ("the attempt", line.attempt_failed_step),
        None => ("the intended solution", line.failed_step),
    };
    sentences.extend(audit.hope.map(|hope| match (hope, failed_step) {
        (Hope::LostAfter(0), _) => format!("There was no hope for {subject} from the start."),
        (Hope::LostAfter(moves), _) => format!("Step {moves} of {subject} leaves no solution."),
        (Hope::UndecidedAfter(moves), _) => {
            format!("Whether step {moves} of {subject} leaves a solution is undecided.")
        }
        (Hope::Left, Some(step)) => format!("Before step {step} of {subject}, a solution is still left."),
        (Hope::Left, None) => format!("After the last step of {subject}, a solution is still left."),
    }));
    sentences
}

fn lynchpin(scene: &Scene, square: Square) -> String {
    let cell = scene[square];
    let what = cell.device().filter(|_| cell.kind().is_none()).map_or("cut", |device| device.entry().name);
    format!("the {what} at {square}")
}

fn keys(route: &Route) -> String {
    if route.commands.is_empty() {
        return format!("From {}, it takes no key.", route.start);
    }
    format!("From {}, press {}", route.start, route.solution())
}

fn demo(shown: &Shown) -> String {
    shown.demo.as_ref().map(|path| format!("\nDemo: {}", printable(path))).unwrap_or_default()
}
