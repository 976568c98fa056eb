//! Cuts as much as it can, greedily. No cut in mud spoils another, and tar is cut along a largest matching.

use std::collections::BinaryHeap;

use super::literal::Var;
use super::part::Part;
use super::play::Play;
use super::tiling::{Tiling, domino};

/// Plays until nothing is ready. `appeal` breaks ties: among cuts the most appealing is made first,
/// and among corners that could stay the least appealing does.
pub(super) fn sweep<'a>(part: &'a Part, tiling: &mut Tiling, mut appeal: impl FnMut(Var) -> u32) -> Play<'a> {
    let circuit = &part.circuit;
    leave_cheapest(part, tiling, &mut appeal);
    let (mut play, mut seen) = (Play::new(circuit), 0);
    // Ready choices in three tiers: safe ones, dominoes off the matching, and dominoes on no largest one.
    let mut ready: BinaryHeap<(u8, u32, Var)> = BinaryHeap::new();
    loop {
        for &choice in &play.opened()[seen..] {
            let is_safe = domino(circuit, choice).is_none_or(|corners| tiling.are_mates(corners));
            ready.push((1 + u8::from(is_safe), appeal(choice), choice));
        }
        seen = play.opened().len();
        let Some((tier, appeal, choice)) = ready.pop() else { return play };
        if !play.can_make(choice) {
            continue;
        }
        if domino(circuit, choice).is_none_or(|corners| tiling.take(corners, tier == 0)) {
            play.make(choice);
        } else {
            ready.push((0, appeal, choice));
        }
    }
}

/// Picks the tar corners that are to stay, each where it loses the fewest squares not lost already.
fn leave_cheapest(part: &Part, tiling: &mut Tiling, appeal: &mut impl FnMut(Var) -> u32) {
    let circuit = &part.circuit;
    let mut is_at_stake = vec![false; circuit.len()];
    part.squares_at_stake().for_each(|free| is_at_stake[free] = true);
    loop {
        let loss = |corner: Var| circuit.outputs(corner).iter().filter(|&&free| is_at_stake[free]).count();
        let Some(corner) =
            tiling.spare_corners().into_iter().min_by_key(|&corner| (loss(corner), appeal(corner)))
        else {
            return;
        };
        tiling.leave(corner);
        circuit.outputs(corner).iter().for_each(|&free| is_at_stake[free] = false);
    }
}
