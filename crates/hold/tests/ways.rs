//! Coming and going over a room's edges, in both models.

mod common;

use common::{FLOOR, Layers, character, entrance, hold, room};
use tarstuff_hold::{Assumptions, Hold, HoldError, HoldRoom};
use tarstuff_puzzle::turns::{Direction, Start, TurnPuzzle};
use tarstuff_puzzle::{Goal, Overrides, Square};

const WAY_IN: Square = Square::new(0, 1);
const WAY_OUT: Square = Square::new(-1, 1);
const SERPENT_AT_THE_EDGE: &str = "<Monsters Type='7' X='1' Y='1'><Pieces X='2' Y='1'/></Monsters>";

fn arrow(direction: Direction) -> Layers {
    [1, 13 + direction as u8, 0, 0]
}

/// Two rooms that meet at one square each: `inside` in the room with the entrance, and `across` to its west.
fn pair(inside: Layers, children: &str, across: Layers, children_across: &str) -> Hold {
    let east = room((5, 5), "### ?.. ###", inside, children);
    let west = room((4, 5), "### ..? ###", across, children_across);
    hold(&entrance(2, 1), &(east + &west))
}

fn east(hold: &Hold) -> HoldRoom<'_> {
    hold.rooms().last().unwrap()
}

fn to_win(hold: &Hold) -> Result<(TurnPuzzle, Assumptions), HoldError> {
    let mut overrides = Overrides::default();
    overrides.goal = Some(Goal::Win);
    overrides.omit_unknown = true;
    east(hold).turn_puzzle(&overrides)
}

fn is_way_out(hold: &Hold) -> bool {
    to_win(hold).unwrap().0.scene().is_exit(WAY_OUT)
}

/// Fails unless both models agree, and the turn model allows every facing.
#[track_caller]
fn is_way_in(hold: &Hold, square: Square) -> bool {
    let in_cuts = east(hold).puzzle(&Overrides::default()).unwrap().0.room().starts.contains(&square);
    let (puzzle, _) = to_win(hold).unwrap();
    let facings = puzzle.scene().starts.iter().filter(|start| start.square == square).count();
    assert_eq!(facings, if in_cuts { 8 } else { 0 });
    in_cuts
}

#[test]
fn the_same_squares_let_the_player_in_and_out() {
    let grounds = |numbers: &[u8]| numbers.iter().map(|&it| [it, 0, 0, 0]).collect::<Vec<_>>();
    let items = |numbers: &[u8]| numbers.iter().map(|&it| [1, 0, it, 0]).collect::<Vec<_>>();
    let open =
        [grounds(&[1, 3, 5, 6, 7, 8, 9, 37, 62]), items(&[49, 92]), Direction::ALL.map(arrow).to_vec()];
    let shut =
        [grounds(&[2, 4, 66, 67, 82, 83]), items(&[12, 24, 35, 39, 40, 41, 43, 60, 74, 76, 77, 90, 91, 103])];
    for (cells, lets_in) in [(open.concat(), true), (shut.concat(), false)] {
        for cell in cells {
            assert_eq!(is_way_in(&pair(cell, "", FLOOR, ""), WAY_IN), lets_in, "{cell:?}");
            assert_eq!(is_way_out(&pair(FLOOR, "", cell, "")), lets_in, "{cell:?}");
        }
    }
    assert!(is_way_in(&pair(FLOOR, "<Monsters Type='0' X='0' Y='1'/>", FLOOR, ""), WAY_IN));
    assert!(is_way_out(&pair(FLOOR, "", FLOOR, "<Monsters Type='0' X='2' Y='1'/>")));
}

#[test]
fn a_way_out_that_opens_later_is_shut_and_impossible_does_not_carry_over() {
    let old_serpent = [1, 0, 25, 0];
    for (across, monsters) in [(FLOOR, SERPENT_AT_THE_EDGE), (old_serpent, "")] {
        let (puzzle, assumptions) = to_win(&pair(FLOOR, "", across, monsters)).unwrap();
        assert!(!puzzle.scene().is_exit(WAY_OUT), "{across:?}");
        assert!(!assumptions.impossible_carries_over() && assumptions.solution_carries_over());
    }
    let giant = SERPENT_AT_THE_EDGE.replace("'7'", "'35'");
    assert!(is_way_out(&pair(FLOOR, "", FLOOR, &giant)));
}

#[test]
fn a_way_in_needs_a_move_that_leaves_the_room_next_door() {
    let allows = |across, children| is_way_in(&pair(FLOOR, "", across, children), WAY_IN);
    for direction in Direction::ALL {
        assert_eq!(allows(arrow(direction), ""), direction != Direction::W, "{direction}");
    }
    assert!(allows(arrow(Direction::W), "<Orbs X='0' Y='1'><OrbAgents Type='1' X='2' Y='1'/></Orbs>"));
    let disabled_arrow_west = [1, 100, 0, 0];
    let ortho = [1, 45, 0, 0];
    let tunnel_east = [63, 0, 0, 0];
    let tar = [1, 0, 35, 0];
    for across in [disabled_arrow_west, ortho, tunnel_east, tar] {
        assert!(allows(across, ""), "{across:?}");
    }
    let ortho_tunnel_east = [63, 45, 0, 0];
    for across in [ortho_tunnel_east, [4, 0, 0, 0], [2, 0, 0, 0], [1, 0, 24, 0]] {
        assert!(!allows(across, ""), "{across:?}");
    }
}

#[test]
fn at_a_corner_a_diagonal_move_goes_north_or_south() {
    let allows = |direction| {
        let rooms = room((5, 5), ".. #.", FLOOR, "") + &room((4, 5), ".? ##", arrow(direction), "");
        is_way_in(&hold(&entrance(1, 1), &rooms), Square::new(0, 0))
    };
    assert_eq!([Direction::NW, Direction::SW].map(allows), [false, true]);
}

#[test]
fn a_script_next_door_may_build_a_way_in() {
    let builder = format!("<Monsters Type='29' {}/>", character(false, 0, &[(89, 0)]));
    let (puzzle, assumptions) = to_win(&pair(FLOOR, "", [4, 0, 0, 0], &builder)).unwrap();
    assert_eq!(puzzle.scene().starts, [Start { square: Square::new(2, 1), facing: Direction::NW }]);
    assert!(!assumptions.impossible_carries_over());
}

#[test]
fn a_room_with_no_known_way_in_says_so() {
    let stairs = [3, 0, 0, 0];
    for across in [arrow(Direction::W), stairs] {
        let hold =
            hold("", &(room((5, 5), "### ... ###", FLOOR, "") + &room((4, 5), "### ..? ###", across, "")));
        assert!(to_win(&hold).unwrap_err().cause.contains("no known way in"), "{across:?}");
        let mut reach = Overrides::default();
        reach.goal = Some(Goal::Reach);
        reach.targets = vec![Square::new(2, 1)];
        assert!(east(&hold).puzzle(&reach).unwrap_err().cause.contains("no known way in"));
    }
    assert!(is_way_in(&pair(FLOOR, "", stairs, ""), WAY_IN), "the player can step onto them and back");
}
