//! What a lead is worth.

use std::collections::BTreeMap;

use halma_arena::GameRecord;
use halma_charts::{LineChart, LineSeries};
use halma_stats::ClusteredShare;
use itertools::Itertools;

use super::drawing::{self, CORRELATION, INTERVALS};
use super::race::distances;
use super::reading::{Reading, RuleOfThumb};
use super::{Observer, Scope};
use halma_document::Figure;

const STAGES: [&str; 3] = ["a quarter of the way", "half way", "three quarters of the way"];
/// Leads are grouped in steps of this part of the whole way.
const LEAD_STEPS: i32 = 60;
/// A group of leads with fewer games is left out of the picture, unless all are that small.
const FEW_GAMES: u64 = 30;

/// The leader's chance of winning, by the size of the lead and the stage of the game.
#[derive(Clone, Debug)]
pub struct Lead {
    scope: Scope,
    /// For each stage, by the smallest lead of a group.
    stages: [BTreeMap<i32, ClusteredShare>; STAGES.len()],
    halfway: ClusteredShare,
}

impl Lead {
    /// No games yet.
    pub fn new(scope: Scope) -> Lead {
        Lead { scope, stages: Default::default(), halfway: ClusteredShare::default() }
    }

    fn step(&self) -> i32 {
        (self.scope.whole_way() / LEAD_STEPS).max(1)
    }
}

impl Observer for Lead {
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
                let (rotation, won) = (record.result.rotation(), record.result.is_won_by(order[0].index()));
                self.stages[stage].entry((lead - 1) / step * step + 1).or_default().add(rotation, won);
                if quarters_left == 2 {
                    self.halfway.add(rotation, won);
                }
            }
        }
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let largest = self.stages.iter().flat_map(BTreeMap::values).map(|share| share.count()).max();
        let fewest = if largest >= Some(FEW_GAMES) { FEW_GAMES } else { 1 };
        let mut data = drawing::table(&["stage", "least_lead", "most_lead"], "win_percent");
        let mut series = Vec::new();
        for (label, groups) in STAGES.into_iter().zip(&self.stages) {
            let mut points = Vec::new();
            for (&least, share) in groups {
                let (most, estimate) = (least + self.step() - 1, share.estimate().map(|share| share.scaled(100.0)));
                drawing::record(&mut data, &[label, &least.to_string(), &most.to_string()], estimate, share.count());
                if share.count() >= fewest {
                    points.push(drawing::point(f64::from(least + most) / 2.0, estimate));
                }
            }
            series.push(LineSeries { label: label.into(), points });
        }
        let mut chart = LineChart::default();
        let heading = self.heading(heading);
        chart.heading = heading.clone();
        chart.caption = format!("{} {CORRELATION}", self.reading());
        let method = format!(
            "The lead is taken after the first whole round in which an army has gone that far, and level games are \
             left out. Each point has {fewest} or more games. The dashed line is an even chance. {INTERVALS}"
        );
        chart.x_title = format!("Lead over the next army (rows, in groups of {})", self.step());
        chart.y_title = "Games that the leader won (%)".into();
        chart.markers = true;
        chart.reference = Some(100.0 * self.reading().neutral);
        chart.series = series;
        Figure::new(name, heading, chart.to_svg(), data).with_method(method)
    }
}

impl RuleOfThumb for Lead {
    fn reading(&self) -> Reading {
        Reading {
            rule: "the first army to get half way usually wins",
            subject: "The share of games won by the leader at half way",
            unit: None,
            neutral: 1.0 / self.scope.game.sides() as f64,
            estimate: self.halfway.estimate(),
            games: self.halfway.count(),
        }
    }
}
