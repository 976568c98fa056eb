//! An audit's findings, drawn on the room and in words.

use std::collections::BTreeSet;

use console::style;
use tarstuff_jobs::Origin;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{Confirmation, Findings};
use tarstuff_jobs::words;
use tarstuff_puzzle::{Goal, Puzzle, Solution, Square, Status};
use tarstuff_solver::audit::{Audit, Finding, Question, Verdict};

use super::picture::{Picture, lay_out, legend};
use super::solution::key;
use super::text::{assumptions, heading, page_width, wrap};

/// Longer lists are cut short for people.
const MOST_LISTED: usize = 12;

/// A symbol, what it means, and where it goes.
type Layer<'a> = (char, &'a str, &'a [Square]);

pub(crate) fn describe(
    input: &Input,
    puzzle: &Puzzle,
    audit: &Audit,
    intended_from: Origin,
    certificates: usize,
) -> String {
    let findings = Findings::new(audit);
    let mut paragraphs = vec![about_intended(puzzle, audit, intended_from), about_best(input, audit)];
    paragraphs.extend(
        audit.findings.iter().filter_map(|(question, finding)| about_trick(input, audit, question, finding)),
    );
    paragraphs.extend(about_squares(&findings));
    let finding = instead_of_broken(input, audit, intended_from);
    if finding.is_none() || audit.attempt.is_some() {
        paragraphs.extend(about_attempt(audit));
    }
    if certificates > 0 {
        paragraphs.push(format!("Certificates written: {certificates}."));
    }
    let text: String = paragraphs.iter().map(|paragraph| wrap(paragraph)).collect();
    format!(
        "{}{}{text}{}{}{}",
        heading(input),
        pictures(puzzle, audit, &findings),
        about_variety(audit),
        assumptions(input),
        finding.map_or_else(|| verdict(audit.verdict), no_fault)
    )
}

/// The last line.
pub(super) fn verdict(verdict: Verdict) -> String {
    let word = style(format!("{verdict:?}")).bold();
    let word = match verdict {
        Verdict::Optimal => word.green(),
        Verdict::Undecided => word.yellow(),
        Verdict::Broken | Verdict::Shortcut => word.red(),
    };
    format!("Verdict: {word}.\n\n")
}

/// A room of the game is not broken just because tarstuff stays in it: `clear` is only this command's default.
fn instead_of_broken(input: &Input, audit: &Audit, from: Origin) -> Option<&'static str> {
    let is_of_the_game = input.assumptions.is_some() && matches!(from, Origin::Demo | Origin::Solver);
    if audit.verdict != Verdict::Broken || audit.best.claim.goal != Goal::Clear || !is_of_the_game {
        return None;
    }
    match &audit.intended {
        _ if audit.best.claim.status == Status::Impossible => Some("Not all tarstuff can be cut away"),
        Some((_, played)) if played.failure.is_some() => Some("The cut model cannot follow the demo"),
        _ => Some("The demo leaves some tarstuff"),
    }
}

fn no_fault(finding: &str) -> String {
    let advice = "This audit asked only whether cuts can clear the room, which few rooms require. So that need \
                  not be a fault. `tarstuff survey` asks whether each room of a hold can be won, and --model turns \
                  audits a demo by the game's rules.";
    format!("{}Verdict: {}.\n\n", wrap(advice), style(finding).bold().cyan())
}

/// Follows "from".
pub(super) fn origin(from: Origin) -> &'static str {
    match from {
        Origin::Given => "--solution",
        Origin::Puzzle => "the file",
        Origin::Demo => "a demo",
        Origin::Solver => "the solver",
    }
}

fn in_the_game(confirmation: Confirmation) -> String {
    match confirmation.keys.zip(confirmation.keys_start) {
        Some((keys, start)) => format!(" Confirmed in the game's rules: from {start}, press {keys}"),
        None => format!(" Unconfirmed: {}.", confirmation.unconfirmed_because.unwrap_or_default()),
    }
}

fn about_squares(findings: &Findings) -> impl Iterator<Item = String> {
    let pairs: Vec<String> =
        findings.exclusive_targets.iter().map(|[one, other]| format!("{one} or {other}")).collect();
    let sentences = [
        listed("Every solution cuts", &findings.always_cut, " "),
        listed("No play uncovers", &findings.never_uncovered, " "),
        listed("No play reaches", &findings.never_reached, " "),
        listed("These first cuts lose:", &findings.losing_first_cuts, " "),
        listed("Either target, but not both:", &pairs, "; "),
        listed("Undecided within the limits, whether there is a play", &findings.undecided, "; "),
    ];
    sentences.into_iter().flatten()
}

fn listed(opening: &str, items: &[impl ToString], between: &str) -> Option<String> {
    if items.is_empty() {
        return None;
    }
    let shown: Vec<String> = items.iter().take(MOST_LISTED).map(ToString::to_string).collect();
    let more = match items.len() - shown.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Some(format!("{opening} {}{more}.", shown.join(between)))
}

fn about_attempt(audit: &Audit) -> Vec<String> {
    let mut sentences = Vec::new();
    let failure = audit.attempt.as_ref().and_then(|played| played.failure.as_ref());
    if let Some(failure) = failure {
        sentences.push(format!("The attempt is illegal at {failure}."));
    }
    // A question about the attempt has a finding unless all were answered yes.
    let has_hope = audit.attempt.is_some()
        && !audit.findings.iter().any(|(question, _)| matches!(question, Question::After(_)));
    match audit.hopeless_after {
        Some(0) => sentences.push("The attempt was hopeless from the start.".to_owned()),
        Some(steps) => sentences.push(format!("The attempt became hopeless at step {steps}.")),
        None if !has_hope => {}
        None if failure.is_some() => sentences.push("Before that step, a solution is still left.".to_owned()),
        None => sentences.push("After the attempt, a solution is still left.".to_owned()),
    }
    sentences
}

fn about_intended(puzzle: &Puzzle, audit: &Audit, from: Origin) -> String {
    if let Some(turn) = audit.grows_on_turn {
        return format!(
            "The demo cannot be judged here: tarstuff grows on its turn {turn}, and nothing grows in the cut \
             model. With --model turns it is audited by the game's rules."
        );
    }
    let Some((solution, played)) = &audit.intended else {
        return "No solution is intended.".to_owned();
    };
    let goal = puzzle.goal();
    let outcome = match (&played.failure, played.value) {
        (Some(failure), _) => format!("is illegal at {failure}"),
        (None, None) => format!("is legal, but does not {}", words::task(goal)),
        (None, Some(value)) => words::achievement(goal, value),
    };
    format!("The intended solution, from {}, {outcome}: {solution}", origin(from))
}

fn about_best(input: &Input, audit: &Audit) -> String {
    let claim = words::claim(&input.puzzle, &audit.best.claim);
    match audit.shortcut() {
        Some(shortcut) => format!(
            "There is a shortcut, since {claim}: {shortcut}.{}",
            Confirmation::new(input, audit, shortcut).map(in_the_game).unwrap_or_default()
        ),
        None => format!("By the solver, {claim} ({}).", audit.best.reason),
    }
}

fn about_trick(input: &Input, audit: &Audit, question: &Question, finding: &Finding) -> Option<String> {
    let Question::Without(trick) = question else { return None };
    match finding {
        Finding::Yes(solution) => Some(format!(
            "There is a solution without {trick}: {solution}.{}",
            Confirmation::new(input, audit, solution).map(in_the_game).unwrap_or_default()
        )),
        Finding::No(_) => Some(format!("Every solution needs {trick}.")),
        Finding::Undecided => None,
    }
}

fn about_variety(audit: &Audit) -> String {
    let opening = match (audit.solutions.len(), audit.solutions_are_all) {
        (0, Some(_)) => return String::new(),
        (0, None) => return "How many solutions there are is undecided.\n".to_owned(),
        (1, Some(true)) => return "The solution is unique, apart from the order of its cuts.\n".to_owned(),
        (count, Some(true)) => {
            format!("There are exactly {count} solutions, apart from the order of their cuts:")
        }
        (count, Some(false)) => format!("There are more solutions than these {count}:"),
        (count, None) => format!("Whether there are more solutions than these {count} is undecided:"),
    };
    audit.solutions.iter().fold(opening + "\n", |text, solution| format!("{text}  {solution}\n"))
}

fn pictures(puzzle: &Puzzle, audit: &Audit, findings: &Findings) -> String {
    let room = puzzle.room();
    let intended: BTreeSet<Square> =
        audit.intended.iter().flat_map(|(solution, _)| solution.cuts()).collect();
    let best: BTreeSet<Square> = audit.best.claim.solution.iter().flat_map(Solution::cuts).collect();
    let is_compared =
        audit.shortcut().is_some() || audit.verdict == Verdict::Broken && audit.best.claim.solution.is_some();
    let shared: Vec<Square> = if is_compared {
        intended.intersection(&best).copied().collect()
    } else {
        intended.iter().copied().collect()
    };
    let only = |own: &BTreeSet<Square>| {
        own.iter().copied().filter(|square| !shared.contains(square)).collect::<Vec<_>>()
    };
    let exclusive = findings.exclusive_targets.concat();
    let dropped = only(&intended);
    let added = only(&best);
    let panels: [(&str, &[Layer]); 3] = [
        ("Intended", &[('o', "a cut", &shared), ('-', "cut only in the intended solution", &dropped)]),
        ("Best", &[('o', "a cut", &shared), ('+', "cut only in the best", &added)]),
        (
            "Findings",
            &[
                ('=', "never uncovered", &findings.never_uncovered),
                ('X', "never reached", &findings.never_reached),
                ('/', "excludes another target", &exclusive),
                ('?', "loses as the first cut", &findings.losing_first_cuts),
                ('!', "cut by every solution", &findings.always_cut),
            ],
        ),
    ];
    let mut drawn = Vec::new();
    let mut meanings = legend(room);
    for (title, layers) in panels.into_iter().filter(|(title, _)| is_compared || *title != "Best") {
        let mut picture = Picture::new(room, 2);
        picture.label_starts(room);
        for &(symbol, meaning, squares) in layers.iter().filter(|(.., squares)| !squares.is_empty()) {
            for &square in squares {
                picture.label(square, &symbol.to_string());
            }
            let meaning = format!("{symbol} {meaning}");
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        drawn.push(picture.lines(title));
    }
    lay_out(drawn, page_width()) + &key(&meanings)
}
