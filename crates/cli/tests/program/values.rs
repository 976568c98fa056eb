//! `tarstuff values`

use serde_json::json;

use super::{EVEN_SQUARE, run};

const THREE_BLOBS: &str = "TTT..MM\nTTT..MM\n.......\nTT...@.\nTT.....\n";

#[test]
fn each_blob_has_its_value_in_either_model() {
    let blobs = json!([
        {"kind": "tar", "at": "0,0", "squares": 6, "light": 1, "dark": 1, "value": 0},
        {"kind": "mud", "at": "5,0", "squares": 4, "light": 0, "dark": 1, "value": -1},
        {"kind": "tar", "at": "0,3", "squares": 4, "light": 0, "dark": 1, "value": -1},
    ]);
    for model in ["cuts", "turns"] {
        assert_eq!(run(&format!("values - --json --model {model}"), THREE_BLOBS).only_line()["blobs"], blobs);
    }
}

#[test]
fn people_get_a_table_and_what_it_means() {
    let page = run("values -", EVEN_SQUARE).out;
    let row = page.lines().find(|line| line.starts_with("tar")).expect(&page);
    assert_eq!(Vec::from_iter(row.split_whitespace()), ["tar", "0,0", "16", "5", "4", "+1"]);
    assert!(page.contains("only if its balance is 0"));
}

#[test]
fn a_hold_gives_a_line_a_room_and_a_blob_puzzle_an_error() {
    let listed = run("values data/holds/tar-and-mud.hold - --json", "game: blobs\nmap:\nOO\n");
    assert_eq!((listed.code, listed.column("status")), (2, json!([null, null, "error"])));
}
