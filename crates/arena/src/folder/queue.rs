//! Putting finished games back in order on their way to `games.csv`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use halma_store::Log;
use itertools::Itertools;

use super::lines::{WholeLines, check_turn};
use super::{AHEAD, Completion, GAMES};
use crate::stored::Layout;
use crate::{ArenaError, StoredGame, Tournament};
use halma_store::at;

/// `ahead.csv` starts afresh when it has grown by this much.
const AHEAD_BYTES: usize = 64 << 20;
const ADOPTED_AT_ONCE: usize = 256;

/// Games with their lines of CSV, which each worker writes for itself.
pub(super) struct Batch(Vec<(StoredGame, Vec<u8>)>);

impl Batch {
    pub(super) fn new(layout: Layout, games: Vec<StoredGame>) -> Batch {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut with_line = |game: StoredGame| {
            let start = writer.get_ref().len();
            game.write(layout, &mut writer);
            writer.flush().expect("writing to memory cannot fail");
            (game, writer.get_ref()[start..].to_vec())
        };
        Batch(games.into_iter().map(&mut with_line).collect())
    }
}

pub(super) struct Queue<'a, F> {
    tournament: &'a Tournament,
    games: Log,
    ahead: Log,
    ahead_path: PathBuf,
    ahead_bytes: usize,
    waiting: BTreeMap<u64, (StoredGame, Vec<u8>)>,
    /// The number of the game that `games.csv` needs next; `None` when it needs no more.
    next: Option<u64>,
    completion: Completion,
    on_game: F,
}

impl<'a, F: FnMut(&StoredGame) -> ControlFlow<()>> Queue<'a, F> {
    /// Takes up what both files hold.
    pub(super) fn open(folder: &Path, tournament: &'a Tournament, mut on_game: F) -> Result<Self, ArenaError> {
        let (mut next, mut found) = (tournament.game_from(0), 0);
        let layout = Layout::of(tournament);
        let mut is_stopped = false;
        let games = open_log(folder.join(GAMES), layout, |mut game| {
            check_turn(&game, next)?;
            found += 1;
            game.place_in(tournament);
            // Stored games are shown to the last, whatever once made the run go on.
            is_stopped = on_game(&game).is_break();
            next = tournament.game_from(game.result.number + 1);
            Ok(())
        })?;
        next = next.filter(|_| !is_stopped);
        let (ahead_path, mut early) = (folder.join(AHEAD), Vec::new());
        let ahead = open_log(ahead_path.clone(), layout, |game| {
            early.extend(Some(game).filter(|game| next.is_some_and(|next| game.result.number >= next)));
            Ok(())
        })?;
        let waiting: BTreeMap<_, _> =
            Batch::new(layout, early).0.into_iter().map(|entry| (entry.0.result.number, entry)).collect();
        let completion = Completion { found: found + waiting.len() as u64, added: 0 };
        let mut queue =
            Queue { tournament, games, ahead, ahead_path, ahead_bytes: 0, waiting, next, completion, on_game };
        queue.advance()?;
        Ok(queue)
    }

    /// The numbers of the games that are in neither file.
    pub(super) fn missing(&self) -> impl Iterator<Item = u64> + use<'a, F> {
        let (tournament, waiting) = (self.tournament, self.waiting.keys().copied().collect::<BTreeSet<_>>());
        let numbers = std::iter::successors(self.next, move |number| tournament.game_from(number + 1));
        numbers.filter(move |number| !waiting.contains(number))
    }

    /// Takes each missing game that `fetch` has.
    pub(super) fn adopt(
        &mut self,
        mut fetch: impl FnMut(u64) -> Result<Option<StoredGame>, ArenaError>,
    ) -> Result<(), ArenaError> {
        for numbers in &self.missing().chunks(ADOPTED_AT_ONCE) {
            let games = numbers.filter_map(|number| fetch(number).transpose()).try_collect()?;
            if self.accept(Batch::new(Layout::of(self.tournament), games))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn accept(&mut self, batch: Batch) -> Result<ControlFlow<()>, ArenaError> {
        let numbers: Vec<u64> = batch.0.iter().map(|(game, _)| game.result.number).collect();
        self.completion.added += numbers.len() as u64;
        self.waiting.extend(numbers.iter().copied().zip(batch.0));
        // After a failed write the file may end in half a line, so nothing more may follow it.
        self.store(&numbers).inspect_err(|_| self.next = None)?;
        Ok(if self.next.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    pub(super) fn finish(mut self) -> Result<Completion, ArenaError> {
        self.games.sync()?;
        drop(self.ahead);
        fs::remove_file(&self.ahead_path).map_err(at(&self.ahead_path))?;
        Ok(self.completion)
    }

    fn store(&mut self, numbers: &[u64]) -> Result<(), ArenaError> {
        self.advance()?;
        if self.next.is_none() {
            return Ok(());
        }
        if self.waiting.is_empty() && self.ahead_bytes > AHEAD_BYTES {
            self.games.sync()?;
            self.ahead_bytes = 0;
            return self.ahead.cut_to(0);
        }
        let early: Vec<&[u8]> =
            numbers.iter().filter_map(|number| self.waiting.get(number)).map(|(_, line)| &line[..]).collect();
        let lines = early.concat();
        self.ahead_bytes += lines.len();
        self.ahead.append(&lines)
    }

    /// Moves to `games.csv` every waiting game whose turn has come.
    fn advance(&mut self) -> Result<(), ArenaError> {
        let mut lines = Vec::new();
        while let Some((mut game, line)) = self.next.and_then(|next| self.waiting.remove(&next)) {
            lines.extend_from_slice(&line);
            game.place_in(self.tournament);
            let goes_on = (self.on_game)(&game).continue_value();
            self.next = goes_on.and_then(|()| self.tournament.game_from(game.result.number + 1));
        }
        self.games.append(&lines)
    }
}

/// Opens or makes a file of games, and shows `keep` each game in it. A torn last line is cut off.
fn open_log(
    path: PathBuf,
    layout: Layout,
    mut keep: impl FnMut(StoredGame) -> Result<(), String>,
) -> Result<Log, ArenaError> {
    if !path.exists() {
        return Log::open(path, layout.header(), 0);
    }
    let mut lines = WholeLines::open(&path)?;
    while let Some(game) = lines.next_game()? {
        keep(game).map_err(|cause| lines.out_of_place(&cause))?;
    }
    Log::open(path, layout.header(), lines.whole_bytes())
}
