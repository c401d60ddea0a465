//! `halma-verify run`: refereeing every game of a run folder again.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_arena::{ArenaError, GamesReader, Manifest, Standings, StoredGame, Tournament};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::output::Table;
use halma_lab::progress;
use halma_lab::runs::Run;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

/// Games are read and checked in batches of about this size.
const BATCH_BYTES: usize = 4 << 20;
/// What a game costs in memory besides its moves, roughly.
const GAME_BYTES: usize = 512;
const LISTED_FAULTS: usize = 100;

/// Referee every game of a run again, and check the run against its manifest
#[derive(Args)]
pub(crate) struct Arguments {
    /// A run folder, or one shard of a run
    #[arg(value_name = "DIR")]
    run: PathBuf,
}

#[derive(Serialize)]
struct Fault {
    line: Option<u64>,
    game: Option<u64>,
    cause: String,
}

#[derive(Default, Serialize)]
struct Findings {
    games: u64,
    plies: u64,
    fault_count: u64,
    /// Only the first ones.
    faults: Vec<Fault>,
}

impl Arguments {
    pub(crate) fn run(self, game: &GameOptions, common: &CommonOptions) -> Result<Status> {
        let tournament = Manifest::read(&self.run)?.tournament()?;
        Run::open(&self.run)?.game(game)?;
        common.start_threads()?;
        let mut reader = GamesReader::open(&self.run)?;
        let findings = referee(&tournament, &mut reader)?;
        let Findings { games, plies, fault_count, faults } = &findings;

        let (mut table, mut text) = (Table::new(["line", "game", "cause"]), String::new());
        for Fault { line, game, cause } in faults {
            let cell = |number: &Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
            table.push([cell(line), cell(game), cause.clone()]);
            let place = |name, number: &Option<u64>| number.map(|n| format!("{name} {n}: ")).unwrap_or_default();
            text += &format!("{}: {}{}{cause}\n", reader.path().display(), place("line", line), place("game", game));
        }
        let unlisted = if *fault_count > faults.len() as u64 { ", of which the first are listed" } else { "" };
        text += &format!("Games: {games}; plies: {plies}; faults: {fault_count}{unlisted}.\n");
        common.format.print(&json!(findings), &table, text)?;
        Ok(if *fault_count == 0 { Status::Success } else { Status::CheckFailed })
    }
}

fn referee(tournament: &Tournament, reader: &mut GamesReader) -> Result<Findings> {
    let (mut findings, mut seen) = (Findings::default(), vec![false; tournament.total_games() as usize]);
    let mut standings = Standings::new(tournament.labels());
    let (test, mut decided_at) = (tournament.settings().sprt, None);
    let bar = progress::bar(tournament.numbers().count() as u64, "games");
    loop {
        let batch = read_batch(reader)?;
        if batch.is_empty() {
            break;
        }
        let check = |(_, row): &Row| row.as_ref().map_err(String::clone).and_then(|game| tournament.check(game));
        let verdicts: Vec<_> = batch.par_iter().map(check).collect();
        for ((line, row), mut verdict) in batch.iter().zip(verdicts) {
            let result = row.as_ref().ok().map(|game| &game.result);
            if let Some(result) = result {
                findings.games += 1;
                findings.plies += u64::from(result.plies);
                if seen.get_mut(result.number as usize).is_some_and(|seen| std::mem::replace(seen, true)) {
                    verdict = Err("it is repeated".into());
                } else if decided_at.is_some_and(|last| result.number > last) {
                    verdict = Err("it comes after the sequential test was decided".into());
                } else if let (Some(test), None, Ok(())) = (test, decided_at, &verdict) {
                    standings.add(result);
                    decided_at = standings.pairs(0, 1).and_then(|pairs| test.verdict(pairs)).map(|_| result.number);
                }
            }
            if let Err(cause) = verdict {
                findings.add(Fault { line: Some(*line), game: result.map(|result| result.number), cause });
            }
        }
        bar.inc(batch.len() as u64);
    }
    let due = tournament.numbers().take_while(|&number| decided_at.is_none_or(|last| number <= last));
    let mut missing = due.filter(|&number| !seen[number as usize]);
    if let Some(first) = missing.next() {
        let cause = match missing.count() {
            0 => "it is missing".into(),
            later => format!("it is missing, and so are {later} later ones"),
        };
        findings.add(Fault { line: None, game: Some(first), cause });
    }
    Ok(findings)
}

/// A line's number, and its game or why it holds none.
type Row = (u64, Result<StoredGame, String>);

fn read_batch(reader: &mut GamesReader) -> Result<Vec<Row>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES {
        let row = match reader.next() {
            Some(Ok(game)) => Ok(game),
            Some(Err(ArenaError::Line { cause, .. })) => Err(cause),
            Some(Err(other)) => return Err(other.into()),
            None => break,
        };
        bytes += GAME_BYTES + row.as_ref().map_or(0, |game| game.moves.len());
        batch.push((reader.line(), row));
    }
    Ok(batch)
}

impl Findings {
    fn add(&mut self, fault: Fault) {
        self.fault_count += 1;
        if self.faults.len() < LISTED_FAULTS {
            self.faults.push(fault);
        }
    }
}
