//! The scripts and options of a run's jobs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::commands::{Job, Queued};
use super::{Result, Submission, Work, refusal};
use halma_store::at;

/// The options of `sbatch` that would part a job from its run, or keep its id from being printed at once.
const RESERVED: [&str; 11] =
    ["array", "job-name", "dependency", "clusters", "wrap", "quiet", "wait", "test-only", "help", "usage", "version"];
const RESERVED_LETTERS: &str = "aJdMQWhuV";
/// The other short options without a value, which further letters may follow.
const SWITCHES: [char; 4] = ['H', 'O', 's', 'v'];

/// `sbatch` takes any beginning of a long option, and several short ones after one dash.
fn is_reserved(option: &str) -> bool {
    match option.strip_prefix("--").map(|long| long.split('=').next().unwrap_or(long)) {
        Some(name) => RESERVED.iter().any(|reserved| reserved.starts_with(name)),
        None => option.strip_prefix('-').is_some_and(|letters| {
            letters.trim_start_matches(SWITCHES).starts_with(|letter| RESERVED_LETTERS.contains(letter))
        }),
    }
}

/// Makes the jobs of one run.
pub(super) struct Jobs<'a> {
    pub(super) out: PathBuf,
    submission: &'a Submission,
}

impl<'a> Jobs<'a> {
    pub(super) fn new(submission: &'a Submission) -> Result<Jobs<'a>> {
        if let Some(option) = submission.options.iter().find(|option| is_reserved(option)) {
            return Err(refusal(format!("submit manages its own jobs, so it cannot pass {option} to sbatch")));
        }
        let out = std::path::absolute(&submission.out).map_err(at(&submission.out))?;
        let out = out.canonicalize().unwrap_or(out);
        if text(&out)?.contains('\\') {
            return Err(refusal(format!("Slurm cannot write logs under {}, for its backslash", out.display())));
        }
        Ok(Jobs { out, submission })
    }

    /// Makes the folder, and returns the lock that keeps two submissions apart.
    pub(super) fn prepare(&mut self, work: &dyn Work) -> Result<File> {
        work.begin(&self.out, None)?;
        self.out = self.out.canonicalize().map_err(at(&self.submission.out))?;
        let logs = self.out.join("logs");
        let lock = fs::create_dir_all(&logs).and_then(|()| File::create(logs.join(".lock"))).map_err(at(&logs))?;
        lock.try_lock().map_err(|_| refusal(format!("another process is submitting {}", self.out.display())))?;
        Ok(lock)
    }

    pub(super) fn name(&self, kind: &str) -> String {
        format!("halma-{kind}:{}", self.out.display())
    }

    pub(super) fn shard_folder(&self, index: usize) -> PathBuf {
        self.out.join("shards").join(index.to_string())
    }

    pub(super) fn array(&self, shards: &[usize], tasks: &[&Queued]) -> Result<Job> {
        let command = format!(
            "resume {}/\"$SLURM_ARRAY_TASK_ID\" --threads \"${{SLURM_CPUS_PER_TASK:-1}}\"",
            quoted(&self.out.join("shards"))?
        );
        let mut job = self.job("shard", "shard-%a", &command)?;
        job.options.extend(self.submission.threads.map(|threads| format!("--cpus-per-task={threads}")));
        job.options.push(format!("--array={}", ranges(shards)));
        // A cancelled task holds its folder's lock until it is gone.
        let ending = tasks.iter().filter(|task| task.is_ending);
        job.options.extend(after(ending.filter_map(|task| Some(format!("{}_{}", task.id, task.task?))).collect()));
        Ok(job)
    }

    /// It runs however the tasks end, so that it names unfinished shards in its log and never waits for ever.
    pub(super) fn merge(&self, awaited: Vec<String>) -> Result<Job> {
        let (shards, out) = (quoted(&self.out.join("shards"))?, quoted(&self.out)?);
        let format = shlex::try_quote(&self.submission.format).map_err(refusal)?;
        let command = format!("merge {shards}/{{0..{}}} --out {out} --format {format}", self.submission.shards - 1);
        let mut job = self.job("merge", "merge", &command)?;
        job.options.push("--cpus-per-task=1".into());
        job.options.extend(after(awaited));
        Ok(job)
    }

    fn job(&self, kind: &str, log: &str, command: &str) -> Result<Job> {
        let logs = text(&self.out.join("logs"))?.replace('%', "%%");
        let mut options = vec![format!("--job-name={}", self.name(kind)), format!("--output={logs}/{log}.log")];
        options.extend_from_slice(&self.submission.options);
        // Outside engines may be named by paths that start here.
        let here = std::env::current_dir().map_err(at(Path::new(".")))?;
        let (here, program) = (quoted(&here)?, quoted(&self.submission.program)?);
        Ok(Job { options, script: format!("#!/bin/bash\nset -eu\ncd {here}\nexec {program} {command}\n") })
    }
}

fn after(jobs: Vec<String>) -> Option<String> {
    (!jobs.is_empty()).then(|| format!("--dependency=afterany:{}", jobs.join(":")))
}

fn text(path: &Path) -> Result<&str> {
    let plain = path.to_str().filter(|text| !text.contains(char::is_control));
    plain.ok_or_else(|| refusal(format!("for Slurm, the path {path:?} must be UTF-8 without control characters")))
}

fn quoted(path: &Path) -> Result<String> {
    Ok(shlex::try_quote(text(path)?).map_err(refusal)?.into())
}

/// Rising numbers as Slurm writes them, such as `0-2,5`.
pub fn ranges(indices: &[usize]) -> String {
    let span = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    indices.chunk_by(|a, b| a + 1 == *b).map(span).join(",")
}
