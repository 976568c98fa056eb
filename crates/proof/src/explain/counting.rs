//! Arguments that count corners.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Colour, Corner, Goal, Kind};

use super::explanation::{Explanation, Places, counted};
use super::outline::Outline;
use crate::invariants::blobs;

/// Players say "corner" of squares too, so the first paragraph that counts corners says what they are.
const CORNER: &str = "A corner here is a point where four squares of one kind meet, and a square holds \
                      its tarstuff until all its corners are gone.";

/// Tar corners of one colour with too few partners of the other.
pub(super) fn outnumbered(outline: &Outline) -> Option<Explanation> {
    let room = outline.facts.room;
    let mut many = BTreeSet::new();
    let mut few = BTreeSet::new();
    for count in &outline.counts {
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
    let colour = many.first()?.colour();
    let spare = many.len() - few.len();
    let listed: BTreeSet<Corner> = many.union(&few).copied().collect();
    let is_one_colour = many.iter().all(|corner| corner.colour() == colour);
    let is_one_blob =
        is_one_colour && blobs(room).iter().any(|blob| BTreeSet::from_iter(blob.corners.clone()) == listed);

    let must_stay = format!("{} must stay", counted(spare, "corner"));
    let mut summary = if is_one_blob {
        format!("value {spare}: {must_stay}")
    } else {
        format!(
            "{} of tar share {}: {must_stay}",
            counted(many.len(), "corner"),
            counted(few.len(), "partner")
        )
    };
    let mut paragraph = format!(
        "{CORNER} Every cut in tar takes two corners that lie side by side. Each corner marked o can only \
         go together with one marked +, and they number {} against {}, so {must_stay}.",
        many.len(),
        few.len()
    );
    if is_one_blob {
        paragraph += " That difference is the blob's value, which no cut changes.";
    }
    if !outline.claim.goal.counts_cuts() && is_one_colour {
        let squares = 3 * spare + 1;
        if outline.claim.goal == Goal::LeastLeft {
            summary += &format!(", covering at least {squares} squares");
        }
        paragraph += &format!(" What stays covers at least {squares} squares.");
    }
    let told = Explanation::new(summary, paragraph)
        .marking('o', "corners that outnumber their partners", Places::Corners(many.into_iter().collect()))
        .marking('+', "their partners", Places::Corners(few.into_iter().collect()));
    Some(told)
}

/// So many corners take so many cuts.
pub(super) fn tally(outline: &Outline) -> Option<Explanation> {
    outline.claim.bound?;
    let tallies = outline.counts.iter().filter(|count| count.light == count.dark);
    let tallied: BTreeSet<Corner> = tallies.flat_map(|count| count.corners.iter().copied()).collect();
    if outline.facts.room.has_extras() {
        return tally_with_extras(outline, tallied.len());
    }
    let blobs = blobs(outline.facts.room);
    let mut sums = Vec::new();
    let mut rates = Vec::new();
    for (kind, most, rate) in
        [(Kind::Tar, 2, "two corners"), (Kind::Mud, 1, "one corner"), (Kind::Gel, 3, "at most three corners")]
    {
        // No cut takes corners of two blobs.
        let sizes = blobs
            .iter()
            .filter(|blob| blob.kind == kind)
            .map(|blob| blob.corners.iter().filter(|corner| tallied.contains(corner)).count());
        let (corners, cuts): (usize, usize) =
            (sizes.clone().sum(), sizes.map(|size| size.div_ceil(most)).sum());
        if corners > 0 {
            sums.push(format!("{} for {} of {kind}", counted(cuts, "cut"), counted(corners, "corner")));
            rates.push(format!("{rate} of {kind}"));
        }
    }
    if sums.is_empty() {
        return None;
    }
    let sums = sums.join(" and ");
    let rates = rates.join(" or ");
    let opening = if outnumbered(outline).is_some() { String::new() } else { format!("{CORNER} ") };
    match outline.claim.goal {
        Goal::Clear => Some(Explanation::new(
            format!("it takes {sums}"),
            format!("{opening}A cut takes {rates}, so it takes at least {sums}."),
        )),
        Goal::MostBabies => Some(Explanation::new(
            format!("a cut square gives no baby, and a cut takes {rates}"),
            format!(
                "{opening}Each square that goes gives a baby, unless it was cut or lies over a pit. A cut \
                 takes {rates}, so removing more means cutting more. The proof weighs the squares lost \
                 to cuts against those lost by stopping sooner."
            ),
        )),
        _ => None,
    }
}

/// Extras change how many corners a cut takes, so this names no rates.
fn tally_with_extras(outline: &Outline, corners: usize) -> Option<Explanation> {
    let counted = counted(corners, "corner");
    let paragraph = format!(
        "{CORNER} The proof counts {counted}, and what each way to take them costs: a cut of any kind that \
         the room allows, a double stab or a blast. No mixture of these does better."
    );
    let is_told = corners > 0 && matches!(outline.claim.goal, Goal::Clear | Goal::MostBabies);
    is_told.then(|| Explanation::new(format!("no way to take its {counted} needs fewer cuts"), paragraph))
}
