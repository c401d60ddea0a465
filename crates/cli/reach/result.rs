//! The result, and its forms for programs.

use halma_analysis::reach::{JumpGraph, Reach};
use halma_lab::output::Table;
use halma_rules::{Cell, Game, Position};
use serde_json::{Value, json};

/// The reach of some pieces of one position.
pub(crate) struct Survey<'a> {
    pub(crate) game: &'a Game,
    pub(crate) position: Position,
    pub(crate) has_direction: bool,
    pub(crate) pieces: Vec<Reach>,
}

impl Survey<'_> {
    pub(crate) fn name(&self, cell: Cell) -> &str {
        self.game.board().name(cell)
    }

    pub(crate) fn json(&self) -> Value {
        json!({"pieces": self.pieces.iter().map(|reach| reach.to_json(self.game.board())).collect::<Value>()})
    }

    /// A row for each destination, then one each for a piece's farthest landing and longest chain.
    pub(crate) fn csv(&self) -> Table {
        let mut table = Table::new(["from", "kind", "to", "jumps", "distance", "path", "exact"]);
        for reach in &self.pieces {
            let mut push = |kind: &str, path: &[Cell], jumps: usize, exact: bool| {
                let to = path[path.len() - 1];
                let distance = self.game.board().steps_between(reach.from, to).to_string();
                let (jumps, path, exact) = (jumps.to_string(), self.game.board().path_text(path), exact.to_string());
                table.push([self.name(reach.from), kind, self.name(to), &jumps, &distance, &path, &exact]);
            };
            for end in &reach.destinations {
                push("destination", &end.path, end.jumps, true);
            }
            if let Some(end) = reach.farthest() {
                push("farthest", &end.path, end.jumps, true);
            }
            let chain = &reach.longest_chain;
            push("longest_chain", &chain.path, chain.jumps(), chain.exact);
        }
        table
    }

    pub(crate) fn dot(&self) -> String {
        JumpGraph::new(self.game, &self.position, self.pieces.iter().map(|reach| reach.from).collect()).to_dot()
    }
}
