//! What a search needs to know about a game.

/// The cost of a move or of a whole solution. Totals must stay below `Cost::MAX`.
pub type Cost = u32;

/// States, moves and a goal. A solution is a line of moves from a start to a state where one may
/// stop. It costs the sum of its moves plus the [`finish`](Self::finish), and less is better.
///
/// A state is a fixed number of words, and two states are the same when their words are.
pub trait Game: Sync {
    /// One thread's working space, so that no call has to allocate. What it holds must not change
    /// any answer.
    type Scratch: Send;

    /// How many words each state has.
    fn words(&self) -> usize;

    /// A fresh working space.
    fn scratch(&self) -> Self::Scratch;

    /// Emits every state from which play may begin.
    fn starts(&self, emit: impl FnMut(&[u64]));

    /// Emits the state after each move, with the move's cost, which may be zero. Among moves that
    /// look equally good, A* tries the last one first.
    fn successors(&self, state: &[u64], scratch: &mut Self::Scratch, emit: impl FnMut(&[u64], Cost));

    /// Whether all moves cost the same. Breadth-first search then stores nothing but the states.
    fn has_uniform_cost(&self) -> bool {
        false
    }

    /// The extra cost of stopping here, or `None` if the goal is not met.
    fn finish(&self, state: &[u64], scratch: &mut Self::Scratch) -> Option<Cost>;

    /// At most the least cost still to pay from here, the finish included. `None` promises that the
    /// goal cannot be met any more. Only A* asks.
    fn estimate(&self, _state: &[u64], _scratch: &mut Self::Scratch) -> Option<Cost> {
        Some(0)
    }
}
