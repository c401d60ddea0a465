//! `halma-engine`: a built-in player for other programs to drive.

mod bench;
mod csci561;
mod dialect;
mod go;
mod searcher;
mod session;
mod setup;

use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;
use halma_players::{Kind, Player, PlayerSpec};
use halma_rules::Game;

const EXAMPLES: &str = "Examples:
  printf 'ugi\\nposition startpos moves b2-d4\\ngo movetime 100\\n' | halma-engine
  halma-engine --game star2 --player medium
  printf 'SINGLE\\nBLACK\\n1.0\\nB...\\n....\\n....\\n...W\\n' > input.txt
  halma-engine --csci561 --game grid:4:8:1
  printf 'ccp\\nposition startpos\\ngo movetime 100\\n' | halma-engine
  halma-engine bench

master searches on one thread unless --threads gives more. Only bench has a --format.";

/// Offers a built-in player over the Universal Game Interface or CCP, on standard input and output
#[derive(Parser)]
#[command(name = "halma-engine", after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The player, as NAME[:key=value,…]
    #[arg(long, value_name = "PLAYER", default_value = "master")]
    player: String,
    /// Answer ./input.txt with ./output.txt and end, under the rules of the course CSCI 561 unless others are given
    #[arg(long)]
    csci561: bool,
    /// Call a game a draw after this many moves by each seat [default: 300, or that of the --preset]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    move_cap: Option<u32>,
    #[command(flatten)]
    roster: RosterOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Search fixed games with master; the node total is the signature of its search and evaluation
    Bench,
}

fn main() -> ExitCode {
    halma_lab::app::run(|arguments: Arguments| {
        match arguments.command {
            Some(Command::Bench) => bench::run(arguments.common.format)?,
            None if arguments.csci561 => csci561::answer(&arguments)?,
            None => session::serve(&arguments)?,
        }
        Ok(Status::Success)
    })
}

/// The player, with this many threads if it can use them.
fn build(player: &PlayerSpec, threads: Option<u16>, game: &Game) -> anyhow::Result<Box<dyn Player>> {
    let threads = threads.filter(|_| matches!(player.kind(), Kind::Master(_)));
    let with_threads = threads.map(|threads| player.clone().with("threads", &threads.to_string())).transpose()?;
    Ok(with_threads.as_ref().unwrap_or(player).build(game)?)
}
