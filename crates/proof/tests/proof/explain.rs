//! The words and the pictures of `explain`.

use serde_json::{Value, json};
use tarstuff_proof::{Certificate, Places};

use crate::frozen::named;
use crate::{certificate, claim, proof_of, verdict};

/// The room with `/` between rows, and each mark on its square or on the square north-west of its corner.
fn picture(certificate: &Certificate) -> String {
    let room = certificate.puzzle.as_cuts().unwrap().room();
    let mut rows = vec![vec!['.'; room.width()]; room.height()];
    for marks in certificate.explain().marks {
        let squares = match marks.places {
            Places::Squares(squares) => squares,
            Places::Corners(corners) => corners.iter().map(|corner| corner.0).collect(),
        };
        assert!(!squares.is_empty(), "the legend lists {} in vain", marks.symbol);
        for square in squares {
            rows[square.y as usize][square.x as usize] = marks.symbol;
        }
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_tells(certificate: &Certificate, summary: &str, drawn: &str, words: &[&str]) {
    assert_eq!(verdict(certificate), "valid");
    let told = certificate.explain();
    assert_eq!((&*told.summary, &*picture(certificate)), (summary, drawn));
    let text = told.paragraphs.join("\n");
    for words in words {
        match words.strip_prefix("not: ") {
            Some(words) => assert!(!text.contains(words), "{words:?} in {text}"),
            None => assert_eq!(text.matches(words).count(), 1, "{words:?} in {text}"),
        }
    }
}

fn count(corners: Value, light: i64, dark: i64) -> Value {
    json!({"count": {"corners": corners, "light": light, "dark": dark}})
}

#[test]
fn corners_that_outnumber_their_partners() {
    assert_tells(
        &named("wrong-value"),
        "the tar at 0,0 is out of balance, so a piece of it must stay",
        "o+o./....",
        &["2 against 1", "a blob's balance", "not: covers"],
    );
    assert_tells(
        &named("value-zero"),
        "the tar at 1,1 has knots with too few partners, so a piece of it must stay",
        "......../.o....../o+....../......../......../........",
        &["not: balance"],
    );
    assert_tells(
        &named("value-two"),
        "the tar at 2,1 is out of balance, so at least 7 squares must stay",
        "........./..o....../.o+o...../.+o+o+o../.o+o...../.+o+...../........./.........",
        &["covers at least 7 squares"],
    );
}

#[test]
fn only_sets_that_are_outnumbered_tar_are_drawn() {
    // An even set, a set of mud, the real reason, that again, and a set of the other colour.
    let steps = json!([
        count(json!([1, 2]), 1, -1),
        count(json!([11]), 1, -1),
        count(json!([1, -3]), 1, -1),
        count(json!([2]), -1, 1),
        count(json!([6, -8]), -1, 1)
    ]);
    assert_tells(
        &certificate("goal: least-left/TTTT.TTTT.MM/TTTT.TTTT.MM", Some(0), steps),
        "the tar at 0,0 and 5,0 is out of balance, so a piece of each must stay",
        "o+o..o+o..../............",
        &["not: covers"],
    );
}

#[test]
fn cuts_that_can_never_be_reached() {
    assert_tells(
        &named("fenced"),
        "9 squares can never be removed: some cuts are out of reach",
        "......./..!=!../..===../..!=!../.......",
        &["never get beside them"],
    );
    assert_tells(
        &named("out-of-reach"),
        "one target can never be uncovered: some cuts are out of reach",
        "........./.===...../.===...../........./........./..=!...../..=X...../.........",
        &["not: inside corner"],
    );
    assert_tells(
        &named("never-opens"),
        "25 squares can never be removed: some cuts are out of reach",
        "........./.====..../.====..../.==!=..../.===...../.==!==.../.=====.../.........",
        &["never get beside them"],
    );
}

#[test]
fn a_summary_blames_reach_only_where_that_is_plain() {
    assert_eq!(named("fenced").summary(), "9 squares can never be removed: some cuts are out of reach");
    assert_eq!(
        named("never-opens").summary(),
        "25 squares can never be removed: the cuts needed never open up"
    );
}

#[test]
fn the_colour_that_gel_can_never_cut() {
    assert_tells(
        &named("gel-colour"),
        "2 targets can never be uncovered: the gel is only ever cut on light squares",
        ".~.~.~.~=X/~.~.~.~.==/.~.~.~.~.~/~.~.~.~.~./.~.~.~.~.~/~.~.~.~.~./.~.~.~.~.~/~.~.~.~.~./==.~.~.~.~/X=~.~.~.~.",
        &["starts with light ones only. Freeing 0,9 would take a cut on a dark square, such as 1,8."],
    );
}

#[test]
fn other_causes_of_stuck_tarstuff() {
    let square = certificate("TT.TT/TT.TT", None, json!([{"first": {"among": [1, -10]}}]));
    assert_tells(
        &square,
        "8 squares can never be removed: the tar has no edge to cut",
        "==.==/==.==",
        &["has no edge", "tar at 0,0", "The same goes for the blob at 3,0."],
    );
    let hook = certificate("TTT./TTTT/..TT", None, json!([{"first": {"among": [7]}}]));
    assert_tells(
        &hook,
        "4 squares can never be removed: the cuts needed never open up",
        "..../..==/..==",
        &["Freeing 2,1 would take a cut at 2,1 3,1 3,2 or 2,2", "not: player"],
    );
}

#[test]
fn a_target_out_of_reach_is_blamed_on_what_blocks_the_way() {
    // Corner 2 stays, and so nobody walks to 4,0 (fact 175), near the tar's east side, or near the target.
    let blocked = |room| certificate(room, None, json!([{"first": {"among": [2, 175]}}]));
    assert_tells(
        &blocked("goal: reach/@TT#x/.TT#."),
        "one target can never be reached: walls or pits are in the way",
        ".==.X/.==..",
        &["from 4,0", "not: edge"],
    );
    let behind_tar = certificate("goal: reach/@TTx/.TT.", None, json!([{"first": {"among": [2, 140]}}]));
    assert_tells(
        &behind_tar,
        "one target can never be reached: the tar has no edge to cut",
        ".==X/.==.",
        &["not: Walls"],
    );
}

#[test]
fn a_bomb_is_no_wall_and_is_in_the_way_only_if_it_may_not_go_off() {
    let steps = json!([{"first": {"among": [7, 315], "facts": [315]}}]);
    assert_tells(
        &certificate("goal: reach/map:/@*....TTx/.#....TT.", None, steps),
        "one target can never be reached: nothing in the room ever opens it up",
        "......==X/......==.",
        &["No cut or blast that could free 6,0", "not: Walls", "not: A bomb"],
    );
    let steps = json!([{"first": {"among": [173, 542], "facts": [173]}}]);
    assert_tells(
        &certificate("goal: reach/forbid: 1,0/map:/@*..x/.#...", None, steps),
        "one target can never be reached: a bomb that may not go off is in the way",
        "....X/.....",
        &["from 4,0", "not: Walls"],
    );
}

#[test]
fn barriers_on_the_way_to_the_targets() {
    assert_tells(
        &named("barriers"),
        "the way crosses 2 barriers, at one cut apiece",
        "........./........./........./........./.....??../........./........./.........",
        &["at least 2 cuts"],
    );
    assert_tells(
        &named("reach"),
        "the way crosses 5 barriers, at one cut apiece",
        "......../.....?../........",
        &[],
    );
    assert_tells(
        &named("barriers-and-cases"),
        "the way crosses 3 barriers, at one cut apiece; a search shows the rest",
        "........./........./........./........./........./..?....../..?....../.........",
        &["only part of the reason", "not: overlap"],
    );
}

#[test]
fn barriers_that_share_a_cut_are_counted_once() {
    let barrier = json!({"first": {"among": [1], "facts": [97]}});
    let mut twice = certificate("goal: uncover/targets: 0,0/TTT/TTT", Some(1), json!([barrier, barrier]));
    assert_tells(&twice, "the way crosses one barrier, at one cut apiece", ".?./.?.", &[]);
    twice.claim.bound = Some(2);
    assert!(twice.explain().summary.ends_with("apiece, and more for those that overlap"));
}

#[test]
fn a_barrier_may_also_be_crossed_by_a_double_stab() {
    let barrier = json!([{"first": {"among": [1], "facts": [145]}}]);
    let two_swords = certificate("goal: uncover/swords: 2/targets: 0,0/TTT/TTT/TTT", Some(1), barrier);
    assert_tells(&two_swords, "the way crosses one barrier, at one cut apiece", ".?./??./...", &[]);
}

#[test]
fn corners_that_take_cuts() {
    let summary = |name| named(name).explain().summary;
    assert_eq!(summary("tar-and-mud"), "it takes 3 cuts for 6 knots of tar and 19 cuts for 19 knots of mud");
    assert_eq!(summary("gel"), "it takes 5 cuts for 13 knots of gel");
    assert_tells(&named("clear"), "it takes one cut for 2 knots of tar", ".../...", &["A knot is"]);
    assert_tells(
        &named("value-babies"),
        "the tar at 0,0 is out of balance, so at least 4 squares must stay; \
         a cut square gives no baby, and a cut undoes two knots of tar",
        "o+o./....",
        &["A knot is", "covers at least 4 squares"],
    );
}

#[test]
fn a_picture_that_is_not_the_whole_reason_says_so() {
    let summary = |name| named(name).explain().summary;
    assert_eq!(
        summary("two-causes"),
        "8 squares can never be removed: the gel has no inside corner to cut; \
         the gel is only ever cut on dark squares; a search shows the rest"
    );
    assert_eq!(
        summary("value-and-stuck"),
        "the tar at 1,2 is out of balance, so at least 4 squares must stay; \
         12 squares can never be removed: the gel has no inside corner to cut"
    );
    assert_eq!(summary("reach-by-cases"), "no choice of cuts meets the goal, as a search shows");
    let mut mixed = named("clear");
    proof_of(&mut mixed).steps.push(
        serde_json::from_value(
            json!({"sum": {"of": [[1, -2]], "scale": 0, "gives": {"terms": [], "at_least": 1}}}),
        )
        .unwrap(),
    );
    assert!(mixed.explain().summary.ends_with("; a search shows the rest"));
    let settled = certificate("TTT/TTT", Some(1), json!([{"settle": [-2]}]));
    assert_tells(
        &settled,
        "no solution has fewer than one cut, as a search shows",
        ".../...",
        &["In one step"],
    );
}

#[test]
fn an_open_result_speaks_of_its_bound() {
    for (goal, bound, words) in [
        ("clear", 1, "no solution has fewer than one cut"),
        ("least-left", 0, "no play leaves fewer than 0 squares"),
        ("most-babies", 6, "no play makes more than 6 babies"),
    ] {
        let open = certificate(&format!("goal: {goal}/TTT/TTT"), Some(bound), json!([{"settle": [-2]}]));
        assert_eq!(open.explain().summary, format!("{words}, as a search shows"));
    }
}

#[test]
fn a_tie_break_is_mentioned_if_it_says_anything() {
    let mut tied = named("tie-break");
    let mentions = |tied: &Certificate| tied.explain().paragraphs.concat().contains("A second proof");
    assert!(mentions(&tied));
    tied.claim.tie_break.as_mut().unwrap().bound = 0;
    assert!(!mentions(&tied));
}

#[test]
fn a_proof_without_steps() {
    let unproven = "nothing is proven beyond the obvious bound";
    assert_tells(&certificate("TT/TT", Some(0), json!([])), unproven, "../..", &["no steps"]);
    let mut cleared = certificate("goal: least-left/TTT/TTT", None, json!([]));
    cleared.claim = claim(cleared.puzzle.as_cuts().unwrap(), Some("1,0"), Some(0));
    assert_tells(&cleared, "nothing is left", ".../...", &[]);
}

#[test]
fn an_unchecked_proof_cannot_make_it_run_on() {
    let endless = json!({"first": {"among": [1, -2_000_000_000]}});
    let steps = json!([endless, count(json!([1, -3]), 1, -1)]);
    assert!(certificate("goal: least-left/TTTT/TTTT", Some(0), steps).explain().marks.is_empty());
}

#[test]
fn with_extras_a_count_names_no_rates() {
    assert_eq!(named("strike").explain().summary, "no way to undo its 15 knots needs fewer cuts");
    let uncounted = certificate("swords: 2/TTT/TTT", Some(0), json!([]));
    for certificate in [named("bomb"), named("bomb-babies"), uncounted] {
        assert!(!certificate.explain().summary.contains("no way to undo"));
    }
}

#[test]
fn a_solution_that_meets_the_obvious_bound_needs_no_proof() {
    for (room, bound, why) in [
        ("goal: most-targets/targets: 1,0/TTT/TTT", 1, "every target is uncovered"),
        (
            "goal: most-babies/TTT/TTT/floor:/._./...",
            5,
            "all the tarstuff that is not over a pit turns into babies",
        ),
    ] {
        let mut best = certificate(room, None, json!([]));
        best.claim = claim(best.puzzle.as_cuts().unwrap(), Some("1,0"), Some(bound));
        assert_eq!((verdict(&best), best.explain().summary), ("valid".to_owned(), why.to_owned()));
    }
}

#[test]
fn a_caveat_is_kept_and_told_first_and_one_that_is_no_text_is_ignored() {
    let mut hopeless = named("wrong-value");
    hopeless.caveat = Some("A mother\u{1b} lives.".to_owned());
    let mut file = Vec::new();
    hopeless.write(&mut file).unwrap();
    assert_eq!(Certificate::read(&file[..]).unwrap().explain().paragraphs[0], r"A mother\u{1b} lives.");

    let mut other: Value = serde_json::from_slice(&file).unwrap();
    other["caveat"] = json!([1]);
    assert_eq!(Certificate::read(other.to_string().as_bytes()), Ok(named("wrong-value")));
}
