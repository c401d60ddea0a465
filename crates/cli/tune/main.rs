//! `halma-tune`: finding players' settings by playing games.

mod fields;
mod imitate;
mod levels;
mod matches;
mod spsa;
mod sweep;
mod weights;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;

const EXAMPLES: &str = "Examples:
  halma-tune levels --game star2 --count 3 --gap 150 --out levels.toml
  halma-tune sweep --game star2 --out sweep
  halma-tune spsa --game star2 --player hard --param slip=0.8:0:1 --out slip
  halma-tune weights --game grid:7:6:3-2-1 --out small.weights";

/// Calibrates levels and tunes players
#[derive(Parser)]
#[command(name = "halma-tune", after_help = EXAMPLES, arg_required_else_help = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

/// The options that every subcommand takes.
#[derive(Args)]
struct Shared {
    #[command(flatten)]
    roster: RosterOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    log: halma_lab::limits::EngineLogOption,
}

#[derive(Subcommand)]
enum Command {
    Levels(levels::Arguments),
    Imitate(imitate::Arguments),
    Spsa(spsa::Arguments),
    Sweep(sweep::Arguments),
    Weights(weights::Arguments),
}

fn main() -> ExitCode {
    halma_lab::app::run(|Arguments { command, shared }| match shared.log.start().map(|()| command)? {
        Command::Levels(arguments) => levels::run(&arguments, &shared),
        Command::Imitate(arguments) => imitate::run(&arguments, &shared),
        Command::Spsa(arguments) => spsa::run(&arguments, &shared),
        Command::Weights(arguments) => weights::run(&arguments, &shared),
        Command::Sweep(arguments) => sweep::run(&arguments, &shared),
    })
}
