//! A run's results on standard output.

use anyhow::Result;
use halma_analysis::{phrase, standings};
use halma_arena::{CrossTable, Ending, Tally};
use halma_lab::output::{Format, Table};
use itertools::Itertools;
use serde_json::{Map, Value, json};

pub(crate) fn print(cross: &CrossTable, format: Format) -> Result<()> {
    let players = 0..cross.labels().len();
    let meetings = players.clone().cartesian_product(players.clone());
    let pairs = meetings.filter(|&(a, b)| cross.between(a, b).games > 0);
    let pairs =
        pairs.map(|(a, b)| record(&cross.labels()[a], Some(&cross.labels()[b]), cross.between(a, b))).collect_vec();
    let totals = players.map(|player| record(&cross.labels()[player], None, cross.total(player))).collect_vec();
    let endings: Map<_, _> = Ending::ALL.iter().map(|&end| (end.name().into(), json!(cross.ended(end)))).collect();
    let json = json!({"games": cross.games(), "endings": endings, "players": totals, "pairs": pairs});
    format.print(&json, &Table::of_records(&[pairs, totals].concat()), text(cross))
}

/// Without an opponent, the record is of all the player's games.
fn record(player: &str, opponent: Option<&str>, tally: Tally) -> Value {
    let score = tally.score();
    json!({
        "player": player, "opponent": opponent, "games": tally.games, "wins": tally.wins, "losses": tally.losses,
        "blocked": tally.blocked, "capped": tally.capped, "forfeits": tally.forfeits,
        "score": score.map(|s| s.value), "score_low": score.map(|s| s.low), "score_high": score.map(|s| s.high),
    })
}

fn text(cross: &CrossTable) -> String {
    let labels = cross.labels();
    if labels.len() == 1 {
        return standings::endings(cross) + "\n";
    }
    let header = ["player"].into_iter().chain(labels.iter().map(String::as_str));
    let mut table = Table::new(header.chain(["blocked", "capped", "score (95% interval)"]));
    for (player, label) in labels.iter().enumerate() {
        let against = (0..labels.len()).map(|other| cross.between(player, other));
        let results =
            against.map(|tally| if tally.games == 0 { "".into() } else { format!("{}-{}", tally.wins, tally.losses) });
        let total = cross.total(player);
        let totals = [total.blocked.to_string(), total.capped.to_string(), phrase::percent(total.score())];
        table.push([label.clone()].into_iter().chain(results).chain(totals));
    }
    let key = "Each cell is the row's wins and losses. An unfinished game is no win, and scores half a point.";
    format!("{table}\n{key}\n{}\n", standings::endings(cross))
}
