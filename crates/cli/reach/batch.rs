//! One table for many positions. CSV and JSON are printed as the work goes on, so that they need little memory.

use anyhow::Result;
use halma_lab::output::{self, Format, Table};
use halma_lab::progress;
use halma_rules::Game;
use rayon::prelude::*;
use serde_json::json;

use crate::result::{COLUMNS, Survey};
use crate::task::Task;
use crate::views::SUMMARY_COLUMNS;

/// The positions that each thread gets between two prints.
const SHARE: usize = 16;

pub(crate) fn print(game: &Game, tasks: &[Task], work_limit: u64, format: Format) -> Result<()> {
    let batch = Batch { game, tasks, work_limit };
    match format {
        Format::Text => {
            let (mut table, bar) =
                (Table::new(sourced("source", SUMMARY_COLUMNS)), progress::bar(tasks.len() as u64, "positions"));
            let add = |row: Vec<String>| {
                table.push_plain(row);
                bar.inc(1);
                Ok(())
            };
            batch.run(|source, survey| Ok(sourced(source, survey.summary())), add)?;
            drop(bar);
            output::print(table)
        }
        Format::Csv => {
            output::print(Table::new(sourced("source", COLUMNS)).to_csv())?;
            let rows = |source: &str, survey: Survey| {
                let mut table = Table::new(sourced("source", COLUMNS));
                survey.rows().into_iter().for_each(|row| table.push_plain(sourced(source, row)));
                Ok(table.rows_as_csv())
            };
            batch.run(rows, output::print)
        }
        Format::Json => {
            let record = |source: &str, survey: Survey| {
                let position = game.position_text(&survey.position);
                Ok(json!({"source": source, "position": position, "pieces": survey.pieces_json()}).to_string())
            };
            let mut separator = "";
            output::print("[")?;
            batch.run(record, |line| {
                output::print(format_args!("{}\n{line}", std::mem::replace(&mut separator, ",")))
            })?;
            output::print("\n]\n")
        }
    }
}

fn sourced(source: &str, cells: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    std::iter::once(source.into()).chain(cells.into_iter().map(Into::into)).collect()
}

struct Batch<'a> {
    game: &'a Game,
    tasks: &'a [Task],
    work_limit: u64,
}

impl Batch<'_> {
    /// Surveys and renders on all threads, and hands the results over in the order given.
    fn run<T: Send>(
        &self,
        render: impl Fn(&str, Survey) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        for tasks in self.tasks.chunks(SHARE * rayon::current_num_threads()) {
            let rendered = tasks.par_iter().map(|task| render(&task.source, task.survey(self.game, self.work_limit)));
            rendered.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }
}
