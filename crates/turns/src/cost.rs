//! Every goal as one cost to minimise.

use tarstuff_puzzle::turns::Scene;
use tarstuff_puzzle::{Goal, Square};
use tarstuff_search::Cost;

use crate::rules::{Breed, Ending, Layout, SPAWN_PERIOD, Spot, State, Terrain, Zone};

/// Where the goal is about squares and then moves, one square outweighs any number of moves.
const PER_SQUARE: Cost = 1 << 16;

pub(crate) struct CostModel {
    pub(crate) goal: Goal,
    pub(crate) max_moves: Option<u32>,
    pub(crate) targets: Vec<Spot>,
    /// Where the player must get to: the targets for `reach`, and the ways out for `win`.
    pub(crate) destinations: Vec<Spot>,
    /// The spots from which leaving counts, if not all do.
    last_spots: Option<Vec<Spot>>,
    /// Whether a solution must leave no hostile monster alive.
    pub(crate) must_kill: bool,
    most_babies: u32,
}

/// No play gives more babies than this.
///
/// Each square of tarstuff gives one at most, and so does each square of the room in each growth. That holds
/// with all elements, as long as those that make tarstuff grow are named below.
pub fn most_babies(scene: &Scene) -> u32 {
    let makes_tarstuff = |breed| match breed {
        Breed::Mother(_) => true,
        Breed::Double(_)
        | Breed::Baby(_)
        | Breed::Roach
        | Breed::Queen
        | Breed::Egg
        | Breed::SleepingEye
        | Breed::AwakeEye
        | Breed::Wraithwing
        | Breed::Spider
        | Breed::Goblin
        | Breed::Brain
        | Breed::Serpent
        | Breed::Wubba
        | Breed::Seep
        | Breed::Golem
        | Breed::Rubble => false,
    };
    let grows = scene.monsters.iter().any(|monster| makes_tarstuff(Breed::of(monster.species)));
    let turns = scene.after.len() as u32 + scene.max_turns.unwrap_or(0);
    let growths = if grows { turns / SPAWN_PERIOD } else { 0 };
    let tarstuff = scene.squares().filter(|&square| scene[square].kind().is_some()).count();
    tarstuff as u32 + growths * (scene.width() * scene.height()) as u32
}

impl CostModel {
    /// `start` matters only where the player must leave by another way.
    pub(crate) fn new(scene: &Scene, layout: &Layout, start: Square) -> Self {
        let targets: Vec<Spot> = layout.spots().filter(|&spot| layout.sites[spot].is_target).collect();
        let last_spots = (!scene.leave_by.is_empty())
            .then(|| scene.wanted_ways_out(start).into_iter().map(|square| layout.spot(square)).collect());
        let counts = |spot: Spot| last_spots.as_ref().is_none_or(|last: &Vec<Spot>| last.contains(&spot));
        let is_way_out = |&spot: &Spot| match layout.sites[spot].zone {
            Zone::Inside => layout.sites[spot].terrain == Terrain::Stairs && counts(spot),
            Zone::Exit => layout.edge_before(spot).is_some_and(counts),
            Zone::Beyond => false,
        };
        let (destinations, must_kill) = match scene.goal {
            Goal::Reach => (targets.clone(), false),
            Goal::Win => (layout.spots().filter(is_way_out).collect(), !layout.is_peaceful()),
            _ => (Vec::new(), true),
        };
        Self {
            goal: scene.goal,
            max_moves: scene.max_turns,
            targets,
            destinations,
            last_spots,
            must_kill,
            most_babies: most_babies(scene),
        }
    }

    /// Whether the player has died, used a forbidden square, or taken too many moves.
    pub(crate) fn is_lost(&self, state: &State) -> bool {
        state.ending.is_some_and(Ending::is_loss) || self.max_moves.is_some_and(|most| state.moves > most)
    }

    /// What stopping here costs on top of the moves, or `None` if the goal is not met.
    pub(crate) fn finish(&self, state: &State) -> Option<Cost> {
        if self.is_lost(state) || self.must_kill && state.counts.hostile > 0 {
            return None;
        }
        match self.goal {
            Goal::Reach => self.targets.contains(&state.player).then_some(0),
            Goal::Clear => (state.counts.tarstuff == 0).then_some(0),
            Goal::Uncover => (self.covered(state) == 0).then_some(0),
            Goal::MostBabies => Some(self.babies_missed(state)),
            Goal::LeastLeft => Some(PER_SQUARE * state.counts.tarstuff),
            Goal::MostTargets => Some(PER_SQUARE * self.covered(state)),
            Goal::Win => (state.ending.is_some() && self.may_leave_from(state.player)).then_some(0),
            Goal::Conquer => Some(0),
            other => unreachable!("the turn model does not know the goal {other}"),
        }
    }

    /// Whether the goal itself asks for cuts.
    pub(crate) fn is_about_tarstuff(&self) -> bool {
        !matches!(self.goal, Goal::Win | Goal::Conquer | Goal::Reach)
    }

    pub(crate) fn may_leave_from(&self, spot: Spot) -> bool {
        self.last_spots.as_ref().is_none_or(|last| last.contains(&spot))
    }

    pub(crate) fn babies_missed(&self, state: &State) -> u32 {
        self.most_babies - state.babies
    }

    pub(crate) fn covered(&self, state: &State) -> u32 {
        self.targets.iter().filter(|&&target| state.kind(target).is_some()).count() as u32
    }

    pub(crate) fn per_move(&self) -> Cost {
        if self.goal == Goal::MostBabies { 0 } else { 1 }
    }

    /// What a solution that stops here costs.
    pub(crate) fn cost(&self, state: &State) -> Option<Cost> {
        Some(self.finish(state)? + self.per_move() * state.moves)
    }

    /// A cost in the goal's own units.
    pub(crate) fn value(&self, cost: Cost) -> u32 {
        match self.goal {
            Goal::MostBabies => self.most_babies - cost,
            Goal::LeastLeft | Goal::MostTargets => cost % PER_SQUARE,
            _ => cost,
        }
    }

    /// A bound on the cost in the goal's own units. Moves are bounded only among plays that lose as few squares.
    pub(crate) fn bound(&self, bound: Cost, best: Option<Cost>) -> u32 {
        let is_about_squares = matches!(self.goal, Goal::LeastLeft | Goal::MostTargets);
        let loses_as_few = best.is_some_and(|best| best / PER_SQUARE == bound / PER_SQUARE);
        if is_about_squares && !loses_as_few { 0 } else { self.value(bound) }
    }
}
