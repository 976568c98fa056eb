//! Work that is stopped, stored and taken up again.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use tarstuff_puzzle::{AnyPuzzle, Claim, Overrides, Status, read_puzzles};
use tarstuff_solver::{Answer, BadCheckpoint, Checkpoint, Options, resume};

fn data(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn puzzles(file: &str) -> Vec<AnyPuzzle> {
    let entries = read_puzzles(&String::from_utf8(data(file)).unwrap(), &Overrides::default());
    entries.into_iter().map(|entry| entry.puzzle.unwrap()).collect()
}

fn options(fewest_cuts: bool) -> Options {
    let mut options = Options::default();
    options.fewest_cuts = fewest_cuts;
    options.threads = 1;
    options.time_limit = Duration::MAX;
    options
}

/// Goes on until it has told of progress so many times. `resume` checks every certificate itself.
fn go_on(puzzle: &AnyPuzzle, fewest_cuts: bool, from: Option<&[u8]>, news: u32) -> (Answer, Option<Vec<u8>>) {
    let options = options(fewest_cuts);
    let heard = AtomicU32::new(0);
    let latest = Mutex::new(None);
    options.interrupt.store(news == 0, Ordering::Relaxed);
    let from =
        from.map_or_else(Checkpoint::default, |bytes| Checkpoint::read(bytes, puzzle, &options).unwrap());
    let on_progress =
        |_| options.interrupt.store(heard.fetch_add(1, Ordering::Relaxed) + 1 >= news, Ordering::Relaxed);
    let answer = resume(from, puzzle, &options, &on_progress, &|bytes| *latest.lock().unwrap() = Some(bytes));
    (answer.unwrap_or_else(|error| panic!("{error} on\n{puzzle}")), latest.into_inner().unwrap())
}

fn figures(claim: &Claim) -> Claim {
    Claim { solution: None, ..claim.clone() }
}

/// Two copies of a room side by side, without the player, so that there are parts.
fn doubled(puzzle: &AnyPuzzle) -> Option<AnyPuzzle> {
    let text = puzzle.to_string().replace('@', ".");
    let double =
        |line: &str| if line.contains(':') { format!("{line}\n") } else { format!("{line}#{line}\n") };
    text.lines().map(double).collect::<String>().parse().ok()
}

#[test]
fn stopped_again_and_again_it_loses_nothing_and_ends_as_undisturbed_work() {
    let mut stops = 0;
    let medium = puzzles("suites/medium.room");
    let doubles =
        medium.iter().filter(|puzzle| puzzle.name().contains("gel-open")).step_by(2).filter_map(doubled);
    for (at, puzzle) in medium.iter().skip(1).step_by(3).cloned().chain(doubles).enumerate() {
        let fewest_cuts = at % 4 == 0 && !puzzle.name().contains("gel");
        let (mut answer, mut kept) = go_on(&puzzle, fewest_cuts, None, 1);
        for news in [2, 2, 3, u32::MAX] {
            if answer.claim.status.is_decided() {
                break;
            }
            let (at_once, _) = go_on(&puzzle, fewest_cuts, kept.as_deref(), 0);
            assert_eq!(figures(&at_once.claim), figures(&answer.claim), "{puzzle}");
            (answer, kept) = go_on(&puzzle, fewest_cuts, kept.as_deref(), news);
            stops += 1;
        }
        assert_eq!(
            figures(&answer.claim),
            figures(&go_on(&puzzle, fewest_cuts, None, u32::MAX).0.claim),
            "{puzzle}"
        );
    }
    assert!(stops > 0, "nothing was stopped");
}

#[test]
fn a_finished_part_is_not_searched_again() {
    let medium = puzzles("suites/medium.room");
    let with_ties =
        medium.iter().filter(|puzzle| !puzzle.goal().counts_cuts() && puzzle.name().contains("tar"));
    // With a tie-break to come, the finished parts are kept.
    let mut solved = with_ties.map(|puzzle| (puzzle, go_on(puzzle, true, None, u32::MAX)));
    let searched = solved.find(|(_, (answer, _))| answer.stats.expanded > 0);
    let (puzzle, (whole, kept)) = searched.expect("some room takes a search");
    let (again, _) = go_on(puzzle, true, kept.as_deref(), u32::MAX);
    assert_eq!((figures(&again.claim), again.stats.expanded), (figures(&whole.claim), 0));
}

#[test]
fn blobs_and_keys_keep_their_best_too() {
    let blobs = puzzles("suites/blobs.room").into_iter().rev().take(8);
    let mut kept_solutions = 0;
    for puzzle in blobs
        .filter(|puzzle| puzzle.to_string().len() < 600)
        .chain(puzzles("turns/mothers.room").into_iter().take(1))
    {
        let (first, kept) = go_on(&puzzle, false, None, 2);
        let (again, _) = go_on(&puzzle, false, kept.as_deref(), 0);
        if first.claim.status == Status::Feasible {
            assert!(
                again.claim.value.unwrap() <= first.claim.value.unwrap()
                    && again.claim.bound >= first.claim.bound
            );
            kept_solutions += 1;
        }
    }
    assert!(kept_solutions > 0);
}

#[test]
fn a_checkpoint_of_format_1_still_opens_and_any_damage_is_noticed() {
    let rooms = String::from_utf8(data("frozen/batch-1.room")).unwrap();
    let puzzle: &AnyPuzzle = &rooms.rsplit("---").next().unwrap().parse().unwrap();
    let frozen =
        data("frozen/batch-1/checkpoints/medium-008-gel-open-least-left-0f61dda21e29e461.checkpoint");
    let (answer, _) = go_on(puzzle, false, Some(&frozen), 0);
    // It holds a value of 42 and a bound of 6, and going on may only improve them.
    assert!(answer.claim.value.unwrap() <= 42 && answer.claim.bound.unwrap() >= 6);

    let plain = options(false);
    let tied = options(true);
    for at in (0..frozen.len()).step_by(7) {
        let mut changed = frozen.clone();
        changed[at] ^= 4;
        for damaged in [&changed, &frozen[..at]] {
            assert_eq!(Checkpoint::read(damaged, puzzle, &plain).err(), Some(BadCheckpoint::Damaged));
        }
    }
    assert_eq!(Checkpoint::read(&frozen, puzzle, &tied).err(), Some(BadCheckpoint::Foreign));
    assert_eq!(
        Checkpoint::read(&frozen, &"TTT\nTTT".parse().unwrap(), &plain).err(),
        Some(BadCheckpoint::Foreign)
    );
}

/// The sample of format 3, and its puzzle.
fn with_learning() -> (Vec<u8>, AnyPuzzle) {
    (data("frozen/learning-3/room.checkpoint"), puzzles("frozen/learning-3/room.room").remove(0))
}

/// Changes some text of a checkpoint, and mends its checksum.
fn edited(checkpoint: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = checkpoint.windows(old.len()).position(|text| text == old.as_bytes()).expect(old);
    let mut bytes = [&checkpoint[..at], new.as_bytes(), &checkpoint[at + old.len()..]].concat();
    let (checksum, rest) = bytes["tarstuff checkpoint\n".len()..].split_at_mut(4);
    checksum.copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
    bytes
}

#[test]
fn a_checkpoint_of_format_3_still_opens_with_what_it_has_learnt() {
    let (frozen, puzzle) = with_learning();
    let learning = |bytes| format!("{:?}", Checkpoint::read(bytes, &puzzle, &options(false)).unwrap());
    assert!(learning(&frozen).contains("learning: Some("));
    let (resumed, _) = go_on(&puzzle, false, Some(&frozen), u32::MAX);
    let (afresh, _) = go_on(&puzzle, false, None, u32::MAX);
    assert_eq!(figures(&resumed.claim), figures(&afresh.claim));
}

#[test]
fn an_edited_checkpoint_gives_no_false_result() {
    let (frozen, puzzle) = with_learning();
    let boastful = edited(&frozen, r#""feasible""#, r#""optimal" "#);
    assert_eq!(Checkpoint::read(&boastful, &puzzle, &options(false)).err(), Some(BadCheckpoint::Damaged));
    let truth = figures(&go_on(&puzzle, false, None, u32::MAX).0.claim);
    for (old, new) in [(r#""fixed":["#, r#""fixed":[0,1,"#), (r#""dual":"#, r#""dual":1e39,"was":"#)] {
        let (answer, _) = go_on(&puzzle, false, Some(&edited(&frozen, old, new)), u32::MAX);
        assert_eq!(figures(&answer.claim), truth, "{new}");
    }
}
