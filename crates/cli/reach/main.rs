//! `halma-reach`: where each piece can go in one turn.

mod best;
mod ladder;
mod result;
mod views;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use halma_analysis::reach::{Reach, WORK_LIMIT};
use halma_lab::app::{self, Status};
use halma_lab::files;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::position::{Given, PositionOptions};
use halma_rules::{Cell, Game, Position};
use rayon::prelude::*;

use crate::result::Survey;

const EXAMPLES: &str = "Examples:
  halma-reach --game star2 --from N10
  halma-reach input.txt --format json
  halma-reach --game halma8 --position 'o7/1x6/8/3x4/8/5x2/8/8 o' --svg ladder.svg
  halma-reach best --long --out best";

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
    position: PositionOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Subcommand)]
enum Command {
    Best(best::Arguments),
    Ladder(ladder::Arguments),
}

fn main() -> ExitCode {
    app::run(run)
}

fn run(arguments: Arguments) -> Result<Status> {
    let game = arguments.game.game()?;
    if let Some(command) = arguments.command {
        let has_options = arguments.from.is_some() || arguments.svg.is_some() || arguments.dot.is_some();
        ensure!(
            !has_options && !arguments.position.are_given() && arguments.work_limit == WORK_LIMIT,
            "best and ladder take no position, --from, --svg or --dot, and their --work-limit comes after their name"
        );
        match command {
            Command::Best(best) => best.run(&game, &arguments.common)?,
            Command::Ladder(ladder) => ladder.run(&game, arguments.common.format)?,
        }
        return Ok(Status::Success);
    }
    let needs_direction = game.rules().goal_lock || game.rules().home_first;
    let Given { position, has_direction } = arguments.position.read(&game, needs_direction)?;
    let (turn, pieces) = choose_pieces(&game, &position, arguments.from.as_deref())?;
    let targets: Vec<&Path> = arguments.svg.iter().chain(&arguments.dot).map(PathBuf::as_path).collect();
    ensure!(targets.len() < 2 || targets[0] != targets[1], "--svg and --dot name the same file");
    for &target in targets.iter().filter(|&&target| target != "-") {
        ensure!(!target.is_dir(), "cannot write {}: it is a folder", target.display());
        // A device such as /dev/null can be written to although its folder cannot.
        if !target.exists() || target.is_file() {
            files::prepare_folder(files::folder_of(target))?;
        }
    }

    arguments.common.start_threads()?;
    let reach = if has_direction { Reach::of } else { Reach::ignoring_camps };
    let pieces = pieces.into_par_iter().map(|from| reach(&game, &turn, from, arguments.work_limit)).collect();
    let survey = Survey { game: &game, position, has_direction, pieces };

    if let Some(file) = &arguments.svg {
        files::write_text(file, &survey.svg())?;
    }
    if let Some(file) = &arguments.dot {
        files::write_text(file, &survey.dot())?;
    }
    if !targets.contains(&Path::new("-")) {
        arguments.common.format.print(&survey.json(), &survey.csv(), survey.text())?;
    }
    Ok(Status::Success)
}

/// The pieces to look at, in reading order, and the position with their owner to move.
fn choose_pieces(game: &Game, position: &Position, from: Option<&str>) -> Result<(Position, Vec<Cell>)> {
    let Some(name) = from else {
        let army = position.army(position.mover());
        return Ok((*position, game.board().rows().flatten().copied().filter(|&cell| army.contains(cell)).collect()));
    };
    let cell = game
        .board()
        .cell_named(name.trim())
        .with_context(|| format!("--from: {name:?} is not a cell of {}", game.name()))?;
    let owner = position.piece_at(cell).with_context(|| format!("--from: there is no piece on {name}"))?;
    Ok((game.with_mover(position, owner)?, vec![cell]))
}
