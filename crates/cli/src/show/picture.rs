//! Draws a room with its coordinates, and lays pictures out on the page.

use console::{Alignment, Style, measure_text_width, pad_str, style};
use tarstuff_puzzle::turns::{Cell, Ground};
use tarstuff_puzzle::{Kind, Room, Square};

use super::signs::{self, Legend, PLAYER};

/// The columns that the row numbers take.
pub(super) const MARGIN: usize = 3;
const GAP: &str = "    ";

/// A room being drawn. Each square takes `cell` columns, and shows its sign in the last two.
pub(super) struct Picture {
    width: usize,
    cell: usize,
    squares: Vec<String>,
    cells: Vec<Cell>,
    /// The square at its top left.
    origin: Square,
    /// The symbols for the line below each row; empty when no corner is marked.
    corners: Vec<Option<char>>,
}

impl Picture {
    /// A room of the cut model.
    pub(super) fn new(room: &Room, cell: usize) -> Self {
        Self::of(room.width(), cell, room.squares().map(|square| room[square].into()))
    }

    /// The part of a room from one square to another.
    pub(super) fn part(room: &Room, first: Square, last: Square) -> Self {
        let squares = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Square::new(x, y)));
        let width = (first.x..=last.x).count();
        Self { origin: first, ..Self::of(width, 2, squares.map(|square| room[square].into())) }
    }

    /// These squares, in reading order.
    pub(super) fn of(width: usize, columns: usize, cells: impl Iterator<Item = Cell>) -> Self {
        let text = |cell| match signs::of_cell(cell) {
            sign if sign == Ground::Wall.entry().sign => sign.chars().cycle().take(columns).collect(),
            sign => format!("{sign:>columns$}"),
        };
        let cells: Vec<Cell> = cells.collect();
        let squares = cells.iter().map(|&cell| ink(cell).apply_to(text(cell)).to_string()).collect();
        Self { width, cell: columns, squares, cells, origin: Square::new(0, 0), corners: Vec::new() }
    }

    fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    fn position(&self, square: Square) -> Option<usize> {
        let x = usize::try_from(square.x - self.origin.x).ok()?;
        let y = usize::try_from(square.y - self.origin.y).ok()?;
        (x < self.width && y < self.height()).then(|| y * self.width + x)
    }

    /// Writes over a square. Neighbours differ in colour, so that labels that touch can be told apart.
    pub(super) fn label(&mut self, square: Square, text: &str) {
        if let Some(position) = self.position(square) {
            let ink = Style::new().bold().color256(if square.x % 2 == 0 { 226 } else { 231 });
            let ink = ink.on_color256(self.cells[position].kind().map_or(240, shade));
            self.squares[position] = ink.apply_to(format!("{text:>0$}", self.cell)).to_string();
        }
    }

    pub(super) fn label_starts(&mut self, room: &Room) {
        for &start in &room.starts {
            self.label(start, PLAYER);
        }
    }

    /// Writes over a square's tarstuff, but not over a wall or a pit below that.
    pub(super) fn mark(&mut self, square: Square, symbol: char) {
        if let Some(position) = self.position(square) {
            let ground = self.cells[position].ground;
            let below = ground.entry().sign.chars().last().filter(|_| ground != Ground::Floor);
            self.label(square, &String::from_iter(below.into_iter().chain([symbol])));
        }
    }

    /// Writes a symbol that needs no attention.
    pub(super) fn note(&mut self, square: Square, symbol: char) {
        if let Some(position) = self.position(square) {
            self.squares[position] = format!("{symbol:>0$}", self.cell);
        }
    }

    /// Marks the corner to the south-east of a square.
    pub(super) fn mark_corner(&mut self, square: Square, symbol: char) {
        if let Some(position) = self.position(square) {
            self.corners.resize(self.squares.len(), None);
            self.corners[position] = Some(symbol);
        }
    }

    pub(super) fn lines(&self, title: &str) -> Vec<String> {
        let width = self.width;
        let mut lines = vec![style(title).bold().to_string(), style(self.ruler()).dim().to_string()];
        for (y, row) in self.squares.chunks(width).enumerate() {
            let number = self.origin.y + y as i32;
            lines.push(format!("{}{}", style(format!("{number:>MARGIN$}")).dim(), row.concat()));
            if !self.corners.is_empty() && y + 1 < self.height() {
                let marks = self.corners[y * width..][..width].iter();
                let marks: String =
                    marks.map(|mark| format!("{:>1$}", mark.unwrap_or(' '), self.cell)).collect();
                lines.push(format!("{:MARGIN$} {}", "", style(marks.trim_end()).bold()));
            }
        }
        lines
    }

    /// Numbers every column if the numbers stay apart, and else every fifth.
    fn ruler(&self) -> String {
        let last = self.origin.x + self.width as i32 - 1;
        let step = if last.to_string().len() < self.cell { 1 } else { 5 };
        let mut ruler = String::new();
        for (at, x) in (self.origin.x..=last).enumerate().filter(|(_, x)| x % step == 0) {
            let columns = MARGIN + (at + 1) * self.cell - ruler.len();
            ruler += &format!("{x:>columns$}");
        }
        ruler
    }
}

/// The signs in this room, with their meanings.
pub(super) fn legend(room: &Room) -> Vec<String> {
    let mut legend = Legend::default();
    for square in room.squares() {
        legend.add_cell(square, room[square].into());
    }
    if !room.starts.is_empty() {
        legend.add(PLAYER, "player");
    }
    legend.entries()
}

fn ink(cell: Cell) -> Style {
    let is_bare = cell.thing.is_none() && cell.mark.is_none() && !cell.target;
    match (cell.kind(), cell.ground) {
        (Some(kind), _) => Style::new().color256(250).on_color256(shade(kind)),
        (None, Ground::Wall) => Style::new().color256(242).on_color256(238),
        (None, Ground::Floor | Ground::Pit) if is_bare => Style::new().dim(),
        (None, _) if is_bare => Style::new(),
        (None, _) => Style::new().bold(),
    }
}

/// Blue, red and green, as in the game.
fn shade(kind: Kind) -> u8 {
    match kind {
        Kind::Tar => 19,
        Kind::Mud => 88,
        Kind::Gel => 22,
    }
}

/// Puts pictures of one height side by side as far as the page allows, and the rest below.
pub(super) fn lay_out(pictures: Vec<Vec<String>>, page_width: usize) -> String {
    let width = |lines: &[String]| lines.iter().map(|line| measure_text_width(line)).max().unwrap_or(0);
    let mut bands: Vec<Vec<String>> = Vec::new();
    for picture in pictures {
        match bands.last_mut().map(|band| (width(band), band)) {
            Some((used, band)) if used + GAP.len() + width(&picture) <= page_width => {
                for (line, more) in band.iter_mut().zip(&picture) {
                    *line = format!("{}{GAP}{more}", pad_str(line, used, Alignment::Left, None));
                }
            }
            _ => bands.push(picture),
        }
    }
    bands.iter().map(|band| band.join("\n") + "\n\n").collect()
}
