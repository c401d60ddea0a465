//! `halma-tournament merge`.

use std::path::PathBuf;

use anyhow::Result;
use halma_arena::Shards;
use halma_experiments::question::QuestionFolder;
use halma_lab::app::{self, Status};
use halma_lab::options::CommonOptions;
use halma_lab::progress;

use crate::question;
use crate::summary::Summary;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder of the whole run, or the file of a question's answer
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(crate) fn run(Arguments { mut shards, out }: Arguments, common: &CommonOptions) -> Result<Status> {
    if shards.iter().any(|shard| QuestionFolder::is_one(shard)) {
        let (folder, answer) = question::places(&out)?;
        return question::answer(QuestionFolder::merge(&shards, &folder)?, answer, common);
    }
    // When `merge runs/* --out runs/all` is repeated, the pattern matches the result too.
    if let Ok(out) = out.canonicalize()
        && halma_arena::Manifest::find(&out)?.is_some_and(|manifest| !manifest.is_shard())
    {
        shards.retain(|shard| shard.canonicalize().ok().as_ref() != Some(&out));
    }
    let shards = Shards::open(&shards)?;
    let mut summary = Summary::new(shards.tournament().labels(), None);
    let bar = progress::bar(shards.tournament().total_games(), "games");
    let done = shards.merge(&out, |game| {
        let _ = summary.add(game);
        bar.inc(1);
    })?;
    drop(bar);
    if done.found > 0 {
        app::note(format_args!("{}: found {} games, copied {}", out.display(), done.found, done.added));
    }
    summary.print(&Default::default(), common.format).map(|()| Status::Success)
}
