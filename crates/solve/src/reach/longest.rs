//! The longest chain: a longest simple path in the jump graph, by branch and bound.

use std::collections::HashMap;

use halma_rules::{Cell, Cells};

use super::bound::{Network, members};
use super::{Chain, JumpGraph};

/// The most states that one search remembers, which keeps it within about 50 MB.
const MAX_REMEMBERED: usize = 900_000;

/// The longest chain that ends on one of `ends`, in the graph of a single piece. Once among the `locked`
/// cells, it stays there.
pub(super) fn search(jumps: &JumpGraph, ends: Cells, locked: Cells, work_limit: u64) -> Chain {
    let graph = jumps.graph();
    let cells: Vec<Cell> = graph.node_weights().copied().collect();
    let neighbours = graph.node_indices().map(|node| graph.neighbors(node).map(|next| 1 << next.index()).sum());
    let [ends, locked] = [ends, locked]
        .map(|set| (0..cells.len()).filter(|&node| set.contains(cells[node])).map(|node| 1 << node).sum());
    let mut search = Search {
        network: Network::new(neighbours.collect(), ends),
        locked,
        path: vec![0],
        best: vec![0],
        arrivals: HashMap::new(),
        work_left: work_limit,
        exact: true,
    };
    search.extend(0, !1);
    Chain { path: search.best.iter().map(|&node| cells[node]).collect(), exact: search.exact }
}

struct Search {
    network: Network,
    locked: u64,
    path: Vec<usize>,
    best: Vec<usize>,
    /// For a node and the nodes still within reach, the longest path that has come to that state.
    arrivals: HashMap<(usize, u64), usize>,
    work_left: u64,
    exact: bool,
}

impl Search {
    /// Tries the continuations of the path, which ends on `node`.
    fn extend(&mut self, node: usize, free: u64) {
        let length = self.path.len();
        if length > self.best.len() && self.network.ends >> node & 1 == 1 {
            self.best.clone_from(&self.path);
        }
        let (free, more) =
            self.network.prospects(node, if self.locked >> node & 1 == 1 { free & self.locked } else { free });
        if length + more <= self.best.len() || !self.is_best_arrival(node, free) {
            return;
        }
        // Warnsdorff's rule: taking the cells with fewest exits first finds long chains early.
        let mut landings: Vec<_> = members(self.network.neighbours[node] & free).collect();
        landings.sort_by_key(|&next| self.network.exits(next, free));
        for next in landings {
            if length + more <= self.best.len() {
                return;
            }
            if self.work_left == 0 {
                self.exact = false;
                return;
            }
            self.work_left -= 1;
            self.path.push(next);
            self.extend(next, free & !(1 << next));
            self.path.pop();
        }
    }

    /// The same state has the same continuations, so only a longer way into it is worth following.
    fn is_best_arrival(&mut self, node: usize, free: u64) -> bool {
        let is_best = self.arrivals.get(&(node, free)).is_none_or(|&known| known < self.path.len());
        if is_best && self.arrivals.len() < MAX_REMEMBERED {
            self.arrivals.insert((node, free), self.path.len());
        }
        is_best
    }
}
