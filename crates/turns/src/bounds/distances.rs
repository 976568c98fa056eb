//! How far each square is from the nearest of some others, by Dial's bucket queue.

use tarstuff_puzzle::turns::Direction;

use crate::rules::{Grid, Layout, Spot};

pub(crate) const UNREACHABLE: u16 = u16::MAX;
const BUCKETS: usize = 64;

/// The cheapest way from each spot to a goal. `step_cost` is the price of stepping onto a spot, from 1 to 63,
/// or `None` if that is impossible. Marks count as designed, but a goal can always be stepped onto, at 1.
pub(crate) fn distances(
    layout: &Layout,
    goals: &[Spot],
    step_cost: impl Fn(Spot) -> Option<u16>,
) -> Grid<u16> {
    let mut distances = layout.filled(UNREACHABLE);
    let mut buckets: [Vec<Spot>; BUCKETS] = std::array::from_fn(|_| Vec::new());
    for &goal in goals {
        distances[goal] = 0;
        buckets[0].push(goal);
    }
    let mut waiting = goals.len();
    let mut distance = 0;
    while waiting > 0 {
        while let Some(spot) = buckets[usize::from(distance) % BUCKETS].pop() {
            waiting -= 1;
            if distances[spot] < distance {
                continue;
            }
            let is_goal = distance == 0;
            let Some(cost) = (if is_goal { Some(1) } else { step_cost(spot) }) else { continue };
            let further = distance.saturating_add(cost);
            for step in Direction::ALL {
                let from = layout.next(spot, step.turned(4));
                if layout.is_inside(from)
                    && further < distances[from]
                    && (is_goal || layout.allows_step(from, step, 0))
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
