//! Arguments that count corners.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Colour, Corner, Goal, Kind};

use super::explanation::{Explanation, Places};
use super::outline::{Count, Outline};
use super::words::{KNOT, counted, listed};
use crate::invariants::Blob;
use crate::trusted::format::Fact;

/// Tar corners of one colour with too few partners of the other.
pub(super) fn outnumbered(outline: &Outline) -> Option<Explanation> {
    let (many, few) = hall_sets(outline);
    let colour = many.first()?.colour();
    let spare = many.len() - few.len();
    let is_listed = |corner: &Corner| many.contains(corner) || few.contains(corner);
    let mut at_fault = Blob::all_in(outline.facts.room);
    at_fault.retain(|blob| blob.corners.iter().any(is_listed));
    let places = listed(&Vec::from_iter(at_fault.iter().map(|blob| blob.squares[0])), "and");
    let is_whole = at_fault.iter().all(|blob| blob.corners.iter().all(is_listed))
        && at_fault.iter().map(|blob| blob.value().unsigned_abs()).sum::<u64>() == spare as u64;

    let is_one_colour = many.iter().all(|corner| corner.colour() == colour);
    // The rule `cover`: knots of one colour that stay cover three squares each, and one more.
    let covered = (!outline.claim.goal.counts_cuts() && is_one_colour).then_some(3 * spare + 1);
    let what_stays = match covered {
        Some(squares) => format!("at least {squares} squares"),
        None if at_fault.len() > 1 => "a piece of each".to_owned(),
        None => "a piece of it".to_owned(),
    };
    let flaw = if is_whole { "is out of balance" } else { "has knots with too few partners" };
    let mut paragraph = format!(
        "{KNOT} Every cut in tar undoes two knots that lie side by side, so each knot marked o can only go \
         together with one marked +."
    );
    for blob in &at_fault {
        let among =
            |set: &BTreeSet<Corner>| blob.corners.iter().filter(|corner| set.contains(corner)).count();
        paragraph += &format!(
            " In the tar at {} they number {} against {}.",
            blob.squares[0],
            among(&many),
            among(&few)
        );
    }
    if is_whole {
        paragraph += " That difference is a blob's balance, which no cut changes.";
    }
    paragraph += &format!(" So {} must stay.", counted(spare, "knot"));
    if let Some(squares) = covered {
        paragraph += &format!(" What stays covers at least {squares} squares.");
    }
    let told = Explanation::new(format!("the tar at {places} {flaw}, so {what_stays} must stay"), paragraph);
    Some(with_partners(told, many.into_iter().collect(), few.into_iter().collect()))
}

pub(super) fn with_partners(told: Explanation, many: Vec<Corner>, few: Vec<Corner>) -> Explanation {
    let told = told.marking('o', "knots that outnumber their partners", Places::Corners(many));
    told.marking('+', "their partners", Places::Corners(few))
}

/// The corners that outnumber their partners, and those partners.
fn hall_sets(outline: &Outline) -> (BTreeSet<Corner>, BTreeSet<Corner>) {
    let mut many = BTreeSet::new();
    let mut few = BTreeSet::new();
    for count in outline.counts.iter().chain(&unbalanced_blobs(outline)) {
        let colour = match (count.light.signum(), count.dark.signum()) {
            (1, -1) => Colour::Light,
            (-1, 1) => Colour::Dark,
            _ => continue,
        };
        let is_fresh_tar = |corner: &Corner| {
            outline.is_plain_tar(*corner) && !many.contains(corner) && !few.contains(corner)
        };
        let (own, partners): (Vec<Corner>, Vec<Corner>) =
            count.corners.iter().partition(|corner| corner.colour() == colour);
        if own.len() > partners.len() && count.corners.iter().all(is_fresh_tar) {
            many.extend(own);
            few.extend(partners);
        }
    }
    (many, few)
}

/// A proof that a room cannot be cleared stops at one blob, but its designer must mend them all.
fn unbalanced_blobs(outline: &Outline) -> Vec<Count> {
    if outline.claim.goal != Goal::Clear || outline.claim.bound.is_some() {
        return Vec::new();
    }
    let mut unstuck = Blob::all_in(outline.facts.room);
    // A stuck blob has a plainer reason already.
    unstuck.retain(|blob| !blob.corners.iter().any(|&corner| outline.is_never(Fact::gone(corner))));
    let counts = unstuck.into_iter().map(|blob| {
        let light = blob.value().signum();
        Count { corners: blob.corners, light, dark: -light }
    });
    counts.collect()
}

/// So many corners take so many cuts.
pub(super) fn tally(outline: &Outline) -> Option<Explanation> {
    outline.claim.bound?;
    let tallies = outline.counts.iter().filter(|count| count.light == count.dark);
    let tallied: BTreeSet<Corner> = tallies.flat_map(|count| count.corners.iter().copied()).collect();
    if outline.facts.room.has_extras() {
        return tally_with_extras(outline, tallied.len());
    }
    let blobs = Blob::all_in(outline.facts.room);
    let mut sums = Vec::new();
    let mut rates = Vec::new();
    for (kind, most, rate) in
        [(Kind::Tar, 2, "two knots"), (Kind::Mud, 1, "one knot"), (Kind::Gel, 3, "at most three knots")]
    {
        // No cut takes corners of two blobs.
        let sizes = blobs
            .iter()
            .filter(|blob| blob.kind == kind)
            .map(|blob| blob.corners.iter().filter(|corner| tallied.contains(corner)).count());
        let corners: usize = sizes.clone().sum();
        let cuts: usize = sizes.map(|size| size.div_ceil(most)).sum();
        if corners > 0 {
            sums.push(format!("{} for {} of {kind}", counted(cuts, "cut"), counted(corners, "knot")));
            rates.push(format!("{rate} of {kind}"));
        }
    }
    if sums.is_empty() {
        return None;
    }
    let sums = sums.join(" and ");
    let rates = rates.join(" or ");
    let opening = if outnumbered(outline).is_some() { String::new() } else { format!("{KNOT} ") };
    match outline.claim.goal {
        Goal::Clear => Some(Explanation::new(
            format!("it takes {sums}"),
            format!("{opening}A cut undoes {rates}, so it takes at least {sums}."),
        )),
        Goal::MostBabies => Some(Explanation::new(
            format!("a cut square gives no baby, and a cut undoes {rates}"),
            format!(
                "{opening}Each square that goes gives a baby, unless it was cut or lies over a pit. A cut \
                 undoes {rates}, so removing more means cutting more. The proof weighs the squares lost \
                 to cuts against those lost by stopping sooner."
            ),
        )),
        _ => None,
    }
}

/// Extras change how many corners a cut takes, so this names no rates.
fn tally_with_extras(outline: &Outline, corners: usize) -> Option<Explanation> {
    let counted = counted(corners, "knot");
    let paragraph = format!(
        "{KNOT} The proof counts {counted}, and what each way to undo them costs: a cut of any kind that \
         the room allows, a double stab or a blast. No mixture of these does better."
    );
    let is_told = corners > 0 && matches!(outline.claim.goal, Goal::Clear | Goal::MostBabies);
    is_told.then(|| Explanation::new(format!("no way to undo its {counted} needs fewer cuts"), paragraph))
}
