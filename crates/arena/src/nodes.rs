//! What players' moves have cost.

/// The moves that a built-in player chose, and the nodes that it looked at for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct NodesUsed {
    /// How many moves they were.
    pub moves: u64,
    /// Their nodes, summed.
    pub nodes: u64,
    /// The nodes of the dearest move.
    pub most: u64,
}

impl NodesUsed {
    /// The nodes of an average move. `None` without moves.
    pub fn mean(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.nodes as f64 / self.moves as f64)
    }

    #[inline]
    pub(crate) fn add_move(&mut self, nodes: u64) {
        self.add(NodesUsed { moves: 1, nodes, most: nodes });
    }

    #[inline]
    pub(crate) fn add(&mut self, other: NodesUsed) {
        self.moves += other.moves;
        self.nodes += other.nodes;
        self.most = self.most.max(other.most);
    }
}
