//! Each answer of an audit against plain enumeration of every play, on seeded random rooms.

use std::collections::{BTreeSet, HashSet};

use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::{Action, Goal, Overrides, Puzzle, Solution, Square, Step, Switcher};
use tarstuff_solver::Options;
use tarstuff_solver::audit::{Audit, Brief, Finding, Question, Trick, Verdict, audit};
use tarstuff_testing::{random_puzzle, with_extras};

type Squares = BTreeSet<Square>;

/// Where one play ends.
struct End {
    cuts: Squares,
    position: Position,
    value: Option<u32>,
}

fn steps(position: &Position) -> Vec<Step> {
    let room = position.room();
    let near = |one: Square| {
        one.neighbours().into_iter().filter(move |&other| room.swords > 1 && room.kind(other).is_some())
    };
    let switches =
        Switcher::ALL.into_iter().filter(|&switcher| position.can_use(switcher)).map(Action::Switch);
    let mut steps: Vec<Step> =
        switches.clone().chain(room.bombs().map(Action::Bomb)).map(Step::from).collect();
    for one in position.cuttable() {
        steps.push(Action::Cut(one).into());
        for between in switches.clone().map(Some).chain([None]) {
            let pair =
                |other| [Action::Cut(one)].into_iter().chain(between).chain([Action::Cut(other)]).collect();
            steps.extend(near(one).map(pair).filter_map(Step::new));
        }
    }
    steps
}

/// Every play that starts with these steps, from every entrance.
fn ends(puzzle: &Puzzle, opening: &[Step]) -> Vec<End> {
    let room = puzzle.room();
    let (mut ends, starts): (_, Vec<_>) = (Vec::new(), room.starts.iter().copied().map(Some).collect());
    for start in if starts.is_empty() { vec![None] } else { starts } {
        let (mut todo, mut seen) = (vec![(Position::new(room, start), Squares::new(), 0, 0)], HashSet::new());
        while let Some((position, cuts, babies, depth)) = todo.pop() {
            let items: Vec<_> = room.squares().map(|square| position.room()[square].item).collect();
            if !seen.insert((items, cuts.clone(), babies, depth)) {
                continue;
            }
            for step in opening.get(depth).map_or_else(|| steps(&position), |step| vec![step.clone()]) {
                let mut next = position.clone();
                if let Ok(born) = next.play(&step) {
                    todo.push((
                        next,
                        &cuts | &step.cuts().collect(),
                        babies + born.len(),
                        opening.len().min(depth + 1),
                    ));
                }
            }
            let (left, uncovered) = (
                position.room().tarstuff().count(),
                room.targets().filter(|&at| position.room().kind(at).is_none()).count(),
            );
            let value = match puzzle.goal() {
                Goal::Clear => (left == 0).then_some(cuts.len()),
                Goal::Uncover => (uncovered == room.targets().count()).then_some(cuts.len()),
                Goal::Reach => room.targets().all(|at| position.can_walk_to(at)).then_some(cuts.len()),
                Goal::MostBabies => Some(babies),
                Goal::LeastLeft => Some(left),
                _ => Some(uncovered),
            };
            ends.extend((depth == opening.len()).then_some(End {
                cuts,
                position,
                value: value.map(|value| value as u32),
            }));
        }
    }
    ends
}

fn puzzle(seed: u64) -> Puzzle {
    let (goal, has_extras) = (Goal::OF_CUTS[seed as usize % 6], seed % 5 < 2);
    let is_small =
        |puzzle: &Puzzle| (9..=if has_extras { 12 } else { 16 }).contains(&puzzle.room().tarstuff().count());
    let plain =
        (0..).map(|attempt| random_puzzle(seed + (attempt << 32), 7, 5, goal)).find(is_small).unwrap();
    let mut two_at_most = Overrides::default();
    let puzzle = if has_extras { with_extras(&plain, seed) } else { plain };
    two_at_most.swords = Some(puzzle.room().swords.min(2));
    puzzle.to_setup().into_puzzle(&two_at_most).unwrap()
}

/// Some cuts at random, which may or may not meet the goal.
fn attempt(puzzle: &Puzzle, seed: u64) -> Solution {
    let (mut position, rng) = (
        Position::new(puzzle.room(), puzzle.room().starts.first().copied()),
        &mut fastrand::Rng::with_seed(seed),
    );
    let next = || {
        let step = Action::Cut(rng.choice(position.cuttable()).filter(|_| rng.u32(..12) > 0)?).into();
        position.play(&step).ok().map(|_| step)
    };
    std::iter::from_fn(next).collect()
}

fn refuted<T: Ord>(audit: &Audit, pick: impl Fn(&Question) -> Option<T>) -> BTreeSet<T> {
    audit
        .findings
        .iter()
        .filter(|(_, finding)| matches!(finding, Finding::No(_)))
        .filter_map(|(question, _)| pick(question))
        .collect()
}

#[test]
fn every_answer_agrees_with_plain_enumeration() {
    let (mut options, mut counts) = (Options::default(), [0; 8]);
    (options.certify, options.threads) = (true, 2);
    for seed in 0..180 {
        let (puzzle, mut brief) = (puzzle(seed), Brief::default());
        let (goal, room, tried) = (puzzle.goal(), puzzle.room(), attempt(&puzzle, seed));
        (brief.intended, brief.attempt, brief.most_solutions) = (Some(tried.clone()), Some(tried.clone()), 4);
        brief.lynchpins = tried.cuts().take(usize::from(seed % 4 == 0)).collect();
        let (audit, all) = (audit(&puzzle, &brief, &options).unwrap(), ends(&puzzle, &[]));
        assert!(audit.is_complete(), "{puzzle}");

        let best =
            all.iter().filter_map(|end| end.value).reduce(|a, b| if goal.prefers(a, b) { a } else { b });
        let is_good = |end: &End| end.value.is_some() && (goal.counts_cuts() || end.value == best);
        let has_hope = |puzzle: &Puzzle, opening: &[Step]| ends(puzzle, opening).iter().any(is_good);
        let good: BTreeSet<&Squares> = all.iter().filter(|end| is_good(end)).map(|end| &end.cuts).collect();
        assert_eq!(audit.best.claim.value, best, "{puzzle}");

        let is_bypassed = brief.lynchpins.iter().any(|pin| good.iter().any(|cuts| !cuts.contains(pin)));
        let verdict = match replay(&puzzle, &tried).value {
            None => Verdict::Broken,
            worth if worth != best || is_bypassed => Verdict::Shortcut,
            _ => Verdict::Optimal,
        };
        assert_eq!(audit.verdict, verdict, "{tried} in\n{puzzle}");

        let tarstuff = || room.tarstuff().map(|(square, _)| square);
        let always = tarstuff()
            .filter(|square| best.is_some() && good.iter().all(|cuts| cuts.contains(square)))
            .collect();
        let always_cut = refuted(&audit, |question| {
            if let Question::Avoiding(squares) = question
                && squares.len() == 1
            {
                Some(squares[0])
            } else {
                None
            }
        });
        assert_eq!(always_cut, always, "{puzzle}");

        let never = tarstuff()
            .filter(|&square| all.iter().all(|end| end.position.room().kind(square).is_some()))
            .collect();
        let never_uncovered =
            refuted(
                &audit,
                |question| if let Question::Uncover(square) = question { Some(*square) } else { None },
            );
        assert_eq!(never_uncovered, never, "{puzzle}");

        let loses = |&square: &Square| {
            let after = ends(&puzzle, &[Action::Cut(square).into()]);
            best.is_some() && !after.is_empty() && !after.iter().any(is_good)
        };
        let losing =
            refuted(
                &audit,
                |question| if let Question::FirstCut(square) = question { Some(*square) } else { None },
            );
        assert_eq!(losing, tarstuff().filter(loses).collect(), "{puzzle}");

        let has = |end: &End, at| {
            if goal == Goal::Reach {
                end.position.can_walk_to(at)
            } else {
                end.position.room().kind(at).is_none()
            }
        };
        let can = |targets: &[Square]| all.iter().any(|end| targets.iter().all(|&at| has(end, at)));
        let pairs = room.targets().flat_map(|one| {
            room.targets().filter(move |&other| one < other).map(move |other| vec![one, other])
        });
        let exclusive = refuted(&audit, |question| {
            if let Question::Targets(pair) = question
                && pair.len() == 2
            {
                Some(pair.clone())
            } else {
                None
            }
        });
        assert_eq!(
            exclusive,
            pairs.filter(|pair| can(&pair[..1]) && can(&pair[1..]) && !can(pair)).collect(),
            "{puzzle}"
        );

        let hopeless = (0..=tried.steps().len()).find(|&steps| !has_hope(&puzzle, &tried.steps()[..steps]));
        assert_eq!(audit.hopeless_after, hopeless, "{tried} in\n{puzzle}");

        let least: Vec<&Squares> = good
            .iter()
            .copied()
            .filter(|cuts| !good.iter().any(|fewer| fewer != cuts && fewer.is_subset(cuts)))
            .collect();
        let listed: BTreeSet<Squares> =
            audit.solutions.iter().map(|solution| solution.cuts().collect()).collect();
        assert_eq!(
            (listed.len(), audit.solutions_are_all),
            (least.len().min(4), Some(least.len() <= 4)),
            "{puzzle}"
        );
        assert!(listed.iter().all(|cuts| least.contains(&cuts)), "{puzzle}");

        let mut tricks = [0; 2];
        for (question, finding) in &audit.findings {
            if let Finding::No(certificate) = finding {
                assert_eq!(certificate.as_ref().unwrap().check(), Ok(()), "{question} in\n{puzzle}");
            }
            if let Question::Without(trick) = question {
                let mut without = Overrides::default();
                (without.swords, without.forbid) =
                    ((*trick == Trick::Mimic).then_some(1), trick.square().into_iter().collect());
                let is_needless = has_hope(&puzzle.to_setup().into_puzzle(&without).unwrap(), &[]);
                assert_eq!(matches!(finding, Finding::Yes(_)), is_needless, "{question} in\n{puzzle}");
                tricks[usize::from(is_needless)] += 1;
            }
        }
        let seen = [
            always_cut.len(),
            never_uncovered.len(),
            losing.len(),
            exclusive.len(),
            hopeless.unwrap_or(0),
            listed.len() / 2,
            tricks[0],
            tricks[1],
        ];
        counts.iter_mut().zip(seen).for_each(|(count, seen)| *count += usize::from(seen > 0));
    }
    assert!(counts.iter().all(|&count| count >= 3), "too few rooms of some kind: {counts:?}");
}
