//! Files, folders, standard input, and what is wrong with them.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::{STRIP, root, run, run_with, text};

#[test]
fn a_bad_puzzle_keeps_its_place_and_stops_no_other() {
    let solved = run("solve - nowhere.room --json", format!("{STRIP}---\nname: typo\nTT\nTQ\n---\n{STRIP}"));
    assert_eq!((solved.column("status"), solved.code), (json!(["optimal", "error", "optimal", "error"]), 2));
    assert_eq!(solved.column("source"), json!(["<stdin>:1", "<stdin>:4", "<stdin>:8", "nowhere.room"]));
    let typo = &solved.lines()[1];
    let message = typo["error"].as_str().unwrap();
    assert!(message.starts_with("<stdin>: line 6, column 2: unknown symbol 'Q'"), "{message}");
    assert!(typo["name"] == "typo" && solved.err.contains(message));
}

#[test]
fn a_folder_gives_its_rooms_and_holds_in_order_of_name() {
    let folder = tempdir().unwrap();
    let empty = run_with("solve", &[text(folder.path())], "");
    assert!(empty.code == 2 && empty.err.contains("no .room or .hold files"), "{}", empty.err);

    fs::create_dir(folder.path().join("b.room")).unwrap();
    for name in ["d.ROOM", "b.room/inner.room", "a.room", "notes.txt", "._a.room"] {
        fs::write(folder.path().join(name), format!("name: {name}\n{STRIP}")).unwrap();
    }
    fs::copy(root().join("data/holds/tar-and-mud.hold"), folder.path().join("c.hold")).unwrap();
    assert_eq!(
        run_with("solve --json", &[text(folder.path())], "").column("name"),
        json!(["a.room", "b.room/inner.room", "First Level Entrance", "First Level 1E", "d.ROOM"])
    );
}

#[test]
fn text_saved_on_windows_is_read() {
    let utf16: Vec<u8> = "\u{feff}TTT\r\nTTT\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("solve - --json", utf16).only_line()["value"], 1);
}

#[test]
fn a_typed_room_is_read_or_refused_for_its_real_cause() {
    let solve = |name: &str| {
        let path = root().join("data/faults").join(name);
        run_with("solve --json", &[text(&path)], "").only_line()
    };
    assert_eq!(solve("forum-code-tags.room")["value"], 1);
    for (name, cause) in [
        ("row-of-spaces.room", "line 3: is this a row of floor?"),
        ("spaced-row.room", "line 1: there are spaces between the symbols"),
    ] {
        let refused = solve(name);
        assert!(refused["error"].as_str().unwrap().contains(&format!("{name}: {cause}")), "{refused}");
    }
}

#[test]
fn json_lines_may_be_fenced_or_commented_but_not_listed() {
    let room = r#"{"id": "a", "player": [0, 0, "E"], "map": ["....", "....", ".TTT", ".TTT"]}"#;
    let clean = run("solve - --json", room).only_line();
    assert_eq!(clean["status"], "optimal");
    for pasted in [format!("```json\n{room}\n```"), format!("# rooms\n{room}\n// the end")] {
        assert_eq!(run("solve - --json", pasted).only_line()["value"], clean["value"]);
    }
    let listed = run("solve - --json", format!("[\n{room},\n{room}\n]")).only_line();
    assert!(listed["error"].as_str().unwrap().contains("line 1: write each room as one line"), "{listed}");
}

#[test]
fn input_that_is_empty_binary_or_huge_is_refused() {
    let inputs =
        [(vec![], "no puzzle here"), (vec![0xC3; 9], "not UTF-8"), (vec![b'\n'; 33 << 20], "32 MiB")];
    for (bytes, cause) in inputs {
        let folder = tempdir().unwrap();
        let path = folder.path().join("odd.room");
        fs::write(&path, bytes).unwrap();
        let refused = run_with("solve", &[text(&path)], "");
        assert!(
            refused.code == 2 && refused.err.contains("odd.room") && refused.err.contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn users_text_never_steers_the_terminal() {
    let name = "a\u{1b}[2J\u{9b}\u{7f}\u{202e}b";
    let puzzles = format!("name: {name}\nsolution: 1,0\n{STRIP}---\nname: {name}\n{name}");
    for command in ["solve", "solve --json", "verify", "export"] {
        let ran = run_with(command, &["-", name], &puzzles);
        let steers = |c: char| c != '\n' && c.is_control() || c == '\u{202e}';
        assert!(ran.out.contains("[2J") && !(ran.out + &ran.err).contains(steers), "{command}");
    }
    assert_eq!(run("solve - --json", &puzzles).column("name"), json!([name, name]));
}

#[test]
fn an_origin_comment_never_steers_the_terminal_or_adds_to_an_exported_room() {
    let sound = fs::read_to_string(root().join("data/frozen/origin-1.room")).unwrap();
    let mut room = sound.clone();
    for list in ["assumed", "left_out", "omitted"] {
        room = room.replace(&format!(r#""{list}":[]"#), &format!(r#""{list}":["a\u001b[2J\nTTT"]"#));
    }
    for command in ["verify -", "export -", "solve - --model cuts"] {
        let said = run(command, &room).out;
        assert!(said.contains(r"a\u{1b}[2J\nTTT") && !said.contains('\u{1b}'), "{command}: {said}");
    }
    let exported_twice = |room: &str| run("export -", run("export -", room).out).out;
    assert_eq!(exported_twice(&room), exported_twice(&sound));
}

#[test]
fn a_huge_file_is_refused_by_its_size() {
    let folder = tempdir().unwrap();
    for (command, name, code) in [("check", "a.cert.json", 1), ("rooms", "a.hold", 2), ("solve", "a.room", 2)]
    {
        let path = folder.path().join(name);
        fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
        let refused = run_with(command, &[text(&path)], "");
        let said = refused.out + &refused.err;
        assert!(refused.code == code && said.contains(name) && said.contains("larger than 1 GiB"), "{said}");
    }
}
