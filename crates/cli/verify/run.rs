//! `halma-verify run`: refereeing every game of a run folder again.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_arena::{Audit, AuditFault, GamesReader, Manifest};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::output::Table;
use halma_lab::{progress, runs};

/// Referee every game of a run again, and check the run against its manifest
#[derive(Args)]
pub(crate) struct Arguments {
    /// A run folder, or one shard of a run
    #[arg(value_name = "DIR")]
    run: PathBuf,
}

impl Arguments {
    pub(crate) fn run(self, game: &GameOptions, common: &CommonOptions) -> Result<Status> {
        let run = runs::open(&self.run)?;
        let game = runs::game(&run, game)?;
        common.start_threads()?;
        let is_imported = run.tournament.is_none() && run.game().is_some();
        let tournament = (!is_imported).then(|| Manifest::read(&self.run)?.tournament()).transpose()?;
        let reader = GamesReader::open(&self.run)?;
        let file = reader.path().display().to_string();
        let bar = tournament
            .as_ref()
            .map_or_else(|| progress::counter("games"), |all| progress::bar(all.numbers().count() as u64, "games"));
        let audit = match tournament {
            Some(tournament) => tournament.audit(reader, move |rows| bar.inc(rows))?,
            None => Audit::of_games(&game, reader, move |rows| bar.inc(rows))?,
        };
        let Audit { games, plies, fault_count, faults, .. } = &audit;

        let (mut table, mut text) = (Table::new(["line", "game", "cause"]), String::new());
        for AuditFault { line, game, cause, .. } in faults {
            let cell = |number: &Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
            table.push_plain([cell(line), cell(game), cause.clone()]);
            let place = |name, number: &Option<u64>| number.map(|n| format!("{name} {n}: ")).unwrap_or_default();
            text += &format!("{file}: {}{}{cause}\n", place("line", line), place("game", game));
        }
        let unlisted = if *fault_count > faults.len() as u64 { ", of which the first are listed" } else { "" };
        text += &format!("Games: {games}; plies: {plies}; faults: {fault_count}{unlisted}.\n");
        common.format.print(&audit, &table, text)?;
        Ok(if *fault_count == 0 { Status::Success } else { Status::CheckFailed })
    }
}
