//! Whether a stored run is one that its tournament could have produced.

use halma_rules::Game;
use rayon::prelude::*;
use serde::Serialize;

use crate::{ArenaError, CrossTable, GamesReader, ReplayError, StoredGame, Termination, Tournament};

/// Games are read and checked in batches of about this size.
const BATCH_BYTES: usize = 4 << 20;
/// What a game costs in memory besides its moves, roughly.
const GAME_BYTES: usize = 512;
const LISTED_FAULTS: usize = 100;

/// What refereeing a run again has found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The games that were read.
    pub games: u64,
    /// Their plies, summed.
    pub plies: u64,
    /// The number of faults. The run is sound if there are none.
    pub fault_count: u64,
    /// The first hundred of them.
    pub faults: Vec<AuditFault>,
}

/// Something wrong with a run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AuditFault {
    /// The line of `games.csv`, unless the game is missing.
    pub line: Option<u64>,
    /// The game's number, unless the line is unreadable.
    pub game: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl Tournament {
    /// Replays a game, and checks its number, seating, opening and length too.
    pub fn audit_game(&self, stored: &StoredGame) -> Result<(), ReplayError> {
        let (result, mismatch) = (&stored.result, |cause| Err(ReplayError::Mismatch(cause)));
        if !self.has_game(result.number) {
            return mismatch("the run has no game with this number".into());
        }
        let seating = self.seating(result.number);
        let seated: Vec<&str> = seating.players.iter().map(|&index| self.players()[index].label()).collect();
        if result.players != seated {
            return mismatch(format!(
                "it seats {}, but the manifest seats {}",
                result.players.join("|"),
                seated.join("|")
            ));
        }
        let (record, opening) = (stored.to_record(self.game())?, self.opening(seating.round));
        let has_gift = self.settings().intervention.as_ref().is_some_and(|plan| plan.gift > 0);
        if record.start != opening.start && !has_gift || !record.moves.starts_with(&opening.moves) {
            return mismatch(format!("it does not begin with its opening, {}", opening.text(self.game())));
        }
        let cap = opening.plies_to_cap(self.game(), self.settings().move_cap);
        let is_unfinished = matches!(result.termination, Termination::Blocked | Termination::Capped);
        if result.plies > cap || is_unfinished && result.plies < cap {
            return mismatch(format!("it stops after {} plies, but the cap is {cap}", result.plies));
        }
        Ok(())
    }

    /// Checks every game of a run, on all threads, and that none is missing or repeated. `progress` gets the rows read.
    pub fn audit(&self, mut reader: GamesReader, progress: impl Fn(u64)) -> Result<Audit, ArenaError> {
        let (mut audit, mut seen) = (Audit::default(), vec![false; self.total_games() as usize]);
        let mut table = CrossTable::new(self.labels());
        let test = self.settings().sprt.filter(|_| !self.has_earlier_scoring);
        let mut decided_at = None;
        loop {
            let batch = read_batch(&mut reader)?;
            if batch.is_empty() {
                break;
            }
            let check = |(_, row): &Row| {
                row.as_ref()
                    .map_err(String::clone)
                    .and_then(|game| self.audit_game(game).map_err(|cause| cause.to_string()))
            };
            let verdicts: Vec<_> = batch.par_iter().map(check).collect();
            for ((line, row), mut verdict) in batch.iter().zip(verdicts) {
                let result = row.as_ref().ok().map(|game| &game.result);
                if let Ok(game @ StoredGame { result, .. }) = row {
                    audit.games += 1;
                    audit.plies += u64::from(result.plies);
                    if seen.get_mut(result.number as usize).is_some_and(|seen| std::mem::replace(seen, true)) {
                        verdict = Err("it is repeated".into());
                    } else if decided_at.is_some_and(|last| result.number > last) {
                        verdict = Err("it comes after the sequential test was decided".into());
                    } else if let (Some(test), None, Ok(())) = (test, decided_at, &verdict) {
                        let mut game = game.clone();
                        game.place_in(self);
                        table.add(&game.result);
                        decided_at = table.verdict(test).map(|_| result.number);
                    }
                }
                if let Err(cause) = verdict {
                    audit.add(AuditFault { line: Some(*line), game: result.map(|result| result.number), cause });
                }
            }
            progress(batch.len() as u64);
        }
        // A test that was scored in another way is taken to have ended where its games do.
        let last = || seen.iter().rposition(|&seen| seen).map(|last| last as u64);
        let decided_at = if test == self.settings().sprt { decided_at } else { last() };
        let due = self.numbers().take_while(|&number| decided_at.is_none_or(|last| number <= last));
        let mut missing = due.filter(|&number| !seen[number as usize]);
        if let Some(first) = missing.next() {
            let cause = match missing.count() {
                0 => "it is missing".into(),
                later => format!("it is missing, and so are {later} later ones"),
            };
            audit.add(AuditFault { line: None, game: Some(first), cause });
        }
        Ok(audit)
    }
}

impl Audit {
    /// Replays every game of a run that has no schedule, such as an imported one.
    pub fn of_games(game: &Game, mut reader: GamesReader, progress: impl Fn(u64)) -> Result<Audit, ArenaError> {
        let mut audit = Audit::default();
        while let batch @ [_, ..] = &read_batch(&mut reader)?[..] {
            let fault = |(line, row): &Row| {
                let cause = row.as_ref().map_or_else(
                    |cause| Some(cause.clone()),
                    |stored| Some(stored.to_record(game).err()?.to_string()),
                )?;
                Some(AuditFault {
                    line: Some(*line),
                    game: row.as_ref().ok().map(|stored| stored.result.number),
                    cause,
                })
            };
            batch.par_iter().filter_map(fault).collect::<Vec<_>>().into_iter().for_each(|fault| audit.add(fault));
            for stored in batch.iter().flat_map(|(_, row)| row) {
                audit.games += 1;
                audit.plies += u64::from(stored.result.plies);
            }
            progress(batch.len() as u64);
        }
        Ok(audit)
    }
}

/// A line's number, and its game or why it holds none.
type Row = (u64, Result<StoredGame, String>);

fn read_batch(reader: &mut GamesReader) -> Result<Vec<Row>, ArenaError> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES {
        let row = match reader.next() {
            Some(Ok(game)) => Ok(game),
            Some(Err(ArenaError::Line { cause, .. })) => Err(cause),
            Some(Err(other)) => return Err(other),
            None => break,
        };
        bytes += GAME_BYTES + row.as_ref().map_or(0, |game| game.moves.len());
        batch.push((reader.line(), row));
    }
    Ok(batch)
}

impl Audit {
    fn add(&mut self, fault: AuditFault) {
        self.fault_count += 1;
        if self.faults.len() < LISTED_FAULTS {
            self.faults.push(fault);
        }
    }
}
