//! A run's results on standard output.

use std::ops::ControlFlow;

use anyhow::Result;
use halma_analysis::standings;
use halma_arena::{CrossTable, StoredGame, Tally, Termination};
use halma_document::phrase;
use halma_lab::app::note;
use halma_lab::output::{self, Format, Table, with_interval};
use halma_lab::runs::AnchorOption;
use halma_stats::Sprt;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::duel::{Duel, joined};
use crate::{crowd, ratings};

/// With more players, the text is a list and not a table of each against each.
const MOST_COLUMNS: usize = 12;

const UNFINISHED: &str = "A blocked game counts for the seat whose goal was full first and stayed so. The seats of a \
                          drawn or capped game share its point equally, and a forfeit gives the point to the other seats.";

/// What is kept of a run's games to report on them.
pub(crate) struct Summary {
    pub(crate) table: CrossTable,
    pub(crate) test: Option<Sprt>,
}

/// The summary as JSON, with its pairs between its other fields.
#[derive(Serialize)]
#[serde(bound = "Pairs: Iterator<Item = Value> + Clone")]
struct Json<Pairs> {
    #[serde(flatten)]
    before: Value,
    #[serde(serialize_with = "one_by_one")]
    pairs: Pairs,
    #[serde(flatten)]
    after: Value,
}

fn one_by_one<S: Serializer>(rows: &(impl Iterator<Item = Value> + Clone), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.clone())
}

impl Summary {
    pub(crate) fn new(labels: Vec<String>, test: Option<Sprt>) -> Summary {
        Summary { table: CrossTable::new(labels), test }
    }

    /// Counts a game, and breaks if the test has decided.
    pub(crate) fn add(&mut self, game: &StoredGame) -> ControlFlow<()> {
        self.table.add(&game.result);
        let verdict = self.test.and_then(|test| self.table.verdict(test));
        if verdict.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn print(&self, anchor: &AnchorOption, format: Format) -> Result<()> {
        let cross = &self.table;
        let test = self.test.as_ref();
        let labels = cross.labels();
        let list = cross.ratings(anchor.among(labels)?);
        self.warn();
        let row = |player: usize, opponent: Option<usize>, tally: &Tally| {
            let duel = opponent.map_or(Duel::default(), |_| Duel::of_tally(tally));
            let fields = record(&labels[player], opponent.map(|opponent| &*labels[opponent]), tally);
            let rating = list.ratings[player].filter(|_| opponent.is_none());
            let last = json!({
                "counts": duel.counts, "distinct": tally.distinct, "draws": tally.draws,
                "blocked_wins": tally.blocked_wins, "blocked_losses": tally.blocked_losses,
                "abandoned": tally.abandoned, "abandoned_ahead": tally.abandoned_ahead, "abandoned_behind": tally.abandoned_behind,
            });
            joined(with_interval(joined(fields, duel.fields(test)), "rating", rating), last)
        };
        // Many players make very many rows, so they are made one at a time, and only in the form that is printed.
        let pairs = cross.meetings().map(|(player, opponent, tally)| row(player, Some(opponent), tally));
        let totals = (0..labels.len()).map(|player| row(player, None, &cross.total(player)));
        match format {
            Format::Text if labels.len() > MOST_COLUMNS => output::print(crowd::text(cross, &list)),
            Format::Text => output::print(cross_text(cross) + &self.duels_text() + &ratings::text(&list, labels)),
            Format::Csv => pairs.chain(totals).chunks(1000).into_iter().enumerate().try_for_each(|(place, rows)| {
                let table = Table::of_records(&rows.collect_vec());
                output::print(if place == 0 { table.to_csv() } else { table.rows_as_csv() })
            }),
            Format::Json => {
                let endings: Map<_, _> =
                    Termination::ALL.iter().map(|&end| (end.name().into(), json!(cross.count(end)))).collect();
                let counts = json!({
                    "games": cross.games(), "endings": endings, "unfinished_scoring": UNFINISHED,
                    "duplicates": cross.games() - cross.distinct(), "distinct": cross.distinct(),
                    "repeats": cross.repeats(), "stray_games": cross.stray_games(), "players": totals.collect_vec(),
                });
                let before = joined(self.match_of_two().unwrap_or_default().json(test), counts);
                output::print_json(&Json { before, pairs, after: ratings::json(&list, labels) })
            }
        }
    }

    fn match_of_two(&self) -> Option<Duel> {
        (self.table.labels().len() == 2).then(|| Duel::of_tally(&self.table.between(0, 1)))
    }

    fn warn(&self) {
        if let repeats @ 1.. = self.table.repeats() {
            note(format_args!("warning: {}", phrase::repeats(repeats)));
        }
        if let strays @ 1.. = self.table.stray_games() {
            note(format_args!("warning: games in incomplete rotations, which pair counts leave out: {strays}"));
        }
    }

    fn duels_text(&self) -> String {
        let labels = self.table.labels();
        if let Some(duel) = self.match_of_two() {
            return format!("{} against {}\n{}\n", labels[0], labels[1], duel.text(self.test.as_ref()));
        }
        let mut table = Table::new(["player", "opponent", "Elo (95%)", "superiority", "results, worst to best"]);
        for (a, b, tally) in self.table.meetings().filter(|(a, b, tally)| a < b && tally.counts().is_some()) {
            table.push_plain([&labels[a], &labels[b]].into_iter().chain(&Duel::of_tally(tally).phrases()));
        }
        if table.rows.is_empty() { String::new() } else { format!("{table}\n") }
    }
}

/// Without an opponent, the record is of all the player's games.
fn record(player: &str, opponent: Option<&str>, tally: &Tally) -> Value {
    let counts = json!({
        "player": player, "opponent": opponent, "games": tally.games, "wins": tally.wins, "losses": tally.losses,
        "blocked": tally.blocked, "capped": tally.capped, "forfeits": tally.forfeits,
    });
    with_interval(counts, "score", tally.score())
}

fn cross_text(cross: &CrossTable) -> String {
    let labels = cross.labels();
    let endings = standings::endings(cross);
    if labels.len() == 1 {
        return endings + "\n\n";
    }
    let header = ["player"].into_iter().chain(labels.iter().map(String::as_str));
    let mut table = Table::new(header.chain(["blocked", "capped", "score (95% interval)"]));
    for (player, label) in labels.iter().enumerate() {
        let results = (0..labels.len()).map(|other| match cross.between(player, other) {
            Tally { games: 0, .. } => String::new(),
            tally => format!("{}-{}", tally.wins + tally.blocked_wins, tally.losses + tally.blocked_losses),
        });
        let total = cross.total(player);
        let totals = [total.blocked.to_string(), total.capped.to_string(), phrase::percent(total.score())];
        table.push_plain([label.clone()].into_iter().chain(results).chain(totals));
    }
    let key =
        "Each cell has the games that count for the row, and against it. A drawn or capped game's point is shared.";
    format!("{table}\n{key}\n{endings}\n\n{}", crowd::abandoned(cross))
}
