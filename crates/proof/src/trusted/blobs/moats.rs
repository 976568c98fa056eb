//! Moats: empty bands around blobs that cannot die out on their own.
//!
//! Call the squares at one distance from the centre a *ring*. A poked blob was there at the start,
//! or was born beside an earlier poke. So among the rings from `inner` to `outer`, those without a
//! poke lie next to each other. If they were three, the middle one would never hold a blob, and the
//! blobs inside would have died out alone, which their colours forbid. So at most two rings have no
//! poke. Moats that share no square count different pokes.

use tarstuff_puzzle::Square;

use super::colours::Colours;
use super::proof::{MAX_MOATS, Moat, refuse};
use super::rules::distance;
use crate::trusted::refusal::Refusal;

/// The blobs are in reading order.
pub(super) fn pokes(blobs: &[Square], moats: &[Moat]) -> Result<u64, Refusal> {
    if moats.len() > MAX_MOATS {
        return Err(refuse("moat", MAX_MOATS, format!("there are more than {MAX_MOATS} moats")));
    }
    let mut pokes = 0;
    for (index, &Moat { centre, inner, outer }) in moats.iter().enumerate() {
        let refuse = |cause: String| Err(refuse("moat", index, cause));
        let inner = u64::from(inner);
        let outer = u64::from(outer);
        if outer <= inner {
            return refuse("its outer bank is not beyond its inner one".to_owned());
        }
        let above = |rows: i64| blobs.partition_point(|blob| i64::from(blob.y) - i64::from(centre.y) < rows);
        let rows = &blobs[above(-(outer as i64))..above(outer as i64)];
        let within: Vec<_> = rows.iter().filter(|&&blob| distance(centre, blob) < outer).collect();
        if let Some(blob) = within.iter().find(|&&&blob| distance(centre, blob) > inner) {
            return refuse(format!("the blob at {blob} is in it"));
        }
        if Colours::of(within).can_die_out() {
            return refuse("the blobs inside could die out on their own".to_owned());
        }
        let touches = |other: &Moat| distance(centre, other.centre) <= outer + u64::from(other.outer);
        if let Some(other) = moats[..index].iter().position(touches) {
            return refuse(format!("it touches moat {}", other + 1));
        }
        pokes += outer - inner - 1;
    }
    Ok(pokes)
}
