//! `halma-tournament submit`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use halma_arena::Shard;
use halma_arena::slurm::{Job, Submission, Submitted, Work, ranges};
use halma_lab::app::{self, Status};
use halma_lab::options::CommonOptions;
use halma_lab::output::{Format, Table};
use itertools::Itertools;
use serde_json::json;

use crate::{question, run};

/// The options whose part a question file plays.
const OF_A_TOURNAMENT: [&str; 12] = [
    "players",
    "games",
    "gauntlet",
    "openings",
    "position_file",
    "opening_moves",
    "move_cap",
    "nodes",
    "depth",
    "movetime",
    "clock",
    "sprt",
];

#[derive(clap::Args)]
#[command(mut_arg("players", |players| players.required(false).required_unless_present("question")))]
pub(crate) struct Arguments {
    /// A question file to answer, in place of a tournament; --out is then the file of its answer
    #[arg(value_name = "QUESTION", conflicts_with_all = OF_A_TOURNAMENT)]
    question: Option<PathBuf>,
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

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    let run::Arguments { out, roster, game, .. } = &arguments.run;
    let (work, out): (Box<dyn Work>, _) = match &arguments.question {
        Some(file) => (Box::new(question::plan(file, roster, game, common.seed, |_| ())?), question::places(out)?.0),
        None => (Box::new(arguments.run.tournament(common)?), out.clone()),
    };
    let mut submission = Submission::new(out, arguments.shards.into(), std::env::current_exe()?);
    (submission.options, submission.dry_run) = (arguments.sbatch, arguments.dry_run);
    (submission.threads, submission.format) = (common.threads, format!("{:?}", common.format).to_lowercase());
    let state = submission.submit(&*work, &|remark| app::note(remark))?;
    if submission.dry_run { print_plan(&state.jobs, common.format) } else { print_state(&state, common.format) }
}

fn print_plan(plan: &[Job], format: Format) -> Result<Status> {
    let lines: Vec<String> = plan.iter().map(Job::command_line).try_collect()?;
    let mut table = Table::new(["command"]);
    lines.iter().for_each(|line| table.push_plain([line]));
    let text = if lines.is_empty() { "# There is nothing to submit.\n".into() } else { lines.concat() };
    format.print(&plan, &table, text).map(|()| Status::Success)
}

fn print_state(state: &Submitted, format: Format) -> Result<Status> {
    let Submitted { finished, queued, submitted, array_job, merge_job, out, .. } = state;
    let heading = array_job.map_or("Submitted".into(), |id| format!("Submitted as job {id}"));
    let lists = [("Finished", finished), ("Already queued", queued), (heading.as_str(), submitted)];
    let lists = lists.into_iter().filter(|(_, shards)| !shards.is_empty());
    let mut text = lists.map(|(state, shards)| format!("{state}: shards {}\n", ranges(shards))).collect::<String>();
    text += &match merge_job {
        Some(id) => format!("Job {id} merges them into {0}, with the summary in {0}/logs/merge.log\n", out.display()),
        None => format!("{} is complete.\n", out.display()),
    };
    format.print_record(json!(state), text).map(|()| Status::Success)
}
