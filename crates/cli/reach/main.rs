//! `halma-reach`: where each piece can go in one turn.

mod batch;
mod best;
mod ladder;
mod puzzles;
mod result;
mod sources;
mod task;
mod views;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use halma_formats::FileForm;
use halma_lab::app::{self, Status};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::picture::PictureFile;
use halma_rules::{Assumption, Game};
use halma_solve::reach::WORK_LIMIT;

use crate::sources::{Source, Sources};
use crate::task::Task;

const EXAMPLES: &str = "Examples:
  halma-reach --game star2 --from N10
  halma-reach --game halma8 --position 'o7/1x6/8/3x4/8/5x2/8/8 o' --svg ladder.svg > ladder.txt
  halma-reach --game halma8 ladder.txt --position 'oo6/o7/8/8/8/8/7x/6xx x' --format csv
  halma-reach best --long --out best
  halma-tournament run --game star2 --player beginner --player easy --games 20 --out games
  halma-reach puzzles games --count 5 --out puzzles";

/// Show each piece's destinations with a shortest route, its farthest landing and its longest chain of jumps
#[derive(Parser)]
#[command(name = "halma-reach", after_help = EXAMPLES, disable_help_subcommand = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only the piece on this cell, of any seat [default: every piece of the seat to move]
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    /// Write a diagram of the reachable cells and the longest chain
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write the jump graph for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Partial chains to try for each piece, before giving the longest found as not exact
    #[arg(long, value_name = "N", default_value_t = WORK_LIMIT)]
    work_limit: u64,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Subcommand)]
enum Command {
    Best(best::Arguments),
    Ladder(ladder::Arguments),
    Puzzles(puzzles::Arguments),
}

fn main() -> ExitCode {
    app::run(run)
}

fn run(arguments: Arguments) -> Result<Status> {
    let game = arguments.game.game()?;
    if let Some(command) = arguments.command {
        let has_options = arguments.from.is_some() || arguments.svg.is_some() || arguments.dot.is_some();
        ensure!(
            !has_options && !arguments.sources.are_given() && arguments.work_limit == WORK_LIMIT,
            "best, ladder and puzzles take no position, --from, --svg or --dot, and their --work-limit comes after their name"
        );
        match command {
            Command::Best(best) => best.run(&game, &arguments.common)?,
            Command::Puzzles(puzzles) => puzzles.run(&arguments.game, &arguments.common)?,
            Command::Ladder(ladder) => ladder.run(&game, arguments.common.format)?,
        }
        return Ok(Status::Success);
    }
    let sources = arguments.sources.read(&game)?;
    let (count, draws) = (sources.len(), arguments.svg.is_some() || arguments.dot.is_some());
    ensure!(count == 1 || !draws, "--svg and --dot take one position, not {count}");
    let mut tasks = tasks(&game, sources, &arguments)?;
    if count == 1 { one(&game, &tasks.remove(0)?, &arguments) } else { many(&game, tasks, &arguments) }
}

/// A task for each source, or what is wrong with that source. A fault of the options fails them all.
fn tasks(game: &Game, sources: Vec<Source>, arguments: &Arguments) -> Result<Vec<Result<Task>>> {
    let cell_named = |name: &str| {
        let off_board = || format!("--from: {name:?} is not a cell of {}", game.name());
        game.board().cell_named(name.trim()).with_context(off_board)
    };
    let (from, reading) = (arguments.from.as_deref().map(cell_named).transpose()?, &arguments.sources.reading);
    // One that could not be read may have been a digit grid.
    reading.check_use(sources.iter().any(|source| matches!(source.read, Ok((_, FileForm::Digits)) | Err(_))))?;
    let needs_direction = game.rules().breaks(Assumption::Unrestricted).is_some();
    let task = |Source { name, read }| {
        let given = reading.apply(game, read?, needs_direction).with_context(|| name.clone())?;
        Task::new(game, name, given, from)
    };
    Ok(sources.into_iter().map(task).collect())
}

/// Names the bad positions at once, and gives the table of the rest.
fn many(game: &Game, tasks: Vec<Result<Task>>, arguments: &Arguments) -> Result<Status> {
    let count = tasks.len();
    let tasks: Vec<_> = tasks.into_iter().filter_map(|task| task.inspect_err(app::note_error).ok()).collect();
    ensure!(!tasks.is_empty(), "none of the {count} positions can be used");
    arguments.common.start_threads()?;
    batch::print(game, &tasks, arguments.work_limit, arguments.common.format)?;
    ensure!(tasks.len() == count, "the result lacks {} of the {count} positions", count - tasks.len());
    Ok(Status::Success)
}

fn one(game: &Game, task: &Task, arguments: &Arguments) -> Result<Status> {
    let svg = arguments.svg.as_deref().map(PictureFile::new).transpose()?;
    let dot = arguments.dot.as_deref().map(OutFile::or_stdout).transpose()?;
    let is_twice = svg.as_ref().zip(dot.as_ref()).is_some_and(|(svg, dot)| svg.file.is_same_as(dot));
    ensure!(!is_twice, "--svg and --dot name the same file");
    arguments.common.start_threads()?;

    let survey = task.survey(game, arguments.work_limit);
    let picture = svg.as_ref().map(|file| file.with(survey.svg())).transpose()?;
    let files = picture.into_iter().chain(dot.iter().map(|file| (file, survey.dot().into_bytes())));
    deliver(files, || arguments.common.format.print(&survey.json(), &survey.csv(), survey.text()))?;
    Ok(Status::Success)
}
