//! How far each square is from the nearest of some others.

use tarstuff_puzzle::turns::Direction;

use crate::rules::{Spot, Stage};

pub(super) const UNREACHABLE: u16 = u16::MAX;

/// The cheapest way from each spot to a goal, where `toll` is the price of stepping onto a spot, from 1
/// to 63, or `None` if that is impossible. A goal can always be stepped onto, at 1. Arrows count.
pub(super) fn distances(stage: &Stage, goals: &[Spot], toll: impl Fn(Spot) -> Option<u16>) -> Vec<u16> {
    const BUCKETS: usize = 64;
    let mut distances = vec![UNREACHABLE; stage.cells.len()];
    let mut buckets: [Vec<Spot>; BUCKETS] = std::array::from_fn(|_| Vec::new());
    goals.iter().for_each(|&goal| distances[goal] = 0);
    buckets[0].extend(goals);
    let (mut waiting, mut distance) = (goals.len(), 0);
    while waiting > 0 {
        while let Some(spot) = buckets[usize::from(distance) % BUCKETS].pop() {
            waiting -= 1;
            let toll = if distance == 0 { Some(1) } else { toll(spot) };
            let Some(further) =
                toll.filter(|_| distances[spot] == distance).map(|toll| distance.saturating_add(toll))
            else {
                continue;
            };
            for direction in Direction::ALL {
                let from = stage.next(spot, direction.turned(4));
                if stage.is_inside(from)
                    && further < distances[from]
                    && (distance == 0 || stage.allows_step(from, direction))
                {
                    distances[from] = further;
                    buckets[usize::from(further) % BUCKETS].push(from);
                    waiting += 1;
                }
            }
        }
        distance += 1;
    }
    distances
}
