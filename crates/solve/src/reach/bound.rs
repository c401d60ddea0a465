//! An upper bound on the jumps that a chain can still make.
//!
//! A chain stays in one parity plane, so a piece's jump graph has at most 64 nodes and a set of them is a `u64`.
//!
//! A chain that leaves a biconnected block can never come back, so it follows one branch of the tree of
//! blocks; dead ends are blocks of their own. Within a block, it cannot visit two nodes of an independent
//! set in a row, so the nodes outside that set ration its length.

/// The members of a set of nodes, lowest first.
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let node = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(node)
    })
}

/// One piece's jump graph as bit sets. Node 0 is the start.
pub(super) struct Network {
    pub(super) neighbours: Vec<u64>,
    /// The nodes on which the rules let a move end.
    pub(super) ends: u64,
    independent_sets: [u64; 3],
}

impl Network {
    pub(super) fn new(neighbours: Vec<u64>, ends: u64) -> Network {
        let mut network = Network { neighbours, ends, independent_sets: [0; 3] };
        let (mut layers, mut frontier, mut depth) = ([0; 2], 1, 0);
        while frontier != 0 {
            layers[depth % 2] |= frontier;
            frontier = network.around(frontier) & !(layers[0] | layers[1]);
            depth += 1;
        }
        // In a bipartite graph the first two are its colour classes.
        let pools = [layers[0], layers[1], layers[0] | layers[1]];
        network.independent_sets = pools.map(|pool| network.independent_set(pool));
        network
    }

    /// A network that is quicker to make and has a weaker bound. A chain may start and end anywhere.
    pub(super) fn without_rationing(neighbours: Vec<u64>) -> Network {
        Network { neighbours, ends: u64::MAX, independent_sets: [0; 3] }
    }

    fn around(&self, set: u64) -> u64 {
        members(set).fold(0, |all, node| all | self.neighbours[node])
    }

    /// A large set of nodes of which no two are neighbours, picked greedily.
    fn independent_set(&self, mut pool: u64) -> u64 {
        let mut set = 0;
        while let Some(node) = members(pool).min_by_key(|&node| self.exits(node, pool)) {
            set |= 1 << node;
            pool &= !(1 << node | self.neighbours[node]);
        }
        set
    }

    /// The number of jumps from a node to the free ones.
    pub(super) fn exits(&self, node: usize, free: u64) -> u32 {
        (self.neighbours[node] & free).count_ones()
    }

    /// The free nodes that a chain can still reach from a node, and a bound on its further jumps.
    pub(super) fn prospects(&self, node: usize, free: u64) -> (u64, usize) {
        let mut walk = BlockWalk { network: self, open: free | 1 << node, seen: 0, depths: [0; 64] };
        let jumps = walk.visit(node, 0).hanging;
        (walk.seen & free, jumps)
    }

    /// The most jumps within a block that is entered at `entry` and has these other nodes.
    fn most_jumps_in(&self, entry: usize, block: u64) -> usize {
        let rationed = |set: &u64| 2 * (block & !set).count_ones() + u32::from(set >> entry & 1 == 0);
        self.independent_sets.iter().map(rationed).fold(block.count_ones(), u32::min) as usize
    }
}

/// Hopcroft and Tarjan's depth-first search for biconnected blocks.
struct BlockWalk<'a> {
    network: &'a Network,
    open: u64,
    seen: u64,
    depths: [u8; 64],
}

/// What the search learns below a node.
struct Subtree {
    /// The least depth to which an edge leads back.
    low: u8,
    /// The node, and those below it in the block that it shares with its parent.
    block: u64,
    /// The bound for a chain that goes from the node into a block below it.
    hanging: usize,
    /// The greatest such bound among the other nodes of `block`.
    beyond: usize,
}

impl BlockWalk<'_> {
    fn visit(&mut self, node: usize, depth: u8) -> Subtree {
        self.seen |= 1 << node;
        self.depths[node] = depth;
        let around = self.network.neighbours[node] & self.open;
        let low = members(around & self.seen).map(|above| self.depths[above]).fold(depth, u8::min);
        let mut here = Subtree { low, block: 1 << node, hanging: 0, beyond: 0 };
        while let Some(child) = members(around & !self.seen).next() {
            let below = self.visit(child, depth + 1);
            let onward = below.hanging.max(below.beyond);
            if below.low < depth {
                here.low = here.low.min(below.low);
                here.block |= below.block;
                here.beyond = here.beyond.max(onward);
            } else if onward > 0 || below.block & self.network.ends != 0 {
                here.hanging = here.hanging.max(self.network.most_jumps_in(node, below.block) + onward);
            }
        }
        here
    }
}
