//! The squares on which a part has choices, and which of them lie near each other.

use tarstuff_puzzle::{Corner, Square};

use crate::sets::circuit::{Circuit, Lists, Var};
use crate::sets::parts::Part;

/// How far to look for the neighbours of a site, and how many to keep.
const REACH: i32 = 3;
const MOST_NEIGHBOURS: usize = 25;

/// A square with choices, by its index.
pub(super) type Site = usize;

pub(super) struct Sites {
    squares: Vec<Square>,
    /// The site of each fact that is a choice.
    homes: Vec<u32>,
    choices: Lists<Var>,
    neighbours: Lists<u32>,
    /// For each site, its south-east corner, if that costs something while it stays.
    stakes: Vec<Option<Var>>,
}

impl Sites {
    pub(super) fn new(part: &Part) -> Self {
        let circuit = &part.circuit;
        let mut squares: Vec<Square> = circuit.choices().map(|choice| circuit.place(choice)).collect();
        squares.sort_unstable();
        squares.dedup();

        let mut homes = vec![0; circuit.len()];
        let mut filed = Vec::new();
        for choice in circuit.choices() {
            let site = squares.partition_point(|&square| square < circuit.place(choice));
            homes[choice] = site as u32;
            filed.push((site, choice));
        }
        let mut stakes = vec![None; squares.len()];
        for &gone in part.squares_at_stake().flat_map(|free| circuit.inputs(free)) {
            if let Some(Corner(square)) = circuit.corner(gone)
                && let Ok(site) = squares.binary_search(&square)
            {
                stakes[site] = Some(gone);
            }
        }
        let choices = Lists::grouped(squares.len(), &filed);
        Self { neighbours: neighbours(&squares), squares, homes, choices, stakes }
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(super) fn square(&self, site: Site) -> Square {
        self.squares[site]
    }

    pub(super) fn of(&self, choice: Var) -> Site {
        self.homes[choice] as usize
    }

    pub(super) fn nearest_to(&self, circuit: &Circuit, var: Var) -> Site {
        let Square { x, y } = circuit.place(var);
        let distance = |&site: &Site| (self.squares[site].x - x).abs() + (self.squares[site].y - y).abs();
        (0..self.len()).min_by_key(distance).expect("a part has a choice")
    }

    pub(super) fn choices(&self, site: Site) -> &[Var] {
        self.choices.get(site)
    }

    /// Up to so many sites round this one, nearest first, and so itself first of all.
    pub(super) fn around(&self, site: Site, count: usize) -> impl ExactSizeIterator<Item = Site> {
        self.neighbours.get(site).iter().take(count).map(|&near| near as usize)
    }

    pub(super) fn stake(&self, site: Site) -> Option<Var> {
        self.stakes[site]
    }

    /// How much of a cut a fractional play makes on each site. An empty one makes none.
    pub(super) fn shares(&self, point: &[f32]) -> Vec<f32> {
        let share =
            |site| self.choices(site).iter().filter_map(|choice| point.get(choice.index())).sum::<f32>();
        (0..self.len()).map(|site| share(site).min(1.0)).collect()
    }
}

fn neighbours(squares: &[Square]) -> Lists<u32> {
    let mut offsets: Vec<(i32, i32)> =
        (-REACH..=REACH).flat_map(|dx| (-REACH..=REACH).map(move |dy| (dx, dy))).collect();
    offsets.sort_by_key(|&(dx, dy)| dx * dx + dy * dy);
    let mut neighbours = Lists::new();
    for square in squares {
        let sites = offsets.iter().filter_map(|&(dx, dy)| squares.binary_search(&square.offset(dx, dy)).ok());
        neighbours.push(sites.take(MOST_NEIGHBOURS).map(|site| site as u32));
    }
    neighbours
}
