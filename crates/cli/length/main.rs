//! `halma-length`: how long games last.

mod summary;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use halma_analysis::length::{self, Lengths};
use halma_arena::Tournament;
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;
use halma_lab::runs::{BandOption, PlayOptions, Run};
use halma_lab::{files, progress};

const EXAMPLES: &str = "Examples:
  halma-length --games 1000 --svg lengths.svg
  halma-length --game star2 --player hard --player hard:endgame=false --band 50-90
  halma-tournament run --player easy --player hard --out duel
  halma-length duel --format csv";

/// Measures the length of games: each player against itself, or the games of a run
#[derive(Parser)]
#[command(name = "halma-length", after_help = EXAMPLES)]
struct Arguments {
    /// A run folder or a games.csv to measure, in place of playing
    #[arg(value_name = "RUN", conflicts_with_all = ["players", "games", "opening_moves", "move_cap"])]
    run: Option<PathBuf>,
    /// A player, as NAME[:key=value,…]; may be repeated
    #[arg(long = "player", value_name = "PLAYER", default_values = ["easy", "medium", "hard"])]
    players: Vec<String>,
    /// Games for each player, rounded up to a multiple of the seats
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// Also draw the distributions
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    band: BandOption,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    roster: RosterOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
}

fn main() -> ExitCode {
    halma_lab::app::run(|arguments: Arguments| {
        let lengths = match &arguments.run {
            Some(run) => {
                ensure!(!arguments.game.are_given(), "a run has its own game and rules, so leave those options out");
                Run::open(run)?.lengths()?
            }
            None => play(&arguments)?,
        };
        let band = arguments.band.band;
        if let Some(path) = &arguments.svg {
            files::write_text(
                path,
                &length::figure("length", "How long is a game?", &lengths, Some(band.clone())).svg,
            )?;
        }
        if arguments.svg.as_deref() != Some(Path::new("-")) {
            summary::print(&lengths, &band, arguments.common.format)?;
        }
        Ok(Status::Success)
    })
}

fn play(arguments: &Arguments) -> Result<Vec<Lengths>> {
    let (game, players) = (arguments.game.game()?, arguments.roster.resolve(&arguments.players)?);
    let settings = arguments.play.settings(arguments.games, arguments.common.seed, Vec::new());
    let games_each = Tournament::new(game.clone(), players[..1].into(), settings.clone())?.total_games();
    arguments.svg.as_deref().map(files::prepare_file).transpose()?;
    arguments.common.start_threads()?;
    let bar = progress::bar(games_each * players.len() as u64, "games");
    players.iter().map(|player| Ok(Lengths::of_self_play(&game, player, &settings, || bar.inc(1))?)).collect()
}
