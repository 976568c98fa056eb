//! Changes real certificates at random. Whatever the checker still accepts must be true by plain search.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use fastrand::Rng;
use tarstuff_proof::format::{Inequality, Proof, Step};
use tarstuff_proof::{AnyProof, Certificate, Refusal, replay};
use tarstuff_puzzle::{
    Claim, Floor, Goal, Item, Kind, Overrides, Puzzle, Solution, Status, Switcher, TieBreak,
};
use tarstuff_solver::{Algorithm, Options, solve};
use tarstuff_testing::{small_puzzle, small_puzzle_with_extras};

const PUZZLES: u64 = 90;
const FORGERIES_EACH: usize = 24;

fn options(algorithm: Algorithm, fewest_cuts: bool) -> Options {
    let mut options = Options::default();
    options.algorithm = algorithm;
    options.fewest_cuts = fewest_cuts;
    options.threads = 1;
    options.time_limit = Duration::MAX;
    options.certify = algorithm == Algorithm::Auto;
    options
}

/// The best value and its fewest cuts, by a search that owes nothing to proofs.
fn truth(puzzle: &Puzzle) -> Claim {
    let claim = solve(&puzzle.clone().into(), &options(Algorithm::Bfs, true), &|_| ()).unwrap().claim;
    assert!(claim.status.is_decided(), "{puzzle}");
    claim
}

fn is_true(claim: &Claim, truth: &Claim) -> bool {
    let Some(best) = truth.value else {
        return claim.value.is_none() && matches!(claim.status, Status::Impossible | Status::Unknown);
    };
    // The best plays are as good as any solution, so no bound on cuts can be higher than theirs.
    let fewest = truth.tie_break.map(|tie| tie.cuts);
    let is_best = claim.value == Some(best) && claim.tie_break.is_none_or(|tie| Some(tie.cuts) == fewest);
    claim.goal == truth.goal
        && claim.status != Status::Impossible
        && claim.value.is_none_or(|value| !claim.goal.prefers(value, best))
        && claim.bound.is_some_and(|bound| !claim.goal.prefers(best, bound))
        && claim.tie_break.is_none_or(|tie| Some(tie.bound) <= fewest)
        && (claim.status != Status::Optimal || is_best)
}

/// Fresh ones, and the frozen ones, which have every rule whatever the engine prefers today.
fn real_certificates() -> Vec<Certificate> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/certificates")).unwrap();
    let files: BTreeSet<_> = folder.map(|entry| entry.unwrap().path()).collect();
    let frozen = files.iter().map(|path| Certificate::read(fs::File::open(path).unwrap()).unwrap());
    // With extras, plain search takes seconds on each of those rooms.
    let frozen = frozen.filter(|it| it.puzzle.as_cuts().is_some_and(|puzzle| !puzzle.room().has_extras()));
    let fresh = (0..PUZZLES).zip(Goal::OF_CUTS.iter().cycle()).map(|(seed, &goal)| {
        let puzzle =
            if seed % 5 == 0 { small_puzzle_with_extras(seed, goal) } else { small_puzzle(seed, goal) };
        solve(&puzzle.into(), &options(Algorithm::Auto, seed % 12 < 6), &|_| ()).unwrap().certificate.unwrap()
    });
    frozen.chain(fresh).collect()
}

/// Edits the room or the goal. The size stays, so that the proof's numbers still name facts.
fn edited(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
    loop {
        let mut setup = puzzle.to_setup();
        let room = &mut setup.room;
        let square = rng.choice(room.squares().collect::<Vec<_>>()).unwrap();
        // Plain search could not cope with extras in the larger rooms.
        let is_small = room.tarstuff().count() <= 14;
        match rng.u32(..10) {
            0 => room[square].item = None,
            1 => room[square].item = rng.choice([Kind::Tar, Kind::Mud, Kind::Gel]).map(Item::Tarstuff),
            2 => room[square].floor = rng.choice([Floor::Open, Floor::Wall, Floor::Pit]).unwrap(),
            3 => room[square].target ^= true,
            4 => room.starts.push(square),
            5 => room.starts.clear(),
            6 if is_small => room.swords = rng.u8(1..=2),
            7 if is_small => room[square].item = rng.choice(Switcher::ALL).map(Item::Switcher),
            8 if is_small => room[square].item = Some(Item::Bomb),
            _ => setup.goal = *rng.choice(Goal::OF_CUTS).unwrap(),
        }
        for loose in room.unstable().collect::<Vec<_>>() {
            room[loose].item = None;
        }
        match setup.into_puzzle(&Overrides::default()) {
            Ok(other) if other != *puzzle => return other,
            _ => {}
        }
    }
}

/// The smallest lie whose fields fit each other, so that only the proof stands in its way.
fn overclaim(puzzle: &Puzzle, truth: &Claim, rng: &mut Rng) -> Claim {
    let Claim { goal, value: Some(best), solution: Some(solution), .. } = truth else { return truth.clone() };
    if let Some(tie) = truth.tie_break.filter(|_| rng.u32(..3) == 0) {
        let tie = TieBreak { bound: tie.bound + 1, ..tie };
        return Claim::new(*goal, Some((solution.clone(), *best)), Some(*best), Some(tie));
    }
    let beaten = if goal.is_maximised() { best.checked_sub(1) } else { Some(best + 1) };
    let shorter = Solution::from_cuts(solution.cuts().take(solution.steps().len().saturating_sub(1)));
    match replay(puzzle, &shorter).value {
        Some(value) if rng.u32(..4) == 0 => Claim::new(*goal, Some((shorter, value)), Some(value), None),
        _ => Claim::new(*goal, None, beaten, None),
    }
}

fn change_field(claim: &mut Claim, rng: &mut Rng) {
    let near = |number: Option<u32>, rng: &mut Rng| number.unwrap_or(1).checked_add_signed(rng.i32(-2..=2));
    match rng.u32(..4) {
        0 => claim.value = near(claim.value, rng),
        1 => claim.bound = near(claim.bound, rng),
        2 => claim.goal = *rng.choice(Goal::OF_CUTS).unwrap(),
        _ => claim.status = rng.choice([Status::Optimal, Status::Impossible, Status::Feasible]).unwrap(),
    }
}

fn change_weights(step: &mut Step, rng: &mut Rng) {
    let numbers: Vec<&mut i64> = match step {
        Step::Count { light, dark, .. } => vec![light, dark],
        Step::Sum { of, scale, gives } => {
            of.iter_mut().map(|part| &mut part.0).chain([scale]).chain(weights(gives)).collect()
        }
        Step::Define(stated) | Step::Suppose(stated) => weights(stated).collect(),
        Step::Cover { light, .. } => return *light ^= true,
        Step::Clause { any, .. } => return any.truncate(any.len().saturating_sub(1)),
        _ => return,
    };
    let number = rng.choice(numbers).unwrap();
    let changes =
        [number.wrapping_add(1), number.wrapping_sub(1), number.wrapping_mul(2), number.wrapping_neg()];
    *number = rng.choice([&changes[..], &[0, i64::MAX, i64::MIN]].concat()).unwrap();
}

fn weights(stated: &mut Inequality) -> impl Iterator<Item = &mut i64> {
    stated.terms.iter_mut().map(|term| &mut term.0).chain([&mut stated.at_least])
}

fn change_steps(steps: &mut Vec<Step>, rng: &mut Rng) {
    let Some(at) = rng.choice(0..steps.len()) else { return };
    // Blanks drop work and keep the later steps' numbers.
    let blank = || Step::Settle(Vec::new());
    let in_this_case = steps[at..].iter().take_while(|&step| *step != Step::Conclude).count();
    match rng.u32(..8) {
        0 => drop(steps.remove(at)),
        1 => steps.truncate(at),
        2 => steps[at] = blank(),
        3 => steps[at..at + in_this_case].fill_with(blank),
        _ => change_weights(&mut steps[at], rng),
    }
}

#[test]
fn no_false_claim_is_accepted() {
    let real = real_certificates();
    let has = |rule: fn(&Step) -> bool| {
        real.iter().filter(|real| real.proof.as_cuts().unwrap().steps.iter().any(rule)).count()
    };
    assert!(has(|step| matches!(step, Step::Suppose(_))) >= 3);
    assert!(has(|step| matches!(step, Step::Clause { .. })) >= 3);
    assert!(has(|step| matches!(step, Step::Sum { .. })) >= 3);

    let mut lies = 0;
    let mut lies_left_to_the_proof = 0;
    let mut accepted = 0;
    for (seed, original) in (0..).zip(&real) {
        let rng = &mut Rng::with_seed(seed);
        let own = original.puzzle.as_cuts().unwrap();
        let puzzles = [own.clone(), edited(own, rng), edited(own, rng)];
        let truths = puzzles.each_ref().map(truth);
        assert!(original.check().is_ok() && is_true(&original.claim, &truths[0]), "{}", original.puzzle);
        for (puzzle, truth) in puzzles.iter().zip(&truths).cycle().take(FORGERIES_EACH) {
            let mut forged = Certificate::new(puzzle.clone(), original.claim.clone(), original.proof.clone());
            match rng.u32(..6) {
                0 => {}
                1 => change_field(&mut forged.claim, rng),
                2 => forged.claim = Claim::new(puzzle.goal(), None, original.claim.bound, None),
                _ => forged.claim = overclaim(puzzle, truth, rng),
            }
            if rng.u32(..8) == 0 {
                forged.proof = rng.choice(&real).unwrap().proof.clone();
            }
            let AnyProof::Cuts(proof) = &mut forged.proof else { panic!("it is about a room") };
            for _ in 0..rng.u32(..3) {
                change_steps(&mut proof.steps, rng);
                change_steps(&mut proof.tie_break, rng);
            }
            let verdict = forged.check();
            let is_lie = !is_true(&forged.claim, truth);
            assert!(!is_lie || verdict.is_err(), "accepted {:?}, but {truth:?} for\n{puzzle}", forged.claim);
            // It must not panic, whatever it is given.
            forged.explain();
            lies += usize::from(is_lie);
            lies_left_to_the_proof += usize::from(is_lie && !matches!(verdict, Err(Refusal::Claim(_))));
            accepted += usize::from(verdict.is_ok());
        }
    }
    let all = real.len() * FORGERIES_EACH;
    let counts =
        format!("of {all}: {lies} lies, {lies_left_to_the_proof} left to the proof, {accepted} accepted");
    assert!(lies > all / 3 && lies_left_to_the_proof > all / 4 && accepted > all / 20, "{counts}");
}

#[test]
fn trying_every_play_accepts_just_what_plain_search_finds() {
    let mut proof = Proof::default();
    proof.exhaustive = true;
    let mut lies = 0;
    for (seed, &goal) in (0..600).zip(Goal::OF_CUTS.iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let puzzle =
            if seed % 5 == 0 { small_puzzle(seed, goal) } else { small_puzzle_with_extras(seed, goal) };
        let truth = truth(&puzzle);
        let check = |claim: &Claim| Certificate::new(puzzle.clone(), claim.clone(), proof.clone()).check();
        assert_eq!(check(&truth), Ok(()), "{puzzle}");
        for claim in [overclaim(&puzzle, &truth, rng), Claim::new(goal, None, None, None)] {
            if !is_true(&claim, &truth) {
                assert!(check(&claim).is_err(), "{claim:?} in\n{puzzle}");
                lies += 1;
            }
        }
    }
    assert!(lies > 600, "{lies}");
}

#[test]
fn an_exhaustive_proof_has_format_2_and_no_steps() {
    let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/frozen/certificate-2/exhaustive.cert.json");
    let text = fs::read_to_string(frozen).unwrap();
    let verdict = |text: &str| Certificate::read(text.as_bytes()).and_then(|certificate| certificate.check());
    assert_eq!(verdict(&text), Ok(()));
    for (old, new, cause) in [
        (r#""format":2"#, r#""format":1"#, "its proof has format 2"),
        (r#""steps":[]"#, r#""steps":["conclude"]"#, "has steps too"),
        (r#""exhaustive":true"#, r#""exhaustive":false"#, "true or left out"),
        (r#","exhaustive":true"#, "", "its proof has format 1"),
    ] {
        let refusal = verdict(&text.replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_room_whose_states_would_each_take_long_is_refused_at_once() {
    let bombs = format!("{}\n", "*".repeat(120)).repeat(60);
    let puzzle: Puzzle = format!("{bombs}{}", format!("{}TT\n", "#".repeat(118)).repeat(2)).parse().unwrap();
    let mut proof = Proof::default();
    proof.exhaustive = true;
    let refusal =
        Certificate::new(puzzle, Claim::new(Goal::Clear, None, None, None), proof).check().unwrap_err();
    assert!(refusal.to_string().contains("more than 0 states"), "{refusal}");
}
