//! `halma-tournament stats`.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use halma_lab::app::Status;
use halma_lab::options::CommonOptions;
use halma_lab::output::{Format, Table};
use halma_lab::runs;
use halma_stats::Counts;

use crate::duel::Duel;
use crate::sprt::TestOptions;
use crate::summary::Summary;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Run folders, games.csv files, or files with only the columns players and winner, which are rated together
    #[arg(value_name = "RUN", required_unless_present = "counts")]
    runs: Vec<PathBuf>,
    /// Losses, draws and wins; or the pairs of games that gave 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C[,D,E]", value_parser = parse_counts, conflicts_with_all = ["runs", "anchor"])]
    #[arg(allow_hyphen_values = true)]
    counts: Option<Counts>,
    /// Count players as one of this name: all but the levels of imported games, or those that match, as in new=u1*,u2*
    #[arg(long, value_name = "NAME[=LABEL,…]", conflicts_with = "counts")]
    pool: Option<String>,
    #[command(flatten)]
    anchor: runs::AnchorOption,
    #[command(flatten)]
    test: TestOptions,
}

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    if !arguments.runs.is_empty() {
        print_runs(&arguments, common.format)?;
    } else if let Some(counts) = arguments.counts {
        let test = arguments.test.over(None)?;
        let duel = Duel::of_counts(counts);
        let table = Table::of_records(&[duel.fields(test.as_ref())]);
        common.format.print(&duel.json(test.as_ref()), &table, duel.text(test.as_ref()))?;
    }
    Ok(Status::Success)
}

fn print_runs(arguments: &Arguments, format: Format) -> Result<()> {
    let mut run = runs::open_all(&arguments.runs)?;
    if let Some(text) = &arguments.pool {
        let (name, patterns) = text.split_once('=').unwrap_or((text, "*"));
        let pool = run.pool(&patterns.split(',').map(|pattern| pattern.trim().into()).collect::<Vec<_>>());
        run = run.pooled(name.trim(), pool);
    }
    let test = arguments.test.over(run.tournament.as_ref().and_then(|tournament| tournament.settings().sprt))?;
    Summary { table: run.cross_table()?, test }.print(&arguments.anchor, format)
}

/// A list as other tools print it or people type it, such as `1,2,3` or `[1, 2, 3]`.
pub(crate) fn numbers<N: FromStr>(text: &str) -> Option<Vec<N>> {
    let list = text.trim().trim_matches(['[', ']', '(', ')']).replace('−', "-");
    let items: Vec<&str> =
        if list.contains([',', ';']) { list.split([',', ';']).collect() } else { list.split_whitespace().collect() };
    items.iter().map(|item| item.trim().parse().ok()).collect()
}

fn parse_counts(text: &str) -> Result<Counts, &'static str> {
    match numbers(text).as_deref() {
        Some(&[losses, draws, wins]) => Ok(Counts::Games([losses, draws, wins])),
        Some(&[a, b, c, d, e]) => Ok(Counts::Pairs([a, b, c, d, e])),
        _ => Err("write three or five whole numbers, from the worst result to the best"),
    }
}
