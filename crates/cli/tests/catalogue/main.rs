//! Takes every element of the catalogue through each form that a room has.

mod hold;
mod json;
mod sample;

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;
use tarstuff_draw::{Pattern, Picture, shared_defs};
use tarstuff_hold::{Hold, NewLevel, write_hold};
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::turns::catalogue::{Element, Entry, SERPENT_BODY};
use tarstuff_puzzle::{AnyPuzzle, Overrides};
use tarstuff_turns::Play;

use sample::{MOST_MOVES, PLACE, PLAYER, sample};

/// What the terminal draws that is no element: the player, targets, swords, births, and the marks of
/// proofs and audits. Digits number the cuts.
const OTHER_SIGNS: &str = "@x│╱─╲^~=!X?o+-/";

fn run(words: &str, stdin: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tarstuff"));
    command.env_remove("CLICOLOR_FORCE").args(words.split(' ')).write_stdin(stdin);
    let output = command.output().unwrap();
    assert!(!output.stdout.is_empty(), "{stdin}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run_json(words: &str, stdin: &str) -> Value {
    serde_json::from_str(&run(words, stdin)).unwrap()
}

fn samples() -> impl Iterator<Item = (Element, TurnPuzzle)> {
    Element::all().map(|element| (element, sample(element)))
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    Element::all().map(Element::entry).chain([&SERPENT_BODY])
}

#[test]
fn room_text_keeps_each_element() {
    for (element, puzzle) in samples() {
        let text = puzzle.to_string();
        assert_eq!(text.parse::<AnyPuzzle>().unwrap(), puzzle.into(), "{element:?}");
    }
}

#[test]
fn json_keeps_each_element() {
    for (element, puzzle) in samples() {
        let room = json::room(puzzle.scene());
        let text = room.to_string();
        let overrides = Overrides::default();
        let entry = tarstuff_puzzle::json_entries(&text, &overrides).unwrap().next().unwrap();
        let AnyPuzzle::Turns(read) = entry.puzzle.unwrap() else { panic!("{text}") };
        let mut scene = read.scene().clone();
        scene.solution = None;
        assert_eq!(&scene, puzzle.scene(), "{element:?}");

        // A state has a map only if that differs from the room's.
        let entered = &run_json("replay -", &text)["start"];
        assert_eq!(entered["monsters"], room["monsters"], "{element:?}");
        assert_eq!(entered["map"], Value::Null, "{element:?}");
    }
}

#[test]
fn a_hold_has_each_element_in_each_of_its_looks() {
    for (element, puzzle) in samples() {
        let wanted = puzzle.scene();
        for look in hold::looks(element) {
            let hold = Hold::read(&hold::file(wanted, element, look)[..]).unwrap();
            let read = hold.rooms().next().unwrap().turn_puzzle(&Overrides::default());
            let (read, _) = read.unwrap_or_else(|error| panic!("{element:?} as {look:?}: {error}"));
            assert_eq!(read.scene()[PLACE], wanted[PLACE], "{element:?} as {look:?}");
            assert_eq!(read.scene().monsters, wanted.monsters, "{element:?} as {look:?}");
            assert_eq!(read.scene().bodies, wanted.bodies, "{element:?} as {look:?}");
        }
    }
}

#[test]
fn a_written_hold_keeps_each_element_or_warns_of_it() {
    for (element, puzzle) in samples() {
        let level = NewLevel::new(&puzzle.clone().into(), None).unwrap();
        let only_comes_about_in_play = element.entry().numbers.is_empty();
        let is_warned_of = level.warnings().iter().any(|warning| warning.contains(&PLACE.to_string()));
        assert_eq!(is_warned_of, only_comes_about_in_play, "{element:?}");

        let mut file = Vec::new();
        write_hold("", &[level], &mut file).unwrap();
        let hold = Hold::read(&file[..]).unwrap();
        let (read, _) = hold.rooms().next().unwrap().turn_puzzle(&Overrides::default()).unwrap();
        if !only_comes_about_in_play {
            assert_eq!(read.scene()[PLACE], puzzle.scene()[PLACE], "{element:?}");
            assert_eq!(read.scene().monsters, puzzle.scene().monsters, "{element:?}");
            assert_eq!(read.scene().bodies, puzzle.scene().bodies, "{element:?}");
        }
    }
}

#[test]
fn the_rules_take_each_element_for_itself() {
    for (element, puzzle) in samples() {
        let play = Play::new(&puzzle, PLAYER);
        assert_eq!(play.cell(PLACE), puzzle.scene()[PLACE], "{element:?}");
        assert_eq!(Vec::from_iter(play.monsters()), puzzle.scene().monsters, "{element:?}");
    }
}

/// The best value within so many moves, from plays that are copied and never encoded.
fn naive_best(play: &Play, moves: u32) -> Option<u32> {
    if play.value().is_some() || moves == 0 {
        return play.value();
    }
    let best_after = |command| {
        let mut next = play.clone();
        next.act(command);
        naive_best(&next, moves - 1)
    };
    play.commands().into_iter().filter_map(best_after).min()
}

#[test]
fn a_search_over_encoded_states_agrees_with_plain_play() {
    for (element, puzzle) in samples() {
        let text = puzzle.to_string();
        let best = naive_best(&Play::new(&puzzle, PLAYER), MOST_MOVES);
        let solved = run_json("solve - --algorithm bfs --threads 1 --json", &text);
        assert_eq!(solved["status"], if best.is_some() { "optimal" } else { "impossible" }, "{element:?}");
        assert_eq!(solved["value"], Value::from(best), "{element:?}");
        if let Some(solution) = solved["solution"].as_str() {
            let verified = run_json(&format!("verify - --json --solution {solution}"), &text);
            assert_eq!(verified["value"], solved["value"], "{element:?}");
        }
    }
}

#[test]
fn the_terminal_shows_and_names_each_element() {
    for (element, puzzle) in samples() {
        let Entry { name, sign, .. } = element.entry();
        let page = run("verify - --solution 5", &puzzle.to_string());
        let row = page.lines().find_map(|line| line.strip_prefix(&format!("  {}", PLACE.y))).expect(&page);
        let shown: String = row.chars().skip(2 * PLACE.x as usize).take(2).collect();
        assert_eq!(shown, *sign, "{page}");
        let goes_without_saying = ["floor", "wall"].contains(name);
        assert!(goes_without_saying || page.contains(&format!("{} {name}", sign.trim())), "{page}");
    }
}

#[test]
fn svg_shows_and_names_each_element() {
    for (element, puzzle) in samples() {
        let Entry { name, picture, .. } = element.entry();
        assert_eq!(Pattern::named(picture).map(|it| it.meaning), Some(*name), "tiles.svg needs {picture}");
        let designed = Picture::of(&puzzle.clone().into());
        let played = Picture::of_play(puzzle.scene(), &Play::new(&puzzle, PLAYER));
        for drawn in [designed, played] {
            assert!(drawn.inline().contains(&format!("url(#ts-{picture})")), "{element:?}");
            assert!(drawn.document("", &[]).contains(&format!("id=\"ts-{picture}\"")), "{element:?}");
        }
    }
}

#[test]
fn no_symbol_or_sign_has_two_meanings() {
    let mut symbols = HashSet::new();
    let mut signs: HashSet<String> = OTHER_SIGNS.chars().map(|sign| format!(" {sign}")).collect();
    for Entry { name, symbol, sign, .. } in entries() {
        assert!(symbol.is_none_or(|symbol| symbols.insert(symbol)), "the symbol of {name}");
        assert!(signs.insert((*sign).to_owned()), "the sign of {name}");
        assert_eq!(sign.chars().count(), 2, "the sign of {name}");
        assert!(!sign.contains(|c: char| c.is_ascii_digit()), "the sign of {name}");
    }
}

/// The terminal puts the narrow sign of a lower layer to the left of that of a higher one.
#[test]
fn no_wide_sign_reads_as_two_narrow_ones() {
    let layer_of = |sign: char| {
        let element = Element::all().find(|element| element.entry().sign == format!(" {sign}"))?;
        Some(match element {
            Element::Ground(_) => 0,
            Element::Mark(_) => 1,
            Element::Thing(_) | Element::Monster(_) => 2,
        })
    };
    for Entry { name, sign, .. } in entries() {
        let layers: Vec<_> = sign.chars().filter_map(layer_of).collect();
        assert!(!sign.starts_with('x') && !matches!(layers[..], [left, right] if left < right), "{name}");
    }
}

#[test]
fn no_picture_has_two_meanings() {
    let mut names = BTreeMap::new();
    for Entry { name, picture, .. } in entries() {
        assert_eq!(*names.entry(picture).or_insert(name), name, "{picture}");
    }
    let defs = shared_defs();
    let mut drawings = HashSet::new();
    let mut ids = HashSet::new();
    for pattern in defs.split("<pattern id=\"").skip(1) {
        let (id, rest) = pattern.split_once('"').unwrap();
        let (drawing, _) = rest.split_once("</pattern>").unwrap();
        assert!(ids.insert(id) && drawings.insert(drawing), "{id}");
    }
    assert!(ids.len() > names.len());
}
