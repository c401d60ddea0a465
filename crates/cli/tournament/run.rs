//! `halma-tournament run`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use halma_arena::{Manifest, RunFolder, Shard, Tournament};
use halma_lab::app::{self, Status};
use halma_lab::limits::{LimitOptions, note_dropped_limits, note_time_used};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;
use halma_lab::runs::PlayOptions;
use halma_lab::{master, progress};

use crate::schedule::{ScheduleOptions, note_unused_openings};
use crate::sprt::StopOptions;
use crate::summary::Summary;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A player, as NAME[:key=value,…]; give one for self-play, or several
    #[arg(long = "player", value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Games for each line-up, rounded up to whole rotations of the seats
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// The run folder
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    schedule: ScheduleOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    stop: StopOptions,
    #[command(flatten)]
    pub(crate) roster: RosterOptions,
    #[command(flatten)]
    pub(crate) game: GameOptions,
}

impl Arguments {
    pub(crate) fn tournament(&self, common: &CommonOptions) -> Result<Tournament> {
        let game = self.game.game()?;
        let mut settings = self.play.settings(&game, self.games, common.seed, self.schedule.openings(&game)?);
        settings.gauntlet = self.schedule.gauntlet;
        settings.sprt = self.stop.test()?;
        settings.limits = self.limits.limits();
        let tournament = Tournament::new(game, self.roster.resolve(&self.players)?, settings)?;
        note_unused_openings(tournament.game(), tournament.settings());
        Ok(tournament)
    }
}

pub(crate) fn run(arguments: Arguments, shard: Option<Shard>, common: &CommonOptions) -> Result<Status> {
    let whole = arguments.tournament(common)?;
    let part = shard.map(|shard| whole.shard(shard)).transpose()?;
    play(&part.unwrap_or(whole), &arguments.out, common)
}

/// Plays the games that the folder lacks, and prints the summary of them all.
pub(crate) fn play(tournament: &Tournament, out: &Path, common: &CommonOptions) -> Result<Status> {
    common.start_threads()?;
    tournament.try_engines()?;
    note_dropped_limits(tournament);
    // The number of games decides which shard gets which, so only a whole run can grow.
    let is_shard = Manifest::new(tournament).is_shard();
    let folder = if is_shard { RunFolder::open(out, tournament) } else { RunFolder::extend(out, tournament) }?;
    if let Some(remark) = folder.other_version() {
        app::note(format_args!("note: {}: {remark}, so its players may have changed", out.display()));
    }
    master::note_resumed(out, Manifest::read(out)?.earlier_generation());
    master::note_missing_weights(tournament.game(), tournament.players());
    let mut summary = Summary::new(tournament.labels(), tournament.settings().sprt);
    let bar = progress::bar(tournament.numbers().count() as u64, "games");
    let done = folder.complete(|game| {
        bar.inc(1);
        summary.add(game)
    })?;
    drop(bar);
    if done.found > 0 {
        app::note(format_args!("{}: found {} games, played {}", out.display(), done.found, done.added));
    }
    note_time_used(tournament);
    summary.print(&Default::default(), common.format)?;
    Ok(Status::Success)
}
