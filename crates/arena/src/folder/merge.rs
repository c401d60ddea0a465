//! Joining the shards of a run into the folder that one machine would have written.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::parts::Parts;
use super::queue::Queue;
use super::{Completion, Manifest, RunFolder};
use crate::{ArenaError, Shard, StoredGame, Tournament};

/// How many shards an error names before it only counts them.
const NAMED: usize = 20;

/// The folders of all shards of one run, each of them finished.
pub struct Shards {
    /// By index.
    folders: Vec<PathBuf>,
    manifest: Manifest,
    tournament: Tournament,
}

impl Shards {
    /// Checks the folders, in any order. An error names those that are mismatched, repeated, missing or unfinished.
    pub fn open(folders: &[PathBuf]) -> Result<Shards, ArenaError> {
        let refuse = |message| Err(ArenaError::Refused(message));
        let [first, ..] = folders else { return refuse("there are no shards to merge".into()) };
        let (manifest, Shard { count, .. }) = read_shard(first)?;
        let mut by_index: Vec<Option<&PathBuf>> = vec![None; count];
        for folder in folders {
            let (found, shard) = read_shard(folder)?;
            let other_count = (shard.count != count).then(|| format!("it is one of {}, not of {count}", shard.count));
            let difference = halma_store::difference(&found, &manifest)
                .or(other_count)
                .or_else(|| found.other_generation(&manifest).or(found.other_version(&manifest)));
            if let Some(difference) = difference {
                return refuse(format!("{} does not match {}: {difference}", folder.display(), first.display()));
            }
            if let Some(other) = by_index[shard.index].replace(folder) {
                return refuse(format!("{} and {} overlap: both are shard {shard}", other.display(), folder.display()));
            }
        }
        let missing = by_index.iter().positions(Option::is_none).map(|index| Shard { index, count }.to_string());
        if let Some(missing) = listed(missing.collect()) {
            return refuse(format!("missing shards: {missing}"));
        }
        let folders = by_index.into_iter().flatten().cloned().collect_vec();
        let (tournament, mut unfinished) = (manifest.tournament()?, Vec::new());
        for (index, folder) in folders.iter().enumerate() {
            let shard = Shard { index, count };
            let lacking = RunFolder::count_lacking(folder, &tournament.shard(shard)?)?;
            if lacking > 0 {
                unfinished.push(format!("{} ({shard}) lacks {lacking} of its games", folder.display()));
            }
        }
        match listed(unfinished) {
            Some(unfinished) => refuse(format!("unfinished shards: {unfinished}")),
            None => Ok(Shards { folders, manifest, tournament }),
        }
    }

    /// The whole tournament.
    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// Copies into a run folder the games that it lacks, so a merge resumes as a run does. `on_game` sees every game.
    pub fn merge(&self, out: &Path, mut on_game: impl FnMut(&StoredGame)) -> Result<Completion, ArenaError> {
        let _locked = RunFolder::open_as(out, self.manifest.clone(), self.tournament.clone())?;
        let mut queue = Queue::open(out, &self.tournament, |game: &StoredGame| {
            on_game(game);
            ControlFlow::Continue(())
        })?;
        let mut parts = Parts::new(&self.tournament, &self.folders);
        let lost = |number| ArenaError::Refused(format!("a shard lost game {number} during the merge"));
        queue.adopt(|number| parts.game(number)?.ok_or_else(|| lost(number)).map(Some))?;
        queue.finish()
    }
}

/// The manifest of the whole run, and which shard of it the folder holds.
fn read_shard(folder: &Path) -> Result<(Manifest, Shard), ArenaError> {
    let mut manifest = Manifest::read(folder)?;
    let whole = || ArenaError::Refused(format!("{} is no shard: it was run without --shard", folder.display()));
    let shard = manifest.shard.take().ok_or_else(whole)?;
    Ok((manifest, shard))
}

fn listed(names: Vec<String>) -> Option<String> {
    let rest = (names.len() > NAMED).then(|| format!("and {} more", names.len() - NAMED));
    (!names.is_empty()).then(|| names.into_iter().take(NAMED).chain(rest).join(", "))
}
