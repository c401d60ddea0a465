//! How the race unfolds, and what a lead is worth.

use std::collections::BTreeMap;

use halma_arena::{Ending, GameRecord};
use halma_charts::{LineChart, LineSeries};
use halma_stats::Histogram;
use itertools::Itertools;

use super::drawing::{self, CORRELATION, INTERVALS};
use super::measure::{Measure, Measured};
use super::sample::{Average, Share, rotation, scaled};
use super::{Question, Scope};
use crate::document::Figure;
use crate::phrase;

/// More would not show, and would swell the file.
const MOST_POINTS: usize = 150;
const STAGES: [&str; 3] = ["a quarter of the way", "half way", "three quarters of the way"];
/// Leads are grouped in steps of this part of the whole way.
const LEAD_STEPS: i32 = 60;
/// A group of leads with fewer games is left out of the picture, unless all are that small.
const FEW_GAMES: u64 = 10;

/// Each seat's distance left: at the start, after each round of moves, and at the end.
fn distances(scope: &Scope, record: &GameRecord) -> Vec<Vec<i32>> {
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
    turns: Vec<[Average; 2]>,
    /// Where games ended, which is where they stand at every later turn.
    ends: [Average; 2],
    lengths: Histogram,
    halfway_lead: Average,
    left_out: u64,
}

impl Race {
    /// No games yet.
    pub fn new(scope: Scope) -> Race {
        let (turns, ends, lengths, halfway_lead) = Default::default();
        Race { scope, turns, ends, lengths, halfway_lead, left_out: 0 }
    }
}

impl Question for Race {
    fn add(&mut self, record: &GameRecord) {
        let Some(winner) = record.result.winner.filter(|_| record.result.ending == Ending::Win) else {
            self.left_out += 1;
            return;
        };
        let sides = |left: &Vec<i32>| {
            let own = left[winner.index()];
            [f64::from(own), f64::from(left.iter().sum::<i32>() - own) / (left.len() - 1) as f64]
        };
        let rounds = distances(&self.scope, record).iter().map(sides).collect_vec();
        let (last, rotation) = (rounds.len() - 1, rotation(&record.result));
        self.turns.resize(self.turns.len().max(rounds.len()), self.ends);
        for (turn, averages) in self.turns.iter_mut().chain([&mut self.ends]).enumerate() {
            averages.iter_mut().zip(rounds[turn.min(last)]).for_each(|(average, left)| average.add(rotation, left));
        }
        self.lengths.add(last as u32);
        self.halfway_lead.add(rotation, rounds[last / 2][1] - rounds[last / 2][0]);
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let shown = self.lengths.quantile(0.95).map_or(0, |turns| turns.value as usize + 1);
        let mut data = drawing::table(&["side", "turn"], "rows_left");
        let series = ["winners", "losers"].into_iter().enumerate().map(|(side, label)| {
            let turns = self.turns.iter().enumerate().take(shown).step_by(shown / MOST_POINTS + 1);
            let points = turns.map(|(turn, averages)| {
                let (estimate, games) = (averages[side].estimate(), averages[side].games);
                drawing::record(&mut data, &[label, &turn.to_string()], estimate, games);
                drawing::point(turn as f64, estimate)
            });
            LineSeries { label: label.into(), points: points.collect() }
        });
        let chart = LineChart {
            heading: heading.into(),
            caption: format!(
                "{} Losers end with {} rows to go. A finished game keeps its last value, and {} games that did not \
                 end in a win are left out. {CORRELATION} {INTERVALS}",
                self.measure(),
                phrase::quantity(self.ends[1].estimate(), 1),
                self.left_out
            ),
            x_title: "Turn (moves by each seat)".into(),
            y_title: "Distance left (rows, summed over the army)".into(),
            series: series.collect(),
            ..LineChart::default()
        };
        drawing::figure(name, heading, chart.to_svg(), data)
    }
}

impl Measured for Race {
    fn measure(&self) -> Measure {
        Measure {
            rule: "winners are already ahead at half time",
            subject: "The winner's lead half way through the game",
            unit: Some("rows"),
            neutral: 0.0,
            estimate: self.halfway_lead.estimate(),
            games: self.halfway_lead.games,
        }
    }
}

/// The leader's chance of winning, by the size of the lead and the stage of the game.
#[derive(Clone, Debug)]
pub struct Lead {
    scope: Scope,
    /// For each stage, by the smallest lead of a group.
    stages: [BTreeMap<i32, Share>; STAGES.len()],
    halfway: Share,
}

impl Lead {
    /// No games yet.
    pub fn new(scope: Scope) -> Lead {
        Lead { scope, stages: Default::default(), halfway: Share::default() }
    }

    fn step(&self) -> i32 {
        (self.scope.whole_way() / LEAD_STEPS).max(1)
    }
}

impl Question for Lead {
    fn add(&mut self, record: &GameRecord) {
        let (mut rounds, whole, step) = (distances(&self.scope, record), self.scope.whole_way(), self.step());
        // The last round holds the result, and not every seat has moved in it.
        rounds.pop();
        for (stage, quarters_left) in [3, 2, 1].into_iter().enumerate() {
            let has_reached = |left: &&Vec<i32>| left.iter().any(|left| 4 * left <= quarters_left * whole);
            let Some(left) = rounds.iter().find(has_reached) else { continue };
            let order = self.scope.game.seats().sorted_by_key(|seat| left[seat.index()]).collect_vec();
            let lead = left[order[1].index()] - left[order[0].index()];
            if lead > 0 {
                let (rotation, won) = (rotation(&record.result), record.result.winner == Some(order[0]));
                self.stages[stage].entry((lead - 1) / step * step + 1).or_default().add(rotation, won);
                if quarters_left == 2 {
                    self.halfway.add(rotation, won);
                }
            }
        }
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let largest = self.stages.iter().flat_map(BTreeMap::values).map(|share| share.games).max();
        let fewest = if largest >= Some(FEW_GAMES) { FEW_GAMES } else { 1 };
        let mut data = drawing::table(&["stage", "least_lead", "most_lead"], "win_percent");
        let mut series = Vec::new();
        for (label, groups) in STAGES.into_iter().zip(&self.stages) {
            let mut points = Vec::new();
            for (&least, share) in groups {
                let (most, estimate) = (least + self.step() - 1, share.estimate().map(|share| scaled(share, 100.0)));
                drawing::record(&mut data, &[label, &least.to_string(), &most.to_string()], estimate, share.games);
                if share.games >= fewest {
                    points.push(drawing::point(f64::from(least + most) / 2.0, estimate));
                }
            }
            series.push(LineSeries { label: label.into(), points });
        }
        let chart = LineChart {
            heading: heading.into(),
            caption: format!(
                "{} The lead is taken after the first whole round in which an army has gone that far, and level games \
                 are left out. Each point has {fewest} or more games. The dashed line is an even chance. {CORRELATION} \
                 {INTERVALS}",
                self.measure()
            ),
            x_title: format!("Lead over the next army (rows, in groups of {})", self.step()),
            y_title: "Games that the leader won (%)".into(),
            markers: true,
            reference: Some(100.0 * self.measure().neutral),
            series,
            ..LineChart::default()
        };
        drawing::figure(name, heading, chart.to_svg(), data)
    }
}

impl Measured for Lead {
    fn measure(&self) -> Measure {
        Measure {
            rule: "the first army to get half way usually wins",
            subject: "The share of games won by the leader at half way",
            unit: None,
            neutral: 1.0 / self.scope.game.seats().len() as f64,
            estimate: self.halfway.estimate(),
            games: self.halfway.games,
        }
    }
}
