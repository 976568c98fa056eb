//! Every mistake is refused with its line and its cause.

use tarstuff_puzzle::{Goal, Overrides, Puzzle, Setup, Square, decode_text, printable, read_puzzles};

#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let message = text.parse::<Puzzle>().unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn mistakes_in_the_map() {
    assert_refused("; note\n  TT\n  TQ", "line 3, column 4: unknown symbol 'Q'");
    assert_refused("[code]TQ\nTT[/code]", "line 1, column 8: unknown symbol 'Q'");
    assert_refused("TT\tTT\nTT\tTT", "line 1, column 3: unknown symbol '\\t'");
    assert_refused("name: n\nTTT\nTT.", "line 2, column 3: the tar at 2,0 is unstable");
    assert_refused("TM\nTM", "line 1, column 1: the tar at 0,0 is unstable");
    assert_refused("@TT\n.TT\n..@", "line 3, column 3: a second player; the first is at 0,0");
    assert_refused(&".".repeat(129), "line 1: the room is 129x1");
    assert_refused(&".\n".repeat(129), "line 1: the room is 1x129");
    assert_refused("name: n\nmap:", "line 1: this puzzle has no map");
    assert_refused("; nothing\n---\n", "line 1: there is no puzzle here");
    assert_refused("TT #\nTT #\n    \nTT #\nTT #", "line 3: is this a row of floor?");
}

#[test]
fn a_row_of_spaces_is_asked_about() {
    for (text, line) in [
        ("TTT\nTTT\n   \nTTT\nTTT", 3),
        ("TTT\nTTT\n \nTTT\nTTT", 3),
        ("  TTT\n  TTT\n     \n  TTT\n  TTT", 3),
        ("map:\n   \nTTT\nTTT", 2),
        ("@TT\n.TT\n   \n", 3),
        ("model: turns\n@TT\n   \n.TT", 3),
        ("OO\n  \nOO", 2),
        ("TT\nTT\n..\nfloor:\nx.\n  \n..", 6),
    ] {
        assert_refused(text, &format!("line {line}: is this a row of floor?"));
    }
}

#[test]
fn spaces_between_symbols_are_named() {
    let cause = "there are spaces between the symbols, and a space is a square of floor; write the row as";
    assert_refused("T T T\nT T T", &format!("line 1: {cause} TTT"));
    assert_refused("name: n\n  #  M  M\n  @  M  M", &format!("line 2: {cause} #MM"));
    assert_refused("TT\nTT\nfloor:\nx .\n. .", &format!("line 4: {cause} x."));
    assert_refused("TT T\nTT T", "line 1, column 4: the tar at 3,0 is unstable");
}

#[test]
fn a_legend_or_a_note_under_the_map_is_named() {
    let legends =
        ["T = tar", "T: tar", "T tar", "# - wall", ". = floor, @ = you", "@=player", "Legend:", "Good luck!"];
    for map in ["@TT\n.TT", "model: turns\n@TT", "OO.\n.OO"] {
        for legend in legends {
            assert_refused(&format!("{map}\n{legend}"), "line 3: these words are no row of the map; put ;");
            assert_refused(
                &format!("{map}\n\n{legend}\nM = mud"),
                "line 4: these words are no row of the map",
            );
        }
    }
    assert_refused("TT\nTT\nfloor:\n..\n..\nx = target", "line 6: these words are no row of the map");
    assert!("TT\nTT\nT = tar".parse::<Setup>().unwrap_err().cause.starts_with("these words"));
}

#[test]
fn mistakes_in_the_floor() {
    assert_refused("TT\nTT\nfloor:\n...\n...", "line 3: the floor is 3x2, but the map is 2x2");
    assert_refused("TT\nTT\nfloor:\n..", "line 3: the floor is 2x1");
    assert_refused("TT\nTT\nfloor:\n..\n.T", "line 5, column 2: 'T' is not a floor");
    assert_refused(".#\nfloor:\n._", "line 3, column 2: the floor has '_' at 1,0, where the map shows '#'");
    assert_refused("@\nfloor:\n#", "line 1: the player cannot start at 0,0");
}

#[test]
fn mistakes_in_the_keys() {
    assert_refused("name: n\ngoal: uncover\nTT\nTT", "line 2: the goal uncover needs a target");
    assert_refused("x\ngoal: reach", "line 2: the goal reach needs a player");
    assert_refused(".\ngoal: lose", "line 2: \"lose\" is not a goal");
    assert_refused(".\ngaol: clear", "line 2: unknown key \"gaol\"");
    assert_refused("name: a\n.\nname: b\n.", "line 3: a second name in one puzzle; is a --- missing?");
    assert_refused("map: TT\nTT", "line 1: the rows of the map start on the next line");
    assert_refused(".\nswords: 0", "line 2: there must be 1 to 4 swords");
    assert_refused(".\nswords: two", "line 2: swords must be a number");
    assert_refused("#.\nstarts: 1,0 0,0", "line 2: the player cannot start at 0,0");
    assert_refused("@.\nstarts: 1,0", "line 2: the map has an @ already");
    assert_refused(".\ntargets: 0,1", "line 2: the target 0,1 is outside");
    assert_refused(".\nsolution: 1,1 2;2", "line 2: \"2;2\" is not a square");
    assert_refused(".\nsolution: 9999999999,0", "line 2: \"9999999999,0\" is not a square");
    assert_refused(".\nsolution: switch:tar", "line 2: \"tar\" is not a switcher");
    assert_refused(".\nformat: 2", "line 2: this version reads only format 1");
    assert_refused(".\n---\n.", "line 3: a second puzzle starts here");
}

#[test]
fn one_bad_puzzle_does_not_stop_the_others() {
    let entries = read_puzzles("TT\nTT\n---\nname: bad\nT\n---\n\nMM\nMM\n---\n", &Overrides::default());
    let outline: Vec<_> = entries.iter().map(|it| (it.line, it.name.as_str(), it.puzzle.is_ok())).collect();
    assert_eq!(outline, [(1, "", true), (4, "bad", false), (8, "", true)]);
}

#[test]
fn overrides_replace_and_are_checked() {
    let read = |overrides: &Overrides| read_puzzles("goal: clear\n@TT.\nxTT.", overrides).remove(0).puzzle;
    let mut overrides = Overrides::default();
    overrides.goal = Some(Goal::Uncover);
    overrides.targets = vec![Square::new(1, 0)];
    overrides.starts = vec![Square::new(3, 1)];
    assert_eq!(read(&overrides), "goal: uncover\n.TT.\n.TT@\nfloor:\n.x..\n....".parse());
    overrides.starts = vec![Square::new(1, 1)];
    assert!(read(&overrides).unwrap_err().cause.contains("cannot start at 1,1"));
}

#[test]
fn a_puzzle_of_too_many_lines_costs_only_itself() {
    let endless = "TT\n".repeat(200_003);
    let entries = read_puzzles(&format!("; note\n{endless}---\nTT\nTT"), &Overrides::default());
    let errors: Vec<_> = entries.into_iter().map(|it| it.puzzle.err().map(|it| it.to_string())).collect();
    assert_eq!(errors, [Some("line 2: this puzzle has more than 200000 lines".to_owned()), None]);
    assert!(endless.parse::<Setup>().unwrap_err().cause.contains("more than 200000 lines"));
}

#[test]
fn a_list_that_no_room_needs_is_refused() {
    for key in ["targets", "starts", "solution", "monsters"] {
        let text = format!("TT.\nTT.\n{key}: {}", "2,0 ".repeat(270_000));
        let expected = format!("line 3: {key} is longer than 1024 KiB");
        assert_refused(&text, &expected);
        assert_eq!(text.parse::<Setup>().unwrap_err().to_string(), expected);
    }
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    let refusal = |bytes: &[u8]| decode_text(bytes).unwrap_err().to_string();
    assert!(refusal(b"TT\nTT\nname: caf\xE9").starts_with("line 3: this is not UTF-8"));
    assert_eq!(refusal(b"\xFF\xFET\0\n\0T"), "line 2: this is not UTF-16LE text; save the file as UTF-8");
    assert_eq!(refusal(b"\xFF\xFE\0\xD8T\0"), "line 1: this is not UTF-16LE text; save the file as UTF-8");
}

#[test]
fn messages_never_steer_a_terminal_or_fill_it() {
    assert_eq!(printable("é\u{1b}[2J\u{202e}\n"), "é\\u{1b}[2J\\u{202e}\\n");
    for text in ["\u{1b}", ".\n\u{1b}[2J: 1", ".\ngoal: \u{9b}2J", &format!(".\ngoal: {}", "a".repeat(9999))]
    {
        let message = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(message == printable(&message) && message.len() < 400, "{message:?}");
    }
}
