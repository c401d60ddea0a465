//! `halma-solve`: records and proofs.

mod answer;
mod fit;
mod method;
mod mistakes;
mod proof;
mod prove;
mod shortest_game;
mod state;
mod table;
mod transfer;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use halma_lab::app;
use halma_lab::options::{CommonOptions, GameOptions};

const EXAMPLES: &str = "Examples:
  halma-solve transfer --seconds 60 --out transfer.txt
  halma-solve transfer --exact --game star2
  halma-solve shortest-game --game halma8
  halma-solve shortest-game --length 53 --state search.json
  halma-solve prove --only halma8
  halma-solve fit --game grid:9:4:3-2-1 --generations 5 --out ranking.toml
  halma-solve table --game grid:7:6:2 --win filled

Ctrl-C ends a search early, with the best result so far.";

/// Search for the shortest lines of play, and prove them where the board is small enough
#[derive(Parser)]
#[command(name = "halma-solve", after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Subcommand)]
enum Command {
    Transfer(transfer::Arguments),
    ShortestGame(shortest_game::Arguments),
    Prove(prove::Arguments),
    Fit(fit::Arguments),
    Table(Box<table::Arguments>),
}

fn main() -> ExitCode {
    app::run(|Arguments { command, game, common }| match command {
        Command::Transfer(arguments) => arguments.run(&game, &common),
        Command::ShortestGame(arguments) => arguments.run(&game, &common),
        Command::Prove(arguments) => arguments.run(&common),
        Command::Fit(arguments) => arguments.run(&game, &common),
        Command::Table(arguments) => arguments.run(&game, &common),
    })
}
