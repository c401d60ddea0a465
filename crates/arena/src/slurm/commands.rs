//! Talking to Slurm through `sbatch`, `squeue` and `scancel`.

use std::io::{Seek, Write};
use std::process::Command;

use itertools::Itertools;

use super::{Remarks, Result, refusal};

/// The variables that would hide jobs from `squeue` or `scancel`, or that stand for an option which is reserved.
const DIVERTING: [&str; 6] =
    ["SQUEUE_", "SCANCEL_", "SBATCH_ARRAY_INX", "SBATCH_CLUSTERS", "SBATCH_JOB_NAME", "SBATCH_WAIT"];

/// A job, or one task of a job array, that waits or runs.
pub(super) struct Queued {
    /// For a task, that of its array.
    pub(super) id: u64,
    pub(super) task: Option<usize>,
    /// It has ended or was cancelled, but its processes may still be there.
    pub(super) is_ending: bool,
    pub(super) name: String,
}

/// The user's own jobs.
pub(super) fn queue(remarks: Remarks) -> Result<Vec<Queued>> {
    let listing = output(
        Command::new("squeue").args(["--me", "--all", "--array", "--noheader", "--format=%F %K %T %j"]),
        remarks,
    )?;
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

pub(super) fn cancel(id: u64, remarks: Remarks) -> Result<()> {
    output(Command::new("scancel").arg(id.to_string()), remarks).map(drop)
}

/// A batch script and the options for `sbatch`. Options are arguments, since `#SBATCH` lines have no sound quoting.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Job {
    pub(super) options: Vec<String>,
    pub(super) script: String,
}

impl Job {
    /// Returns the job's id.
    pub(super) fn submit(&self, remarks: Remarks) -> Result<u64> {
        let script = tempfile::tempfile().and_then(|mut file| {
            file.write_all(self.script.as_bytes())?;
            file.rewind().map(|()| file)
        });
        let script = script.map_err(halma_store::at(&std::env::temp_dir()))?;
        let reply = output(Command::new("sbatch").arg("--parsable").args(&self.options).stdin(script), remarks)?;
        // The cluster's name may follow, and some sites print a banner first.
        let id = reply.lines().rev().find_map(|line| line.split(';').next()?.trim().parse().ok());
        id.ok_or_else(|| refusal(format!("sbatch gave no job id, but {reply:?}")))
    }

    /// The submission as it could be typed in a shell.
    pub fn command_line(&self) -> Result<String> {
        let options = shlex::try_join(self.options.iter().map(String::as_str)).map_err(refusal)?;
        Ok(format!("sbatch {options} <<'END'\n{}END\n", self.script))
    }
}

fn output(command: &mut Command, remarks: Remarks) -> Result<String> {
    let program = command.get_program().display().to_string();
    for (name, _) in std::env::vars_os().filter(|(name, _)| {
        DIVERTING.iter().any(|start| name.to_string_lossy().starts_with(start)) && name != "SBATCH_WAIT_ALL_NODES"
    }) {
        command.env_remove(name);
    }
    let output =
        command.output().map_err(|cause| refusal(format!("cannot run {program}, which is part of Slurm: {cause}")))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(refusal(format!("{program} failed: {complaint}")));
    }
    complaint.lines().for_each(remarks);
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
