//! A run's results on standard output.

use std::ops::ControlFlow;

use anyhow::Result;
use halma_arena::{CrossTable, Evidence, StoredGame, Tally, Termination};
use halma_lab::app::note;
use halma_lab::output::{self, Format, Table, with_interval};
use halma_lab::runs::AnchorOption;
use halma_reporting::{phrase, standings};
use halma_stats::{Counts, Sprt};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::duel::{self, joined};
use crate::ratings::RatingList;

const UNFINISHED: &str = "In Elo and ratings, the seats of a drawn, blocked or capped game share its point equally. \
                          A forfeit gives the point to the other seats.";

/// What is kept of a run's games to report on them.
pub(crate) struct Summary {
    games: Evidence,
    test: Option<Sprt>,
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
        Summary { games: Evidence::new(labels), test }
    }

    pub(crate) fn add(&mut self, game: &StoredGame) {
        self.games.add(game);
    }

    fn players(&self) -> usize {
        self.games.distinct.table().labels().len()
    }

    /// Breaks once the test has decided.
    pub(crate) fn until_decided(&self) -> ControlFlow<()> {
        let verdict = self.test.and_then(|test| self.games.verdict(test));
        if verdict.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn print(&self, anchor: &AnchorOption, format: Format) -> Result<()> {
        let (cross, distinct, test) = (self.games.all.table(), self.games.distinct.table(), self.test.as_ref());
        let labels = cross.labels();
        let list = RatingList::new(&self.games.distinct, anchor.among(labels)?);
        self.warn();
        let row = |player: usize, opponent: Option<usize>| {
            let tally = |table: &CrossTable| opponent.map_or(table.total(player), |other| table.between(player, other));
            let counts = opponent.and_then(|opponent| self.games.distinct.counts(player, opponent));
            let fields =
                record(&labels[player], opponent.map(|opponent| &*labels[opponent]), tally(cross), tally(distinct));
            let fields = joined(fields, duel::fields(counts, test));
            let mut fields = with_interval(fields, "rating", list.of(player).filter(|_| opponent.is_none()));
            fields["counts"] = json!(counts);
            fields["distinct"] = json!(tally(distinct).games);
            fields["draws"] = json!(tally(cross).draws);
            fields
        };
        // Two hundred players make 40,000 rows, so they are made one at a time, and only in the form that is printed.
        let meetings =
            (0..labels.len()).cartesian_product(0..labels.len()).filter(|&(a, b)| cross.between(a, b).games > 0);
        let (pairs, totals) =
            (meetings.map(|(a, b)| row(a, Some(b))), (0..labels.len()).map(|player| row(player, None)));
        match format {
            Format::Text => {
                output::print(format_args!("{}{UNFINISHED}\n\n", cross_text(cross, distinct)))?;
                output::print(self.duels_text() + &list.text())
            }
            Format::Csv => pairs.chain(totals).chunks(1000).into_iter().enumerate().try_for_each(|(place, rows)| {
                let table = Table::of_records(&rows.collect_vec());
                output::print(if place == 0 { table.to_csv() } else { table.rows_as_csv() })
            }),
            Format::Json => {
                let endings: Map<_, _> =
                    Termination::ALL.iter().map(|&end| (end.name().into(), json!(cross.count(end)))).collect();
                let counts = json!({
                    "games": cross.games(), "endings": endings, "unfinished_scoring": UNFINISHED,
                    "duplicates": self.games.duplicates().count(), "distinct": distinct.games(),
                    "stray_games": self.games.all.stray_games(), "players": totals.collect_vec(),
                });
                let before = joined(duel::json(self.match_of_two(), test), counts);
                output::print_json(&Json { before, pairs, after: list.json() })
            }
        }
    }

    fn match_of_two(&self) -> Option<Counts> {
        self.games.distinct.counts(0, 1).filter(|_| self.players() == 2)
    }

    fn warn(&self) {
        if self.games.duplicates().are_many() {
            let (repeats, games) = (self.games.duplicates().count(), self.games.all.table().games());
            note(format_args!(
                "warning: {repeats} of {games} games are duplicates, which every estimate and test leaves out; \
                 play more --opening-moves or from more positions"
            ));
        }
        if let strays @ 1.. = self.games.all.stray_games() {
            note(format_args!("warning: games in incomplete rotations, which pair counts leave out: {strays}"));
        }
    }

    fn duels_text(&self) -> String {
        let labels = self.games.distinct.table().labels();
        if let Some(counts) = self.match_of_two() {
            return format!("{} against {}\n{}\n", labels[0], labels[1], duel::text(counts, self.test.as_ref()));
        }
        let row = |(a, b): (usize, usize)| {
            let [elo, los, counts] = duel::phrases(self.games.distinct.counts(a, b)?);
            Some([labels[a].clone(), labels[b].clone(), elo, los, counts])
        };
        let rows = (0..labels.len()).tuple_combinations().filter_map(row).collect_vec();
        if rows.is_empty() {
            return String::new();
        }
        let mut table = Table::new(["player", "opponent", "Elo (95%)", "superiority", "results, worst to best"]);
        rows.into_iter().for_each(|row| table.push_plain(row));
        format!("{table}\n")
    }
}

/// Without an opponent, the record is of all the player's games. Its score is that of the distinct ones.
fn record(player: &str, opponent: Option<&str>, tally: Tally, distinct: Tally) -> Value {
    let counts = json!({
        "player": player, "opponent": opponent, "games": tally.games, "wins": tally.wins, "losses": tally.losses,
        "blocked": tally.blocked, "capped": tally.capped, "forfeits": tally.forfeits,
    });
    with_interval(counts, "score", distinct.score())
}

fn cross_text(cross: &CrossTable, distinct: &CrossTable) -> String {
    let (labels, mut endings) = (cross.labels(), standings::endings(cross));
    if distinct.games() < cross.games() {
        endings += &format!(" Estimates rest on the {} that are distinct.", distinct.games());
    }
    if labels.len() == 1 {
        return endings + "\n";
    }
    let header = ["player"].into_iter().chain(labels.iter().map(String::as_str));
    let mut table = Table::new(header.chain(["blocked", "capped", "score (95% interval)"]));
    for (player, label) in labels.iter().enumerate() {
        let against = (0..labels.len()).map(|other| cross.between(player, other));
        let results =
            against.map(|tally| if tally.games == 0 { "".into() } else { format!("{}-{}", tally.wins, tally.losses) });
        let total = cross.total(player);
        let totals =
            [total.blocked.to_string(), total.capped.to_string(), phrase::percent(distinct.total(player).score())];
        table.push_plain([label.clone()].into_iter().chain(results).chain(totals));
    }
    let key = "Each cell is the row's wins and losses. A drawn or unfinished game is no win, and scores half a point.";
    format!("{table}\n{key}\n{endings}\n")
}
