//! How the race unfolds.

use halma_arena::{GameRecord, Termination};
use halma_charts::{LineChart, LineSeries};
use halma_stats::{ClusteredMean, Histogram};
use itertools::Itertools;

use super::drawing::{self, CORRELATION, INTERVALS};
use super::reading::{Reading, RuleOfThumb};
use super::{Observer, Scope};
use halma_document::Figure;
use halma_document::phrase;

/// More would not show, and would swell the file.
const MOST_POINTS: usize = 150;

/// Each seat's distance left: at the start, after each round of moves, and at the end.
pub(super) fn distances(scope: &Scope, record: &GameRecord) -> Vec<Vec<i32>> {
    let mut left = scope.game.seats().map(|seat| scope.game.distance_left(&record.start, seat)).collect_vec();
    let mut rounds = vec![left.clone()];
    for round in &scope.plies(record).chunks(left.len()) {
        for (position, chosen) in round.filter(|(_, chosen)| !chosen.is_pass()) {
            let seat = position.mover();
            left[seat.index()] -= scope.row(seat, chosen.to) - scope.row(seat, chosen.from);
        }
        rounds.push(left.clone());
    }
    rounds
}

/// The distance left by turn, for winners and losers.
#[derive(Clone, Debug)]
pub struct Race {
    scope: Scope,
    turns: Vec<[ClusteredMean; 2]>,
    /// Where games ended, which is where they stand at every later turn.
    ends: [ClusteredMean; 2],
    lengths: Histogram,
    halfway_lead: ClusteredMean,
    left_out: u64,
}

impl Race {
    /// No games yet.
    pub fn new(scope: Scope) -> Race {
        let (turns, ends, lengths, halfway_lead) = Default::default();
        Race { scope, turns, ends, lengths, halfway_lead, left_out: 0 }
    }
}

impl Observer for Race {
    fn add(&mut self, record: &GameRecord) {
        let Some(winner) = record.result.winner.filter(|_| record.result.termination == Termination::Win) else {
            self.left_out += 1;
            return;
        };
        let sides = |left: &Vec<i32>| {
            let winners = record.result.side(winner.index());
            let (own, count): (i32, _) = (winners.clone().map(|seat| left[seat]).sum(), winners.count());
            [f64::from(own) / count as f64, f64::from(left.iter().sum::<i32>() - own) / (left.len() - count) as f64]
        };
        let rounds = distances(&self.scope, record).iter().map(sides).collect_vec();
        let (last, rotation) = (rounds.len() - 1, record.result.rotation());
        self.turns.resize(self.turns.len().max(rounds.len()), self.ends);
        for (turn, averages) in self.turns.iter_mut().chain([&mut self.ends]).enumerate() {
            averages.iter_mut().zip(rounds[turn.min(last)]).for_each(|(average, left)| average.add(rotation, left));
        }
        self.lengths.add(last as u32);
        self.halfway_lead.add(rotation, rounds[last / 2][1] - rounds[last / 2][0]);
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let shown = self.lengths.quantile_value(0.95).map_or(0, |turns| turns as usize + 1);
        let mut data = drawing::table(&["side", "turn"], "rows_left");
        let series = ["winners", "losers"].into_iter().enumerate().map(|(side, label)| {
            let turns = self.turns.iter().enumerate().take(shown).step_by(shown / MOST_POINTS + 1);
            let points = turns.map(|(turn, averages)| {
                let (estimate, games) = (averages[side].estimate(), averages[side].count());
                drawing::record(&mut data, &[label, &turn.to_string()], estimate, games);
                drawing::point(turn as f64, estimate)
            });
            LineSeries { label: label.into(), points: points.collect() }
        });
        let mut chart = LineChart::default();
        let heading = self.heading(heading);
        chart.heading = heading.clone();
        chart.caption = format!("{} {CORRELATION}", self.reading());
        let method = format!(
            "The rows that losers still have to go at the end are {}. A finished game keeps its last value. \
             Games that did not end in a win are left out: {}. {INTERVALS}",
            phrase::quantity(self.ends[1].estimate(), 1),
            self.left_out
        );
        chart.x_title = "Turn (moves by each seat)".into();
        chart.y_title = "Distance left (rows, summed over the army)".into();
        chart.series = series.collect();
        Figure::new(name, heading, chart.to_svg(), data).with_method(method)
    }
}

impl RuleOfThumb for Race {
    fn reading(&self) -> Reading {
        Reading {
            rule: "winners are already ahead at half time",
            subject: "The winner's lead half way through the game",
            unit: Some("rows"),
            neutral: 0.0,
            estimate: self.halfway_lead.estimate(),
            games: self.halfway_lead.count(),
        }
    }
}
