//! What stands in a room, in each model.

use std::collections::BTreeMap;

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Cell, Ground, Scene, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Corner, Kind, Room, Square};
use tarstuff_turns::Play;

use crate::figures::Figures;
use crate::frame::Frame;
use crate::path::{Point, dots, rectangles};
use crate::picture::{Detail, Picture};
use crate::text::put;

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
        Self::in_play(scene, play, Detail::Full)
    }

    /// A room of the turn model as it is drawn, which need not be a valid puzzle.
    pub fn of_scene(scene: &Scene) -> Self {
        Self::scene(scene, Detail::Full)
    }

    pub(crate) fn scene(scene: &Scene, detail: Detail) -> Self {
        let mut picture = Self::floor(Frame::sized(scene.width(), scene.height()), detail);
        picture.cells(|square| scene[square]);
        let mut figures = Figures::as_listed(scene);
        // A row of players along an edge would look like a crowd.
        if figures.players.len() > 1 {
            let ways_in = std::mem::take(&mut figures.players);
            if detail == Detail::Full {
                picture.lay("way-in", ways_in);
            }
        }
        picture.figures(&figures);
        picture.lay("forbidden", scene.forbidden.iter().copied());
        picture
    }

    fn in_play(scene: &Scene, play: &Play, detail: Detail) -> Self {
        let mut picture = Self::floor(Frame::sized(scene.width(), scene.height()), detail);
        picture.cells(|square| play.cell(square));
        picture.lay("plate-down", scene.squares().filter(|&square| play.is_down(square)));
        picture.lay("lit", play.lit());
        picture.figures(&Figures::of_play(play));
        picture.lay("forbidden", scene.forbidden.iter().copied());
        picture
    }

    pub(crate) fn room(room: &Room, detail: Detail) -> Self {
        Self::part(room, Frame::sized(room.width(), room.height()), detail)
    }

    pub(crate) fn part(room: &Room, frame: Frame, detail: Detail) -> Self {
        let mut picture = Self::floor(frame, detail);
        picture.cells(|square| room[square].into());
        picture.lay("forbidden", room.squares().filter(|&square| room[square].forbidden));
        picture.lay("player", room.starts.iter().copied());
        picture
    }

    /// A puzzle that begins after some commands is drawn as they leave it, from the first start.
    pub(crate) fn as_designed(puzzle: &TurnPuzzle, starts: &[Start], detail: Detail) -> Self {
        let scene = puzzle.scene();
        if !scene.after.is_empty() {
            return Self::in_play(scene, &Play::new(puzzle, starts[0]), detail);
        }
        let mut picture = Self::floor(Frame::sized(scene.width(), scene.height()), detail);
        picture.cells(|square| scene[square]);
        picture.figures(&Figures::as_designed(puzzle, starts));
        picture.lay("forbidden", scene.forbidden.iter().copied());
        picture
    }

    pub(crate) fn blobs(blobs: &[Square], frame: Frame, detail: Detail) -> Self {
        let mut picture = Self::floor(frame, detail);
        let points = picture.points(blobs.iter().copied());
        let folds = picture.frame.folds();
        if !folds.is_empty() {
            put!(picture.body, r##"<path stroke="#6a7180" stroke-dasharray="1 2" d="{folds}"/>"##);
            picture.notes.push("Empty ground is left out at the dotted lines.".to_owned());
        }
        if points.len() < blobs.len() {
            picture.notes.push(format!(
                "Only {} of the {} blobs fit in the picture.",
                points.len(),
                blobs.len()
            ));
        }
        picture.lay_points("blob", points, "");
        picture
    }

    fn cells(&mut self, cell_at: impl Fn(Square) -> Cell) {
        let width = self.frame.columns().len() as i32;
        let height = self.frame.rows().len() as i32;
        let origin = Square::new(self.frame.columns()[0], self.frame.rows()[0]);
        let squares = (0..height).flat_map(|y| (0..width).map(move |x| origin.offset(x, y)));
        let cells: Vec<(Square, Cell)> = squares.map(|square| (square, cell_at(square))).collect();

        self.layer(&cells, |cell| (cell.ground != Ground::Floor).then_some(Element::Ground(cell.ground)));
        for kind in Kind::ALL {
            let squares = cells.iter().filter(|(_, cell)| cell.kind() == Some(kind));
            let holds = |square: Square| {
                let Square { x, y } = square.offset(-origin.x, -origin.y);
                (0..width).contains(&x)
                    && (0..height).contains(&y)
                    && cells[(y * width + x) as usize].1.kind() == Some(kind)
            };
            self.tarstuff(kind, squares.map(|&(square, _)| square).collect(), holds);
        }
        if self.detail == Detail::Full {
            self.sort_out(&cells, underneath);
            self.underneath =
                cells.iter().filter_map(|&(square, cell)| Some((square, underneath(cell)?))).collect();
        }
        // Arrows would not show under tarstuff, but they do through a mirror.
        self.layer(&cells, |cell| cell.mark.map(Element::Mark));
        self.layer(&cells, |cell| cell.covered.map(Element::Thing));
        self.layer(&cells, |cell| {
            cell.thing.filter(|thing| !matches!(thing, Thing::Tarstuff(_))).map(Element::Thing)
        });
        self.sort_out(&cells, |cell| cell.target.then_some("target"));
    }

    /// Draws the element that `pick` takes from each square.
    fn layer(&mut self, cells: &[(Square, Cell)], pick: impl Fn(Cell) -> Option<Element>) {
        self.lay_elements(cells.iter().filter_map(|&(square, cell)| Some((square, pick(cell)?))));
    }

    /// One layer for each pattern that `pattern` picks.
    fn sort_out(&mut self, cells: &[(Square, Cell)], pattern: impl Fn(Cell) -> Option<&'static str>) {
        let mut layers: BTreeMap<&str, Vec<Square>> = BTreeMap::new();
        for (pattern, square) in cells.iter().filter_map(|&(square, cell)| Some((pattern(cell)?, square))) {
            layers.entry(pattern).or_default().push(square);
        }
        for (pattern, squares) in layers {
            self.lay(pattern, squares);
        }
    }

    /// Joins the centres of each 2x2 block and thickens the outline, so that squares that only touch stay
    /// apart, as they do for a sword. A square in no block is a drop.
    fn tarstuff(&mut self, kind: Kind, squares: Vec<Square>, holds: impl Fn(Square) -> bool) {
        if squares.is_empty() {
            return;
        }
        let is_block = |corner: Corner| corner.squares().into_iter().all(&holds);
        let blocks = self.points(squares.iter().copied().filter(|&square| is_block(Corner(square))));
        let drops = squares.into_iter().filter(|square| !square.corners().into_iter().any(is_block));
        let path = rectangles(blocks.into_iter().map(Point::centre).collect()) + &dots(self.points(drops));
        let picture = Thing::Tarstuff(kind).entry().picture;
        if self.detail == Detail::Full {
            put!(self.body, r##"<path fill="none" stroke="#1d2230" stroke-width="9.5" d="{path}"/>"##);
        }
        put!(
            self.body,
            r#"<path fill="url(#ts-{picture})" stroke="url(#ts-{picture})" stroke-width="8.6" d="{path}"/>"#
        );
        self.list(picture);
    }
}

/// The pattern that hints at a wall or a pit under tarstuff.
fn underneath(cell: Cell) -> Option<&'static str> {
    match cell.kind().and(Some(cell.ground))? {
        Ground::Wall | Ground::Crumbly | Ground::Secret => Some("on-wall"),
        Ground::Pit | Ground::Water => Some("on-pit"),
        _ => None,
    }
}
