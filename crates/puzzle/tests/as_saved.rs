//! Files as people type, paste and save them all give the same puzzle.

use tarstuff_puzzle::{AnyPuzzle, Kind, Puzzle, Square, decode_text};

const CLEAN: &str = "name: Café\ngoal: most-babies\nsolution: 2,0 1,1+3,1\nmap:\n@TTT.\nxTTT.\n";

#[track_caller]
fn assert_same(bytes: impl AsRef<[u8]>) {
    let puzzle: Puzzle = decode_text(bytes.as_ref()).unwrap().parse().unwrap();
    assert_eq!(puzzle.to_string(), CLEAN);
}

#[test]
fn line_ends_and_encodings() {
    assert_same(CLEAN.trim_end());
    assert_same(CLEAN.replace('\n', "\r\n"));
    assert_same(CLEAN.replace('\n', "\r"));
    let marked = format!("\u{feff}{CLEAN}");
    assert_same(&marked);
    assert_same(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_same(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
}

#[test]
fn pasted_from_a_forum_or_a_document() {
    assert_same(CLEAN.replace('\n', " \t\n"));
    assert_same(CLEAN.replace('\n', "\n\n"));
    assert_same(CLEAN.replace('\n', "\n; a note: here\n"));
    assert_same(format!("```text\n{CLEAN}```\n"));
    assert_same(format!("---\n{CLEAN}-----\n\n"));
    for indent in ["    ", "\t"] {
        assert_same(format!("\n{CLEAN}").replace('\n', &format!("\n{indent}")));
    }
}

#[test]
fn a_forums_tags_are_a_fence() {
    for (opening, closing) in [("[code]", "[/code]"), ("[CODE=text]", "[/CODE] "), ("[pre]", "[/pre]")] {
        assert_same(format!("{opening}\n{CLEAN}{closing}\n"));
        assert_same(format!("{opening}{}{closing}", CLEAN.trim_end()));
        assert_same(CLEAN.replace("map:\n", opening) + closing);
    }
    assert_eq!("name: a [/code]\nTT\nTT".parse::<Puzzle>().unwrap().name(), "a [/code]");
}

#[test]
fn stray_spaces_around_a_map_are_no_row() {
    for playerless in ["TTT\nTTT\n", ".OO\n"] {
        assert_eq!(format!("{playerless}   \n").parse(), Ok(playerless.parse::<AnyPuzzle>().unwrap()));
    }
    assert_same(format!("  \n{CLEAN}  \n\n     \n---\n \n"));
    assert_same(format!("\n{CLEAN}").replace('\n', "\n  \n  "));
}

#[test]
fn typed_by_hand() {
    assert_same(CLEAN.replace("TTT", "ttt").replace('x', "X"));
    assert_same(CLEAN.replace("goal: most-babies", "GOAL :Most Babies"));
    assert_same(CLEAN.replace("most-babies", "most_babies"));
    assert_same(CLEAN.replace("2,0 1,1+3,1", "(2, 0)  1,1 + 3,1"));
    assert_same(CLEAN.replace("map:\n", ""));
    assert_same(CLEAN.replace("xTTT.", "xTTT"));
    assert_same(CLEAN.replace("name: Café\n", "") + "name: Café");
}

#[test]
fn rows_indented_under_their_key_keep_their_coordinates() {
    assert_same(CLEAN.replace('@', "  @").replace('x', "  x"));
}

#[test]
fn a_title_above_the_map_is_its_name() {
    let bare = CLEAN.replace("name: Café\n", "");
    for title in
        ["Café", "# Café", "**Café**\n", "Café\n====", "My puzzles\n---\nCafé", "POSTED ON THE FORUM\nCafé"]
    {
        assert_same(format!("{title}\n{bare}"));
    }
    assert_same(format!("Room 1\n{CLEAN}"));
    assert_same(format!("Café\n```\n{}", format!("\n{bare}").replace('\n', "\n\u{a0}\u{a0}")));
    assert_eq!("Tar\nTTT\nTTT".parse::<Puzzle>().unwrap().name(), "Tar");
}

#[test]
fn a_slip_in_the_first_row_is_no_title() {
    for row in ["TAT", "TT¿", "WWW", "tzt", "#Bob##.", "..ab.c", "Yrb"] {
        let error = format!("{row}\nTTT\nTTT").parse::<Puzzle>().unwrap_err();
        assert!(error.line == 1 && error.cause.starts_with("unknown symbol"), "{row}: {error}");
    }
    for line in ["goal most-babies", "Swords = 2", "Most babies"] {
        let error = format!("{line}\nTTT\nTTT").parse::<Puzzle>().unwrap_err();
        assert!(error.cause.starts_with("is this a key or a title?"), "{line}: {error}");
    }
}

/// Keys, goals and symbols may be added, but text that was saved keeps its meaning.
#[test]
fn a_title_stays_a_title_whatever_the_reader_learns() {
    for title in
        ["Tunnels of doom", "Potions", "Mirrors = fun", "Survive", "Slosh", "Moss", "shoo", "Loom 456"]
    {
        for body in ["TTT\nTTT", "model: turns\n@TT\n.TT"] {
            assert_eq!(format!("{title}\n{body}").parse::<AnyPuzzle>().unwrap().name(), title);
        }
    }
}

#[test]
fn small_letters_stay_tarstuff_in_the_turn_model() {
    let kinds = |head: &str| {
        let puzzle: AnyPuzzle = format!("{head}\n@tmg").parse().unwrap();
        [1, 2, 3].map(|x| puzzle.as_turns().unwrap().scene()[Square::new(x, 0)].kind())
    };
    assert_eq!(kinds("facing: N"), Kind::ALL.map(Some));
    assert_eq!(kinds("model: turns"), [None, Some(Kind::Mud), Some(Kind::Gel)]);
}

#[test]
fn a_room_of_orbs_is_not_blobs() {
    let puzzle: AnyPuzzle = "model: turns\n@.O".parse().unwrap();
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    assert!(matches!("..o".parse(), Ok(AnyPuzzle::Blobs(_))));
}
