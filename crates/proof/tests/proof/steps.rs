//! Each proof rule: a true certificate, and forged ones with the reason for their refusal.

use serde_json::{Value, json};

use crate::{certificate, verdict};

/// Three corners in a row, so it cannot be cleared. Their gone facts are 1, 2 and 3.
const ODD: &str = "TTTT/TTTT";
/// The same size, so with the same numbers, but one cut clears it.
const EVEN: &str = "TTT./TTT.";
/// The cuts at 1,0 and 1,1, which both take corners 1 and 2.
const TOP: i32 = 1 + (21 + 0b1100) * 8 + 1;
const BOTTOM: i32 = 1 + (21 + 0b0011) * 8 + 5;
const DEFINED: i32 = 1 + 53 * 8;

const UNFINISHED: &str = "the proof ends without ruling out a play that beats the claim";

const fn needs(variable: i32) -> i32 {
    -2 * variable
}

const fn suffices(variable: i32) -> i32 {
    -2 * variable - 1
}

fn absurd() -> Value {
    json!({"terms": [], "at_least": 1})
}

fn left_cut() -> Value {
    json!({"terms": [[1, [BOTTOM, TOP]]], "at_least": 1})
}

fn refutation(of: Value) -> Value {
    json!({"sum": {"of": of, "scale": 0, "gives": absurd()}})
}

/// The verdict on the claim that the room's goal cannot be met.
fn impossible(room: &str, steps: Value) -> String {
    verdict(&certificate(room, None, steps))
}

#[test]
fn settle() {
    assert_eq!(impossible("TT../TT..", json!([{"settle": [needs(1)]}])), "valid");
    assert_eq!(impossible(EVEN, json!([{"settle": [needs(1), suffices(1), 0, 1]}])), UNFINISHED);
    for cite in [2, 3, i32::MAX] {
        assert_eq!(
            impossible(EVEN, json!([{"settle": [cite]}])),
            format!("proof step 2 (settle): it cites {cite}, which is not an earlier step of an open case")
        );
    }
    for (cite, variable) in [(-1, 0), (needs(DEFINED), DEFINED), (i32::MIN, 1 << 30)] {
        assert_eq!(
            impossible(EVEN, json!([{"settle": [cite]}])),
            format!("proof step 2 (settle): {variable} is no fact and no defined variable")
        );
    }
}

#[test]
fn the_player_comes_in_only_once() {
    // The regions are named after 0,0 and 3,0.
    let room = "goal: reach/starts: 1,0 3,0/x.#.x";
    let walks = [86, 89];
    let entered = 101;
    let steps = |entered| json!([{"settle": [needs(walks[0]), needs(walks[1]), suffices(entered)]}]);
    assert_eq!(impossible(room, steps(entered)), "valid");
    assert_eq!(impossible(room, steps(entered + 1)), UNFINISHED, "that number names nothing");
}

#[test]
fn first() {
    // Every fact that says that a corner was taken, in a room of nine squares.
    let nothing_starts = json!([{"first": {"among": [1, -144]}}]);
    assert_eq!(impossible("GGG/GGG/GGG", nothing_starts.clone()), "valid");
    assert_eq!(impossible("TTT/TTT/TTT", nothing_starts), UNFINISHED);

    // Square 0,0 is free only once corner 1 is gone, and corner 3 has no part in that.
    let room = "goal: uncover/targets: 0,0/GGG/GGG/GGG";
    let free = 145;
    assert_eq!(impossible(room, json!([{"first": {"among": [1, -144], "facts": [free]}}])), "valid");
    assert_eq!(
        impossible(room, json!([{"first": {"among": [3], "facts": [free]}}])),
        "proof step 2 (first): fact 145 could come true before all of the set"
    );
    assert_eq!(
        impossible(room, json!([{"first": {"among": [free]}}])),
        "proof step 2 (first): fact 145 is not one that any single input makes true"
    );
    assert_eq!(
        impossible(EVEN, json!([{"first": {"among": [3], "facts": [1]}}])),
        "proof step 2 (first): fact 1 could come true before all of the set"
    );
    assert_eq!(
        impossible(EVEN, json!([{"first": {"among": [TOP]}}])),
        "proof step 2 (first): fact 266 is not one that any single input makes true"
    );
}

#[test]
fn first_takes_no_defined_variable() {
    assert_eq!(
        impossible(EVEN, json!([{"define": left_cut()}, {"first": {"among": [DEFINED]}}])),
        "proof step 3 (first): fact 425 is not one that any single input makes true"
    );
    assert_eq!(
        impossible(EVEN, json!([{"define": left_cut()}, {"first": {"among": [3], "facts": [DEFINED]}}])),
        "proof step 3 (first): fact 425 could come true before all of the set"
    );
}

#[test]
fn count() {
    let count = |corners, light: i64, dark: i64| json!([{"count": {"corners": corners, "light": light, "dark": dark}}]);
    assert_eq!(impossible(ODD, count([1, -8], 1, -1)), "valid");
    assert_eq!(impossible(ODD, count([1, -8], -1, 1)), UNFINISHED);
    assert_eq!(impossible(EVEN, count([1, -8], 1, -1)), UNFINISHED);
    assert_eq!(
        impossible(EVEN, count([1, 3], 1, -1)),
        UNFINISHED,
        "leaving a partner out leaves its cuts in"
    );
    assert_eq!(
        impossible(ODD, count([1, -9], 1, -1)),
        "proof step 2 (count): 9 is not the gone fact of a knot"
    );
    for huge in [i64::MIN, i64::MAX] {
        assert_eq!(
            impossible(EVEN, count([1, 2], huge, 0)),
            "proof step 2 (count): a number overflows 64 bits"
        );
    }
}

#[test]
fn cover() {
    let least_left = |bound, light| {
        let steps = json!([
            {"count": {"corners": [1, -3], "light": 1, "dark": -1}},
            {"cover": {"corners": [1, -3], "light": light}},
            refutation(json!([[2, 1], [7, 2], [1, 3]])),
        ]);
        verdict(&certificate(&format!("goal: least-left/{ODD}"), Some(bound), steps))
    };
    assert_eq!(least_left(4, true), "valid");
    assert_eq!(
        least_left(5, true),
        "proof step 4 (sum): the sum leaves 1 to spare, so it is no contradiction"
    );
    assert!(least_left(4, false).starts_with("proof step 4 (sum): the sum leaves"));
    assert_eq!(
        impossible(EVEN, json!([{"cover": {"corners": [TOP], "light": true}}])),
        "proof step 2 (cover): 266 is not the gone fact of a knot"
    );
}

#[test]
fn cover_allows_for_the_corner_below_two_pairs() {
    // Four dark corners in a diamond cover 12 squares, not 13; the light corner between them makes up.
    let room = "goal: least-left/.TT./TTTT/TTTT/.TT.";
    let dark = [2, 5, 7, 10];
    let between = 6;
    let yields = |terms: Value, at_least: i64| {
        let gives = json!({"terms": terms, "at_least": at_least});
        let steps = json!([
            {"cover": {"corners": [1, -16], "light": false}},
            {"sum": {"of": [[1, 2]], "scale": 1, "gives": gives}},
        ]);
        verdict(&certificate(room, Some(12), steps)) == UNFINISHED
    };
    let free = [258, -259, 261, -268, 270, -271];
    assert!(yields(json!([[13, dark], [-4, free], [-4, [between]]]), 0));
    assert!(!yields(json!([[13, dark], [-4, free], [-4, [between]]]), 1));
    assert!(!yields(json!([[13, dark], [-4, free]]), 1));
}

#[test]
fn sum() {
    let mud = |bound, sum: Value| {
        let steps = json!([{"count": {"corners": [1, 2], "light": 1, "dark": 1}}, sum]);
        verdict(&certificate("MMM/MMM", Some(bound), steps))
    };
    assert_eq!(mud(2, refutation(json!([[1, 1], [1, 2]]))), "valid");
    assert_eq!(
        mud(3, refutation(json!([[1, 1], [1, 2]]))),
        "proof step 3 (sum): the sum leaves 0 to spare, so it is no contradiction"
    );
    let negative = "proof step 3 (sum): a multiple is negative";
    assert_eq!(mud(3, refutation(json!([[-1, 1]]))), negative);
    assert_eq!(mud(3, json!({"sum": {"of": [], "scale": -1, "gives": absurd()}})), negative);

    let overflow = "proof step 3 (sum): a number overflows 64 bits";
    assert_eq!(mud(3, refutation(json!([[i64::MAX, 0]]))), overflow);
    assert_eq!(mud(3, refutation(json!([[i64::MAX / 2, 0], [i64::MAX / 2, 0]]))), overflow);
    assert_eq!(mud(3, refutation(json!([[i64::MAX / 4, 2]]))), overflow);
    for at_least in [i64::MIN, -i64::MAX] {
        let gives = json!({"terms": [], "at_least": at_least});
        assert_eq!(mud(3, json!({"sum": {"of": [], "scale": 1, "gives": gives}})), overflow);
    }
}

#[test]
fn sum_rounds_to_whole_numbers_and_no_further() {
    let halved = |at_least| {
        let gives = json!({"terms": [[1, [BOTTOM, TOP]]], "at_least": at_least});
        let twice = json!({"terms": [[2, [BOTTOM, TOP]]], "at_least": 1});
        impossible(EVEN, json!([{"suppose": twice}, {"sum": {"of": [[1, 2]], "scale": 2, "gives": gives}}]))
    };
    assert_eq!(halved(1), UNFINISHED);
    assert_eq!(halved(2), "proof step 3 (sum): the sum leaves 1 to spare, so it is no contradiction");
}

#[test]
fn anything_follows_from_a_contradiction() {
    assert_eq!(impossible("TT../TT..", json!([{"settle": [needs(1)]}, refutation(json!([]))])), "valid");
}

#[test]
fn clause() {
    let not_top = |by: Value| json!({"clause": {"any": [-TOP], "by": by}});
    let none = json!({"clause": {"any": [], "by": [needs(1), suffices(2), needs(3)]}});
    assert_eq!(impossible(ODD, json!([not_top(json!([suffices(2), needs(3)])), none])), "valid");

    let not_forced = "proof step 2 (clause): what it cites forces no contradiction";
    assert_eq!(impossible(EVEN, json!([not_top(json!([suffices(2), needs(3)])), none])), not_forced);
    assert_eq!(impossible(ODD, json!([not_top(json!([needs(3), suffices(2)])), none])), not_forced, "order");
    assert_eq!(impossible(ODD, json!([none])), not_forced);
    assert_eq!(
        impossible(EVEN, json!([{"clause": {"any": [0], "by": []}}])),
        "proof step 2 (clause): 0 is no fact and no defined variable"
    );
}

#[test]
fn what_a_clause_assumed_is_forgotten() {
    let either = json!({"clause": {"any": [TOP, BOTTOM], "by": [needs(1)]}});
    assert_eq!(impossible(EVEN, json!([either, {"settle": [needs(1), 2]}])), UNFINISHED);
}

#[test]
fn define() {
    let steps = json!([
        {"define": left_cut()},
        {"clause": {"any": [DEFINED], "by": [suffices(DEFINED), needs(1)]}},
        refutation(json!([[1, needs(DEFINED)], [1, suffices(2)], [1, needs(3)]])),
    ]);
    assert_eq!(impossible(ODD, steps.clone()), "valid");
    assert_eq!(
        impossible(EVEN, steps),
        "proof step 4 (sum): the sum leaves 0 to spare, so it is no contradiction"
    );

    let liar = json!({"terms": [[-1, [DEFINED]]], "at_least": 0});
    assert_eq!(
        impossible(EVEN, json!([{"define": liar}])),
        "proof step 2 (define): 425 is no fact and no defined variable"
    );
    let huge = json!({"terms": [[i64::MAX / 2 + 1, [1]]], "at_least": 0});
    assert_eq!(
        impossible(EVEN, json!([{"define": huge}])),
        "proof step 2 (define): a number overflows 64 bits"
    );
}

#[test]
fn a_defined_variable_is_true_exactly_when_its_meaning_holds() {
    // Both corners are gone, so the left side is -1.
    for at_least in -5..=4 {
        let define = json!({"define": {"terms": [[2, [1]], [-3, [2]]], "at_least": at_least}});
        let settle = json!({"settle": [needs(DEFINED), suffices(DEFINED)]});
        let follows = |literal| {
            impossible(EVEN, json!([define, settle, {"clause": {"any": [literal], "by": []}}])) == UNFINISHED
        };
        assert_eq!((follows(DEFINED), follows(-DEFINED)), (at_least <= -1, at_least > -1), "{at_least}");
    }
}

#[test]
fn suppose_and_conclude() {
    let suppose = json!({"suppose": left_cut()});
    let fails = refutation(json!([[1, 2], [1, suffices(2)], [1, needs(3)]]));
    assert_eq!(impossible(ODD, json!([suppose, fails, "conclude", {"settle": [needs(1)]}])), "valid");
    assert_eq!(
        impossible(ODD, json!([suppose, fails, "conclude"])),
        UNFINISHED,
        "the other case is left out"
    );
    assert_eq!(
        impossible(EVEN, json!([suppose, "conclude"])),
        "proof step 3 (conclude): the case has not ended in a contradiction"
    );
    assert_eq!(impossible(EVEN, json!(["conclude"])), "proof step 2 (conclude): no case is open");
    assert_eq!(
        impossible(EVEN, json!([{"suppose": {"terms": [[1, [2, 1]]], "at_least": 0}}])),
        "proof step 2 (suppose): a set of variables does not rise"
    );
}

#[test]
fn nothing_leaks_out_of_a_case() {
    let suppose = json!({"suppose": absurd()});
    assert_eq!(impossible(EVEN, json!([suppose])), UNFINISHED);
    assert_eq!(impossible(EVEN, json!([suppose, "conclude"])), UNFINISHED);
    for inner in [2, 3] {
        assert_eq!(
            impossible(EVEN, json!([suppose, refutation(json!([])), "conclude", {"settle": [inner]}])),
            format!("proof step 5 (settle): it cites {inner}, which is not an earlier step of an open case")
        );
    }
}

#[test]
fn sets_of_variables_must_rise_and_exist() {
    let first = |among: Value| impossible(EVEN, json!([{"first": {"among": among}}]));
    for among in
        [json!([0]), json!([-3]), json!([2, 2]), json!([3, -3]), json!([1, -4, 4]), json!([i32::MIN])]
    {
        assert_eq!(first(among), "proof step 2 (first): a set of variables does not rise");
    }
    assert_eq!(
        first(json!([1, i32::MIN])),
        "proof step 2 (first): 2147483648 is no fact and no defined variable"
    );
}

#[test]
fn at_most_a_thousand_cases_are_open() {
    let nested = |depth| impossible(EVEN, vec![json!({"suppose": absurd()}); depth].into());
    assert_eq!(nested(1000), UNFINISHED);
    assert_eq!(nested(1001), "proof step 1002 (suppose): more than 1000 cases are open");
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_sum() {
    let steps = json!([
        {"suppose": {"terms": [[1, [1, -424]]], "at_least": 0}},
        refutation(vec![json!([1, 2]); 42_000].into()),
    ]);
    assert_eq!(
        impossible(EVEN, steps),
        "proof step 3 (sum): it takes more work or memory than a proof of this size is allowed"
    );
}

#[test]
fn the_value_proves_nothing_beside_a_second_sword_a_switcher_or_a_bomb() {
    let steps = json!([{"count": {"corners": [1, -3], "light": 1, "dark": -1}}, refutation(json!([[1, 2]]))]);
    assert_eq!(impossible("TTTT./TTTT.", steps.clone()), "valid");
    for room in ["swords: 2/TTTT./TTTT.", "TTTT1/TTTT.", "TTTT*/TTTT."] {
        let verdict = impossible(room, steps.clone());
        assert!(verdict.starts_with("proof step 3 (sum): the sum leaves"), "{room}: {verdict}");
    }
}

#[test]
fn counting_corners_proves_less_beside_a_switcher_or_a_bomb() {
    // Three corners take at least two cuts of two each.
    let count = json!({"count": {"corners": [1, -15], "light": 1, "dark": 1}});
    let two_cuts =
        |room| verdict(&certificate(room, Some(2), json!([count, refutation(json!([[1, 2], [2, 1]]))])));
    assert_eq!(two_cuts("TTT../TTT../TT..."), "valid");
    for room in ["TTT.2/TTT../TT...", "TTT.*/TTT../TT..."] {
        assert!(two_cuts(room).starts_with("proof step 3 (sum): the sum leaves"), "{room}");
    }
}

#[test]
fn a_room_with_too_many_moves_gets_only_the_obvious_bound() {
    let rows = |row: &str, count| vec![row.repeat(64); count].join("/");
    let crowded = format!("{}/TT/TT", rows("*", 19));
    assert_eq!(impossible(&crowded, json!([{"settle": []}])), UNFINISHED);
    for room in [format!("{crowded}*"), format!("swords: 2/{}", rows("GG", 60))] {
        assert_eq!(
            impossible(&room, json!([{"settle": []}])),
            "proof step 2 (settle): the room has too many strikes or bombs for any rule to be used"
        );
        assert_eq!(verdict(&certificate(&room, Some(0), json!([]))), "valid");
    }
}
