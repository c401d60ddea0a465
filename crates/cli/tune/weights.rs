//! `halma-tune weights`: learning `master`'s evaluation from self-play.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use halma_lab::app::Status;
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::output::Table;
use halma_lab::progress;
use halma_players::{TrainingSettings, Weights};
use serde_json::json;

use crate::Shared;

const EXAMPLES: &str = "Examples:
  halma-tune weights --game grid:7:6:3-2-1 --games 20000 --out small.weights
  halma-tournament run --game grid:7:6:3-2-1 --player master:weights=small.weights --player master --nodes 500 --out trial";

/// The learning curve has this many points.
const STAGES: u64 = 10;

/// Learns master's evaluation of a board from self-play
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Games of self-play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// Nodes for each move of those games; with 1, two sides learn to help each other and not to block
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The share of an error that one position corrects at first; it falls to nothing by the end
    #[arg(long, value_name = "SHARE", default_value_t = TrainingSettings::RATE)]
    rate: f32,
    /// Go on from these weights [default: a plain estimate by distance]
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Learn only cells and the last piece, not pairs of pieces
    #[arg(long)]
    no_pairs: bool,
    /// Let self-play move sideways and back too; better with six directions, unstable on large boards
    #[arg(long)]
    any_move: bool,
    /// The weights file to write, for master:weights=FILE
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub(crate) fn run(arguments: &Arguments, shared: &Shared) -> Result<Status> {
    ensure!(arguments.rate > 0.0 && arguments.rate <= 1.0, "--rate is a share above 0 and up to 1");
    let game = shared.game.game()?;
    let start =
        arguments.load.as_ref().map_or_else(|| Ok(Weights::by_distance(&game)), |path| Weights::read(path, &game))?;
    let mut training = TrainingSettings::new(arguments.games, arguments.nodes, shared.common.seed);
    (training.rate, training.pairs, training.any_move) = (arguments.rate, !arguments.no_pairs, arguments.any_move);
    let out = OutFile::new(&arguments.out)?;
    shared.common.start_threads()?;

    let (bar, mut curve, mut recent) = (progress::bar(training.games, "games"), Vec::new(), Vec::new());
    let learned = start.learn(&game, &training, |progress| {
        bar.set_position(progress.games);
        recent.push(progress.mean_moves);
        if progress.games * STAGES >= training.games * (curve.len() as u64 + 1) {
            let mean = recent.iter().sum::<f64>() / recent.len() as f64;
            curve.push(json!({"games": progress.games, "moves_to_arrive": (mean * 10.0).round() / 10.0}));
            recent.clear();
        }
    });
    drop(bar);
    let table = Table::of_records(&curve);
    deliver([(&out, learned.to_bytes())], || shared.common.format.print(&curve, &table, &table))?;
    Ok(Status::Success)
}
