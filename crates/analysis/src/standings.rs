//! A cross table as a picture.

use halma_arena::{CrossTable, Termination};
use halma_charts::{HeatCell, HeatMap, HeatScale};

use halma_document::phrase;
use halma_document::{Figure, Table};

/// How games ended, and how they are counted.
pub fn endings(table: &CrossTable) -> String {
    let [wins, blocked, capped, forfeits] =
        [Termination::Win, Termination::Blocked, Termination::Capped, Termination::Forfeit].map(|end| table.count(end));
    let draws = Some(table.count(Termination::Draw))
        .filter(|&draws| draws > 0)
        .map_or(String::new(), |draws| format!(" {draws} in a draw,"));
    let rule =
        if blocked > 0 { " A blocked game counts for the seat whose goal was full first and stayed so." } else { "" };
    let repeats = if table.repeats() > 0 { format!(" {}", phrase::repeats(table.repeats())) } else { String::new() };
    let stopped = match [Termination::Resigned, Termination::Abandoned].map(|end| table.count(end)) {
        [0, 0] => String::new(),
        [resigned, abandoned] => {
            format!(" Of the rest, {resigned} were resigned, and {abandoned} were abandoned and are in no score.")
        }
    };
    format!(
        "Of {} games, {wins} ended in a win,{draws} {blocked} blocked, {capped} capped and {forfeits} by forfeit.{stopped}{rule}{repeats}",
        table.games()
    )
}

/// One row for each player and opponent who met.
fn table(cross: &CrossTable) -> Table {
    let mut table = Table::new([
        "player",
        "opponent",
        "games",
        "wins",
        "losses",
        "blocked",
        "capped",
        "forfeits",
        "score",
        "score_low",
        "score_high",
        "draws",
    ]);
    for (player, label) in cross.labels().iter().enumerate() {
        for (opponent, other) in cross.labels().iter().enumerate() {
            let tally = cross.between(player, opponent);
            let Some(score) = tally.score() else { continue };
            let counts = [tally.games, tally.wins, tally.losses, tally.blocked, tally.capped, tally.forfeits];
            let shares = [score.value, score.low, score.high].map(|share| format!("{share:.4}"));
            table.push(
                [label.clone(), other.clone()]
                    .into_iter()
                    .chain(counts.map(|n| n.to_string()))
                    .chain(shares)
                    .chain([tally.draws.to_string()]),
            );
        }
    }
    table
}

/// Each player's score against each other, as a heat map.
pub fn figure(name: &str, heading: &str, cross: &CrossTable) -> Figure {
    let players = 0..cross.labels().len();
    let cell = |player, opponent| {
        let tally = cross.between(player, opponent);
        tally.score().map(|score| HeatCell {
            value: 100.0 * score.value,
            lines: vec![
                format!("{:.0} to {:.0}", 100.0 * score.low, 100.0 * score.high),
                format!("n = {}", tally.games),
            ],
        })
    };
    let points = |player: usize| cross.total(player).score().map_or(0.0, |score| score.value);
    let leader = players.clone().filter(|_| players.len() > 1).max_by(|&a, &b| points(a).total_cmp(&points(b)));
    let leader = leader.map(|leader| (&cross.labels()[leader], cross.total(leader)));
    let heading = phrase::heading_or(heading, || {
        leader
            .map_or("One player met only itself".into(), |(label, _)| format!("{label} scores most against the field"))
    });
    let score = leader.map(|(label, total)| {
        format!("Overall, {label} scores {} in {} games. ", phrase::percent(total.score()), total.games)
    });
    let mut chart = HeatMap::default();
    chart.heading = heading.clone();
    chart.caption = score.unwrap_or_default() + "Under each score are its 95% interval and its games.";
    chart.row_title = "Player".into();
    chart.column_title = "Opponent".into();
    chart.legend_title = "Player's score (%)".into();
    chart.scale = HeatScale::Percent;
    chart.rows = cross.labels().into();
    chart.columns = cross.labels().into();
    chart.cells =
        players.clone().map(|player| players.clone().map(|opponent| cell(player, opponent)).collect()).collect();
    Figure::new(name, heading, chart.to_svg(), table(cross))
        .with_method(format!("{} Any other game that neither of the two won is half a point each.", endings(cross)))
}
