//! What `levels` and `sweep` read and print alike.

use halma_arena::Lengths;
use halma_document::phrase::{percent, quantile, quantity};
use halma_lab::output::Table;
use halma_lab::output::with_interval;
use halma_stats::{Estimate, Mean};
use halma_tuning::Style;
use serde_json::{Value, json};

/// A share from 0 to 1, written as `30%` or `0.3`.
pub(crate) fn parse_share(text: &str) -> Result<f64, &'static str> {
    // Moving the point in the text keeps 0.7% from becoming 0.006999….
    let number = text.trim().strip_suffix('%').map_or(text.trim().into(), |percent| format!("{}e-2", percent.trim()));
    number.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a share as 30% or 0.3")
}

/// One flat record, so that JSON and CSV have the same fields: `fields`, the estimates, and what self-play showed.
pub(crate) fn record(
    mut fields: Value,
    estimates: &[(&str, Option<Estimate>)],
    lengths: &Lengths,
    style: &Style,
) -> Value {
    for &(name, estimate) in estimates.iter().chain(&[("median", lengths.finished.quantile(0.5))]) {
        fields = with_interval(fields, name, estimate);
    }
    fields["length_games"] = json!(lengths.games());
    fields["finished"] = json!(lengths.finished.count());
    fields["mean_nodes"] = json!(style.nodes.mean());
    fields["most_nodes"] = json!(style.nodes.most);
    fields["wins_offered"] = json!(style.wins_offered);
    fields["wins_passed_up"] = json!(style.wins_passed_up);
    let habits = [
        ("jumps", style.jumps),
        ("aimless", style.aimless),
        ("missed_chains", style.missed_chains),
        ("worst_move", style.worst_move),
    ];
    habits.into_iter().fold(fields, |fields, (name, mean)| with_interval(fields, name, mean.estimate()))
}

/// How each of some players plays. Times vary from run to run, so they are here and not in the records.
pub(crate) fn styles<'a>(players: impl Iterator<Item = (String, &'a Lengths, &'a Style)>) -> Table {
    let mut table = Table::new([
        "style of",
        "median plies",
        "finished",
        "jumps a move",
        "aimless moves",
        "long chains missed",
        "wins passed up",
        "cost of worst move",
        "time a move",
    ]);
    let share =
        |mean: Mean| percent(mean.estimate().map(|it| Estimate { low: it.low.max(0.0), high: it.high.min(1.0), ..it }));
    for (name, lengths, style) in players {
        table.push_plain([
            name,
            quantile(&lengths.finished, 0.5),
            format!("{} of {}", lengths.finished.count(), lengths.games()),
            quantity(style.jumps.estimate(), 2),
            share(style.aimless),
            share(style.missed_chains),
            format!("{} of {}", style.wins_passed_up, style.wins_offered),
            quantity(style.worst_move.estimate(), 1),
            format!("{:.1?}", style.move_time),
        ]);
    }
    table
}
