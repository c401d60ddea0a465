//! The results of many players, and of abandoned games, as text.

use halma_analysis::standings;
use halma_arena::{CrossTable, RatingList};
use halma_document::phrase::{percent, quantity};
use halma_lab::output::Table;

const MOST_ROWS: usize = 200;
/// Of a crowd, only those with most games are listed.
const CROWD_ROWS: usize = 30;

pub(crate) fn text(cross: &CrossTable, list: &RatingList) -> String {
    let labels = cross.labels();
    let listed = &cross.by_games()[..if labels.len() > MOST_ROWS { CROWD_ROWS } else { labels.len() }];
    let mut table = Table::new(["player", "won", "lost", "abandoned", "score (95% interval)", "rating (95% interval)"]);
    for player in list.ranked().into_iter().filter(|player| listed.contains(player)) {
        let total = cross.total(player);
        let counts = [total.wins + total.blocked_wins, total.losses + total.blocked_losses, total.abandoned];
        let rating = if player == list.anchor {
            format!("{} (anchor)", list.anchor_elo)
        } else {
            quantity(list.ratings[player], 0)
        };
        let cells = [labels[player].clone()].into_iter().chain(counts.map(|count| count.to_string()));
        table.push_plain(cells.chain([percent(total.score()), rating]));
    }
    let shown = if listed.len() < labels.len() {
        format!("These are the {} of {} players with most games. ", listed.len(), labels.len())
    } else {
        String::new()
    };
    let method =
        if cross.is_crowd() { "In so large a crowd, a rating from few games is drawn toward the mean.\n" } else { "" };
    format!(
        "{table}\n{shown}--format csv lists every meeting, and --pool counts players as one.\n{method}{}\n",
        standings::endings(cross)
    )
}

/// Who was ahead in the abandoned games. It is empty without any.
pub(crate) fn abandoned(cross: &CrossTable) -> String {
    let mut table = Table::new(["player", "abandoned games", "ahead in", "behind in"]);
    for (player, label) in cross.labels().iter().enumerate().filter(|&(player, _)| cross.total(player).abandoned > 0) {
        let total = cross.total(player);
        let counts = [total.abandoned, total.abandoned_ahead, total.abandoned_behind].map(|count| count.to_string());
        table.push_plain([label.clone()].into_iter().chain(counts));
    }
    if table.rows.is_empty() { String::new() } else { format!("{table}\n") }
}
