//! The cells that pieces can reach by jumping, and the jumps between them.

use halma_rules::{Cell, Cells, Game, Jump, Position};
use petgraph::dot::{Config, Dot};
use petgraph::graph::{NodeIndex, UnGraph};

/// One component for each piece: the cells that its chains can pass, joined by jumps.
///
/// A jump can be made in reverse, except into the goal under `--chain-lock`, so the graph is undirected. Pieces never share a node,
/// because each is a hurdle or an obstacle to the others and not to itself.
#[derive(Clone, Debug)]
pub struct JumpGraph<'a> {
    pub(super) game: &'a Game,
    pieces: Cells,
    graph: UnGraph<Cell, Cell>,
}

impl<'a> JumpGraph<'a> {
    /// The jump graph of the pieces on these cells.
    pub fn new(game: &'a Game, position: &Position, pieces: Cells) -> JumpGraph<'a> {
        let mut graph = UnGraph::default();
        for from in pieces {
            let (seat, others) =
                (position.piece_at(from).unwrap_or(position.mover()), position.occupied() - from.into());
            let mut nodes = [None; Cell::COUNT];
            let mut next = graph.node_count();
            nodes[from.index()] = Some(graph.add_node(from));
            while next < graph.node_count() {
                let here = NodeIndex::new(next);
                for Jump { hurdle, landing } in game.onward_jumps(seat, graph[here], others) {
                    let there = *nodes[landing.index()].get_or_insert_with(|| graph.add_node(landing));
                    graph.update_edge(here, there, hurdle);
                }
                next += 1;
            }
        }
        JumpGraph { game, pieces, graph }
    }

    /// The graph. A node holds its cell and an edge its hurdle; each piece's start precedes its other nodes.
    pub(super) fn graph(&self) -> &UnGraph<Cell, Cell> {
        &self.graph
    }

    /// The graph in Graphviz's DOT language, with a double ring round each start and hurdles on the edges.
    pub fn to_dot(&self) -> String {
        let name = |cell: &Cell| self.game.board().name(*cell);
        let shape = |cell: &Cell| if self.pieces.contains(*cell) { "doublecircle" } else { "circle" };
        format!(
            "{:?}",
            Dot::with_attr_getters(
                &self.graph,
                &[Config::NodeNoLabel, Config::EdgeNoLabel],
                &|_, edge| format!("label = \"{}\" ", name(edge.weight())),
                &|_, (_, cell)| format!("label = \"{}\" shape = {} ", name(cell), shape(cell)),
            )
        )
    }

    pub(super) fn cells(&self) -> Cells {
        self.graph.node_weights().copied().collect()
    }
}
