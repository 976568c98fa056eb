//! What stands in a room, in each model.

use std::collections::BTreeMap;

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Cell, Direction, Ground, Monster, Scene, Start, Thing};
use tarstuff_puzzle::{Corner, Kind, Room, Square};
use tarstuff_turns::Play;

use crate::path::{Spot, dots, rectangles};
use crate::picture::Detail;
use crate::text::put;
use crate::{Frame, Picture};

impl Picture {
    /// A room of the cut model, which need not be a valid puzzle, with the player on every start.
    pub fn of_room(room: &Room) -> Self {
        Self::room(room, Detail::Full)
    }

    /// Blobs, in a frame that may stay the same while they move.
    pub fn of_blobs(blobs: &[Square], frame: Frame) -> Self {
        Self::blobs(blobs, frame, Detail::Full)
    }

    /// A room of the turn model as it is now.
    pub fn of_play(scene: &Scene, play: &Play) -> Self {
        let mut picture = Self::floor(Frame::sized(scene.width(), scene.height()), Detail::Full);
        picture.cells(|square| play.cell(square));
        picture.lay("plate-down", scene.squares().filter(|&square| play.is_down(square)));
        picture.lay("lit", play.lit());
        picture.figures(play.monsters(), &[play.player()]);
        picture
    }

    pub(crate) fn room(room: &Room, detail: Detail) -> Self {
        let mut picture = Self::floor(Frame::sized(room.width(), room.height()), detail);
        picture.cells(|square| room[square].into());
        picture.lay("forbidden", room.squares().filter(|&square| room[square].forbidden));
        picture.lay("player", room.starts.iter().copied());
        picture
    }

    pub(crate) fn scene(scene: &Scene, starts: &[Start], detail: Detail) -> Self {
        let mut picture = Self::floor(Frame::sized(scene.width(), scene.height()), detail);
        picture.cells(|square| scene[square]);
        picture.figures(scene.monsters.iter().copied(), starts);
        picture
    }

    pub(crate) fn blobs(blobs: &[Square], frame: Frame, detail: Detail) -> Self {
        let mut picture = Self::floor(frame, detail);
        let (spots, folds) = (picture.spots(blobs.iter().copied()), picture.frame.folds());
        if !folds.is_empty() {
            put!(picture.body, r##"<path stroke="#6a7180" stroke-dasharray="1 2" d="{folds}"/>"##);
            picture.notes.push("Empty ground is left out at the dotted lines.".to_owned());
        }
        if spots.len() < blobs.len() {
            picture.notes.push(format!(
                "Only {} of the {} blobs fit in the picture.",
                spots.len(),
                blobs.len()
            ));
        }
        picture.lay_spots("blob", spots, "");
        picture
    }

    fn cells(&mut self, cell_at: impl Fn(Square) -> Cell) {
        let width = self.frame.columns().len() as i32;
        let height = self.frame.rows().len() as i32;
        let squares = (0..height).flat_map(|y| (0..width).map(move |x| Square::new(x, y)));
        let cells: Vec<(Square, Cell)> = squares.map(|square| (square, cell_at(square))).collect();

        self.layer(&cells, |cell| (cell.ground != Ground::Floor).then_some(Element::Ground(cell.ground)));
        self.layer(&cells, |cell| cell.mark.map(Element::Mark));
        for kind in Kind::ALL {
            let squares = cells.iter().filter(|(_, cell)| cell.kind() == Some(kind));
            let holds = |Square { x, y }| {
                (0..width).contains(&x)
                    && (0..height).contains(&y)
                    && cells[(y * width + x) as usize].1.kind() == Some(kind)
            };
            self.tarstuff(kind, squares.map(|&(square, _)| square).collect(), holds);
        }
        if self.detail == Detail::Full {
            self.sort_out(&cells, |cell| match cell.kind().and(Some(cell.ground))? {
                Ground::Wall | Ground::Crumbly => Some("on-wall"),
                Ground::Pit | Ground::Water => Some("on-pit"),
                _ => None,
            });
        }
        self.layer(&cells, |cell| {
            cell.thing.filter(|thing| !matches!(thing, Thing::Tarstuff(_))).map(Element::Thing)
        });
        self.sort_out(&cells, |cell| cell.target.then_some("target"));
    }

    /// Draws the element that `pick` takes from each square.
    fn layer(&mut self, cells: &[(Square, Cell)], pick: impl Fn(Cell) -> Option<Element>) {
        self.elements(cells.iter().filter_map(|&(square, cell)| Some((square, pick(cell)?))));
    }

    /// Those that point no way share a path for each picture.
    fn elements(&mut self, elements: impl Iterator<Item = (Square, Element)>) {
        let mut upright: BTreeMap<&str, Vec<Square>> = BTreeMap::new();
        let mut pointing = Vec::new();
        for (square, element) in elements {
            let picture = element.entry().picture;
            match element.pointing() {
                Some(way) => pointing.push((picture, square, way)),
                None => upright.entry(picture).or_default().push(square),
            }
        }
        for (picture, squares) in upright {
            self.lay(picture, squares);
        }
        for (picture, square, way) in pointing {
            self.turned(picture, square, way);
        }
    }

    /// One layer for each tile that `tile` picks.
    fn sort_out(&mut self, cells: &[(Square, Cell)], tile: impl Fn(Cell) -> Option<&'static str>) {
        let mut layers: BTreeMap<&str, Vec<Square>> = BTreeMap::new();
        for (tile, square) in cells.iter().filter_map(|&(square, cell)| Some((tile(cell)?, square))) {
            layers.entry(tile).or_default().push(square);
        }
        for (tile, squares) in layers {
            self.lay(tile, squares);
        }
    }

    /// Joins the centres of each 2x2 block and thickens the outline, so that squares that only touch stay
    /// apart, as they do for a sword. A square in no block is a drop.
    fn tarstuff(&mut self, kind: Kind, squares: Vec<Square>, holds: impl Fn(Square) -> bool) {
        if squares.is_empty() {
            return;
        }
        let is_block = |corner: Corner| corner.squares().into_iter().all(&holds);
        let blocks = self.spots(squares.iter().copied().filter(|&square| is_block(Corner(square))));
        let drops = squares.into_iter().filter(|square| !square.corners().into_iter().any(is_block));
        let path = rectangles(blocks.into_iter().map(Spot::centre).collect()) + &dots(self.spots(drops));
        if self.detail == Detail::Full {
            put!(self.body, r##"<path fill="none" stroke="#1d2230" stroke-width="9.5" d="{path}"/>"##);
        }
        put!(
            self.body,
            r#"<path fill="url(#ts-{kind})" stroke="url(#ts-{kind})" stroke-width="8.6" d="{path}"/>"#
        );
        self.list(&kind.to_string());
    }

    /// A player who may face any way on a square is drawn there without a sword.
    fn figures(&mut self, monsters: impl Iterator<Item = Monster>, players: &[Start]) {
        let monsters: Vec<Monster> = monsters.collect();
        let ways = players.chunk_by(|a, b| a.square == b.square);
        let mut armed: Vec<Start> = ways.filter(|ways| ways.len() == 1).map(|ways| ways[0]).collect();
        armed.extend(monsters.iter().filter_map(|monster| monster.sword_bearer()));
        self.elements(monsters.iter().map(|monster| (monster.square, Element::Monster(monster.species))));
        self.lay("player", players.iter().map(|player| player.square));
        for bearer in armed {
            self.turned("sword", bearer.sword(), bearer.facing);
        }
    }

    /// Lays a tile that is drawn pointing north.
    fn turned(&mut self, tile: &str, square: Square, way: Direction) {
        if let Some(spot) = self.frame.spot(square) {
            let Spot { x, y } = spot.centre();
            self.lay_spots(tile, vec![spot], &format!(r#"transform="rotate({} {x} {y})" "#, 45 * way as u32));
        }
    }
}
