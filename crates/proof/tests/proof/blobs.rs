//! Certificates about blobs: each rule proves what it should, and refuses a forgery for the right reason.

use std::fs;

use serde_json::{Value, json};
use tarstuff_proof::blobs::{MAX_MOATS, MAX_STATES, Proof};
use tarstuff_proof::{AnyProof, Certificate, Places};
use tarstuff_puzzle::BlobPuzzle;

/// Two blobs that need 4 pokes, and so 11 moves.
const PAIR: &str = "0,0 5,0";

pub(crate) fn verdict(certificate: &Value) -> String {
    let checked = Certificate::read(certificate.to_string().as_bytes()).and_then(|it| it.check());
    checked.map_or_else(|refusal| refusal.to_string(), |()| "valid".to_owned())
}

/// A claim with no solution.
pub(crate) fn claim(blobs: &str, bound: Option<u32>, proof: Value) -> Value {
    let format = if proof.get("landmarks").is_some() { 2 } else { 1 };
    json!({
        "format": format, "puzzle": format!("game: blobs\nblobs: {blobs}"), "goal": "clear", "value": null,
        "status": if bound.is_some() { "unknown" } else { "impossible" }, "bound": bound, "solution": null, "proof": proof,
    })
}

#[track_caller]
pub(crate) fn assert_proves_exactly(blobs: &str, moves: u32, proof: Value) {
    assert_eq!(verdict(&claim(blobs, Some(moves), proof.clone())), "valid");
    assert_refused(&claim(blobs, Some(moves + 1), proof), "the proof ends without");
}

#[track_caller]
pub(crate) fn assert_refused(certificate: &Value, reason: &str) {
    let verdict = verdict(certificate);
    assert!(verdict.contains(reason), "{verdict}");
}

fn frozen(name: &str) -> Value {
    let file = format!("{}/../../data/blobs/{name}.cert.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// The solver once wrote these. They must check for good: never regenerate them.
#[test]
fn frozen_certificates_check_and_prove_no_more_than_is_true() {
    let reasons = [
        ("impossible", "not a multiple of 5"),
        ("colours", "at least one poke, since"),
        ("crowds", "nobody to fight"),
        ("moats", "empty ground"),
        ("states", "case by case"),
    ];
    for (name, reason) in reasons {
        let mut json = frozen(name);
        assert_eq!(verdict(&json), "valid", "{name}");
        let certificate = Certificate::read(json.to_string().as_bytes()).unwrap();
        let mut written = Vec::new();
        certificate.write(&mut written).unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&written).unwrap(), json);
        assert!(certificate.explain().summary.contains(reason), "{name}");
        if let Some(value) = json["value"].as_u64() {
            (json["status"], json["bound"]) = (json!("unknown"), json!(value + 1));
            (json["value"], json["solution"]) = (Value::Null, Value::Null);
            assert_refused(&json, "the proof ends without");
        }
    }
}

#[test]
fn the_colours_decide_and_count() {
    assert_eq!(verdict(&claim("0,0 1,1", None, json!({}))), "valid");
    assert_refused(&claim(PAIR, None, json!({})), "the proof ends without");
    assert_proves_exactly(PAIR, 1, json!({}));
    assert_proves_exactly("1,0 3,0 5,0 7,0 9,0", 5, json!({}));
}

#[test]
fn a_solution_is_replayed() {
    let solved = |solution: &str| {
        let mut certificate = claim("0,0 1,0 3,0 4,0", Some(2), json!({}));
        (certificate["status"], certificate["value"]) = (json!("optimal"), json!(2));
        certificate["solution"] = json!(solution);
        certificate
    };
    let mut good = solved("provoke:0,0/1,0 provoke:4,0/3,0");
    assert_eq!(verdict(&good), "valid");
    assert_refused(&solved("provoke:0,0/1,0"), "does not meet the goal");
    assert_refused(&solved("provoke:0,0/1,0 provoke:0,0/1,0"), "step 2: there is no blob at 0,0");
    assert_refused(&solved("provoke:1,0/2,0"), "no blob at 2,0");
    assert_refused(&solved("poke:9,9"), "no blob at 9,9");
    assert_refused(&solved("provoke:1,0/3,0"), "not side by side");
    assert_refused(&solved("provoke:1,0/1,0"), "not side by side");
    assert_refused(&solved("poke:0,0"), "with a blob beside it at 1,0");
    assert_refused(&solved("provoke:0,0/1,0+provoke:4,0/3,0"), "one poke or one provoke");
    assert_refused(&solved("0,0"), "one poke or one provoke");
    good["value"] = json!(3);
    assert_refused(&good, "the value is 3, but should be 2");
    good["tie_break"] = json!({"cuts": 0, "bound": 0});
    assert_refused(&good, "no tie-break");
    good["goal"] = json!("least-left");
    assert_refused(&good, "the goal is least-left");
}

#[test]
fn crowds_share_the_pokes_that_serve_them_both() {
    let crowds = |crowds: &[&[&str]]| json!({"crowds": crowds.iter().map(|blobs| json!({"blobs": blobs, "weight": u32::MAX})).collect::<Value>()});
    assert_proves_exactly("0,0 6,0 0,9 6,9", 12, crowds(&[&["0,0"], &["6,0"]]));
    assert_proves_exactly("0,0 4,0 0,9 4,9", 7, crowds(&[&["0,0"], &["4,0"]]));
    assert_proves_exactly(PAIR, 6, crowds(&[&["0,0"], &["0,0"]]));
    let row = "0,0 1,0 2,0 9,0";
    assert_proves_exactly(row, 7, crowds(&[&["0,0", "2,0"]]));
    let forged = |forged| claim(row, Some(7), crowds(forged));
    assert_refused(&forged(&[&["0,0"]]), "step 1 (crowd): the crowd does not outnumber");
    assert_refused(&forged(&[&["0,0", "0,0"]]), "does not outnumber");
    assert_refused(&forged(&[&["0,0", "4,0"]]), "4,0 is not a blob on a light square");
    assert_refused(&forged(&[&["0,0", "2,0"], &["9,0"]]), "step 2 (crowd): 9,0 is not a blob on a light");
}

#[test]
fn a_moat_is_empty_and_holds_in_blobs_that_cannot_die_out() {
    let moats = |moats: &[(&str, u32, u32)]| {
        let moat = |&(centre, inner, outer)| json!({"centre": centre, "inner": inner, "outer": outer});
        json!({"moats": moats.iter().map(moat).collect::<Value>()})
    };
    assert_proves_exactly(PAIR, 11, moats(&[("0,0", 0, 5)]));
    assert_proves_exactly("0,0 0,9", 16, moats(&[("0,0", 0, 4), ("0,9", 0, 4)]));
    let forged = |forged| claim("0,0 0,5", Some(11), moats(forged));
    assert_refused(&forged(&[("0,0", 0, 6)]), "step 1 (moat): the blob at 0,5 is in it");
    assert_refused(&forged(&[("0,5", 0, u32::MAX)]), "the blob at 0,0 is in it");
    assert_refused(&forged(&[("0,0", 5, 50)]), "could die out on their own");
    assert_refused(&forged(&[("2147483647,-2147483648", 0, 50)]), "could die out on their own");
    assert_refused(&forged(&[("0,0", 3, 3)]), "not beyond its inner one");
    assert_refused(&forged(&[("0,0", 0, 3), ("0,5", 0, 2)]), "step 2 (moat): it touches moat 1");
}

#[test]
fn states_must_be_closed_and_need_a_poke() {
    let state = |blobs: &str, pokes: u32, crowd: &[&str]| json!({"states": [{"blobs": blobs.split(' ').collect::<Vec<_>>(), "pokes": pokes, "crowd": crowd}]});
    // Every blob has a neighbour, but the two ends of each row want the same one.
    let rows = "0,0 1,0 2,0 0,3 1,3 2,3";
    assert_proves_exactly("7,-1 7,0 7,1 10,-1 10,0 10,1", 8, state(rows, 1, &["0,0", "2,0"]));
    let forged = |proof| claim(rows, Some(8), proof);
    assert_refused(&forged(state(rows, 1, &[])), "step 1 (state): nothing shows that it needs a poke");
    assert_refused(&forged(state(rows, 1, &["0,0"])), "does not outnumber");
    assert_refused(&forged(state(rows, 9, &["0,0", "2,0"])), "nothing shows 8 more pokes after poking 0,0");
    assert_refused(&forged(state("0,0 0,0", 1, &[])), "not in reading order");
    assert_refused(&forged(state("0,0 2147483647,0", 1, &[])), "too large");

    let whole = frozen("states");
    let count = whole["proof"]["states"].as_array().unwrap().len();
    assert!(count > 3);
    for missing in 0..count {
        let mut forged = whole.clone();
        forged["proof"]["states"].as_array_mut().unwrap().remove(missing);
        let verdict = verdict(&forged);
        assert!(verdict.contains("more pokes after poking") || verdict.contains("ends without"), "{verdict}");
    }
}

#[test]
fn a_proof_for_the_other_game_is_malformed() {
    assert_refused(&claim(PAIR, Some(1), json!({"steps": []})), "unknown field `steps`");
    let mut certificate = Certificate::read(frozen("moats").to_string().as_bytes()).unwrap();
    certificate.puzzle = "TT\nTT".parse().unwrap();
    assert!(crate::verdict(&certificate).contains("for another game"));
}

pub(crate) fn read(certificate: &Value) -> Certificate {
    Certificate::read(certificate.to_string().as_bytes()).unwrap()
}

#[test]
fn a_crowd_needs_a_poke_for_each_five_of_its_surplus_on_either_colour() {
    let crowd =
        |blobs: &str| json!({"crowds": [{"blobs": blobs.split(' ').collect::<Vec<_>>(), "weight": 1}]});
    let light = "0,0 10,0 20,0 30,0 40,0 50,0";
    assert_proves_exactly(&format!("{light} {}", light.replace(",0", ",9")), 16, crowd(light));
    assert_proves_exactly(&format!("{light} 0,9"), 11, crowd("0,9"));
    assert_proves_exactly("0,0 1,0 2,0 3,0 4,0 5,0 6,0 21,0", 9, crowd("0,0 2,0 4,0 6,0"));
}

#[test]
fn a_state_stands_for_all_its_turns_and_mirrors() {
    let blobs = [(0, 0), (1, 0), (2, 0), (4, 3), (4, 4), (4, 5)];
    let listed = blobs.map(|(x, y)| format!("{x},{y}"));
    for image in 0..8 {
        let sign = |bit: i32| if image & bit == 0 { 1 } else { -1 };
        let turned = blobs.map(|(x, y)| if image & 4 == 0 { (x, y) } else { (y, x) });
        let puzzle = turned.map(|(x, y)| format!("{},{}", sign(1) * x, sign(2) * y)).join(" ");
        assert_proves_exactly(
            &puzzle,
            8,
            json!({"states": [{"blobs": listed, "pokes": 1, "crowd": ["0,0", "2,0"]}]}),
        );
    }
}

#[test]
fn an_explanation_marks_the_blobs_that_it_speaks_of() {
    let told = |blobs, moves, proof: Value| {
        assert_proves_exactly(blobs, moves, proof.clone());
        let why = read(&claim(blobs, Some(moves), proof)).explain();
        let Places::Squares(squares) = &why.marks[0].places else { panic!("blobs have no corners") };
        format!("{} {} {}", why.summary, why.marks[0].symbol, json!(squares))
    };
    let moat = json!({"moats": [{"centre": "0,0", "inner": 2, "outer": 9}]});
    assert_eq!(
        told("0,0 1,1 9,0 10,1", 17, moat),
        r#"at least 6 pokes, to cross the empty ground M ["0,0","1,1"]"#
    );
    let colours = told("0,0 1,0 3,0 5,0 7,0 9,0 11,0", 6, json!({}));
    assert_eq!(colours, r#"at least one poke, since 1 light - 6 dark = -5 L ["0,0"]"#);
}

#[test]
fn a_certificate_is_about_its_own_blobs() {
    let certificate = read(&claim(PAIR, Some(1), json!({})));
    let is_about =
        |blobs: &str| certificate.is_about(&format!("game: blobs\nblobs: {blobs}").parse().unwrap());
    assert!(is_about("5,0 0,0") && !is_about("0,0 7,0"));
}

#[test]
fn each_limit_is_just_where_the_manual_says() {
    // Each proof is wrong as well, which shows once it is within the limit.
    let assert_limit = |most: usize, proof: Value, grow: fn(&mut Proof, usize)| {
        for size in [most, most + 1] {
            let mut certificate = read(&claim(PAIR, Some(1), proof.clone()));
            let AnyProof::Blobs(proof) = &mut certificate.proof else { panic!("it is about blobs") };
            grow(proof, size);
            assert_eq!(crate::verdict(&certificate).contains(&format!("more than {most}")), size > most);
        }
    };
    let crowds = json!({"crowds": [{"blobs": ["0,0"], "weight": 1}, {"blobs": ["9,9"], "weight": 1}]});
    assert_limit(1_000_000, crowds, |proof, size| {
        proof.crowds[1].blobs = proof.crowds[1].blobs.repeat(size - 1)
    });
    let moats = json!({"moats": [{"centre": "0,0", "inner": 1, "outer": 1}]});
    assert_limit(MAX_MOATS, moats, |proof, size| {
        proof.moats = proof.moats.iter().cycle().take(size).cloned().collect()
    });
    let states = json!({"states": [{"blobs": [], "pokes": 1, "crowd": []}]});
    assert_limit(MAX_STATES, states, |proof, size| proof.states = vec![proof.states[0].clone(); size]);

    let is_too_large = |blobs: &[String], crowd: &[String]| {
        let state = json!({"states": [{"blobs": blobs, "pokes": 1, "crowd": crowd}]});
        verdict(&claim(PAIR, Some(1), state)).contains("too large")
    };
    let row: Vec<String> = (0..=1001).map(|x| format!("{x},0")).collect();
    assert_eq!(
        [&row[..61], &row[..62], &row[1000..1001], &row[1001..]].map(|it| is_too_large(it, &[])),
        [false, true, false, true]
    );
    assert_eq!([&row[..1], &row[..2]].map(|crowd| is_too_large(&row[..1], crowd)), [false, true]);

    for commas in [2 * BlobPuzzle::MAX_MOVES, 2 * BlobPuzzle::MAX_MOVES + 1] {
        let solution = format!(r#""solution":"poke {}""#, ",".repeat(commas));
        let json = claim(PAIR, Some(1), json!({})).to_string().replace(r#""solution":null"#, &solution);
        let refusal = Certificate::read(json.as_bytes()).unwrap_err().to_string();
        assert_eq!(refusal.contains("more than 4000000 moves"), commas % 2 == 1, "{refusal}");
    }
}
