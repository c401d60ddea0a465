//! `halma-length`: how long games last.

mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use halma_analysis::length;
use halma_arena::{Lengths, Tournament};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::deliver;
use halma_lab::picture::PictureFile;
use halma_lab::players::RosterOptions;
use halma_lab::runs::{self, BandOption, PlayOptions};
use halma_lab::{master, progress};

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
    /// Also draw the distributions, as .svg, .png or .pdf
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
        let svg = arguments.svg.as_deref().map(PictureFile::new).transpose()?;
        let lengths = match &arguments.run {
            Some(run) => {
                ensure!(!arguments.game.are_given(), "a run has its own game and rules, so leave those options out");
                let run = runs::open(run)?;
                let is_for_a_program = arguments.common.format != halma_lab::output::Format::Text && svg.is_none();
                if is_for_a_program { run } else { run.compact()? }.lengths()?
            }
            None => play(&arguments)?,
        };
        let band = arguments.band.band;
        let chart = || length::figure("length", "", &lengths, Some(band.clone())).svg;
        deliver(svg.as_ref().map(|svg| svg.with(chart())).transpose()?, || {
            summary::print(&lengths, &band, arguments.common.format)
        })?;
        Ok(Status::Success)
    })
}

fn play(arguments: &Arguments) -> Result<Vec<Lengths>> {
    let (game, players) = (arguments.game.game()?, arguments.roster.resolve(&arguments.players)?);
    let settings = arguments.play.settings(&game, arguments.games, arguments.common.seed, Vec::new());
    let games_each = Tournament::new(game.clone(), players[..1].into(), settings.clone())?.total_games();
    arguments.common.start_threads()?;
    master::note_missing_weights(&game, &players);
    let bar = progress::bar(games_each * players.len() as u64, "games");
    let self_play = |player| {
        let tournament = Tournament::new(game.clone(), vec![player], settings.clone())?;
        Ok(tournament.cross_table(|_| bar.inc(1))?.lengths().remove(0))
    };
    players.into_iter().map(self_play).collect()
}
