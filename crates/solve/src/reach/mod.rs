//! Where a piece can go in one turn: its destinations, its farthest landing and its longest chain.

pub mod best;
mod bound;
mod graph;
pub mod ladder;
mod longest;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use halma_rules::{Board, Cell, Cells, Game, Move, Position};
use serde_json::{Value, json};

pub use graph::JumpGraph;

/// The partial chains that the search for one piece's longest chain may try, unless told otherwise.
pub const WORK_LIMIT: u64 = 1_000_000;

/// A cell on which a move can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Destination {
    /// Where the move ends.
    pub to: Cell,
    /// The fewest jumps that lead there; 0 for a step.
    pub jumps: usize,
    /// The steps that the same journey takes on an empty board.
    pub distance: u32,
    /// A shortest route, from the start on.
    pub path: Vec<Cell>,
}

/// A legal move with the most jumps that never lands twice on a cell, the start included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The start and every landing. A piece that cannot jump has only its start.
    pub path: Vec<Cell>,
    /// Whether the search proved that no chain is longer. If not, this is the best that it found.
    pub exact: bool,
}

impl Chain {
    /// The number of jumps.
    pub fn jumps(&self) -> usize {
        self.path.len() - 1
    }
}

/// All that one piece can do in a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reach {
    /// Where the piece stands.
    pub from: Cell,
    /// Where it can end, in reading order.
    pub destinations: Vec<Destination>,
    /// Its longest chain.
    pub longest_chain: Chain,
}

impl Reach {
    /// The reach of the mover's piece on `from`, under the game's rule options. A finished game has no moves.
    ///
    /// `work_limit` counts partial chains, not time, so the result is the same on every machine.
    pub fn of(game: &Game, position: &Position, from: Cell, work_limit: u64) -> Reach {
        let graph = JumpGraph::new(game, position, from.into());
        Reach::among(game.destinations(position, from), &graph, position, from, work_limit)
    }

    /// The reach of a piece when the direction of play is unknown: camps restrict nothing and end nothing.
    pub fn ignoring_camps(game: &Game, position: &Position, from: Cell, work_limit: u64) -> Reach {
        let graph = JumpGraph::new(game, position, from.into());
        let ends = (graph.cells() | game.board().neighbours(from).collect()) - position.occupied();
        Reach::among(ends, &graph, position, from, work_limit)
    }

    /// The destination at the greatest distance, in any direction. Ties go to fewer jumps, then to reading order.
    pub fn farthest(&self) -> Option<&Destination> {
        self.destinations.iter().min_by_key(|end| (Reverse(end.distance), end.jumps))
    }

    /// One of the `pieces` in the JSON of `halma-reach`.
    pub fn to_json(&self, board: &Board) -> Value {
        let names = |path: &[Cell]| path.iter().map(|&cell| board.name(cell)).collect::<Value>();
        let destination = |Destination { to, jumps, distance, path }: &Destination| json!({"to": board.name(*to), "jumps": jumps, "path": names(path), "distance": distance});
        let chain = &self.longest_chain;
        json!({
            "from": board.name(self.from),
            "destinations": self.destinations.iter().map(destination).collect::<Value>(),
            "farthest": self.farthest().map(destination),
            "longest_chain": {"jumps": chain.jumps(), "path": names(&chain.path), "exact": chain.exact},
        })
    }

    fn among(ends: Cells, graph: &JumpGraph, position: &Position, from: Cell, work_limit: u64) -> Reach {
        let (game, board) = (graph.game, graph.game.board());
        let destination = |to: Cell| {
            let chosen = Move { from, to };
            let path = game.route(position, chosen).expect("every destination has a route");
            let jumps = if chosen.is_jump() { path.len() - 1 } else { 0 };
            Destination { to, jumps, distance: board.steps_between(from, to), path }
        };
        let destinations: Vec<_> = board.in_reading_order(ends).map(destination).collect();
        let locked = if game.rules().chain_lock { game.goal(position.mover()) } else { Cells::EMPTY };
        let mut longest_chain = longest::search(graph, ends, locked, work_limit);
        // A search that was cut very short may not even have matched a shortest route.
        if let Some(deepest) = destinations.iter().max_by_key(|end| end.jumps)
            && deepest.jumps > longest_chain.jumps()
        {
            longest_chain.path.clone_from(&deepest.path);
        }
        Reach { from, destinations, longest_chain }
    }
}
