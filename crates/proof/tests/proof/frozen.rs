//! Certificates of format 1 that the solver once wrote. They must check for good: never regenerate them.
//! `feasible` and `unknown` are optimal ones with the solution emptied or taken out.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;
use tarstuff_proof::Certificate;
use tarstuff_puzzle::{Claim, Goal};

use crate::verdict;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub(crate) fn named(name: &str) -> Certificate {
    Certificate::read(fs::File::open(format!("{ROOT}/data/certificates/{name}.cert.json")).unwrap()).unwrap()
}

fn frozen() -> impl Iterator<Item = (String, Certificate)> {
    fs::read_dir(format!("{ROOT}/data/certificates")).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        (path.display().to_string(), Certificate::read(fs::File::open(path).unwrap()).unwrap())
    })
}

#[test]
fn they_still_check_and_cover_every_rule_status_and_goal() {
    let mut seen = BTreeSet::new();
    for (file, certificate) in frozen() {
        assert_eq!(verdict(&certificate), "valid", "{file}");
        let mut written = Vec::new();
        certificate.write(&mut written).unwrap();
        assert_eq!(written.trim_ascii_end(), fs::read(&file).unwrap().trim_ascii_end(), "{file}");
        let claim = &certificate.claim;
        let proof = certificate.proof.as_cuts().unwrap();
        seen.extend([claim.status.to_string(), claim.goal.to_string()]);
        seen.extend((!proof.tie_break.is_empty()).then(|| "tie-break".to_owned()));
        seen.extend(
            proof.steps.iter().map(|step| json!(step).to_string().split('"').nth(1).unwrap().to_owned()),
        );
    }
    let words = "first count cover sum clause settle define suppose conclude optimal impossible feasible unknown tie-break";
    let wanted = words.split(' ').map(str::to_owned).chain(Goal::OF_CUTS.iter().map(Goal::to_string));
    assert_eq!(seen, wanted.collect());
}

#[test]
fn none_proves_more_than_is_true() {
    for (file, mut certificate) in frozen() {
        let Claim { goal, value: Some(value), .. } = certificate.claim else { continue };
        let beaten = if goal.is_maximised() { value.checked_sub(1) } else { Some(value + 1) };
        certificate.claim = Claim::new(goal, None, beaten, None);
        assert_ne!(verdict(&certificate), "valid", "{file}");
    }
}

#[test]
fn the_example_in_the_manual_checks() {
    let manual = fs::read_to_string(format!("{ROOT}/docs/certificates.md")).unwrap();
    let example = manual.split("```json").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(verdict(&Certificate::read(example.as_bytes()).unwrap()), "valid");
}
