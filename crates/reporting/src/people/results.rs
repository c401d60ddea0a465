//! What all the games show: their lengths, the scores, and where people gave up.

use std::collections::BTreeSet;

use halma_analysis::{length, standings};
use halma_arena::{CrossTable, GameRecord, Tally, Termination};
use halma_charts::IntervalChart;
use halma_document::phrase::{count, percent, quantile};
use halma_document::{Block, Section, Table};
use halma_experiments::ExperimentError;
use halma_rules::Game;
use halma_stats::proportion;
use itertools::Itertools;

use super::{PeoplesGames, interval_figure, interval_row};

/// No name of a run has a bar in it.
const PEOPLE: &str = "|people";
const MOST_OPPONENTS: usize = 10;
const STAGES: [&str; 4] =
    ["In the first quarter", "In the second quarter", "In the third quarter", "In the last quarter"];

pub(super) struct Results {
    /// With the people as one player.
    table: CrossTable,
    pub(super) names: BTreeSet<String>,
    /// By stage, the games given up with a person behind, and with none.
    given_up: [[u64; 2]; STAGES.len()],
}

impl Results {
    pub(super) fn read(PeoplesGames { run, game, people, .. }: &PeoplesGames) -> Result<Results, ExperimentError> {
        let mut results = Results {
            table: CrossTable::new(vec![PEOPLE.into()]),
            names: BTreeSet::new(),
            given_up: Default::default(),
        };
        run.replay(game, |record| {
            let mut result = record.result.clone();
            for label in result.players.iter_mut().filter(|label| people.contains(label)) {
                results.names.insert(std::mem::replace(label, PEOPLE.into()));
            }
            if result.players.iter().any(|label| label == PEOPLE) {
                results.table.add(&result);
                results.note_giving_up(game, record, &result.players);
            }
        })?;
        Ok(results)
    }

    fn note_giving_up(
        &mut self,
        game: &Game,
        GameRecord { result, start, moves, .. }: &GameRecord,
        players: &[String],
    ) {
        if matches!(result.termination, Termination::Resigned | Termination::Abandoned) {
            let rows_left = |position| game.seats().map(|seat| game.distance_left(position, seat)).sum::<i32>().max(1);
            let share_gone = 1.0 - f64::from(rows_left(&game.after_all(*start, moves))) / f64::from(rows_left(start));
            let trails_leader = |leader| game.seats().any(|seat| seat != leader && players[seat.index()] == PEOPLE);
            let is_behind = game.ahead(*start, moves).is_some_and(trails_leader);
            self.given_up[((share_gone * 4.0) as usize).min(STAGES.len() - 1)][usize::from(!is_behind)] += 1;
        }
    }

    /// The opponents with most games, with the people's tally against each.
    fn opponents(&self) -> Vec<(usize, Tally)> {
        let met = self.table.by_games().into_iter().filter(|&other| other > 0).take(MOST_OPPONENTS);
        let score = |tally: &Tally| tally.score().map_or(-1.0, |score| score.value);
        met.map(|other| (other, self.table.between(0, other)))
            .sorted_by(|a, b| score(&b.1).total_cmp(&score(&a.1)))
            .collect()
    }

    pub(super) fn introduction(&self, games: &PeoplesGames) -> String {
        let who = match self.names.iter().exactly_one() {
            Ok(name) => format!("“People” on this page is one player, {name}."),
            Err(_) => format!("“People” on this page are {} players, counted as one.", self.names.len()),
        };
        let is_simulated = games.run.players().iter().any(|player| self.names.contains(player.label()));
        let simulated = if is_simulated { " Their moves were made by a computer." } else { "" };
        let rejected = match games.run.rejected() {
            0 => String::new(),
            games => format!(" The import rejected {}, which are in no figure.", count(games, "more game")),
        };
        format!("{who}{simulated} {}{rejected} Brackets and bars hold 95% intervals.", standings::endings(&self.table))
    }

    pub(super) fn lengths(&self, PeoplesGames { game, band, .. }: &PeoplesGames) -> Section {
        let mut lengths = self.table.lengths();
        lengths.iter_mut().for_each(|it| {
            it.player = if it.player == PEOPLE { "all games".into() } else { format!("against {}", it.player) }
        });
        let all = &lengths[0];
        let (low, high, finished) = (band.start(), band.end(), all.finished.count());
        let share = percent(proportion(all.finished.count_within(band.clone()), finished));
        let is_claimed = game.name() == "halma";
        let verdict = match all.finished.quantile(0.5) {
            _ if !is_claimed => "is about Halma on 16×16 squares, and so not about these games",
            Some(median) if f64::from(*low) <= median.low && median.high <= f64::from(*high) => "holds for the median",
            Some(median) if median.high < f64::from(*low) || f64::from(*high) < median.low => {
                "does not hold for the median"
            }
            _ => "is not settled by so few games",
        };
        let words = format!(
            "The median of the {finished} games that were played to the end is {} plies, which are the moves of all sides. \
             The published claim of {low} to {high} plies {verdict}. The share within that range is {share}.",
            quantile(&all.finished, 0.5),
        );
        let shown = [0]
            .into_iter()
            .chain(self.opponents().into_iter().map(|(other, _)| other))
            .map(|player| lengths[player].clone());
        let figure = length::figure("length", "", &shown.collect_vec(), is_claimed.then(|| band.clone()));
        Section::new("length", "How long the games take", vec![Block::paragraph(words), figure.into()])
    }

    pub(super) fn scores(&self) -> Section {
        let mut chart = IntervalChart::default();
        let mut table =
            Table::new(["Against", "Won", "Lost", "Abandoned", "Score", "If abandoned games went to the leader"]);
        for (other, tally) in self.opponents() {
            let label = &self.table.labels()[other];
            let [won, lost] = [tally.wins + tally.blocked_wins, tally.losses + tally.blocked_losses];
            let settled =
                proportion(won + tally.abandoned_ahead, won + lost + tally.abandoned_ahead + tally.abandoned_behind);
            let counts = [won, lost, tally.abandoned].map(|games| games.to_string());
            table.push_plain(
                [label.clone()].into_iter().chain(counts).chain([percent(tally.score()), percent(settled)]),
            );
            chart.rows.push(interval_row(
                label,
                tally.score().map(|it| it.scaled(100.0)),
                format!("n = {}", tally.games - tally.abandoned),
            ));
        }
        let fair = 100.0 * self.table.total(0).fair_share();
        let evenest = chart
            .rows
            .iter()
            .filter(|row| row.value.is_finite())
            .min_by(|a, b| (a.value - fair).abs().total_cmp(&(b.value - fair).abs()));
        let blocks = match evenest {
            None => vec![Block::paragraph("No game against another player was decided.")],
            Some(row) => {
                chart.heading =
                    format!("People come nearest to an even game against {}, scoring {:.0}%", row.label, row.value);
                chart.caption = "Abandoned games are left out. People leave games that they are losing, so the table also counts those.".into();
                chart.axis_title = "People's score (%)".into();
                chart.reference = Some(fair);
                vec![interval_figure("scores", &chart), Block::Table(table)]
            }
        };
        Section::new("scores", "How people fare against each level", blocks)
    }

    pub(super) fn giving_up(&self) -> Section {
        let [behind, others] = [0, 1].map(|column| self.given_up.iter().map(|stage| stage[column]).sum::<u64>());
        let given_up = behind + others;
        let mut blocks = vec![Block::paragraph("No game was resigned or abandoned.")];
        if given_up > 0 {
            let mut chart = IntervalChart::default();
            for (stage, [behind, others]) in STAGES.into_iter().zip(self.given_up) {
                let share = proportion(behind + others, given_up).map(|it| it.scaled(100.0));
                chart.rows.push(interval_row(stage, share, format!("{behind} behind, {others} not")));
            }
            let commonest =
                chart.rows.iter().max_by(|a, b| a.value.total_cmp(&b.value)).map(|row| row.label.to_lowercase());
            chart.heading = format!("Games were given up most often {} of the way", commonest.unwrap_or_default());
            chart.caption = format!("The way is the rows that all armies must go. n = {given_up}.");
            chart.axis_title = "Share of the games given up (%)".into();
            let words = format!(
                "Of all games, {} were resigned or abandoned. A person was behind in {} of those {given_up}, with more rows \
                 to go after equally many moves.",
                percent(proportion(given_up, self.table.games())),
                percent(proportion(behind, given_up)),
            );
            blocks = vec![Block::paragraph(words), interval_figure("giving-up", &chart)];
        }
        Section::new("giving-up", "Where they give up", blocks)
    }
}
