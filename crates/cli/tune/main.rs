//! `halma-tune`: finding players' settings by playing games.

mod fields;
mod levels;
mod spsa;
mod sweep;
mod weights;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;

/// Calibrates levels and tunes players
#[derive(Parser)]
#[command(name = "halma-tune", arg_required_else_help = true)]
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
}

#[derive(Subcommand)]
enum Command {
    Levels(levels::Arguments),
    Spsa(spsa::Arguments),
    Sweep(sweep::Arguments),
    Weights(weights::Arguments),
}

fn main() -> ExitCode {
    halma_lab::app::run(|Arguments { command, shared }| match command {
        Command::Levels(arguments) => levels::run(&arguments, &shared),
        Command::Spsa(arguments) => spsa::run(&arguments, &shared),
        Command::Weights(arguments) => weights::run(&arguments, &shared),
        Command::Sweep(arguments) => sweep::run(&arguments, &shared),
    })
}
