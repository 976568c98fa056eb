//! How many steps each square is from the nearest of some others.

use std::collections::VecDeque;

use tarstuff_puzzle::turns::Direction;

use crate::rules::{Grid, Layout, Spot, opposite};

/// `None` where there is no way. Marks count as designed, but a goal can always be stepped onto.
pub(super) fn distances(
    layout: &Layout,
    goals: &[Spot],
    can_enter: impl Fn(Spot) -> bool,
) -> Grid<Option<u32>> {
    let mut distances = layout.filled(None);
    let mut queue = VecDeque::new();
    for &goal in goals {
        distances[goal] = Some(0);
        queue.push_back((goal, 0));
    }
    while let Some((spot, distance)) = queue.pop_front() {
        let is_goal = distance == 0;
        if !is_goal && !can_enter(spot) {
            continue;
        }
        for step in Direction::ALL {
            let from = layout.next(spot, opposite(step));
            if layout.is_inside(from)
                && distances[from].is_none()
                && (is_goal || layout.allows_step(from, step, 0))
            {
                distances[from] = Some(distance + 1);
                queue.push_back((from, distance + 1));
            }
        }
    }
    distances
}
