//! Sets of cuts of which one must be made on the way to a target.

use std::collections::BTreeSet;

use super::explanation::{Explanation, Places};
use super::outline::Outline;
use super::words::counted;

pub(super) fn barriers(outline: &Outline) -> Option<Explanation> {
    let bound = outline.claim.bound? as usize;
    // Only barriers that share no cut can simply be counted.
    let mut used = BTreeSet::<u32>::new();
    let mut separate = Vec::<BTreeSet<_>>::new();
    for cuts in &outline.barriers {
        if let Some(squares) = cuts.iter().map(|&cut| outline.square_of(cut)).collect()
            && cuts.iter().all(|cut| !used.contains(cut))
        {
            used.extend(cuts);
            separate.push(squares);
        }
    }
    let narrowest = separate.iter().min_by_key(|squares| squares.len())?;
    let barriers = counted(separate.len(), "barrier");
    let cuts = counted(separate.len(), "cut");
    let mut summary = format!("the way crosses {barriers}, at one cut apiece");
    let mut paragraph = format!(
        "A barrier is a set of cuts that stands between the start and a target: one of them must be made. \
         The proof finds {barriers}, and no cut gets through two, so it takes at least {cuts}."
    );
    if separate.len() < bound && !outline.has_cases {
        summary += ", and more for those that overlap";
        paragraph += &format!(" Counting the barriers that overlap as well brings that to {bound}.");
    }
    let places = Places::Squares(narrowest.iter().copied().collect());
    Some(Explanation::new(summary, paragraph).marking(
        '?',
        "the narrowest barrier: one of these must be cut",
        places,
    ))
}
