//! Simulated annealing on where the hurdles stand, for chains too long for a complete search.

use crate::Control;
use halma_rules::{Board, Cell, Cells};
use halma_stats::Rng;

use super::plane::{Plane, hurdles_of};
use crate::reach::bound::{Network, members};

/// The partial chains that one layout gets from each start.
const TRIES: u64 = 30;
/// The rotations that one layout gets.
const ROTATIONS: u64 = 64;
/// Weighing a partial chain here takes about as long as this many in the complete search.
const COST: u64 = 8;
/// A run cools in this many stages.
const STAGES: u64 = 4;

pub(super) struct Annealer<'a> {
    pub(super) board: &'a Board,
    pub(super) plane: &'a Plane,
    pub(super) rng: Rng,
    pub(super) control: &'a Control,
}

impl Annealer<'_> {
    /// The longest chain met with this many pieces, starting from the hurdles of `seed`, which may be empty.
    pub(super) fn run(&mut self, seed: &[Cell], pieces: usize, work_limit: u64) -> Vec<Cell> {
        let useful = |cell: &Cell| !self.plane.crossings[cell.index()].is_empty();
        let places: Vec<Cell> = self.board.cells().iter().filter(useful).collect();
        if places.is_empty() {
            return Vec::new();
        }
        let mut hurdles: Vec<Cell> = hurdles_of(self.board, seed).iter().collect();
        while hurdles.len() > pieces {
            hurdles.swap_remove(self.rng.below(hurdles.len()));
        }
        hurdles.resize_with(pieces, || places[self.rng.below(places.len())]);

        let node = |cell| self.plane.cells.iter().position(|known| known == cell);
        // The seed is a path of this layout only if no piece was added or taken away, so it sets no standard.
        let mut chain: Vec<usize> = seed.iter().filter_map(node).collect();
        let (mut best, mut work) = (Vec::new(), 0);
        while work < work_limit / COST && !self.control.should_stop() {
            // The odds against accepting each jump lost. With few pieces each carries many jumps, so they are lower.
            let stage = work / (work_limit / COST).div_ceil(STAGES);
            let odds = 2 + ((pieces * pieces) << stage) / 64;
            let loss = std::iter::repeat_with(|| self.rng.below(odds)).take_while(|&roll| roll == 0).count();
            let moved = self.rng.below(pieces);
            let old = std::mem::replace(&mut hurdles[moved], places[self.rng.below(places.len())]);
            let least = if best.is_empty() { 0 } else { chain.len().saturating_sub(loss) };
            let mut walk = Walk { least, ..Walk::default() };
            walk.search(self.jumps_over(hurdles.iter().copied().collect()), &chain, &mut self.rng);
            work += 1 + walk.work;
            if walk.best.is_empty() {
                hurdles[moved] = old;
                continue;
            }
            chain = walk.best;
            if chain.len() > best.len() {
                best.clone_from(&chain);
            }
        }
        self.plane.cells_of(&best)
    }

    /// The neighbours of each node.
    fn jumps_over(&self, hurdles: Cells) -> Vec<u64> {
        let mut neighbours = vec![0; self.plane.cells.len()];
        let crossings = hurdles.iter().flat_map(|hurdle| &self.plane.crossings[hurdle.index()]);
        for hop in crossings.filter(|hop| (hop.clear & hurdles).is_empty()) {
            neighbours[hop.from] |= 1 << hop.to;
            neighbours[hop.to] |= 1 << hop.from;
        }
        neighbours
    }
}

/// A short search for a long path in one layout.
#[derive(Default)]
struct Walk {
    /// The fewest nodes of a path that is of interest.
    least: usize,
    path: Vec<usize>,
    best: Vec<usize>,
    work: u64,
}

impl Walk {
    /// Mends the previous path, and starts afresh from one of its ends and from a node with few exits.
    fn search(&mut self, neighbours: Vec<u64>, previous: &[usize], rng: &mut Rng) {
        // Most layouts fail here: a path has at most two dead ends.
        let with_exits = |count| neighbours.iter().filter(|exits| exits.count_ones() >= count).count();
        if with_exits(1).min(with_exits(2) + 2) < self.least {
            return;
        }
        let mut nodes: Vec<usize> = (0..neighbours.len()).filter(|&node| neighbours[node] != 0).collect();
        nodes.sort_by_key(|&node| neighbours[node].count_ones());
        self.mend(&neighbours, previous, rng);
        let network = Network::without_rationing(neighbours);
        for &start in previous.first().into_iter().chain(nodes.first()) {
            self.extend(&network, start, !(1 << start), self.work + TRIES);
        }
    }

    /// Grows the longest surviving stretch of a path by Pósa's rotations: an end that is next to an earlier node
    /// joins it, and that node's successor becomes the end.
    fn mend(&mut self, neighbours: &[u64], previous: &[usize], rng: &mut Rng) {
        let stretches = previous.chunk_by(|&from, &to| neighbours[from] >> to & 1 == 1);
        let Some(mut path) = stretches.max_by_key(|stretch| stretch.len()).map(<[usize]>::to_vec) else { return };
        let mut visited: u64 = path.iter().map(|&node| 1 << node).sum();
        for _ in 0..ROTATIONS {
            if rng.below(4) == 0 {
                path.reverse();
            }
            while let Some(next) = members(neighbours[path[path.len() - 1]] & !visited)
                .min_by_key(|&next| (neighbours[next] & !visited).count_ones())
            {
                visited |= 1 << next;
                path.push(next);
            }
            let exits = neighbours[path[path.len() - 1]];
            let pivot = members(exits).nth(rng.below(exits.count_ones().max(1) as usize));
            if let Some(at) = path.iter().position(|&node| Some(node) == pivot) {
                path[at + 1..].reverse();
            }
        }
        self.work += ROTATIONS / 8;
        if path.len() >= self.least {
            (self.least, self.best) = (path.len() + 1, path);
        }
    }

    fn extend(&mut self, network: &Network, node: usize, mut free: u64, work_limit: u64) {
        self.path.push(node);
        if self.path.len() >= self.least {
            self.best.clone_from(&self.path);
            self.least = self.path.len() + 1;
        }
        let (mut landings, mut more) = (network.neighbours[node] & free, Cell::COUNT);
        // The bound is dear, and pays only where there is a choice.
        if landings.count_ones() > 1 || self.path.len() == 1 {
            self.work += 1;
            (free, more) = network.prospects(node, free);
        }
        while self.path.len() + more >= self.least
            && self.work < work_limit
            && let Some(next) = members(landings).min_by_key(|&next| network.exits(next, free))
        {
            landings &= !(1 << next);
            self.extend(network, next, free & !(1 << next), work_limit);
        }
        self.path.pop();
    }
}
