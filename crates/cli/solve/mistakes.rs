//! The table of `halma-solve table --trials`.

use anyhow::Result;
use halma_experiments::thrown_wins::{Rate, Trial};
use halma_lab::output::{self, Format};
use halma_stats::{Estimate, proportion};
use serde_json::json;

pub(crate) fn print(rates: &[Rate], format: Format) -> Result<()> {
    let mut rows = output::Table::new(["Player", "Trial", "n", "Thrown away", "Share", "95% interval"]);
    let mut records = Vec::new();
    for &Rate { ref player, trial, trials, thrown, .. } in rates {
        let share = proportion(thrown, trials);
        records.push(json!({
            "player": player,
            "trial": trial,
            "n": trials,
            "thrown": thrown,
            "share": share.map(|share| share.value),
            "low": share.map(|share| share.low),
            "high": share.map(|share| share.high),
        }));
        let percent = |share: f64| format!("{:.2}%", 100.0 * share);
        let shown = |Estimate { value, low, high }| (percent(value), format!("{} to {}", percent(low), percent(high)));
        let (share, interval) = share.map(shown).unwrap_or_default();
        let trial = if trial == Trial::Move { "a move in a won position" } else { "a won game from the start" };
        rows.push_plain([player.clone(), trial.into(), trials.to_string(), thrown.to_string(), share, interval]);
    }
    format.print(&records, &output::Table::of_records(&records), rows)
}
