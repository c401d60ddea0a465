//! `halma-tournament run`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use halma_arena::{CrossTable, RunFolder, Tournament};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;
use halma_lab::progress;
use halma_lab::runs::PlayOptions;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A player, as NAME[:key=value,…]; give one for self-play, or several
    #[arg(long = "player", value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Games for each line-up, rounded up to whole rotations of the seats
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// The run folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    roster: RosterOptions,
    #[command(flatten)]
    game: GameOptions,
}

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    let settings = arguments.play.settings(arguments.games, common.seed, Vec::new());
    let tournament = Tournament::new(arguments.game.game()?, arguments.roster.resolve(&arguments.players)?, settings)?;
    common.start_threads()?;
    let folder = RunFolder::open(&arguments.out, &tournament)?;
    let (mut table, bar) = (CrossTable::new(tournament.labels()), progress::bar(tournament.total_games(), "games"));
    folder.complete(|game| {
        table.add(&game.result);
        bar.inc(1);
        ControlFlow::Continue(())
    })?;
    drop(bar);
    crate::summary::print(&table, common.format)?;
    Ok(Status::Success)
}
