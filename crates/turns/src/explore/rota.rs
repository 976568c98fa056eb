//! Shares effort between ways of searching. It counts turns and not time, so a run can be repeated.

pub(super) struct Rota<T: 'static> {
    /// Each way, with its share and roughly what one go at it costs, in turns.
    ways: &'static [(T, u64, u64)],
    spent: Vec<u64>,
}

impl<T: Copy> Rota<T> {
    pub(super) fn new(ways: &'static [(T, u64, u64)]) -> Self {
        Self { ways, spent: vec![0; ways.len()] }
    }

    /// The way that is furthest behind even after one more go, and its number.
    pub(super) fn next(&self) -> (usize, T) {
        let standing = |&number: &usize| {
            let (_, share, cost) = self.ways[number];
            (self.spent[number] + cost) / share
        };
        let number = (0..self.ways.len()).min_by_key(standing).unwrap_or(0);
        (number, self.ways[number].0)
    }

    pub(super) fn charge(&mut self, number: usize, turns: u64) {
        self.spent[number] += turns;
    }
}
