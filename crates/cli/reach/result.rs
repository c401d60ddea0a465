//! The result, and its forms for programs.

use halma_lab::output::Table;
use halma_rules::{Cell, Game, Position};
use halma_solve::reach::{JumpGraph, Reach};
use serde_json::{Value, json};

pub(crate) const COLUMNS: [&str; 7] = ["from", "kind", "to", "jumps", "distance", "path", "exact"];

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
        json!({"pieces": self.pieces_json()})
    }

    pub(crate) fn pieces_json(&self) -> Value {
        self.pieces.iter().map(|reach| reach.to_json(self.game.board())).collect()
    }

    pub(crate) fn csv(&self) -> Table {
        let mut table = Table::new(COLUMNS);
        self.rows().into_iter().for_each(|row| table.push_plain(row));
        table
    }

    /// A row for each destination, then one each for a piece's farthest landing and longest chain.
    pub(crate) fn rows(&self) -> Vec<[String; COLUMNS.len()]> {
        let mut rows = Vec::new();
        for reach in &self.pieces {
            let mut push = |kind: &str, path: &[Cell], jumps: usize, exact: bool| {
                let to = path[path.len() - 1];
                let distance = self.game.board().steps_between(reach.from, to).to_string();
                let (jumps, path, exact) = (jumps.to_string(), self.game.board().path_text(path), exact.to_string());
                rows.push([
                    self.name(reach.from).into(),
                    kind.into(),
                    self.name(to).into(),
                    jumps,
                    distance,
                    path,
                    exact,
                ]);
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
        rows
    }

    pub(crate) fn dot(&self) -> String {
        JumpGraph::new(self.game, &self.position, self.pieces.iter().map(|reach| reach.from).collect()).to_dot()
    }
}
