//! `halma-verify perft`: the number of move sequences of a given length.

use anyhow::Result;
use clap::{Args, value_parser};
use halma_lab::app::Status;
use halma_lab::options::CommonOptions;
use halma_lab::output::Table;
use halma_lab::position::PositionOptions;
use halma_lab::progress;
use halma_rules::{Game, MoveList, Position};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

/// Far beyond what any full board allows in a lifetime, and small enough for the stack.
const MAX_DEPTH: i64 = 32;

/// Count the move sequences of a given length, by walking the whole tree
#[derive(Args)]
pub(crate) struct Arguments {
    /// Plies, up to 32; the time grows with the count, which each ply multiplies by the number of moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_DEPTH))]
    depth: u8,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    position: PositionOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &Game, common: &CommonOptions) -> Result<Status> {
        let (position, depth) = (self.position.position(game)?, usize::from(self.depth));
        common.start_threads()?;
        let branches = depth.checked_sub(1).map(|rest| divide(game, &position, rest));
        let nodes: u64 = branches.as_ref().map_or(1, |branches| branches.iter().map(|(_, nodes)| nodes).sum());

        let mut json = json!({"nodes": nodes, "depth": depth});
        let mut text = format!("{nodes} nodes at depth {depth}\n");
        let mut table = Table::new([if self.divide { "move" } else { "depth" }, "nodes"]);
        if self.divide {
            let branches = branches.into_iter().flatten().sorted().collect_vec();
            json["moves"] =
                branches.iter().map(|(text, nodes)| json!({"move": text, "nodes": nodes})).collect::<Value>();
            branches.into_iter().for_each(|(text, nodes)| table.push_plain([text, nodes.to_string()]));
            text = format!("{table}\n{text}");
        } else {
            table.push_plain([depth as u64, nodes]);
        }
        common.format.print(&json, &table, text)?;
        Ok(Status::Success)
    }
}

/// Each first move, and the sequences of `rest` more plies that follow it.
fn divide(game: &Game, position: &Position, rest: usize) -> Vec<(String, u64)> {
    let mut moves = MoveList::new();
    game.list_moves(position, &mut moves);
    let bar = progress::bar(moves.len() as u64, "first moves");
    let counts = moves.iter().collect_vec().into_par_iter().with_max_len(1);
    let counts = counts.map(|chosen| (game.move_text(chosen), game.perft(&game.after(position, chosen), rest)));
    counts.inspect(|_| bar.inc(1)).collect()
}
