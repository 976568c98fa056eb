//! Cuts as much as it can, greedily. No cut in mud spoils another, and tar is cut along a largest matching.

use std::collections::BinaryHeap;

use tarstuff_proof::format::Fact;

use super::circuit::Circuit;
use super::literal::Var;
use super::part::Part;
use super::play::Play;
use super::tiling::{Tiling, domino, is_plain};

/// With this much appeal, a corner is left to a blast from the outset.
pub(super) const EAGER: u32 = 600;

/// When a ready choice has its turn. The last comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    /// Giving up a square's baby to a blast.
    Burning,
    /// Giving up a corner to a blast.
    Sparing,
    /// A cut that spoils the matching.
    Spoiling,
    /// A domino off the matching, which may be on another as large.
    Shifting,
    Safe,
    /// A strike or a switched cut, which may use up a corner that the matching leaves over.
    Absorbing,
}

/// Plays until nothing is ready. `appeal` breaks ties: among cuts the most appealing is made first,
/// and among corners that could stay the least appealing does.
pub(super) fn sweep<'a>(part: &'a Part, tiling: &mut Tiling, mut appeal: impl FnMut(Var) -> u32) -> Play<'a> {
    let circuit = &part.circuit;
    let (mut play, mut seen) = (Play::new(circuit), 0);
    for spared in
        circuit.choices().filter(|&var| matches!(circuit.facts[var], Fact::Spared(_)) && appeal(var) >= EAGER)
    {
        tiling.take_all(&corners(circuit, spared), usize::MAX);
        play.make(spared);
    }
    leave_cheapest(part, tiling, &mut appeal);
    let mut spare = tiling.spare_corners().len();
    let mut ready: BinaryHeap<(Tier, u32, Var)> = BinaryHeap::new();
    loop {
        ready.extend(
            play.opened()[seen..]
                .iter()
                .map(|&choice| (tier(circuit, tiling, choice), appeal(choice), choice)),
        );
        seen = play.opened().len();
        let Some((tier, appeal, choice)) = ready.pop() else { return play };
        let is_idle = || circuit.outputs(choice).iter().all(|output| play.holds(output.is(true)));
        if !play.can_make(choice) || tier == Tier::Burning && is_idle() {
            continue;
        }
        let fits = match (domino(circuit, choice), tier) {
            (Some(corners), _) => tiling.take(corners, tier == Tier::Spoiling),
            (None, Tier::Absorbing) => {
                // It must cost no more cuts than it saves, and leave no more corners over.
                let (corners, stabs) = (corners(circuit, choice), circuit.stabs(choice).count());
                let fits =
                    spare > 0 && tiling.take_all(&corners, (corners.len() - stabs).min(corners.len() / 2));
                spare = if fits { tiling.spare_corners().len() } else { spare };
                fits
            }
            (None, Tier::Spoiling | Tier::Sparing) => tiling.take_all(&corners(circuit, choice), usize::MAX),
            (None, _) => true,
        };
        if fits { play.make(choice) } else { ready.push((Tier::Spoiling, appeal, choice)) }
    }
}

fn tier(circuit: &Circuit, tiling: &Tiling, choice: Var) -> Tier {
    match (circuit.facts[choice], domino(circuit, choice)) {
        (Fact::Burnt(_), _) => Tier::Burning,
        (Fact::Spared(_), _) => Tier::Sparing,
        (_, Some(corners)) if !tiling.are_mates(corners) => Tier::Shifting,
        (_, None) if circuit.corners(choice).any(|corner| tiling.has(corner)) => Tier::Absorbing,
        _ => Tier::Safe,
    }
}

/// The corners that a choice takes, or leaves to a blast.
fn corners(circuit: &Circuit, choice: Var) -> Vec<Var> {
    let swept =
        circuit.outputs(choice).iter().copied().filter(|&var| matches!(circuit.facts[var], Fact::Swept(_)));
    swept.chain([choice]).flat_map(|taker| circuit.corners(taker)).collect()
}

/// Picks the tar corners that are to stay, each where it loses the fewest squares not lost already.
fn leave_cheapest(part: &Part, tiling: &mut Tiling, appeal: &mut impl FnMut(Var) -> u32) {
    let circuit = &part.circuit;
    let mut is_at_stake = vec![false; circuit.len()];
    part.squares_at_stake().for_each(|free| is_at_stake[free] = true);
    loop {
        let loss = |corner: Var| circuit.outputs(corner).iter().filter(|&&free| is_at_stake[free]).count();
        // Where a strike or a switch can take a corner, it need not stay. Where a blast can, leaving it is free.
        let is_cut_as_tar = |&corner: &Var| {
            circuit
                .inputs(corner)
                .iter()
                .all(|&it| domino(circuit, it).is_some() || circuit.square(it).is_none())
        };
        let spare = tiling.spare_corners().into_iter().filter(is_cut_as_tar);
        let Some(corner) =
            spare.min_by_key(|&corner| (is_plain(circuit, corner), loss(corner), appeal(corner)))
        else {
            return;
        };
        tiling.leave(corner);
        circuit.outputs(corner).iter().for_each(|&free| is_at_stake[free] = false);
    }
}
