//! A tournament, or other work of its kind, as a Slurm job array, and a merge that waits for it.
//!
//! Each task resumes a shard folder whose manifest is written here. So the scripts hold nothing but paths, and files
//! of players or openings may change while the jobs wait. Jobs are known by their names, which hold the run's path.

mod commands;
mod jobs;

use std::path::{Path, PathBuf};

pub use commands::Job;
use itertools::Itertools;
use jobs::Jobs;
pub use jobs::ranges;

use crate::{ArenaError, Manifest, RunFolder, Shard, Tournament};

type Result<T> = std::result::Result<T, ArenaError>;
/// Gets each line that Slurm's commands print on standard error when they succeed.
type Remarks<'a> = &'a dyn Fn(&str);

/// Games that `halma-tournament resume` plays in shards, and that its `merge` joins.
pub trait Work {
    /// Whether the folder holds all of the work, or all of this shard. It writes nothing.
    fn is_finished(&self, folder: &Path, shard: Option<Shard>) -> Result<bool>;

    /// Makes the folder ready to be resumed, unless it is.
    fn begin(&self, folder: &Path, shard: Option<Shard>) -> Result<()>;
}

impl Work for Tournament {
    fn is_finished(&self, folder: &Path, shard: Option<Shard>) -> Result<bool> {
        let part = shard.map(|shard| self.shard(shard)).transpose()?;
        Ok(RunFolder::games_lacking(folder, part.as_ref().unwrap_or(self))? == 0)
    }

    fn begin(&self, folder: &Path, shard: Option<Shard>) -> Result<()> {
        match shard {
            // Its task may be running, and then holds the lock.
            Some(_) if Manifest::find(folder)?.is_some() => Ok(()),
            Some(shard) => RunFolder::open(folder, &self.shard(shard)?).map(drop),
            None => RunFolder::open(folder, self).map(drop),
        }
    }
}

/// Where and how the work is to be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Submission {
    /// The run folder.
    pub out: PathBuf,
    /// The number of tasks in the array.
    pub shards: usize,
    /// The path of `halma-tournament` on the nodes.
    pub program: PathBuf,
    /// Options for `sbatch`, such as `--time=60`.
    pub options: Vec<String>,
    /// The processors of a task.
    pub threads: Option<u16>,
    /// The `--format` of the summary in the merge's log.
    pub format: String,
    /// Whether only to plan the jobs, and neither submit them nor write anything.
    pub dry_run: bool,
}

/// What has become of each shard, and the jobs that see to the rest.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Submitted {
    /// The shards that have all their games.
    pub finished: Vec<usize>,
    /// The shards that were waiting or running already.
    pub queued: Vec<usize>,
    /// The shards of the new array.
    pub submitted: Vec<usize>,
    /// That array's id.
    pub array_job: Option<u64>,
    /// The id of the merge, unless the run is complete.
    pub merge_job: Option<u64>,
    /// The run folder's absolute path.
    #[serde(skip)]
    pub out: PathBuf,
    /// The jobs that were submitted, or in a dry run would be.
    #[serde(skip)]
    pub jobs: Vec<Job>,
}

impl Submission {
    /// A submission with no options of its own.
    pub fn new(out: PathBuf, shards: usize, program: PathBuf) -> Submission {
        Submission { out, shards, program, options: Vec::new(), threads: None, format: "text".into(), dry_run: false }
    }

    /// Submits the shards that are neither finished nor queued, so it can be repeated. `remarks` gets Slurm's warnings.
    pub fn submit(&self, work: &dyn Work, remarks: &dyn Fn(&str)) -> Result<Submitted> {
        let shard = |index| Shard::new(index, self.shards).map(Some);
        let mut jobs = Jobs::new(self)?;
        let is_merged = work.is_finished(&jobs.out, None)?;
        // Work that has no shards is refused here, before anything is written.
        work.is_finished(&jobs.shard_folder(0), shard(0)?)?;
        let _lock = (!self.dry_run && !is_merged).then(|| jobs.prepare(work)).transpose()?;
        // The queue is read first: a task that ends in between then counts as finished, and is not submitted again.
        let may_have_jobs = !is_merged && jobs.out.join("logs").exists();
        let queue = if may_have_jobs { commands::queue(remarks)? } else { Vec::new() };
        let named = |kind| queue.iter().filter(|job| job.name == jobs.name(kind)).collect_vec();
        let (tasks, mut merges) = (named("shard"), named("merge"));
        merges.retain(|merge| !merge.is_ending);

        let mut state = Submitted { out: jobs.out.clone(), ..Submitted::default() };
        for index in 0..self.shards {
            let (folder, shard) = (jobs.shard_folder(index), shard(index)?);
            let is_finished = is_merged || work.is_finished(&folder, shard)?;
            if !self.dry_run && !is_merged {
                work.begin(&folder, shard)?;
            }
            match tasks.iter().any(|task| task.task == Some(index) && !task.is_ending) {
                _ if is_finished => state.finished.push(index),
                true => state.queued.push(index),
                false => state.submitted.push(index),
            }
        }

        let mut awaited = tasks.iter().map(|task| task.id.to_string()).unique().collect_vec();
        state.merge_job = merges.first().map(|merge| merge.id);
        if !state.submitted.is_empty() {
            let array = jobs.array(&state.submitted, &tasks)?;
            if !self.dry_run {
                // An earlier merge would not wait for the new tasks.
                merges.iter().try_for_each(|merge| commands::cancel(merge.id, remarks))?;
                state.array_job = Some(array.submit(remarks)?);
            }
            awaited.push(state.array_job.map_or("ARRAY_ID".into(), |id| id.to_string()));
            state.jobs.push(array);
        }
        if !is_merged && (!state.jobs.is_empty() || merges.is_empty()) {
            let merge = jobs.merge(awaited)?;
            let id = (!self.dry_run).then(|| merge.submit(remarks)).transpose();
            state.merge_job =
                id.map_err(|cause| refusal(format!("the merge is not queued, so submit again: {cause}")))?;
            state.jobs.push(merge);
        }
        Ok(state)
    }
}

fn refusal(cause: impl ToString) -> ArenaError {
    ArenaError::Refused(cause.to_string())
}
