//! Guesses how far a state is from the goal, to rank states in a beam. No proof rests on it.
//!
//! The guess is the work left, and the way to the next errand: the mothers, then the tarstuff that must
//! go, then the last monsters, then the way out.

use ahash::{HashMap, RandomState};
use tarstuff_puzzle::turns::{DoorColour, Ground, Thing};
use tarstuff_puzzle::{Goal, Kind};

use super::Problem;
use super::field::{UNREACHABLE, distances};
use super::plan::Plan;
use crate::rules::{Actor, Layer, Spot, State};

/// What one step of walking weighs.
const STEP: u32 = 8;
const MOTHER: u32 = 800;
/// A monster that has not come to the player in so many turns is stuck somewhere, and must be fetched.
const STRAGGLING: u32 = 12;
/// More than the way to the next one, so that it pays to kill the one at hand.
const STRAGGLER: u32 = 400;
/// What it gains to be done with an errand, wherever the next one is.
const ERRAND: u32 = 100 * STRAGGLER;
/// More views than this are forgotten, all at once.
pub(super) const MOST_VIEWS: usize = 2048;

/// How a beam weighs progress against danger. No one way suits every room.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    square: u32,
    monster: u32,
    /// The steps that it is worth walking to avoid one square of tarstuff.
    digging: u16,
    /// For `most-babies`, the tenths of the turns for which the mothers are left alive.
    patience: u32,
}

impl Temper {
    pub(super) const ALL: [Self; 2] = [
        Self { square: 32, monster: 18, digging: 4, patience: 3 },
        Self { square: 40, monster: 10, digging: 2, patience: 6 },
    ];
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Errand {
    /// So many are left.
    Mothers(u32),
    Cut,
    Hunt(Spot),
    Arrive,
}

/// What is the same for all states with the same squares.
#[derive(Clone)]
struct View {
    /// The steps of the plan that are made.
    made: usize,
    /// Where there is cutting to do. With none, that errand is done.
    to_cut: Vec<Spot>,
    work: u32,
    fields: Vec<(Errand, Vec<u16>)>,
}

#[derive(Clone)]
pub(super) struct Guide<'a> {
    problem: &'a Problem,
    pub(super) plan: Option<&'a Plan>,
    temper: Temper,
    /// The gates that bar every way to the destination.
    gates: Vec<DoorColour>,
    /// By the hash of the squares. `None` for those that have left the plan.
    views: HashMap<u64, Option<View>>,
}

/// The same on every run, so that a beam is too.
pub(super) const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

impl<'a> Guide<'a> {
    pub(super) fn new(problem: &'a Problem, plan: Option<&'a Plan>, temper: Temper) -> Self {
        let Problem { stage, aim, roots, .. } = problem;
        let mothers: Vec<Spot> = roots[0].mothers().map(|(mother, _)| mother.spot(stage)).collect();
        let bars = |colour: &DoorColour| {
            let toll = |spot| {
                (![Ground::Wall, Ground::Pit, Ground::Water, Ground::Closed(*colour)]
                    .contains(&roots[0].ground(stage, spot)))
                .then_some(1)
            };
            let is_cut_off = |goals: &Vec<Spot>| {
                let distances = distances(stage, goals, toll);
                !goals.is_empty() && roots.iter().all(|root| distances[root.player] == UNREACHABLE)
            };
            is_cut_off(&aim.destinations) || is_cut_off(&mothers)
        };
        let gates = [DoorColour::Black, DoorColour::Red].into_iter().filter(bars).collect();
        Self { problem, plan, temper, gates, views: HashMap::default() }
    }

    /// Lower is nearer the goal. With it come the steps made of the plan. `None` if the state has left that.
    pub(super) fn score(&mut self, state: &State, squares_hash: u64) -> Option<(u32, usize)> {
        let Problem { stage, aim, .. } = self.problem;
        if !self.views.contains_key(&squares_hash) {
            if self.views.len() == MOST_VIEWS {
                self.views.clear();
            }
            self.views.insert(squares_hash, self.view(state));
        }
        let view = self.views.get_mut(&squares_hash)?.as_mut()?;
        let must_kill = aim.must_kill;
        let is_farming = aim.goal == Goal::MostBabies
            && aim.max_turns.is_some_and(|most| 10 * state.turn < self.temper.patience * most);
        let mothers = if must_kill && !is_farming { state.mothers().count() as u32 } else { 0 };
        let (x, y) = ((state.player % stage.stride) as u8, (state.player / stage.stride) as u8);
        let prey = state.actors.iter().filter(|actor| must_kill && actor.species.is_hostile());
        let is_fresh = |actor: &Actor| actor.born > 0 && state.turn < u32::from(actor.born) + STRAGGLING;
        let (errand, errands_left) = match () {
            () if mothers > 0 => (Errand::Mothers(mothers), 2),
            () if !view.to_cut.is_empty() => (Errand::Cut, 1),
            () => match prey
                .clone()
                .min_by_key(|actor| (is_fresh(actor), actor.x.abs_diff(x).max(actor.y.abs_diff(y))))
            {
                Some(nearest) => (Errand::Hunt(nearest.spot(stage)), 0),
                None => (Errand::Arrive, 0),
            },
        };
        // Off the plan there is no digging.
        let digging = Some(self.temper.digging)
            .filter(|_| self.plan.is_none_or(|plan| view.made == plan.len() && !plan.is_binding));
        let mut steps = |errand| view.distance(errand, self.problem, digging, state);
        let ways = match (errand, steps(errand)) {
            // Far steps weigh little, or the last cut in one place would look like a loss.
            (Errand::Cut, far @ 4..) if aim.goal != Goal::Uncover || digging.is_none() => STEP * 4 + far - 4,
            // Babies come by themselves, so the player may as well be on the way out.
            (Errand::Hunt(_), near) => {
                STEP * near
                    + STEP / 2 * steps(Errand::Arrive)
                    + STRAGGLER * prey.filter(|actor| !is_fresh(actor)).count() as u32
            }
            (_, steps) => STEP * steps,
        };
        let work = match aim.goal {
            Goal::MostBabies => aim.babies_missed(state) * self.temper.square,
            // While a mother lives, what is cut grows back.
            _ if mothers > 0 => 0,
            _ => view.work,
        };
        let rest = ERRAND * errands_left + mothers * (MOTHER + self.temper.square * stage.cells.len() as u32);
        Some((rest + work + ways + self.temper.monster * state.hostile, view.made))
    }

    fn view(&self, state: &State) -> Option<View> {
        let (Problem { stage, aim, .. }, square) = (self.problem, self.temper.square);
        if let Some(plan) = self.plan {
            let (made, to_cut) = plan.progress(stage, state)?;
            return Some(View {
                made,
                to_cut,
                work: 2 * square * (plan.len() - made) as u32,
                fields: Vec::new(),
            });
        }
        let tarstuff = Kind::ALL.into_iter().flat_map(|kind| state.spots(Layer::of(kind)));
        let (mut to_cut, mut work): (Vec<Spot>, _) = match aim.goal {
            Goal::Uncover | Goal::MostTargets => {
                (tarstuff.filter(|&spot| stage.cells[spot].target).collect(), 3 * aim.covered(state))
            }
            goal if matches!(goal, Goal::Clear | Goal::LeastLeft | Goal::MostBabies)
                || self.gates.contains(&DoorColour::Black) =>
            {
                let mut cuttable: Vec<Spot> =
                    tarstuff.filter(|&spot| state.is_cuttable(stage, spot)).collect();
                if cuttable.is_empty() && state.tarstuff > 0 {
                    let helps = |&spot: &Spot| {
                        matches!(state.thing(stage, spot), Some(Thing::Switcher(_) | Thing::Fuse))
                    };
                    cuttable.extend((0..stage.cells.len()).filter(helps));
                    // Running out of cuts must not look like being done.
                    if cuttable.is_empty() && goal != Goal::LeastLeft && goal != Goal::MostBabies {
                        return Some(View {
                            made: 0,
                            to_cut: vec![state.player],
                            work: ERRAND + square * state.tarstuff,
                            fields: Vec::new(),
                        });
                    }
                }
                (cuttable, state.tarstuff)
            }
            _ => (Vec::new(), 0),
        };
        if self.gates.contains(&DoorColour::Red) {
            to_cut.extend((0..stage.cells.len()).filter(|&spot| {
                matches!(state.ground(stage, spot), Ground::Trapdoor | Ground::WaterTrapdoor)
            }));
            work += state.trapdoors;
        }
        Some(View { made: 0, to_cut, work: square * work, fields: Vec::new() })
    }
}

impl View {
    fn distance(
        &mut self,
        errand: Errand,
        Problem { stage, aim, .. }: &Problem,
        digging: Option<u16>,
        state: &State,
    ) -> u32 {
        const LOST: u16 = 200;
        const MOST_FIELDS: usize = 4;
        let known = self.fields.iter().position(|(it, _)| *it == errand).unwrap_or_else(|| {
            let goals = match errand {
                Errand::Mothers(_) => state.mothers().map(|(mother, _)| mother.spot(stage)).collect(),
                Errand::Cut => self.to_cut.clone(),
                Errand::Hunt(spot) => vec![spot],
                Errand::Arrive => aim.destinations.clone(),
            };
            let toll = |spot| {
                let ground = match state.ground(stage, spot) {
                    Ground::Wall | Ground::Pit | Ground::Water => return None,
                    Ground::Closed(_) => 20,
                    ground => 1 + u16::from(ground == Ground::Crumbly),
                };
                match state.thing(stage, spot) {
                    Some(Thing::Orb) => None,
                    Some(Thing::Bomb) => Some(ground + 20),
                    Some(Thing::Tarstuff(_)) => Some(ground + digging?),
                    _ => Some(ground),
                }
            };
            self.fields.truncate(MOST_FIELDS - 1);
            self.fields
                .push((errand, if goals.is_empty() { Vec::new() } else { distances(stage, &goals, toll) }));
            self.fields.len() - 1
        });
        self.fields[known]
            .1
            .get(state.player)
            .map_or(0, |&distance| if distance == UNREACHABLE { LOST } else { distance })
            .into()
    }
}
