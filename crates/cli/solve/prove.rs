//! `halma-solve prove`: the stored lower bounds, proved again.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use halma_lab::app::Status;
use halma_lab::files::read_text;
use halma_lab::options::CommonOptions;
use halma_lab::output::Table;
use halma_lab::search::SearchOptions;
use halma_solve::records;
use serde_json::json;

use crate::state::StateOption;

/// Replay the stored records and prove each lower bound again; exit 1 if one is not reached
///
/// Give the built-in proofs --memory 8000.
#[derive(Args)]
pub(crate) struct Arguments {
    /// A file in the form of data/records.toml [default: the built-in records]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Only the records of this game
    #[arg(long, value_name = "GAME")]
    only: Option<String>,
    #[command(flatten)]
    state: StateOption,
    #[command(flatten)]
    limits: SearchOptions,
}

impl Arguments {
    pub(crate) fn run(self, common: &CommonOptions) -> Result<Status> {
        let mut records = match &self.file {
            Some(path) => {
                records::parse(&read_text(path)?).with_context(|| format!("cannot read {}", path.display()))?
            }
            None => records::built_in(),
        };
        records.retain(|record| self.only.as_ref().is_none_or(|game| record.game.eq_ignore_ascii_case(game)));
        ensure!(!records.is_empty(), "there is no such record");
        common.start_threads()?;
        let (control, mut rows) = (self.limits.control(None)?, Vec::new());
        for record in &records {
            let name = format!(
                "{} of {}{}",
                record.problem,
                record.game()?,
                if record.jumps_only { ", jumps only" } else { "" }
            );
            let length = record.checked_moves().with_context(|| name.clone())?.len();
            let bounds = record.prove(&self.state.attach(control.clone(), format!("proof for the {name}"))?)?;
            let reached = bounds.lower_bound.unwrap_or(0);
            let verdict = match bounds.moves {
                Some(moves) if moves.len() < record.lower_bound => "false",
                _ if reached >= record.lower_bound => "proved",
                _ if bounds.out_of_memory => "needs more --memory",
                _ => "stopped",
            };
            rows.push(json!({"record": name, "length": length, "bound": record.lower_bound, "reached": reached, "verdict": verdict}));
        }
        drop(control);
        let table = Table::of_records(&rows);
        common.format.print(&rows, &table, &table)?;
        Ok(if rows.iter().all(|row| row["verdict"] == "proved") { Status::Success } else { Status::CheckFailed })
    }
}
