//! `optimal` and `impossible` on small rooms round each element of the catalogue.

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_search::Method;
use tarstuff_testing::scene_with;

use super::naive;
use super::searches::proven_by;

const ROOMS: u64 = 24;

fn agrees_with_a_naive_search(element: Element) {
    let values = (0..ROOMS).map(|seed| {
        let puzzle = scene_with(element, seed);
        // A* rests on all that a proof does: the encoding, the list of commands and the bounds.
        let value = proven_by(Method::AStar, &puzzle);
        assert_eq!(value, naive::best_value(&puzzle), "{puzzle}");
        value
    });
    let solved = values.flatten().count() as u64;
    assert!(0 < solved && solved < ROOMS, "{element:?} needs both answers, but {solved} rooms are solved");
}

#[test]
fn the_exact_search_agrees_with_a_naive_search_on_each_element() {
    Element::all().for_each(agrees_with_a_naive_search);
}
