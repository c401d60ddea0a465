//! `halma-verify`: checks of camps, claims, move counts, move lists and runs.

mod camps;
mod claims;
mod perft;
mod replay;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use halma_lab::app;
use halma_lab::options::{CommonOptions, GameOptions};

const EXAMPLES: &str = "Examples:
  halma-verify camps --rows 5,5,4,3,2 --diagonals 1,2,3,4,5,4
  halma-verify claims --only ladder-distance
  halma-verify perft --game star2 --depth 5
  halma-verify perft --game halma8 --position 'o7/1x6/8/3x4/8/5x2/8/8 o' --depth 3 --divide
  halma-solve transfer --width 100 --out transfer.txt
  halma-verify replay transfer.txt --solo
  halma-tournament run --player easy --player hard --out duel
  halma-verify run duel

Exit 1 means that what was checked does not hold, and exit 2 that the input was bad.";

/// Check statements about Halma and Chinese Checkers by computing them
#[derive(Parser)]
#[command(name = "halma-verify", after_help = EXAMPLES)]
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
    Camps(camps::Arguments),
    Claims(claims::Arguments),
    Perft(perft::Arguments),
    Replay(replay::Arguments),
    Run(run::Arguments),
}

fn main() -> ExitCode {
    app::run(|Arguments { command, game, common }| match command {
        Command::Camps(arguments) => arguments.run(&game.game()?, common.format),
        Command::Claims(arguments) => arguments.run(&game, &common),
        Command::Perft(arguments) => arguments.run(&game.game()?, &common),
        Command::Run(arguments) => arguments.run(&game, &common),
        Command::Replay(arguments) => arguments.run(&game, common.format),
    })
}
