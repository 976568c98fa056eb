//! Draws a room of the turn model, with the player, the swords and the monsters.

use tarstuff_draw::Figures;
use tarstuff_puzzle::turns::catalogue::{Element, SERPENT_BODY};
use tarstuff_puzzle::turns::{Cell, Scene, TurnPuzzle};
use tarstuff_puzzle::{Solution, Square};
use tarstuff_turns::{Play, Route};

use super::picture::{Picture, lay_out};
use super::signs::{self, Legend, PLAYER};
use super::solution::key;
use super::text::page_width;

const COLUMNS: usize = 2;

/// A solution drawn and written out, or the room alone if there is none.
pub(crate) fn full_route(puzzle: &TurnPuzzle, route: Option<&Route>) -> String {
    let Some(Route { start, commands, .. }) = route else {
        let entered = Play::new(puzzle, puzzle.scene().starts[0]);
        return pictures(puzzle.scene(), &[("The room", &entered)]);
    };
    let mut play = Play::new(puzzle, *start);
    play.act_all(commands);
    let keys = Solution::from_commands(commands.iter().copied());
    format!("{}Keys: {keys}\nStart: {start}\n", before_and_after(puzzle, &play))
}

pub(crate) fn before_and_after(puzzle: &TurnPuzzle, played: &Play) -> String {
    let entered = Play::new(puzzle, played.start());
    let after = format!("After turn {}", played.turns());
    pictures(puzzle.scene(), &[("On entering", &entered), (&after, played)])
}

/// The room as it was designed, with the player on every start.
pub(super) fn in_game(puzzle: &TurnPuzzle) -> String {
    let scene = puzzle.scene();
    let figures = Figures::as_designed(puzzle, &scene.starts);
    let mut legend = Legend::default();
    let picture = picture(scene, |square| scene[square], &figures, &mut legend);
    lay_out(vec![picture.lines("In the game")], page_width()) + &key(&legend.entries())
}

fn pictures(scene: &Scene, plays: &[(&str, &Play)]) -> String {
    let mut legend = Legend::default();
    let drawn = plays.iter().map(|(title, play)| {
        picture(scene, |square| play.cell(square), &Figures::of_play(play), &mut legend).lines(title)
    });
    lay_out(drawn.collect(), page_width()) + &key(&legend.entries())
}

fn picture(
    scene: &Scene,
    cell_at: impl Fn(Square) -> Cell,
    figures: &Figures,
    legend: &mut Legend,
) -> Picture {
    let mut picture = Picture::of(scene.width(), COLUMNS, scene.squares().map(&cell_at));
    for square in scene.squares() {
        legend.add_cell(square, cell_at(square));
    }
    draw_figures(figures, &mut picture, legend);
    picture
}

/// Later ones are drawn over earlier ones.
fn draw_figures(figures: &Figures, picture: &mut Picture, legend: &mut Legend) {
    for bearer in &figures.armed {
        let sign = signs::of_sword(bearer.facing);
        picture.label(bearer.sword(), sign);
        legend.add(sign, "sword");
    }
    for &player in &figures.players {
        picture.label(player, PLAYER);
        legend.add(PLAYER, "player");
    }
    for body in &figures.bodies {
        for (at, &part) in body.iter().enumerate().skip(1) {
            let joined = &body[at - 1..body.len().min(at + 2)];
            picture.label(part, signs::of_body(part, joined));
            legend.add(SERPENT_BODY.sign, SERPENT_BODY.name);
        }
    }
    for monster in &figures.monsters {
        let sign = signs::of_element(Element::Monster(monster.species));
        picture.label(monster.square, &sign);
        legend.add(&sign, monster.species.entry().name);
    }
}
