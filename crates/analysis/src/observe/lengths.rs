//! Game length across boards, rules and players.

use halma_arena::Lengths;
use halma_charts::IntervalChart;
use halma_rules::Game;
use itertools::Itertools;

use super::drawing::{self, INTERVALS};
use halma_document::Figure;
use halma_document::phrase;

/// The median moves a seat for each player of each run, with the games that did not finish.
pub fn lengths_figure(name: &str, heading: &str, runs: &[(Game, Lengths)]) -> Figure {
    let mut data = drawing::table(&["game", "player", "unfinished"], "median_moves");
    let labels = phrase::told_apart(runs.iter().map(|(game, lengths)| format!("{game} · {}", lengths.player)));
    let mut rows = Vec::new();
    for ((game, lengths), label) in runs.iter().zip(labels) {
        let (games, unfinished) = (lengths.games(), lengths.games() - lengths.finished.count());
        let median = median_moves(game, lengths);
        drawing::record(&mut data, &[&game.to_string(), &lengths.player, &unfinished.to_string()], median, games);
        rows.push(drawing::row(label, median, format!("n = {games}, {unfinished} unfinished")));
    }
    let medians = rows.iter().map(|row| row.value).filter(|median| median.is_finite());
    let heading =
        phrase::heading_or(heading, || match medians.map(|median| median.round() as u32).minmax().into_option() {
            None => "Too few games finished to give a length".into(),
            Some((least, most)) if least == most => format!("A game takes about {most} moves a side"),
            Some((least, most)) => format!("A game takes from {least} to {most} moves a side"),
        });
    let mut chart = IntervalChart::default();
    (chart.heading, chart.caption) = (heading.clone(), range(runs));
    let method = format!("Medians are of the games that ended in a win; the others are unfinished. {INTERVALS}");
    chart.axis_title = "Median length (moves by each seat)".into();
    chart.rows = rows;
    Figure::new(name, heading, chart.to_svg(), data).with_method(method)
}

fn median_moves(game: &Game, lengths: &Lengths) -> Option<halma_stats::Estimate> {
    lengths.finished.quantile(0.5).map(|plies| plies.scaled(1.0 / game.seats().len() as f64))
}

fn range(runs: &[(Game, Lengths)]) -> String {
    let mut medians: Vec<_> = runs.iter().filter_map(|run| Some((median_moves(&run.0, &run.1)?, run))).collect();
    medians.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
    let words = |&(median, (game, lengths)): &(_, &(Game, Lengths))| {
        let (median, games) = (phrase::quantity(Some(median), 1), lengths.finished.count());
        format!("{median} moves a seat for {} on {game} (n = {games})", lengths.player)
    };
    match &medians[..] {
        [] => "A median needs six games that end in a win.".into(),
        [only] => format!("The median is {}.", words(only)),
        [shortest, .., longest] => format!("Medians run from {} to {}.", words(shortest), words(longest)),
    }
}
