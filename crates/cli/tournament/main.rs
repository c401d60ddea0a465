//! `halma-tournament`: bulk games between computer players.

mod run;
mod summary;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use halma_lab::options::CommonOptions;

const EXAMPLES: &str = "Examples:
  halma-tournament run --player easy --player medium --player hard --games 400 --out levels
  halma-tournament run --game star3 --long --player hard --player hard:slip=0.1 --games 300 --out slips";

/// Plays tournaments between computer players, and says what their results show
#[derive(Parser)]
#[command(name = "halma-tournament", after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Play a tournament into a folder, or go on with the one that is there
    Run(run::Arguments),
}

fn main() -> ExitCode {
    halma_lab::app::run(|Arguments { command, common }| match command {
        Command::Run(arguments) => run::run(arguments, &common),
    })
}
