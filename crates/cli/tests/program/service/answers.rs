//! Holds, audits, `verify`, `check`, and the description of it all.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::harness::{Server, Sqlite, column};
use crate::{STRIP, root, run};

const HOLD: &str = "data/holds/tar-and-mud.hold";

#[test]
fn a_hold_is_listed_as_puzzles_and_solved_with_its_assumptions() {
    let database = Sqlite::new();
    let hold = fs::read(root().join(HOLD)).unwrap();
    let server = Server::start(&database.url, "");
    let (status, listed) = server.send("POST /api/v1/holds", &[], &hold);
    assert_eq!(status, 200);
    assert_eq!(column(&listed["rooms"], "tar"), run(&format!("rooms {HOLD} --json"), "").column("tar"));
    let room = &listed["rooms"][0];
    let name = room["name"].as_str().unwrap();
    let job = server.ended(&server.submit(&json!({"hold": BASE64_STANDARD.encode(&hold), "room": name})));
    assert_eq!(column(&job["results"], "name"), json!([name]));
    assert!(room["assumed"].is_array() && job["results"][0]["assumed"] == room["assumed"]);
    let line = run("solve - --json", room["puzzle"].as_str().unwrap()).only_line();
    assert_eq!(
        [&job["results"][0]["status"], &job["results"][0]["value"]],
        [&line["status"], &line["value"]]
    );
    assert_eq!(server.send("POST /api/v1/holds", &[], &hold[..hold.len() / 2]).0, 400);
}

#[test]
fn all_rooms_lets_keys_be_verified_in_a_room_without_tarstuff() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "");
    let hold = BASE64_STANDARD.encode(fs::read(root().join("data/faults/enter-against-arrow.hold")).unwrap());
    let mut request = json!({"hold": hold, "room": "Entrance", "starts": ["1,1"], "solution": "5"});
    assert_eq!(server.post("verify", &request).0, 400);
    request["all_rooms"] = true.into();
    let (status, verified) = server.post("verify", &request);
    assert_eq!((status, &verified["keys"]), (200, &json!("5")), "{verified}");
}

#[test]
fn an_audit_is_a_job() {
    let database = Sqlite::new();
    let room = fs::read_to_string(root().join("data/audits/shortcut.room")).unwrap();
    let server = Server::start(&database.url, "");
    let (status, accepted) = server.post("audit", &json!({"puzzle": room, "lynchpins": ["2,3"]}));
    assert_eq!(status, 202);
    let job = server.ended(accepted["id"].as_str().unwrap());
    assert_eq!([&job["kind"], &job["results"][0]["verdict"]], ["audit", "shortcut"]);
    assert_eq!(server.post("audit", &json!({"puzzle": room, "lynchpins": ["0,0"]})).0, 400);
}

#[test]
fn solutions_and_certificates_are_judged_at_once() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0");
    let verify = |solution| server.post("verify", &json!({"puzzle": STRIP, "solution": solution})).1;
    assert_eq!([&verify("1,0")["meets_goal"], &verify("0,0")["legal"]], [true, false]);
    assert_eq!(
        server.post("verify", &json!({"puzzle": format!("{STRIP}---\n{STRIP}"), "solution": "1,0"})).0,
        400
    );

    let check = |body: &[u8]| server.send("POST /api/v1/check", &[], body);
    let certificate = fs::read_to_string(root().join("data/certificates/clear.cert.json")).unwrap();
    let (_, verdict) = check(certificate.as_bytes());
    assert!(verdict["valid"] == true && verdict["explanation"][0].is_string(), "{verdict}");
    for forged in [certificate.replace("optimal", "impossible").as_bytes(), b"\xff{"] {
        let (status, verdict) = check(forged);
        assert_eq!((status, &verdict["valid"]), (200, &json!(false)));
    }
}

#[test]
fn every_described_route_exists_and_every_reference_resolves() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0");
    let description = server.get("openapi.json");
    let id = server.submit(&json!({"puzzle": STRIP}));
    server.cancel(&id);
    let paths = description["paths"].as_object().unwrap();
    assert!(["/healthz", "/api/v1/jobs", "/api/v1/jobs/{id}"].iter().all(|path| paths.contains_key(*path)));
    for (path, methods) in paths.iter().filter(|(path, _)| !path.contains("{index}")) {
        for method in methods.as_object().unwrap().keys() {
            let request = format!("{} {}", method.to_uppercase(), path.replace("{id}", &id));
            assert!([200, 400].contains(&server.open(&request, &[], b"").status().as_u16()), "{request}");
        }
    }
    for rest in description.to_string().split("\"$ref\":\"#").skip(1) {
        let reference = rest.split('"').next().unwrap();
        assert!(description.pointer(reference).is_some(), "{reference}");
    }
}
