//! Lengths on standard output.

use std::ops::RangeInclusive;

use anyhow::Result;
use halma_arena::Lengths;
use halma_document::phrase::{percent, quantile};
use halma_lab::output::{Format, Table, with_interval};
use halma_stats::proportion;
use serde_json::{Value, json};

/// Fewer cannot even bound a median, so they get no interval of any kind.
const FEWEST_GAMES: u64 = 6;
const QUANTILES: [(&str, f64); 5] = [("p5", 0.05), ("p25", 0.25), ("median", 0.5), ("p75", 0.75), ("p95", 0.95)];

pub(crate) fn print(all: &[Lengths], band: &RangeInclusive<u32>, format: Format) -> Result<()> {
    let records: Vec<_> = all.iter().map(|lengths| record(lengths, band)).collect();
    let in_band = format!("{}-{} plies", band.start(), band.end());
    let mut text =
        Table::new(["player", "games", "finished", "blocked", "capped", "forfeit", "5%", "median", "95%", &in_band]);
    for lengths in all {
        let counts = [lengths.games(), lengths.finished.count(), lengths.blocked, lengths.capped, lengths.forfeit];
        let quantiles = [0.05, 0.5, 0.95].map(|share| quantile(&lengths.finished, share));
        let share = match lengths.share_within(band.clone()) {
            Some(share) if lengths.games() < FEWEST_GAMES => format!("{:.0}%", 100.0 * share.value),
            share => percent(share),
        };
        let cells = [lengths.player.clone()].into_iter().chain(counts.map(|count| count.to_string())).chain(quantiles);
        text.push_plain(cells.chain([share]));
    }
    let method = "Quantiles are plies of the finished games, and the last column is a share of all games.\n\
                  Brackets hold 95% intervals, where the games are enough for one.";
    let repeats = all.iter().filter(|lengths| lengths.repeats > 0);
    let repeats = repeats.map(|it| format!("\n{}: {}", it.player, halma_document::phrase::repeats(it.repeats)));
    let draws =
        all.iter().filter(|it| it.draws > 0).map(|it| format!("\n{}: {} games were drawn.", it.player, it.draws));
    let given_up = all.iter().filter(|it| it.given_up > 0);
    let given_up =
        given_up.map(|it| format!("\n{}: {} games were given up, and are in no share.", it.player, it.given_up));
    let method = format!("{method}{}", draws.chain(given_up).chain(repeats).collect::<String>());
    format.print(&records, &Table::of_records(&records), format!("{text}\n{method}\n"))
}

/// One flat record, so that JSON and CSV have the same fields.
fn record(lengths: &Lengths, band: &RangeInclusive<u32>) -> Value {
    let Lengths { player, finished, blocked, capped, forfeit, .. } = lengths;
    let fields = json!({
        "player": player, "games": lengths.games(), "finished": finished.count(), "blocked": blocked, "capped": capped,
        "forfeit": forfeit, "min": finished.min(), "max": finished.max(),
    });
    let estimates = QUANTILES.map(|(name, share)| (name, finished.quantile(share))).into_iter().chain([
        ("mean", finished.mean()),
        ("finished_share", proportion(finished.count(), lengths.games())),
        ("band_share", lengths.share_within(band.clone())),
    ]);
    let mut fields = estimates.fold(fields, |fields, (name, estimate)| {
        let mut fields = with_interval(fields, name, estimate.filter(|_| lengths.games() >= FEWEST_GAMES));
        fields[name] = json!(estimate.map(|estimate| estimate.value));
        fields
    });
    QUANTILES.iter().for_each(|&(name, share)| fields[name] = json!(finished.quantile_value(share).map(f64::from)));
    fields["distinct"] = json!(lengths.distinct);
    fields["repeats"] = json!(lengths.repeats);
    fields["draws"] = json!(lengths.draws);
    fields["given_up"] = json!(lengths.given_up);
    fields
}
