//! A run's results on standard output.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use halma_arena::{CrossTable, Duplicates, Standings, StoredGame, Tally, Termination};
use halma_lab::app::note;
use halma_lab::output::{Format, Table, with_interval};
use halma_reporting::{phrase, standings};
use halma_stats::{Counts, Sprt};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::duel::{self, joined};
use crate::ratings::RatingList;

const UNFINISHED: &str = "In Elo and ratings, the seats of a blocked or capped game share its point equally. \
                          A forfeit gives the point to the other seats.";

/// What is kept of a run's games to report on them.
pub(crate) struct Summary {
    standings: Standings,
    duplicates: Duplicates,
    test: Option<Sprt>,
}

impl Summary {
    pub(crate) fn new(labels: Vec<String>, test: Option<Sprt>) -> Summary {
        Summary { standings: Standings::new(labels), duplicates: Duplicates::default(), test }
    }

    pub(crate) fn add(&mut self, game: &StoredGame) {
        self.standings.add(&game.result);
        self.duplicates.add(game);
    }

    fn players(&self) -> usize {
        self.standings.table().labels().len()
    }

    /// Breaks once the test has decided. Only whole pairs count, so that is never in the middle of one.
    pub(crate) fn until_decided(&self) -> ControlFlow<()> {
        let verdict = self.test.and_then(|test| test.verdict(self.standings.pairs(0, 1)?));
        if verdict.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn print(&self, anchor: Option<&str>, format: Format) -> Result<()> {
        let (cross, test) = (self.standings.table(), self.test.as_ref());
        let labels = cross.labels();
        let index_of = |anchor| {
            let index = labels.iter().position(|label| label == anchor);
            index.with_context(|| format!("the anchor {anchor:?} is none of the players: {}", labels.join(", ")))
        };
        let list = RatingList::new(&self.standings, anchor.map(index_of).transpose()?);
        self.warn();
        let row = |player: usize, opponent: Option<usize>| {
            let tally = opponent.map_or(cross.total(player), |opponent| cross.between(player, opponent));
            let counts = opponent.and_then(|opponent| self.standings.counts(player, opponent));
            let fields = record(&labels[player], opponent.map(|opponent| &*labels[opponent]), tally);
            let fields = joined(fields, duel::fields(counts, test));
            let mut fields = with_interval(fields, "rating", list.of(player).filter(|_| opponent.is_none()));
            fields["counts"] = json!(counts);
            fields
        };
        let meetings = (0..labels.len()).cartesian_product(0..labels.len());
        let pairs =
            meetings.filter(|&(a, b)| cross.between(a, b).games > 0).map(|(a, b)| row(a, Some(b))).collect_vec();
        let totals = (0..labels.len()).map(|player| row(player, None)).collect_vec();
        let endings: Map<_, _> =
            Termination::ALL.iter().map(|&end| (end.name().into(), json!(cross.count(end)))).collect();
        let json = json!({
            "games": cross.games(), "endings": endings, "unfinished_scoring": UNFINISHED,
            "duplicates": self.duplicates.count(), "stray_games": self.standings.stray_games(),
            "players": totals, "pairs": pairs,
        });
        let json = joined(joined(duel::json(self.match_of_two(), test), json), list.json());
        let text = format!("{}{UNFINISHED}\n\n{}{}", cross_text(cross), self.duels_text(), list.text());
        format.print(&json, &Table::of_records(&[pairs, totals].concat()), text)
    }

    fn match_of_two(&self) -> Option<Counts> {
        self.standings.counts(0, 1).filter(|_| self.players() == 2)
    }

    fn warn(&self) {
        if self.duplicates.are_many() {
            let (repeats, games) = (self.duplicates.count(), self.standings.table().games());
            note(format_args!(
                "warning: {repeats} of {games} games are duplicates, so the intervals and any test claim too much; \
                 play more --opening-moves or from more positions"
            ));
        }
        if let strays @ 1.. = self.standings.stray_games() {
            note(format_args!("warning: games in incomplete rotations, which pair counts leave out: {strays}"));
        }
    }

    fn duels_text(&self) -> String {
        let labels = self.standings.table().labels();
        if let Some(counts) = self.match_of_two() {
            return format!("{} against {}\n{}\n", labels[0], labels[1], duel::text(counts, self.test.as_ref()));
        }
        let row = |(a, b): (usize, usize)| {
            let [elo, los, counts] = duel::phrases(self.standings.counts(a, b)?);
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

/// Without an opponent, the record is of all the player's games.
fn record(player: &str, opponent: Option<&str>, tally: Tally) -> Value {
    let counts = json!({
        "player": player, "opponent": opponent, "games": tally.games, "wins": tally.wins, "losses": tally.losses,
        "blocked": tally.blocked, "capped": tally.capped, "forfeits": tally.forfeits,
    });
    with_interval(counts, "score", tally.score())
}

fn cross_text(cross: &CrossTable) -> String {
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
        table.push_plain([label.clone()].into_iter().chain(results).chain(totals));
    }
    let key = "Each cell is the row's wins and losses. An unfinished game is no win, and scores half a point.";
    format!("{table}\n{key}\n{}\n", standings::endings(cross))
}
