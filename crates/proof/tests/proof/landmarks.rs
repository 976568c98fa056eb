//! Landmarks among blobs: each kind of entry proves what it should, and a forgery is refused for the right reason.

use std::fs;

use serde_json::{Value, json};
use tarstuff_proof::AnyProof;
use tarstuff_proof::blobs::{MAX_LANDMARK_SQUARES, POKE_WEIGHT};

use crate::blobs::{assert_proves_exactly, assert_refused, claim, read, verdict};

/// Two blobs that need 4 pokes, and so 11 moves.
const PAIR: &str = "0,0 5,0";

fn squares(text: &str) -> Value {
    text.split_whitespace().collect()
}

fn zone(core: &str, more: &str, weight: u32) -> Value {
    json!({"core": squares(core), "more": squares(more), "weight": weight})
}

fn follow_up(pokes: &str, crowd: &str) -> Value {
    json!({"pokes": squares(pokes), "crowd": squares(crowd), "weight": POKE_WEIGHT})
}

fn link(from: &str, to: &str) -> Value {
    json!({"from": from, "to": to, "weight": POKE_WEIGHT})
}

fn proof(list: &str, entries: &[Value]) -> Value {
    json!({"landmarks": {list: entries}})
}

/// The solver once wrote this. It must check for good: never regenerate it.
fn frozen() -> Value {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/frozen/certificate-2/landmarks.cert.json");
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn the_frozen_certificate_checks_and_needs_each_kind_of_entry() {
    let whole = frozen();
    assert_eq!(verdict(&whole), "valid");
    let mut written = Vec::new();
    read(&whole).write(&mut written).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&written).unwrap(), whole);
    assert!(read(&whole).explain().summary.contains("to reach every zone"));

    for list in ["zones", "links", "follow_ups"] {
        let mut forged = whole.clone();
        forged["proof"]["landmarks"][list] = json!([]);
        assert_refused(&forged, "the proof ends without");
    }
    let mut forged = whole.clone();
    forged["status"] = json!("unknown");
    forged["bound"] = json!(whole["value"].as_u64().unwrap() + 1);
    forged["value"] = Value::Null;
    forged["solution"] = Value::Null;
    assert_refused(&forged, "the proof ends without");
}

#[test]
fn format_2_is_for_landmarks_and_nothing_else() {
    let mut older = frozen();
    older["format"] = json!(1);
    assert_refused(&older, "it has format 1, but its proof has format 2");
    older["proof"]["landmarks"] = Value::Null;
    assert_refused(&older, "invalid type: null");
    let mut needless = claim(PAIR, Some(1), json!({}));
    needless["format"] = json!(2);
    assert_refused(&needless, "it has format 2, but its proof has format 1");
}

#[test]
fn a_zone_is_around_a_crowd_or_an_island() {
    let zones = |core| proof("zones", &[zone(core, "", POKE_WEIGHT)]);
    assert_proves_exactly("0,0 1,0 2,0 9,0", 7, zones("0,0 2,0"));
    assert_proves_exactly("0,0 1,0 2,0 9,0", 7, zones("0,0 1,0 2,0"));
    // A blob on the shore, a difference of 0, one blob named twice, and nothing at all.
    for core in ["0,0", "0,0 1,0 2,0 9,0", "0,0 0,0", ""] {
        assert_refused(&claim("0,0 1,0 2,0 9,0", Some(7), zones(core)), "step 1 (zone): its core is neither");
    }
    assert_refused(&claim(PAIR, Some(6), zones("0,0 5,0")), "its core is neither");
}

#[test]
fn no_poke_is_counted_twice() {
    let repeated = |weight| proof("zones", &vec![zone("0,0", "", weight); 4]);
    assert_proves_exactly(PAIR, 6, repeated(POKE_WEIGHT / 4));
    assert_proves_exactly(PAIR, 1, repeated(POKE_WEIGHT));
    assert_proves_exactly(PAIR, 1, proof("zones", &[zone("0,0", "", u32::MAX)]));
    let apart = ["0,0", "9,0", "0,9", "9,9"].map(|blob| zone(blob, "", POKE_WEIGHT));
    assert_proves_exactly("0,0 9,0 0,9 9,9", 12, proof("zones", &apart));
}

#[test]
fn the_tilt_counts_the_other_colour_too() {
    let zones = [zone("0,0", "", 2 * POKE_WEIGHT)];
    assert_proves_exactly(PAIR, 1, json!({"landmarks": {"zones": zones}}));
    assert_proves_exactly(PAIR, 6, json!({"landmarks": {"tilt": -10_000, "zones": zones}}));
    assert_proves_exactly(PAIR, 1, json!({"landmarks": {"tilt": 10_000, "zones": zones}}));
    for tilt in [10_001, -10_001, i32::MIN] {
        assert_refused(
            &claim(PAIR, Some(1), json!({"landmarks": {"tilt": tilt}})),
            "(tilt): it gives some pokes",
        );
    }
}

#[test]
fn a_link_leads_to_an_empty_square_beside_it() {
    let linked = |from, to| claim(PAIR, Some(1), proof("links", &[link(from, to)]));
    assert_eq!(verdict(&linked("0,0", "1,0")), "valid");
    assert_refused(&linked("1,0", "0,0"), "step 1 (link): 1,0 cannot be the source of 0,0");
    assert_refused(&linked("0,0", "1,1"), "cannot be the source");
    assert_refused(&linked("1,0", "1,0"), "cannot be the source");
}

#[test]
fn a_follow_up_needs_a_crowd_after_its_pokes() {
    let followed =
        |pokes, crowd| claim("0,0 2,0 3,0 9,0", Some(2), proof("follow_ups", &[follow_up(pokes, crowd)]));
    assert_eq!(verdict(&followed("0,0", "-1,0")), "valid");
    assert_eq!(verdict(&followed("0,0 0,1", "0,2")), "valid");
    // A child with a neighbour, a blob that is gone, and squares of both colours.
    for (pokes, crowd) in [("0,0", "1,0"), ("0,0", "0,0"), ("0,0 0,1", "1,0"), ("0,0", "-1,0 20,20")] {
        assert_refused(&followed(pokes, crowd), "step 1 (follow-up): its pokes leave no crowd");
    }
    for pokes in ["", "0,5", "0,0 0,0", "0,0 2,0", "0,0 0,1 0,2"] {
        assert_refused(&followed(pokes, "-1,0"), "neither one blob nor two squares");
    }
}

#[test]
fn the_limits_are_just_where_the_manual_says() {
    let far = |square| verdict(&claim(PAIR, Some(1), proof("zones", &[zone("0,0", square, 1)])));
    assert_eq!(far("1000000000,-1000000000"), "valid");
    assert!(far("0,-1000000001").contains("too far out") && far("2147483647,0").contains("too far out"));

    for listed in [MAX_LANDMARK_SQUARES, MAX_LANDMARK_SQUARES + 1] {
        let mut certificate = read(&claim(PAIR, Some(1), proof("zones", &[zone("0,0", "0,0", 1)])));
        let AnyProof::Blobs(proof) = &mut certificate.proof else { panic!("it is about blobs") };
        let zone = &mut proof.landmarks.as_mut().unwrap().zones[0];
        zone.more = zone.more.repeat(listed - 1);
        assert_eq!(crate::verdict(&certificate).contains("more than 1000000"), listed > MAX_LANDMARK_SQUARES);
    }
}
