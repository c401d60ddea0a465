//! Talking to Slurm through `sbatch`, `squeue` and `scancel`.

use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use halma_lab::app;
use itertools::Itertools;

/// A job, or one task of a job array, that waits or runs.
pub(crate) struct Queued {
    /// For a task, that of its array.
    pub(crate) id: u64,
    pub(crate) task: Option<usize>,
    /// It has ended or was cancelled, but its processes may still be there.
    pub(crate) is_ending: bool,
    pub(crate) name: String,
}

/// The user's own jobs.
pub(crate) fn queue() -> Result<Vec<Queued>> {
    let listing =
        output(Command::new("squeue").args(["--me", "--all", "--array", "--noheader", "--format=%F %K %T %j"]))?;
    let parse = |line: &str| {
        let (id, task, state, name) = line.splitn(4, ' ').collect_tuple()?;
        Some(Queued {
            id: id.parse().ok()?,
            task: task.parse().ok(),
            is_ending: state == "COMPLETING",
            name: name.into(),
        })
    };
    Ok(listing.lines().filter_map(parse).collect())
}

pub(crate) fn cancel(id: u64) -> Result<()> {
    output(Command::new("scancel").arg(id.to_string())).map(drop)
}

/// A batch script and the options for `sbatch`. Options are arguments, since `#SBATCH` lines have no sound quoting.
#[derive(serde::Serialize)]
pub(crate) struct Job {
    pub(crate) options: Vec<String>,
    pub(crate) script: String,
}

impl Job {
    /// Returns the job's id.
    pub(crate) fn submit(&self) -> Result<u64> {
        let mut script = tempfile::tempfile()?;
        script.write_all(self.script.as_bytes())?;
        script.rewind()?;
        let reply = output(Command::new("sbatch").arg("--parsable").args(&self.options).stdin(script))?;
        // The cluster's name may follow, and some sites print a banner first.
        let id = reply.lines().rev().find_map(|line| line.split(';').next()?.trim().parse().ok());
        id.with_context(|| format!("sbatch gave no job id, but {reply:?}"))
    }

    /// The submission as it could be typed in a shell.
    pub(crate) fn command_line(&self) -> Result<String> {
        let options = shlex::try_join(self.options.iter().map(String::as_str))?;
        Ok(format!("sbatch {options} <<'END'\n{}END\n", self.script))
    }
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}, which is part of Slurm"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program} failed: {complaint}");
    complaint.lines().for_each(app::note);
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
