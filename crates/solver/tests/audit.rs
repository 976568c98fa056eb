//! Each answer of an audit against plain enumeration of every play, on seeded random rooms.

use std::collections::{BTreeSet, HashSet};

use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{Action, AnyPuzzle, Floor, Goal, Overrides, Puzzle, Solution, Square, Step, Switcher};
use tarstuff_solver::Options;
use tarstuff_solver::audit::{Audit, Brief, Finding, Question, Trick, Verdict, audit, cuts_of_keys};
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

fn value(puzzle: &Puzzle, position: &Position, cuts: usize, babies: usize) -> Option<u32> {
    let room = position.room();
    let left = room.tarstuff().count();
    let uncovered = room.targets().filter(|&at| room.kind(at).is_none()).count();
    let value = match puzzle.goal() {
        Goal::Clear => (left == 0).then_some(cuts),
        Goal::Uncover => (uncovered == room.targets().count()).then_some(cuts),
        Goal::Reach => room.targets().all(|at| position.can_walk_to(at)).then_some(cuts),
        Goal::MostBabies => Some(babies),
        Goal::LeastLeft => Some(left),
        _ => Some(uncovered),
    };
    value.map(|value| value as u32)
}

/// Every play that starts with these steps, from every start.
fn ends(puzzle: &Puzzle, opening: &[Step]) -> Vec<End> {
    let room = puzzle.room();
    let mut starts: Vec<_> = room.starts.iter().copied().map(Some).collect();
    if starts.is_empty() {
        starts.push(None);
    }
    let mut ends = Vec::new();
    for start in starts {
        let mut todo = vec![(Position::new(room, start), Squares::new(), 0, 0)];
        let mut seen = HashSet::new();
        while let Some((position, cuts, babies, depth)) = todo.pop() {
            let items: Vec<_> = room.squares().map(|square| position.room()[square].item).collect();
            if !seen.insert((items, cuts.clone(), babies, depth)) {
                continue;
            }
            for step in opening.get(depth).map_or_else(|| steps(&position), |step| vec![step.clone()]) {
                let mut next = position.clone();
                if let Ok(born) = next.play(&step) {
                    let cuts = &cuts | &step.cuts().collect();
                    todo.push((next, cuts, babies + born.len(), opening.len().min(depth + 1)));
                }
            }
            if depth == opening.len() {
                let value = value(puzzle, &position, cuts.len(), babies);
                ends.push(End { cuts, position, value });
            }
        }
    }
    ends
}

fn puzzle(seed: u64) -> Puzzle {
    let goal = Goal::OF_CUTS[seed as usize % 6];
    let has_extras = seed % 5 < 2;
    let most = if has_extras { 12 } else { 16 };
    let is_small = |puzzle: &Puzzle| (9..=most).contains(&puzzle.room().tarstuff().count());
    let mut drawn = (0..).map(|attempt| random_puzzle(seed + (attempt << 32), 7, 5, goal));
    let plain = drawn.find(is_small).unwrap();
    let puzzle = if has_extras { with_extras(&plain, seed) } else { plain };
    let mut two_at_most = Overrides::default();
    two_at_most.swords = Some(puzzle.room().swords.min(2));
    puzzle.to_setup().into_puzzle(&two_at_most).unwrap()
}

/// A puzzle with more starts and targets, in which some start cannot be walked to from the first.
fn puzzle_with_starts_apart(seed: u64) -> Puzzle {
    let rng = &mut fastrand::Rng::with_seed(seed);
    loop {
        // Every other one has the goal that depends most on the start.
        let mut setup = puzzle(rng.u64(..1 << 30)).to_setup();
        if seed.is_multiple_of(2) {
            setup.goal = Goal::Reach;
        }
        let room = &mut setup.room;
        let mut floor: Vec<Square> = room.squares().filter(|&at| room[at].floor == Floor::Open).collect();
        rng.shuffle(&mut floor);
        room.starts = floor.iter().copied().filter(|&at| room[at].item.is_none()).take(3).collect();
        rng.shuffle(&mut floor);
        for &target in floor.iter().take(3) {
            room[target].target = true;
        }
        let first = Position::new(room, room.starts.first().copied());
        if room.starts.iter().any(|&start| !first.can_walk_to(start)) {
            return setup.into_puzzle(&Overrides::default()).unwrap();
        }
    }
}

/// Some cuts at random from some start, which may or may not meet the goal.
fn attempt(puzzle: &Puzzle, seed: u64) -> Solution {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut position = Position::new(puzzle.room(), rng.choice(&puzzle.room().starts).copied());
    let next = || {
        let step = Action::Cut(rng.choice(position.cuttable()).filter(|_| rng.u32(..12) > 0)?).into();
        position.play(&step).ok().map(|_| step)
    };
    std::iter::from_fn(next).collect()
}

/// An audit, beside every play of its puzzle. Each check returns how many findings it had to compare.
struct Comparison {
    puzzle: Puzzle,
    brief: Brief,
    audit: Audit,
    all: Vec<End>,
    best: Option<u32>,
}

impl Comparison {
    fn new(puzzle: Puzzle, seed: u64) -> Self {
        let tried = attempt(&puzzle, seed);
        let mut brief = Brief::default();
        if seed.is_multiple_of(4) {
            brief.lynchpins.extend(tried.cuts().next());
        }
        brief.intended = Some(tried.clone());
        brief.attempt = Some(tried);
        brief.most_solutions = 4;
        let mut options = Options::default();
        options.certify = true;
        options.threads = 2;
        let audit = audit(&puzzle, &brief, &options).unwrap();
        assert!(audit.is_complete(), "{puzzle}");

        let all = ends(&puzzle, &[]);
        let better = |one, other| if puzzle.goal().prefers(one, other) { one } else { other };
        let best = all.iter().filter_map(|end| end.value).reduce(better);
        assert_eq!(audit.best.claim.value, best, "{puzzle}");
        Self { puzzle, brief, audit, all, best }
    }

    fn is_good(&self, end: &End) -> bool {
        end.value.is_some() && (self.puzzle.goal().counts_cuts() || end.value == self.best)
    }

    fn has_hope(&self, puzzle: &Puzzle, opening: &[Step]) -> bool {
        ends(puzzle, opening).iter().any(|end| self.is_good(end))
    }

    fn good_cuts(&self) -> BTreeSet<&Squares> {
        self.all.iter().filter(|end| self.is_good(end)).map(|end| &end.cuts).collect()
    }

    fn is_refuted(&self, question: &Question) -> bool {
        let mut findings = self.audit.findings.iter();
        findings.any(|(asked, finding)| asked == question && matches!(finding, Finding::No(_)))
    }

    /// Compares the answers to one question about each square of tarstuff.
    fn check_squares(&self, ask: impl Fn(Square) -> Question, is_no: impl Fn(Square) -> bool) -> usize {
        let tarstuff = || self.puzzle.room().tarstuff().map(|(square, _)| square);
        let refuted: Squares = tarstuff().filter(|&square| self.is_refuted(&ask(square))).collect();
        assert_eq!(refuted, tarstuff().filter(|&square| is_no(square)).collect(), "{}", self.puzzle);
        refuted.len()
    }

    fn check_verdict(&self) {
        let intended = self.brief.intended.as_ref().unwrap();
        let good = self.good_cuts();
        let is_bypassed = self.brief.lynchpins.iter().any(|pin| good.iter().any(|cuts| !cuts.contains(pin)));
        let verdict = match replay(&self.puzzle, intended).value {
            None => Verdict::Broken,
            worth if worth != self.best || is_bypassed => Verdict::Shortcut,
            _ => Verdict::Optimal,
        };
        assert_eq!(self.audit.verdict, verdict, "{intended} in\n{}", self.puzzle);
    }

    fn check_always_cut(&self) -> usize {
        let good = self.good_cuts();
        let is_always_cut = |square| self.best.is_some() && good.iter().all(|cuts| cuts.contains(&square));
        self.check_squares(|square| Question::Avoiding(vec![square]), is_always_cut)
    }

    fn check_never_uncovered(&self) -> usize {
        let stays = |square| self.all.iter().all(|end| end.position.room().kind(square).is_some());
        self.check_squares(Question::Uncover, stays)
    }

    fn check_first_cuts(&self) -> usize {
        let loses = |square| {
            let after = ends(&self.puzzle, &[Action::Cut(square).into()]);
            self.best.is_some() && !after.is_empty() && !after.iter().any(|end| self.is_good(end))
        };
        self.check_squares(Question::FirstCut, loses)
    }

    fn check_targets(&self) -> usize {
        let is_reach = self.puzzle.goal() == Goal::Reach;
        let has = |end: &End, at| {
            if is_reach { end.position.can_walk_to(at) } else { end.position.room().kind(at).is_none() }
        };
        let can = |targets: &[Square]| self.all.iter().any(|end| targets.iter().all(|&at| has(end, at)));
        let targets: Vec<Square> = self.puzzle.room().targets().collect();
        let mut exclusive = 0;
        for (at, &one) in targets.iter().enumerate() {
            let is_never_reached = is_reach && !can(&[one]);
            assert_eq!(self.is_refuted(&Question::Targets(vec![one])), is_never_reached, "{}", self.puzzle);
            for &other in &targets[at + 1..] {
                let is_exclusive = can(&[one]) && can(&[other]) && !can(&[one, other]);
                let question = Question::Targets(vec![one, other]);
                assert_eq!(self.is_refuted(&question), is_exclusive, "{question} in\n{}", self.puzzle);
                exclusive += usize::from(is_exclusive);
            }
        }
        exclusive
    }

    fn check_attempt(&self) -> usize {
        let tried = self.brief.attempt.as_ref().unwrap();
        let steps = tried.steps();
        let hopeless = (0..=steps.len()).find(|&count| !self.has_hope(&self.puzzle, &steps[..count]));
        assert_eq!(self.audit.hopeless_after, hopeless, "{tried} in\n{}", self.puzzle);
        hopeless.unwrap_or(0)
    }

    /// Returns the number of solutions beyond the first.
    fn check_solutions(&self) -> usize {
        let good = self.good_cuts();
        let is_least = |cuts: &&Squares| !good.iter().any(|fewer| fewer != cuts && fewer.is_subset(cuts));
        let least: Vec<&Squares> = good.iter().copied().filter(is_least).collect();
        let listed: BTreeSet<Squares> =
            self.audit.solutions.iter().map(|solution| solution.cuts().collect()).collect();
        assert_eq!(listed.len(), least.len().min(4), "{}", self.puzzle);
        assert_eq!(self.audit.solutions_are_all, Some(least.len() <= 4), "{}", self.puzzle);
        assert!(listed.iter().all(|cuts| least.contains(&cuts)), "{}", self.puzzle);
        listed.len().saturating_sub(1)
    }

    /// Checks the tricks that the audit calls needless, or else the others.
    fn check_tricks(&self, are_needless: bool) -> usize {
        let mut count = 0;
        for (question, finding) in &self.audit.findings {
            let Question::Without(trick) = question else { continue };
            if matches!(finding, Finding::Yes(_)) != are_needless {
                continue;
            }
            let mut without = Overrides::default();
            without.swords = (*trick == Trick::Mimic).then_some(1);
            without.forbid.extend(trick.square());
            let lesser = self.puzzle.to_setup().into_puzzle(&without).unwrap();
            assert_eq!(self.has_hope(&lesser, &[]), are_needless, "{question} in\n{}", self.puzzle);
            count += 1;
        }
        count
    }

    fn check_certificates(&self) {
        for (question, finding) in &self.audit.findings {
            if let Finding::No(certificate) = finding {
                assert_eq!(certificate.as_ref().unwrap().check(), Ok(()), "{question} in\n{}", self.puzzle);
            }
        }
    }
}

fn compare_with_enumeration(draw: fn(u64) -> Puzzle, seeds: u64) {
    let mut rooms = [0; 8];
    for seed in 0..seeds {
        let comparison = Comparison::new(draw(seed), seed);
        comparison.check_verdict();
        comparison.check_certificates();
        let findings = [
            comparison.check_always_cut(),
            comparison.check_never_uncovered(),
            comparison.check_first_cuts(),
            comparison.check_targets(),
            comparison.check_attempt(),
            comparison.check_solutions(),
            comparison.check_tricks(false),
            comparison.check_tricks(true),
        ];
        for (rooms, findings) in rooms.iter_mut().zip(findings) {
            if findings > 0 {
                *rooms += 1;
            }
        }
    }
    assert!(rooms.iter().all(|&count| count >= 3), "too few rooms of some kind: {rooms:?}");
}

#[test]
fn every_answer_agrees_with_plain_enumeration() {
    compare_with_enumeration(puzzle, 180);
}

#[test]
fn every_answer_agrees_with_plain_enumeration_from_several_starts() {
    compare_with_enumeration(puzzle_with_starts_apart, 180);
}

/// Tar with a mother, and a player who faces it from two squares away.
const NURSERY: &str = "map:\n....TTTT\n@...TTTT\n....TTTT\n";

fn audit_of_demo(keys: &str, forbid: &[Square]) -> Audit {
    let text = format!("model: turns\nfacing: E\nmonsters: tar mother 7,1\nsolution: {keys}\n{NURSERY}");
    let demo: TurnPuzzle = text.parse::<AnyPuzzle>().unwrap().as_turns().unwrap().clone();
    let keys = demo.scene().solution.as_ref().unwrap().keys().unwrap();
    let played = tarstuff_turns::replay(&demo, &keys);
    assert_eq!(played.ending(), None, "the demo is legal");

    let mut overrides = Overrides::default();
    overrides.goal = Some(Goal::LeastLeft);
    overrides.forbid = forbid.to_vec();
    let setup = NURSERY.parse::<AnyPuzzle>().unwrap().as_cuts().unwrap().to_setup();
    let puzzle = setup.into_puzzle(&overrides).unwrap();
    let mut brief = Brief::default();
    brief.intended = Some(cuts_of_keys(&demo, played.start(), &keys, &puzzle));
    brief.demo = Some(demo);
    audit(&puzzle, &brief, &Options::default()).unwrap()
}

#[test]
fn a_demo_that_cuts_tar_which_grew_is_not_called_broken() {
    let audit = audit_of_demo(&format!("{}66", "5".repeat(30)), &[]);
    assert_eq!(audit.verdict, Verdict::Undecided);
    assert_eq!(audit.grows_on_turn, Some(30));
    assert!(audit.intended.is_none());
    assert_eq!(audit.hopeless_after, None);
}

#[test]
fn a_demo_is_judged_as_far_as_growth_plays_no_part() {
    let waits = audit_of_demo(&"5".repeat(30), &[]);
    assert_eq!(waits.grows_on_turn, None);
    assert_eq!(waits.verdict, Verdict::Shortcut);

    let cuts_early = audit_of_demo(&format!("666444wqq{}", "5".repeat(24)), &[Square::new(4, 1)]);
    assert_eq!(cuts_early.grows_on_turn, None);
    assert_eq!(cuts_early.verdict, Verdict::Broken);
}
