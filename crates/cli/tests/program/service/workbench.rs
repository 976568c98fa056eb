//! The routes that draw and play puzzles. The page itself is tested in `browser/`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::harness::{Server, Sqlite, column};
use crate::{EVEN_SQUARE, STRIP, root, run_with};

fn with_server(test: impl FnOnce(&Server)) {
    let database = Sqlite::new();
    test(&Server::start(&database.url, "--workers 0"));
}

#[track_caller]
fn ask(server: &Server, route: &str, request: Value) -> Value {
    let (status, answer) = server.post(route, &request);
    assert_eq!(status, 200, "{answer}");
    answer
}

#[test]
fn the_page_comes_with_a_strict_policy() {
    with_server(|server| {
        for (path, kind) in [("/", "text/html"), ("/main.js", "text/javascript"), ("/tiles.svg", "image/svg")]
        {
            let response = server.open(&format!("GET {path}"), &[], b"");
            let header = |name| response.headers()[name].to_str().unwrap();
            let policy = header("content-security-policy");
            assert!(header("content-type").starts_with(kind), "{path}");
            assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        }
    });
}

#[test]
fn an_unfinished_room_is_inspected_with_its_problem() {
    with_server(|server| {
        let seen = ask(server, "inspect", json!({"puzzle": "TTTT.M\nTTTT.."}));
        assert_eq!([&seen["light"], &seen["dark"]], [&json!(["0,0", "2,0"]), &json!(["1,0"])]);
        assert_eq!([&seen["unstable"], &seen["text"]], [&json!(["5,0"]), &Value::Null]);
        assert_eq!(column(&seen["blobs"], "value"), json!([1]));

        let either_side = ask(server, "inspect", json!({"puzzle": "starts: 0,0 4,0\n.TTT.\n.TTT.\n.TTT."}));
        assert_eq!(either_side["cuttable"], json!(["1,1", "3,1"]));
        assert_eq!(server.post("inspect", &json!({"puzzle": "T?"})).0, 400);
    });
}

#[test]
fn there_is_a_grid_only_if_it_holds_the_whole_puzzle() {
    with_server(|server| {
        let has_grid = |text| ask(server, "inspect", json!({"puzzle": text}))["grid"].is_object();
        assert!(["O.O", "blobs: 3,4", "model: turns\nTT@\nTT."].map(has_grid) == [true; 3]);
        assert!(
            ["blobs: -1,0", "blobs: 0,500", "facing: N\n@", "model: turns\n@t"].map(has_grid) == [false; 4]
        );
        assert!(["monsters: roach 0,0\n..", "model: turns\ntt\ntt"].map(has_grid) == [false; 2]);
    });
}

#[test]
fn a_solution_is_played_as_far_as_it_is_legal() {
    with_server(|server| {
        let play = |from| json!({"puzzle": "TTTTT\nTTTTT", "solution": "1,0 0,0", "from": from});
        let film = ask(server, "play", play(json!(0)));
        assert_eq!([&film["steps"], &film["verdict"]["failed_step"]], [1, 2]);
        assert_eq!(column(&film["frames"], "left"), json!([10, 6]));
        assert_eq!(ask(server, "play", play(Value::Null))["moves"], json!({"3,0": "3,0", "3,1": "3,1"}));
        assert_eq!(server.post("play", &play(json!(u64::MAX))).0, 400);

        let long = json!({"puzzle": "goal: win\nfacing: N\n@", "solution": "5".repeat(200), "from": 120});
        assert_eq!(column(&ask(server, "play", long)["frames"], "step"), json!(Vec::from_iter(120..170)));
    });
}

#[test]
fn the_outlook_counts_the_steps_so_far() {
    with_server(|server| {
        let look = |goal, solution| {
            let puzzle = format!("goal: {goal}\nTTTTT\nTTTTT");
            let outlook =
                ask(server, "outlook", json!({"puzzle": puzzle, "solution": solution, "standard": 8}));
            json!([outlook["hope"], outlook["value"]])
        };
        assert_eq!(look("clear", "1,0"), json!(["open", 2]));
        assert_eq!(look("clear", "2,0"), json!(["lost", null]));
        assert_eq!(look("most-babies", "1,0"), json!(["open", 8]));
        assert_eq!(look("most-babies", "2,0"), json!(["worse", 1]));
        assert_eq!(server.post("outlook", &json!({"puzzle": STRIP, "solution": "0,0"})).0, 400);
    });
}

#[test]
fn files_are_opened_and_certificates_explained() {
    with_server(|server| {
        let send = |route, body: &[u8]| server.send(&format!("POST /api/v1/{route}"), &[], body).1;
        let listed = send("open", format!("{STRIP}---\n?\n---\n{EVEN_SQUARE}").as_bytes());
        assert!(listed["puzzles"][2]["thumbnail"].is_string());
        assert!(listed["puzzles"][1]["error"].as_str().unwrap().starts_with("line 4, column 1"));
        assert_eq!(send("open", "TT\nTT\n---\n".repeat(2001).as_bytes())["has_more"], true);

        let certificate = std::fs::read(root().join("data/certificates/wrong-value.cert.json")).unwrap();
        assert_eq!(send("explain", &certificate)["proof"]["status"], "impossible");
        assert_eq!(send("explain", &certificate[1..])["proof"], Value::Null);
    });
}

#[test]
fn an_unfinished_room_has_a_layout_only_if_a_brush_can_mend_it() {
    with_server(|server| {
        let seen = |text| ask(server, "inspect", json!({"puzzle": text}));
        for text in ["TTT", "starts: 0,0\n#.", "goal: uncover\n.", "monsters: roach 0,0\n..", "goal: win\n.."]
        {
            assert!(seen(text)["problem"].is_string() && seen(text)["layout"].is_object(), "{text}");
        }
        for text in ["starts: 1,33\n..", "swords: 0\n.", "format: 2\n.", "game: tarstuf\nT", "exits: 9,9\n@"]
        {
            assert_eq!([&seen(text)["line"], &seen(text)["layout"]], [&json!(1), &Value::Null], "{text}");
        }
    });
}

#[test]
fn an_origin_of_format_1_holds_until_its_room_is_edited() {
    let frozen = std::fs::read_to_string(root().join("data/frozen/origin-1.room")).unwrap();
    let verified = |text: &str| run_with("verify - --json", &[], text).only_line();
    assert_eq!(verified(&frozen)["solution_carries_over"], true);
    assert_eq!(verified(&frozen.replace("name: First", "name: Last"))["solution_carries_over"], true);
    for edited in [frozen.replacen("\n###", "\n.##", 1), frozen.replace(r#""format":1"#, r#""format":2"#)] {
        assert_eq!(verified(&edited)["solution_carries_over"], Value::Null);
    }

    with_server(|server| {
        let demo = ask(server, "demo", json!({"puzzle": frozen}));
        assert_eq!(demo["summary"], "The demo has 21 moves, and is a victory.");
        let hold = std::fs::read(root().join("data/holds/tar-and-mud.hold")).unwrap();
        let checked =
            ask(server, "demos", json!({"hold": BASE64_STANDARD.encode(hold), "demo": demo["file"]}));
        assert_eq!(column(&checked["demos"], "verdict"), json!(["works"]));

        // A room that was not read to be left cannot be called impossible to leave.
        let staying = ask(server, "recast", json!({"puzzle": frozen, "goal": "conquer"}));
        let leaving = staying["puzzle"].as_str().unwrap().replace("goal: conquer", "goal: win");
        assert_eq!(verified(&leaving)["impossible_carries_over"], false);

        let later = ask(server, "recast", json!({"puzzle": frozen, "after": "666"}));
        let whole = ask(server, "demo", json!({"puzzle": later["puzzle"]}));
        assert_eq!(whole["summary"], demo["summary"]);
    });
}

#[test]
fn a_request_that_cannot_be_met_is_refused_with_its_cause() {
    with_server(|server| {
        let job = server.submit(&json!({"puzzle": STRIP}));
        let refusals = [
            ("demo", json!({"puzzle": "goal: win\n@>", "solution": "6"}), "needs a room of a hold"),
            ("demo", json!({"puzzle": "goal: win\n@>", "solution": "66"}), "illegal at step 2"),
            ("export", json!({"puzzle": "O.O"}), "no blob puzzles"),
            ("recast", json!({"puzzle": "goal: win\n@>", "start": "1,0"}), "no such way in"),
            ("recast", json!({"puzzle": STRIP, "after": "0,0"}), "illegal"),
            ("demos", json!({"hold": "?", "demo": ""}), "not base64"),
        ];
        for (route, request, cause) in refusals {
            let (status, answer) = server.post(route, &request);
            assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{route}: {answer}");
        }
        let status = |path: &str| server.send(&format!("GET /api/v1/jobs/{job}/{path}"), &[], b"").0;
        assert_eq!(["puzzles/0", "puzzles/1", "atlas"].map(status), [200, 404, 400]);
    });
}
