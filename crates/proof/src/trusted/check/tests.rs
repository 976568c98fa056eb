//! What the checker takes on trust, set against real plays; and its allowance, on a small scale.

use fastrand::Rng;
use tarstuff_puzzle::{Action, Corner, Goal, Puzzle, Solution, Square, Switcher};
use tarstuff_testing::{random_puzzle, with_extras};

use super::allowance::Allowance;
use super::checker::Checker;
use super::facts::{Facts, Half, Logic};
use super::flaw::Flaw;
use super::linear::Linear;
use super::moves::{Moves, Stab, kind_of, taken};
use super::premises::{self, Question};
use super::shapes;
use crate::trusted::format::{Fact, Step};
use crate::trusted::replay::replay;
use crate::trusted::rules::{Position, blast, masked, shape};

/// A random play, with the truth of each fact read off the room rather than off its inputs.
struct RandomPlay {
    solution: Solution,
    start: Option<Square>,
    truth: Vec<bool>,
}

/// Each cut, strike and blast that can be played now, with the stabs that it makes.
fn moves(facts: &Facts, position: &Position) -> Vec<(Fact, Vec<Stab>, Vec<Action>)> {
    let room = position.room();
    let cuts = position
        .cuttable()
        .into_iter()
        .map(|at| (Fact::Cut(at, shape(room, at)), vec![(at, shape(room, at))], vec![Action::Cut(at)]));
    let has_shape = |(_, stabs): &(u32, &Vec<Stab>)| stabs.iter().all(|&(at, mask)| shape(room, at) == mask);
    let strikes = (0..).zip(&facts.moves.strikes).filter(has_shape).map(|(index, stabs)| {
        let switch =
            |pair: &[Stab]| Switcher::between(kind_of(pair[0].1)?, kind_of(pair[1].1)?).map(Action::Switch);
        let rest = stabs.windows(2).flat_map(|pair| switch(pair).into_iter().chain([Action::Cut(pair[1].0)]));
        (Fact::Strike(index), stabs.clone(), [Action::Cut(stabs[0].0)].into_iter().chain(rest).collect())
    });
    let blasts = room.bombs().map(|bomb| {
        let is_same = |first: &Square| blast(facts.room, *first) == blast(facts.room, bomb);
        (Fact::Blast(facts.room.bombs().find(is_same).unwrap()), Vec::new(), vec![Action::Bomb(bomb)])
    });
    cuts.chain(strikes).chain(blasts).collect()
}

impl RandomPlay {
    fn new(facts: &Facts, rng: &mut Rng) -> Self {
        let room = facts.room;
        let start = rng.choice(&room.starts).copied();
        let mut position = Position::new(room, start);
        let mut steps = Vec::new();
        let mut made = Vec::new();
        let mut hit = Vec::new();
        let mut burnt = Vec::new();
        let mut swept = Vec::new();
        while let Some((fact, stabs, actions)) =
            rng.choice(moves(facts, &position)).filter(|_| rng.u32(..14) > 0)
        {
            let before = position.clone();
            let step = tarstuff_puzzle::Step::new(actions).unwrap();
            if position.play(&step).is_ok() {
                if let [Action::Bomb(bomb)] = *step.actions() {
                    hit.extend(before.blast(bomb));
                    burnt.extend(
                        before.blast(bomb).into_iter().filter(|&at| before.room().kind(at).is_some()),
                    );
                    swept.extend(
                        room.squares()
                            .map(Corner)
                            .filter(|&k| before.room().encloses(k) && !position.room().encloses(k)),
                    );
                }
                steps.push(step);
                made.push((fact, stabs));
            }
            let switch = Action::Switch(rng.choice(Switcher::ALL).unwrap()).into();
            steps.extend(position.play(&switch).map(|_| switch));
        }
        let names_floor = |square| facts.walk(square) == Fact::Walk(square);
        let is_cut_from = |corner: Corner, from: u8| {
            made.iter().any(|(_, stabs)| {
                stabs.iter().flat_map(taken).any(|it| it == corner)
                    && stabs.iter().all(|stab| masked(corner.squares(), !from).all(|at| at != stab.0))
            })
        };
        let is_free = |square| room.kind(square).is_some() && position.room().kind(square).is_none();
        let usable = Switcher::ALL.into_iter().filter(|&it| position.can_use(it)).count();
        let is_true = |fact| match fact {
            Fact::Took(corner, from) => is_cut_from(corner, from) || swept.contains(&corner),
            Fact::Cut(..) | Fact::Strike(_) | Fact::Blast(_) => made.iter().any(|(it, _)| *it == fact),
            Fact::Stand(square, mask) => square.neighbours().into_iter().any(|at| {
                position.can_walk_to(at)
                    && masked(square.corners(), mask).all(|corner| !at.corners().contains(&corner))
            }),
            Fact::Free(square) => is_free(square),
            Fact::Walk(square) => names_floor(square) && position.can_walk_to(square),
            Fact::Near(square) => square.neighbours().into_iter().any(|at| position.can_walk_to(at)),
            Fact::Start(square) => start.is_some_and(|start| facts.walk(start) == Fact::Walk(square)),
            Fact::Entered => start.is_some(),
            Fact::Hit(square) => hit.contains(&square),
            Fact::Shaken(corner) => corner.squares().iter().any(|square| hit.contains(square)),
            Fact::Spared(corner) | Fact::Swept(corner) => swept.contains(&corner),
            Fact::Claimed(corner) => room.encloses(corner) && !position.room().encloses(corner),
            Fact::Burnt(square) => burnt.contains(&square),
            Fact::Settled(square) => is_free(square),
            Fact::Swap(switcher) => position.can_use(switcher) || usable > 1,
            Fact::Detour(_) => usable > 1,
        };
        let truth =
            (0..facts.len() as u32).map(|n| Fact::from_number(n, room).is_some_and(is_true)).collect();
        Self { solution: steps.into_iter().collect(), start, truth }
    }

    fn obeys(&self, linear: Result<Linear, Flaw>) -> bool {
        let linear = linear.unwrap();
        let true_terms = linear.terms().iter().filter(|(fact, _)| self.truth[*fact as usize]);
        true_terms.map(|(_, weight)| weight).sum::<i64>() >= linear.at_least()
    }
}

fn for_random_plays(plays: u64, test: impl Fn(&Puzzle, &Facts, &RandomPlay, &mut Rng)) {
    for (seed, &goal) in (0..plays).zip(Goal::OF_CUTS.iter().cycle()) {
        let puzzle = random_puzzle(seed, 6, 5, goal);
        let rng = &mut Rng::with_seed(seed);
        for puzzle in [with_extras(&puzzle, seed), puzzle] {
            let facts = Facts::new(puzzle.room());
            test(&puzzle, &facts, &RandomPlay::new(&facts, rng), rng);
        }
    }
}

#[test]
fn every_fact_means_what_happens_in_a_play() {
    for_random_plays(210, |puzzle, facts, play, _| {
        for fact in 1..facts.len() as u32 {
            let obeyed = play.obeys(facts.meaning(fact, Half::Needs))
                && play.obeys(facts.meaning(fact, Half::Suffices));
            assert!(obeyed, "{:?} after {} in {puzzle}", Fact::from_number(fact, facts.room), play.solution);
        }
    });
}

/// A weaker meaning would hold in every play too, but stored proofs may need all of its strength.
#[test]
fn meanings_are_as_strong_as_documented() {
    let puzzle: Puzzle = "@.TTT\n.#TTT".parse().unwrap();
    let facts = Facts::new(puzzle.room());
    let at = Square::new;
    let assert_meaning = |fact, half, terms: &[(Fact, i64)], at_least| {
        let meaning = facts.meaning(facts.number(fact), half).unwrap();
        let terms: Vec<_> = terms.iter().map(|&(fact, weight)| (facts.number(fact), weight)).collect();
        assert_eq!((meaning.terms(), meaning.at_least()), (&terms[..], at_least), "{fact:?}");
    };
    for never in
        [Fact::Cut(at(2, 0), 0b0100), Fact::Walk(at(1, 0)), Fact::Walk(at(1, 1)), Fact::Start(at(1, 0))]
    {
        assert_meaning(never, Half::Needs, &[(never, -1)], 0);
    }
    let only_start = Fact::Start(at(0, 0));
    let near = Fact::Near(at(4, 0));
    assert_meaning(only_start, Half::Suffices, &[(only_start, 1)], 1);
    let [west, south_west, south] = [at(3, 0), at(3, 1), at(4, 1)].map(|square| (Fact::Walk(square), -1));
    assert_meaning(near, Half::Suffices, &[west, south_west, south, (near, 3)], 0);
}

#[test]
fn the_rules_that_know_the_game_hold_in_every_play() {
    for_random_plays(36, |puzzle, facts, play, rng| {
        let is_any = |&fact: &u32| matches!(facts.gate(fact).unwrap().logic, Logic::Any | Logic::One);
        let any: Vec<u32> = (1..facts.len() as u32).filter(is_any).collect();
        let gone: Vec<u32> = (1..=facts.room.squares().count() as u32).collect();
        for share in [6, 10] {
            let mut some =
                |of: &[u32]| of.iter().copied().filter(|_| rng.u32(..10) < share).collect::<Vec<_>>();
            let among = some(&any);
            let corners = some(&gone);
            assert!(play.obeys(shapes::first(facts, &among, &among)), "{puzzle}");
            assert!(play.obeys(shapes::count(facts, &corners, rng.i64(-3..4), rng.i64(-3..4))), "{puzzle}");
            assert!(play.obeys(shapes::cover(facts, &corners, true)), "{puzzle}");
            assert!(play.obeys(shapes::cover(facts, &corners, false)), "{puzzle}");
        }
    });
}

#[test]
fn the_premises_hold_of_exactly_the_plays_that_beat_the_claim() {
    for_random_plays(72, |puzzle, facts, play, _| {
        let goal = puzzle.goal();
        let cuts = play.solution.cuts().count() as u32;
        let mut setup = puzzle.to_setup();
        setup.room.starts = play.start.into_iter().collect();
        let value = replay(&setup.into_puzzle(&Default::default()).unwrap(), &play.solution).value;
        let says_yes =
            |question| premises::premises(facts, goal, question).into_iter().all(|p| play.obeys(p));
        assert_eq!(says_yes(Question::Beats(None)), value.is_some(), "{puzzle}");
        let Some(value) = value else { return };
        for near in value.saturating_sub(1)..=value + 1 {
            assert_eq!(says_yes(Question::Beats(Some(near))), goal.prefers(value, near), "{puzzle}");
            if !goal.counts_cuts() {
                let is_as_good = !goal.prefers(near, value);
                assert_eq!(says_yes(Question::FewerCuts { value: near, cuts: cuts + 1 }), is_as_good);
                assert!(!says_yes(Question::FewerCuts { value: near, cuts }), "{puzzle}");
            }
        }
    });
}

/// The corners that each step leaves, with its cuts. Stabs are tried on every square, near or far.
fn outcomes(position: &Position, stabs: &mut Vec<Square>, found: &mut Vec<(Position, usize)>) {
    for square in position
        .cuttable()
        .into_iter()
        .filter(|&at| stabs.last().is_none_or(|&last| at > last))
        .collect::<Vec<_>>()
    {
        stabs.push(square);
        let mut after = position.clone();
        let step = tarstuff_puzzle::Step::new(stabs.iter().copied().map(Action::Cut).collect());
        if after.play(&step.unwrap()).is_ok() {
            found.push((after, stabs.len()));
            outcomes(position, stabs, found);
        }
        stabs.pop();
    }
}

#[test]
fn cuts_and_strikes_match_any_step_of_several_swords() {
    fn leads_to(facts: &Facts, from: &Position, to: &Position, cuts: usize) -> bool {
        let next = moves(facts, from).into_iter().filter(|(_, stabs, _)| {
            stabs.len() <= cuts && stabs.iter().flat_map(taken).all(|k| !to.room().encloses(k))
        });
        from.room() == to.room() || { next }.any(|(_, stabs, actions)| {
            let mut after = from.clone();
            after.play(&tarstuff_puzzle::Step::new(actions).unwrap()).is_ok()
                && leads_to(facts, &after, to, cuts - stabs.len())
        })
    }
    for room in [
        "TTTT/TTTT/TTT./TTT.",
        ".GG./GGGG/GGGG/.GG.",
        "GG.GG/GGGGG/.GGG./GGGGG/GG.GG",
        "GG../GGG./GGGG/.GGG",
        "MMM/MMM",
    ] {
        let puzzle: Puzzle = format!("swords: 4/{room}").replace('/', "\n").parse().unwrap();
        let facts = Facts::new(puzzle.room());
        let start = Position::new(puzzle.room(), None);
        let mut found = Vec::new();
        outcomes(&start, &mut Vec::new(), &mut found);
        assert!(found.iter().any(|(_, cuts)| *cuts > 1), "{room}");
        assert!(found.iter().all(|(end, cuts)| leads_to(&facts, &start, end, *cuts)), "{room}");
    }
}

#[test]
fn the_allowance_is_the_documented_one() {
    assert_eq!(
        Allowance::new(1000),
        Allowance { work: 268_435_456 + 1_024_000, storage: 16_777_216 + 16_000 }
    );
    assert_eq!(Allowance::new(500_000_000).storage, 268_435_456);
}

#[test]
fn every_way_to_spend_work_or_memory_is_charged() {
    let puzzle: Puzzle = "TT\nTT".parse().unwrap();
    let facts = Facts::new(puzzle.room());
    let run = |json: &str, work, storage| {
        let mut checker = Checker::new(&facts, Allowance { work, storage });
        let steps: Vec<Step> = serde_json::from_str(json).unwrap();
        steps.iter().try_for_each(|step| checker.derive(step).and_then(|linear| checker.accept(linear)))
    };
    // With no premises, the first step is cited as 0. It lists ten facts.
    let ten = r#"{"suppose": {"terms": [[1, [1, -10]]], "at_least": 0}}"#;
    let thrice =
        r#"{"sum": {"of": [[1, 0], [1, 0], [1, 0]], "scale": 1, "gives": {"terms": [], "at_least": -99}}}"#;
    // The one corner has no taker, and its four squares each wait for it.
    let first = r#"[{"first": {"among": [1], "facts": [65, -68]}}]"#.to_owned();
    for (steps, work, storage) in [
        (first, 84, 4),
        (format!("[{ten}, {ten}]"), 320, 40),
        (format!(r#"[{ten}, {{"settle": [0, 0]}}]"#), 180, 20),
        (format!("[{ten}, {thrice}]"), 190, 50),
        (format!("[{}]", ten.replace("suppose", "define")), 160, 33),
        (format!("[{}]", ten.replace("[1, [1, -10]]", &["[1, [1, -10]]"; 3].join(","))), 480, 30),
    ] {
        assert_eq!(run(&steps, work, storage), Ok(()), "{steps}");
        assert_eq!(run(&steps, work - 1, storage), Err(Flaw::TooCostly), "{steps}");
        assert_eq!(run(&steps, work, storage - 1), Err(Flaw::TooCostly), "{steps}");
    }
}

#[test]
fn a_fact_that_the_manual_does_not_list_is_never_true() {
    let puzzle: Puzzle = "TT*@.....TT\nTT.......TT".parse().unwrap();
    let facts = Facts::new(puzzle.room());
    let room = puzzle.room();
    let near = Square::new(0, 0);
    let far = Square::new(9, 0);
    let listed = [Fact::Walk(Square::new(3, 0)), Fact::Spared(Corner(near)), Fact::Burnt(near)];
    let unlisted = [Fact::Walk(Square::new(4, 0)), Fact::Spared(Corner(far)), Fact::Burnt(far)];
    let gate = |fact| facts.gate(facts.number(fact)).unwrap();
    let is_never_true = |fact| matches!(gate(fact).logic, Logic::Any) && gate(fact).inputs.is_empty();
    assert_eq!([listed, unlisted].map(|facts| facts.map(is_never_true)), [[false; 3], [true; 3]]);
    for fact in Switcher::ALL.into_iter().flat_map(|it| [Fact::Swap(it), Fact::Detour(it)]) {
        assert_eq!(Fact::from_number(fact.number(room), room), Some(fact));
    }
}

#[test]
fn each_blast_is_listed_under_the_first_bomb_that_makes_it() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let mut symbol = || char::from(rng.choice(*b"..........###*").unwrap());
        let rows: String = (0..7).map(|_| (0..7).map(|_| symbol()).collect::<String>() + "\n").collect();
        let puzzle: Puzzle = rows.parse().unwrap();
        let room = puzzle.room();
        let mut expected = std::collections::BTreeMap::new();
        for (bomb, hit) in room.bombs().map(|bomb| (bomb, blast(room, bomb))) {
            if expected.values().all(|earlier| *earlier != hit) {
                expected.insert(bomb, hit);
            }
        }
        assert_eq!(Moves::new(room).blasts, expected, "{puzzle}");
    }
}

#[test]
fn too_many_bombs_or_strikes_are_not_listed() {
    let is_cut_short = |text: String| Moves::new(text.parse::<Puzzle>().unwrap().room()).is_cut_short;
    let bombs = |more: &str| format!("{}\n", "*#".repeat(38)).repeat(32) + more + &"#".repeat(75);
    assert!(!is_cut_short(bombs("#")) && is_cut_short(bombs("*")));
    assert!(is_cut_short(
        format!("swords: 2\n12{}", format!("{}\n..", "T".repeat(126)).repeat(127)) + &".".repeat(126)
    ));
}
