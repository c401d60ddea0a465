//! `halma-tournament`: bulk games between computer players.

mod crowd;
mod duel;
mod import;
mod lead;
mod merge;
mod question;
mod ratings;
mod run;
mod schedule;
mod show;
mod sprt;
mod stats;
mod study;
mod submit;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use halma_arena::{Manifest, Shard};
use halma_experiments::question::QuestionFolder;
use halma_lab::options::CommonOptions;

const EXAMPLES: &str = "Examples:
  halma-tournament run --player easy --player medium --player hard --games 400 --out levels
  halma-tournament run --game star3 --long --player hard --player hard:slip=0.1 --games 300 --out slips
  halma-tournament run --player hard --player medium --sprt --bounds=0,20 --games 20000 --out test
  halma-tournament resume levels
  halma-tournament show levels 17
  halma-tournament show levels 17 --export game.txt
  halma-tournament import game.txt --out mine
  halma-tournament stats levels test --anchor medium=1500
  halma-tournament lead test
  halma-tournament stats --counts 34,54,63,64,75 --model normalized --bounds=0,5
  halma-tournament run --player easy --player hard --shard 0/2 --out part0
  halma-tournament run --player easy --player hard --shard 1/2 --out part1
  halma-tournament merge part0 part1 --out whole
  halma-tournament submit --player hard --player medium --games 100000 --shards 20 --out big -- --time=30
  halma-tournament study ladder --player hard --player master:nodes=32 --games 400,100 --out ladder.json";

/// Plays tournaments between computer players, and says what their results show
#[derive(Parser)]
#[command(name = "halma-tournament", after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    log: halma_lab::limits::EngineLogOption,
}

#[derive(Subcommand)]
enum Command {
    /// Play a tournament into a folder, or go on with the one that is there
    Run {
        /// Play only part I of N, counted from 0; merge joins the parts
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
        #[command(flatten)]
        arguments: run::Arguments,
    },
    /// Go on with the run, question or shard in a folder, with the settings that are stored there
    Resume {
        /// The run folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Join the shards of a run or a question into what one machine would have written
    Merge(merge::Arguments),
    /// Play a tournament or a question on Slurm, as a job array and a merge; repeat it to redo what is unfinished
    Submit(submit::Arguments),
    /// Referee games that were played elsewhere, such as a site's, and make a run folder of them
    Import(import::Arguments),
    /// Print or draw one game of a run, move by move
    Show(show::Arguments),
    /// Elo, ratings and a sequential test, from a run or from counts of results
    Stats(stats::Arguments),
    /// The moves by which each player of a run wins or loses on average, in games of two seats
    Lead(lead::Arguments),
    /// Answer a question file: what an opening, a habit, a player or a rule gains, to a given precision
    Study(study::Arguments),
}

fn main() -> ExitCode {
    halma_lab::app::run(|Arguments { command, common, log }| match log.start().map(|()| command)? {
        Command::Stats(arguments) => stats::run(arguments, &common),
        Command::Lead(arguments) => lead::run(&arguments, common.format),
        Command::Study(arguments) => study::run(arguments, &common),
        Command::Run { shard, arguments } => run::run(arguments, shard, &common),
        Command::Resume { folder } if QuestionFolder::is_one(&folder) => question::resume(&folder, &common),
        Command::Resume { folder } => run::play(&Manifest::read(&folder)?.tournament()?, &folder, &common),
        Command::Import(arguments) => import::run(arguments, &common),
        Command::Merge(arguments) => merge::run(arguments, &common),
        Command::Submit(arguments) => submit::run(arguments, &common),
        Command::Show(arguments) => show::run(arguments, common.format),
    })
}
