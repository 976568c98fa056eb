//! Pictures are well-formed, complete and small.

use std::collections::BTreeSet;

use quick_xml::events::Event;
use tarstuff_draw::{Picture, escape, shared_defs, thumbnail};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Square};

const EVERY_CUT_ELEMENT: &str =
    "forbid: 6,2\nmap:\nTTMMGG#\nTTMMGG_\n@x123.*\nfloor:\n#_....#\n......_\n.x.....";
const EVERY_TURN_ELEMENT: &str = "model: turns\ngoal: conquer\nstarts: 0,1 E\narrows: 2,1 NE\northo: 3,1\n\
    monsters: mimic 4,1 W; roach 5,1; tar baby 6,1; mud baby 7,1; gel baby 8,1; tar mother 9,1; \
    mud mother 10,1; gel mother 11,1\nmap:\n#%_wtup>YRBVyrbvO~\n..................";

fn puzzle(text: &str) -> AnyPuzzle {
    text.parse().unwrap()
}

/// The names of its elements. Fails unless it is XML.
fn elements(svg: &str) -> BTreeSet<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut names = BTreeSet::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return names,
            Event::Start(tag) | Event::Empty(tag) => {
                assert!(tag.attributes().all(|attribute| attribute.is_ok()), "{tag:?}");
                names.insert(tag.name().as_ref().to_owned());
            }
            _ => {}
        }
    }
}

fn between<'a>(svg: &'a str, before: &str, after: char) -> BTreeSet<&'a str> {
    svg.split(before).skip(1).filter_map(|rest| rest.split(after).next()).collect()
}

#[test]
fn every_element_has_a_tile_of_its_own() {
    for (text, tiles) in [(EVERY_CUT_ELEMENT, 15), (EVERY_TURN_ELEMENT, 31), ("O.O", 2)] {
        let file = Picture::of(&puzzle(text)).document("", &[]);
        let small = thumbnail(&puzzle(text), None);
        assert!(elements(&file).contains("pattern") && elements(&small).contains("path"));
        assert_eq!(between(&file, "url(#", ')'), between(&file, "id=\"", '"'));
        assert_eq!(between(&file, "id=\"", '"').len(), tiles, "{text}");
        assert!(between(&small, "url(#", ')').is_subset(&between(&shared_defs(), "id=\"", '"')));
    }
}

#[test]
fn a_forbidden_square_shows_in_both_models_and_after_keys() {
    for header in ["model: cuts", "model: turns", "model: turns\nafter: 5"] {
        let room = puzzle(&format!("{header}\nforbid: 0,1\nmap:\n@.\nTT\nTT"));
        assert!(Picture::of(&room).inline().contains("url(#ts-forbidden)"), "{header}");
    }
}

#[test]
fn a_thumbnail_is_small_and_has_no_words() {
    let room = "name: secret\n#########\n#@TTTT..#\n#.TTTTMM#\n#.TTTTMM#\n#..TTT..#\n#GGGG_..#\n#GGGG...#\n#########";
    let small = thumbnail(&puzzle(room), Some(&"2,2 3,2 4,4 7,3 6,2".parse().unwrap()));
    assert!(small.len() < 1000, "{small}");
    assert_eq!(Vec::from_iter(elements(&small)), ["path", "svg"]);
    assert!(!small.contains("id=") && small.contains("M25 25h0"));
}

#[test]
fn only_legal_steps_are_numbered() {
    let numbers = |text: &str, solution: &str| {
        let svg = Picture::solved(&puzzle(text), &solution.parse().unwrap()).inline();
        svg.split_once("class=\"numbers\"").map_or(0, |(_, rest)| rest.matches("<text").count())
    };
    assert_eq!(numbers("TTTTT\nTTTTT", "1,0 3,0"), 2);
    assert_eq!(numbers("TTTTT\nTTTTT", "1,0 0,0 3,0"), 1);
    assert_eq!(numbers("O", "poke:0,0 poke:1,0 poke:2000000000,0"), 2);
    assert_eq!(numbers("facing: E\nTTT\nTTT\n.@.", "qq"), 1);
}

#[test]
fn words_stay_text() {
    let nasty = "</title><script>alert(\"x\")</script>\0&";
    let file = Picture::of(&puzzle("TT\nTT")).document(nasty, &[nasty.to_owned()]);
    assert!(!elements(&file).contains("script") && !file.contains('\0'));
    assert_eq!(escape("<a b='\"'>&\u{1}é"), "&lt;a b=&#39;&quot;&#39;&gt;&amp;\u{fffd}é");
}

#[test]
fn blobs_anywhere_make_a_bounded_picture() {
    let far = Picture::of(&puzzle("blobs: -100000000,5 100000000,-7"));
    assert_eq!((far.frame().columns().len(), far.frame().rows().len()), (7, 15));
    assert_eq!(far.notes(), ["Empty ground is left out at the dotted lines."]);

    let many = BlobPuzzle::new((0..100_000).map(|at| Square::new(at * 7, -at * 9))).unwrap().into();
    assert!(Picture::of(&many).notes()[1].ends_with("of the 100000 blobs fit in the picture."));
    assert!(Picture::of(&many).document("", &[]).len() < 20_000 && thumbnail(&many, None).len() < 2000);
    assert_eq!(Picture::of(&puzzle("game: blobs\nblobs:")).legend().count(), 0);
}
