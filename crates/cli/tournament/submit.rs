//! `halma-tournament submit`: a tournament as a Slurm job array, and a merge that waits for it.
//!
//! Each task resumes a shard folder whose manifest is written here. So the scripts hold nothing but paths, and files
//! of players or openings may change while the jobs wait. Jobs are known by their names, which hold the run's path.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halma_arena::{RunFolder, Shard, Tournament};
use halma_lab::app::Status;
use halma_lab::files;
use halma_lab::options::CommonOptions;
use halma_lab::output::{Format, Table};
use itertools::Itertools;
use serde_json::json;

use crate::run;
use crate::slurm::{self, Job, Queued};

/// The options of `sbatch` that would part a job from its run, with their short forms.
const RESERVED: [&str; 9] = ["--array", "-a", "--job-name", "-J", "--dependency", "-d", "--clusters", "-M", "--wrap"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of tasks in the job array, up to 1000
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Shard::MAX_COUNT as i64))]
    shards: u16,
    /// Print the submissions, and neither make them nor write anything
    #[arg(long)]
    dry_run: bool,
    /// Options for sbatch, such as --partition=short --time=60; --threads sets the processors of a task
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    sbatch: Vec<String>,
    #[command(flatten)]
    run: run::Arguments,
}

/// What has become of each shard.
#[derive(Default)]
struct Progress {
    finished: Vec<usize>,
    queued: Vec<usize>,
    wanted: Vec<usize>,
}

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    let tournament = arguments.run.tournament(common)?;
    let count = usize::from(arguments.shards);
    let shard = |index| tournament.shard(Shard::new(index, count)?);
    shard(0)?;
    let mut jobs = Jobs::new(&arguments, common)?;
    let is_merged = RunFolder::games_lacking(&jobs.out, &tournament)? == 0;
    let _lock = (!arguments.dry_run && !is_merged).then(|| jobs.prepare(&tournament)).transpose()?;
    // The queue is read first: a task that ends in between then counts as finished, and is not submitted again.
    let may_have_jobs = !is_merged && jobs.out.join("logs").exists();
    let queue = if may_have_jobs { slurm::queue()? } else { Vec::new() };
    let named = |kind| queue.iter().filter(|job| job.name == jobs.name(kind)).collect_vec();
    let (tasks, mut merges) = (named("shard"), named("merge"));
    merges.retain(|merge| !merge.is_ending);

    let mut progress = Progress::default();
    for index in 0..count {
        let (folder, shard) = (jobs.shard_folder(index), shard(index)?);
        let is_finished = is_merged || RunFolder::games_lacking(&folder, &shard)? == 0;
        if !arguments.dry_run && !is_merged && !folder.join("manifest.json").exists() {
            RunFolder::open(&folder, &shard)?;
        }
        match tasks.iter().any(|task| task.task == Some(index) && !task.is_ending) {
            _ if is_finished => progress.finished.push(index),
            true => progress.queued.push(index),
            false => progress.wanted.push(index),
        }
    }

    let array = (!progress.wanted.is_empty()).then(|| jobs.array(&progress.wanted, &tasks)).transpose()?;
    let needs_merge = !is_merged && (array.is_some() || merges.is_empty());
    jobs.awaited = tasks.iter().map(|task| task.id.to_string()).unique().collect();
    if arguments.dry_run {
        jobs.awaited.extend(array.as_ref().map(|_| "ARRAY_ID".into()));
        let merge = needs_merge.then(|| jobs.merge(count)).transpose()?;
        return print_plan(&array.into_iter().chain(merge).collect_vec(), common.format);
    }
    let (mut array_id, mut merge_id) = (None, merges.first().map(|merge| merge.id));
    if let Some(array) = array {
        // An earlier merge would not wait for the new tasks.
        merges.iter().try_for_each(|merge| slurm::cancel(merge.id))?;
        array_id = Some(array.submit()?);
        jobs.awaited.extend(array_id.map(|id| id.to_string()));
    }
    if needs_merge {
        merge_id = Some(jobs.merge(count)?.submit().context("the merge is not queued, so submit again")?);
    }
    print_outcome(&progress, array_id, merge_id, &jobs.out, common.format)
}

/// Makes the jobs of one run.
struct Jobs<'a> {
    out: PathBuf,
    options: &'a [String],
    threads: Option<u16>,
    format: &'static str,
    /// The arrays for which the merge must wait.
    awaited: Vec<String>,
}

impl<'a> Jobs<'a> {
    fn new(arguments: &'a Arguments, common: &CommonOptions) -> Result<Jobs<'a>> {
        for option in &arguments.sbatch {
            let is_reserved = RESERVED.iter().any(|name| option.starts_with(name));
            ensure!(!is_reserved, "submit manages its own jobs, so it cannot pass {option} to sbatch");
        }
        let out = std::path::absolute(&arguments.run.out)?;
        let out = out.canonicalize().unwrap_or(out);
        ensure!(!text(&out)?.contains('\\'), "Slurm cannot write logs under {}, for its backslash", out.display());
        let format = match common.format {
            Format::Text => "text",
            Format::Json => "json",
            Format::Csv => "csv",
        };
        Ok(Jobs { out, options: &arguments.sbatch, threads: common.threads, format, awaited: Vec::new() })
    }

    /// Makes the folder, and returns the lock that keeps two submissions apart.
    fn prepare(&mut self, tournament: &Tournament) -> Result<File> {
        RunFolder::open(&self.out, tournament)?;
        self.out = self.out.canonicalize()?;
        files::prepare_folder(&self.out.join("logs"))?;
        let lock = File::create(self.out.join("logs/.lock"))?;
        lock.try_lock().with_context(|| format!("another process is submitting {}", self.out.display()))?;
        Ok(lock)
    }

    fn name(&self, kind: &str) -> String {
        format!("halma-{kind}:{}", self.out.display())
    }

    fn shard_folder(&self, index: usize) -> PathBuf {
        self.out.join("shards").join(index.to_string())
    }

    fn array(&self, shards: &[usize], tasks: &[&Queued]) -> Result<Job> {
        let command = format!(
            "resume {}/\"$SLURM_ARRAY_TASK_ID\" --threads \"${{SLURM_CPUS_PER_TASK:-1}}\"",
            quoted(&self.out.join("shards"))?
        );
        let mut job = self.job("shard", "shard-%a", &command)?;
        job.options.extend(self.threads.map(|threads| format!("--cpus-per-task={threads}")));
        job.options.push(format!("--array={}", ranges(shards)));
        // A cancelled task holds its folder's lock until it is gone.
        let ending = tasks.iter().filter(|task| task.is_ending);
        job.options.extend(after(ending.filter_map(|task| Some(format!("{}_{}", task.id, task.task?))).collect()));
        Ok(job)
    }

    /// It runs however the tasks end, so that it names unfinished shards in its log and never waits for ever.
    fn merge(&self, count: usize) -> Result<Job> {
        let (shards, out) = (quoted(&self.out.join("shards"))?, quoted(&self.out)?);
        let command = format!("merge {shards}/{{0..{}}} --out {out} --format {}", count - 1, self.format);
        let mut job = self.job("merge", "merge", &command)?;
        job.options.push("--cpus-per-task=1".into());
        job.options.extend(after(self.awaited.clone()));
        Ok(job)
    }

    fn job(&self, kind: &str, log: &str, command: &str) -> Result<Job> {
        let logs = text(&self.out.join("logs"))?.replace('%', "%%");
        let mut options = vec![format!("--job-name={}", self.name(kind)), format!("--output={logs}/{log}.log")];
        options.extend_from_slice(self.options);
        // Outside engines may be named by paths that start here.
        let (here, program) = (quoted(&std::env::current_dir()?)?, quoted(&std::env::current_exe()?)?);
        Ok(Job { options, script: format!("#!/bin/bash\nset -eu\ncd {here}\nexec {program} {command}\n") })
    }
}

fn after(jobs: Vec<String>) -> Option<String> {
    (!jobs.is_empty()).then(|| format!("--dependency=afterany:{}", jobs.join(":")))
}

fn text(path: &Path) -> Result<&str> {
    let plain = path.to_str().filter(|text| !text.contains(char::is_control));
    plain.with_context(|| format!("for Slurm, the path {path:?} must be UTF-8 without control characters"))
}

fn quoted(path: &Path) -> Result<String> {
    Ok(shlex::try_quote(text(path)?)?.into())
}

/// Such as `0-2,5`.
fn ranges(indices: &[usize]) -> String {
    let span = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    indices.chunk_by(|a, b| a + 1 == *b).map(span).join(",")
}

fn print_plan(plan: &[Job], format: Format) -> Result<Status> {
    let lines: Vec<String> = plan.iter().map(Job::command_line).try_collect()?;
    let mut table = Table::new(["command"]);
    lines.iter().for_each(|line| table.push([line]));
    let text = if lines.is_empty() { "# There is nothing to submit.\n".into() } else { lines.concat() };
    format.print(&plan, &table, text).map(|()| Status::Success)
}

fn print_outcome(
    shards: &Progress,
    array: Option<u64>,
    merge: Option<u64>,
    out: &Path,
    format: Format,
) -> Result<Status> {
    let Progress { finished, queued, wanted } = shards;
    let json =
        json!({"finished": finished, "queued": queued, "submitted": wanted, "array_job": array, "merge_job": merge});
    let submitted = array.map_or("Submitted".into(), |id| format!("Submitted as job {id}"));
    let lists = [("Finished", finished), ("Already queued", queued), (submitted.as_str(), wanted)];
    let lists = lists.into_iter().filter(|(_, shards)| !shards.is_empty());
    let mut text = lists.map(|(state, shards)| format!("{state}: shards {}\n", ranges(shards))).collect::<String>();
    text += &match merge {
        Some(id) => format!("Job {id} merges them into {0}, with the summary in {0}/logs/merge.log\n", out.display()),
        None => format!("{} is complete.\n", out.display()),
    };
    format.print(&json, &Table::of_records(std::slice::from_ref(&json)), text).map(|()| Status::Success)
}
