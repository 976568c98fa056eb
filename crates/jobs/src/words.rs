//! Claims as sentences.

mod in_game;

use tarstuff_hold::Difference;
use tarstuff_proof::Explanation;
use tarstuff_puzzle::turns::Command;
use tarstuff_puzzle::{AnyPuzzle, Claim, Goal, Square, TieBreak};
use tarstuff_solver::{Keyed, Limit};
use tarstuff_turns::{Ending, PlanStep, Play};

pub(crate) use self::in_game::without;
pub use self::in_game::{NO_FAULT, add_caveat, assumptions, caveat, lost_on_reading, proof_in_game};

pub fn count(number: u32, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn cuts(number: u32) -> String {
    count(number, "cut", "cuts")
}

pub(crate) fn squares(number: u32) -> String {
    count(number, "square", "squares") + " of tarstuff"
}

/// Follows "does not" or "no cuts can".
pub fn task(goal: Goal) -> &'static str {
    match goal {
        Goal::Clear => "clear the room",
        Goal::Uncover => "uncover every target",
        Goal::Reach => "open a way to every target",
        _ => "meet the goal",
    }
}

/// Follows "the solution".
pub fn achievement(goal: Goal, value: u32) -> String {
    match goal {
        Goal::Clear => format!("clears the room in {}", cuts(value)),
        Goal::Uncover => format!("uncovers every target in {}", cuts(value)),
        Goal::Reach => format!("opens a way to every target in {}", cuts(value)),
        Goal::MostBabies => format!("makes {}", count(value, "baby", "babies")),
        Goal::LeastLeft => format!("leaves {}", squares(value)),
        _ => format!("uncovers {}", count(value, "target", "targets")),
    }
}

/// Follows "none".
fn beyond(goal: Goal, bound: u32) -> String {
    match goal {
        Goal::Clear | Goal::Uncover | Goal::Reach => format!("has fewer than {}", cuts(bound)),
        Goal::MostBabies => format!("makes more than {bound}"),
        Goal::LeastLeft => format!("leaves fewer than {bound}"),
        _ => format!("uncovers more than {bound}"),
    }
}

/// The first few, and how many more.
pub(crate) fn places(squares: &[Square]) -> String {
    const MOST: usize = 8;
    let named: Vec<String> = squares.iter().take(MOST).map(Square::to_string).collect();
    match squares.len().saturating_sub(MOST) {
        0 => named.join(" "),
        more => format!("{} and {more} more", named.join(" ")),
    }
}

/// A run of squares along an edge, a flight of stairs, or an entrance.
pub fn way(squares: &[Square]) -> String {
    match squares {
        [first, .., last] => format!("{first} to {last}"),
        _ => places(squares),
    }
}

pub(crate) fn difference(Difference { what, squares, .. }: &Difference) -> String {
    if squares.is_empty() { (*what).to_owned() } else { format!("{what} at {}", places(squares)) }
}

pub fn moves(number: u32) -> String {
    count(number, "move", "moves")
}

pub fn puzzles(number: usize) -> String {
    count(number as u32, "puzzle", "puzzles")
}

pub fn blobs(number: usize) -> String {
    count(number as u32, "blob", "blobs")
}

/// Follows "the solution".
pub fn extermination(value: u32) -> String {
    format!("exterminates the blobs in {}", moves(value))
}

pub fn claim(puzzle: &AnyPuzzle, claim: &Claim) -> String {
    match puzzle {
        AnyPuzzle::Blobs(_) => about_blobs(claim),
        AnyPuzzle::Turns(puzzle) => about_turns(claim, puzzle.scene().max_turns),
        _ => about_cuts(claim),
    }
}

/// The paragraphs below a picture of a claim, or of its proof.
pub fn caption(puzzle: &AnyPuzzle, claimed: &Claim, why: Option<&Explanation>) -> Vec<String> {
    let mut caption = vec![format!("{:?}: {}.", claimed.status, claim(puzzle, claimed))];
    if let Some(why) = why {
        caption.push(format!("Why: {}.", why.summary));
        caption.extend_from_slice(&why.paragraphs);
    }
    caption
}

fn turns(number: u32) -> String {
    count(number, "turn", "turns")
}

/// Follows "the solution".
pub fn achievement_in_turns(goal: Goal, value: u32) -> String {
    let deed = match goal {
        Goal::MostBabies => return format!("makes and kills {}", count(value, "baby", "babies")),
        Goal::Clear => "clears the room",
        Goal::Uncover => "uncovers every target",
        Goal::Reach => "gets to a target",
        Goal::LeastLeft => "cuts the most away",
        Goal::MostTargets => "uncovers the most targets",
        Goal::Win => "wins",
        _ => "conquers the room",
    };
    format!("{deed} in {}", turns(value))
}

/// Follows "the solution is legal, but".
pub(crate) fn unmet_in_turns(play: &Play, goal: Goal, max_turns: Option<u32>) -> String {
    if let Some(most) = max_turns.filter(|&most| play.turns() > most) {
        return format!("takes {}, and the most is {most}", turns(play.turns()));
    }
    let after = turns(play.turns());
    if goal == Goal::Win && play.ending().is_none() && play.hostile() == 0 {
        return format!("ends after {after} with the room conquered, and stays in it, which is no victory");
    }
    if goal == Goal::Win && play.is_victory() {
        return format!("ends after {after} by a way out that was not asked for");
    }
    let monsters = count(play.hostile(), "hostile monster", "hostile monsters");
    let place = if play.ending().is_some() { "outside" } else { "in" };
    format!(
        "ends after {after} with the goal unmet: {place} the room, which has {monsters} and {}",
        squares(play.left())
    )
}

/// The step, from 1, at which these commands lost the game or could not go on, and why.
pub fn failed_command(play: &Play, commands: &[Command]) -> Option<(usize, String)> {
    let turns = play.turns() as usize;
    match play.ending() {
        Some(Ending::Died(killer)) => Some((turns, format!("the player dies on turn {turns} to {killer}"))),
        Some(Ending::Forbidden) => {
            Some((turns.max(1), format!("turn {turns} cuts or uses a forbidden square")))
        }
        Some(_) => (commands.len() > turns).then(|| (turns + 1, "the player has left the room".to_owned())),
        None => refused_command(play, commands),
    }
}

/// The step, from 1, at which a play stopped since the game would not take its command, and why.
pub fn refused_command(play: &Play, commands: &[Command]) -> Option<(usize, String)> {
    let taken = play.turns() as usize;
    let &refused = commands.get(taken).filter(|_| play.ending().is_none())?;
    let cause = match (refused, play.placing()) {
        (Command::Place(square), Some(double)) => format!("the {double} cannot be placed on {square}"),
        (_, Some(double)) => format!("the {double} must be placed first, with [x,y]"),
        (Command::SwitchTo(square), None) => format!("there is no clone on {square} to switch to"),
        (_, None) => format!("{refused} has nothing to place, since no potion for a double was just drunk"),
    };
    Some((taken + 1, cause))
}

pub fn no_tarstuff(source: &str) -> String {
    format!("{source}: the map has no tarstuff; tar is T, mud is M and gel is G")
}

/// Goes under a picture of a room as it is in the game.
pub fn not_drawn(omitted: &[String]) -> Option<String> {
    (!omitted.is_empty()).then(|| format!("Not drawn: {}.", omitted.join("; ")))
}

pub fn within(max_turns: Option<u32>) -> String {
    max_turns.map(|most| format!(" within {}", turns(most))).unwrap_or_default()
}

fn about_turns(&Claim { goal, status, value, bound, .. }: &Claim, max_turns: Option<u32>) -> String {
    let within = within(max_turns);
    let Some(bound) = bound else { return format!("no keys meet the goal{within}") };
    let none = if goal == Goal::MostBabies {
        format!("none makes more than {bound}")
    } else {
        format!("none takes fewer than {}", turns(bound))
    };
    match value.map(|value| achievement_in_turns(goal, value)) {
        None => format!("no solution was found{within}, and {none}"),
        Some(deed) if status.is_decided() => format!("the best solution{within} {deed}"),
        Some(deed) => format!("the best solution found{within} {deed}, and {none}"),
    }
}

pub fn keyed(keyed: &Keyed) -> String {
    let cut = |number, step: &PlanStep| {
        let squares: Vec<String> = step.squares.iter().map(ToString::to_string).collect();
        format!("cut {number} ({})", squares.join("+"))
    };
    match keyed {
        Keyed::Played(route) => {
            format!("these keys make the cuts and meet the goal in {}", turns(route.commands.len() as u32))
        }
        Keyed::Fatal(number, step) => {
            format!("every attempt that made {} died, or could not kill the monsters", cut(number, step))
        }
        Keyed::Unmade(number, step) => format!("no attempt got to make {}", cut(number, step)),
        Keyed::Stopped(limit, made) => {
            format!("{}the best attempt so far made {}", stopped_by(*limit), cuts(*made as u32))
        }
        Keyed::GoalUnmet => "every cut can be made safely, but no attempt met the goal after that".to_owned(),
        Keyed::Illegal(failure) => format!("even in the cut model, the solution is illegal at {failure}"),
        _ => "the cut model has no solution to play".to_owned(),
    }
}

fn about_blobs(claim: &Claim) -> String {
    let Some(bound) = claim.bound else { return "no moves can exterminate the blobs".to_owned() };
    let none_shorter = format!("none has fewer than {}", moves(bound));
    match claim.value {
        None => format!("no solution is given, and {none_shorter}"),
        Some(value) if value == bound => format!("the best solution {}", extermination(value)),
        Some(value) => format!("the best solution found {}, and {none_shorter}", extermination(value)),
    }
}

fn about_cuts(&Claim { goal, status, value, bound, tie_break, .. }: &Claim) -> String {
    let with_cuts = tie_break.map(|tie| format!(" with {}", cuts(tie.cuts))).unwrap_or_default();
    let best = |value| achievement(goal, value) + &with_cuts;
    match (value, bound, tie_break) {
        (None, None, _) => format!("no cuts can {}", task(goal)),
        (None, Some(bound), _) => format!("no solution was found, and none {}", beyond(goal, bound)),
        (Some(value), Some(bound), _) if value != bound => {
            format!("the best solution found {}, and none {}", best(value), beyond(goal, bound))
        }
        (Some(value), _, Some(TieBreak { bound, .. })) if !status.is_decided() => {
            format!(
                "the best solution found {}, and none as good has fewer than {}",
                best(value),
                cuts(bound)
            )
        }
        (Some(value), ..) => format!("the best solution {}", best(value)),
    }
}

/// Its name in JSON.
pub fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Interrupt => "interrupt",
    }
}

/// Comes before a claim.
pub fn stopped_by(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time ran out; ",
        Limit::Memory => "the memory ran out; ",
        Limit::Interrupt => "interrupted; ",
    }
}

#[cfg(test)]
mod tests {
    use tarstuff_puzzle::Solution;

    use super::*;

    #[test]
    fn an_open_claim_says_what_is_still_open() {
        let said = |goal, value: Option<u32>, bound, tie_break| {
            about_cuts(&Claim::new(
                goal,
                value.map(|value| (Solution::default(), value)),
                Some(bound),
                tie_break,
            ))
        };
        assert_eq!(said(Goal::Clear, None, 1, None), "no solution was found, and none has fewer than 1 cut");
        assert_eq!(
            said(Goal::MostBabies, Some(1), 4, None),
            "the best solution found makes 1 baby, and none makes more than 4"
        );
        assert_eq!(
            said(Goal::MostTargets, Some(2), 2, Some(TieBreak { cuts: 5, bound: 3 })),
            "the best solution found uncovers 2 targets with 5 cuts, and none as good has fewer than 3 cuts"
        );
    }
}
