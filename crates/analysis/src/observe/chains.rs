//! When long chains happen.

use halma_arena::GameRecord;
use halma_charts::{LineChart, LineSeries};
use halma_stats::ClusteredMean;

use super::drawing::{self, INTERVALS};
use super::reading::{Reading, RuleOfThumb};
use super::scope::{entry, jumps};
use super::{Observer, Scope};
use halma_document::Figure;
use halma_document::phrase;

/// A phase is a tenth of the way.
const PHASES: usize = 10;
const MIDDLE: std::ops::Range<usize> = 3..7;

/// The jumps of a move, by how far its army has come.
#[derive(Clone, Debug)]
pub struct Chains {
    scope: Scope,
    players: Vec<(String, [ClusteredMean; PHASES])>,
    /// The jumps a move in the middle phases, less those in the others.
    middle_surplus: ClusteredMean,
}

impl Chains {
    /// No games yet.
    pub fn new(scope: Scope) -> Chains {
        Chains { scope, players: Vec::new(), middle_surplus: ClusteredMean::default() }
    }
}

fn mean(values: impl Iterator<Item = usize>) -> Option<f64> {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum as f64 / f64::from(count))
}

impl Observer for Chains {
    fn add(&mut self, record: &GameRecord) {
        let (whole, rotation) = (self.scope.whole_way().max(1), record.result.rotation());
        let mut by_player: Vec<(String, [Vec<usize>; PHASES])> = Vec::new();
        for (position, route) in self.scope.routes(record) {
            let gone = whole - self.scope.game.distance_left(&position, position.mover());
            let phase = ((gone.max(0) * PHASES as i32 / whole) as usize).min(PHASES - 1);
            entry(&mut by_player, &record.result.players[position.mover().index()])[phase].push(jumps(&route));
        }
        for (player, phases) in &by_player {
            for (average, moves) in entry(&mut self.players, player).iter_mut().zip(phases) {
                mean(moves.iter().copied()).into_iter().for_each(|jumps| average.add(rotation, jumps));
            }
        }
        let [middle, rest] = [true, false].map(|in_middle| {
            let phases = by_player.iter().flat_map(|(_, phases)| phases.iter().enumerate());
            mean(phases.filter(|(phase, _)| MIDDLE.contains(phase) == in_middle).flat_map(|(_, moves)| moves).copied())
        });
        if let Some((middle, rest)) = middle.zip(rest) {
            self.middle_surplus.add(rotation, middle - rest);
        }
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let mut data = drawing::table(&["player", "from_percent_gone"], "jumps");
        let (mut series, mut all) = (Vec::new(), Vec::new());
        for (player, phases) in &self.players {
            let points = phases.iter().zip((0..).step_by(100 / PHASES)).map(|(average, from): (_, u32)| {
                let estimate = average.estimate();
                drawing::record(&mut data, &[player, &from.to_string()], estimate, average.count());
                all.extend(estimate.map(|estimate| (estimate, player, from)));
                drawing::point(f64::from(from + 5), estimate)
            });
            series.push(LineSeries { label: player.clone(), points: points.collect() });
        }
        let peak = all.iter().max_by(|a, b| a.0.value.total_cmp(&b.0.value)).map(|&(jumps, player, from)| {
            let jumps = phrase::quantity(Some(jumps), 2);
            format!(" The highest mean is {jumps}, by {player} at {from}–{}% of the way.", from + 10)
        });
        let mut chart = LineChart::default();
        let heading = self.heading(heading);
        chart.heading = heading.clone();
        chart.caption = format!("{}{}", self.reading(), peak.unwrap_or_default());
        let method = format!("A step counts as no jump. {} {INTERVALS}", self.scope.moves_note());
        chart.x_title = "How far the army has come (% of the way)".into();
        chart.y_title = "Jumps a move".into();
        chart.markers = true;
        chart.series = series;
        Figure::new(name, heading, chart.to_svg(), data).with_method(method)
    }
}

impl RuleOfThumb for Chains {
    fn reading(&self) -> Reading {
        Reading {
            rule: "the middle of the race has more jumps a move than the rest",
            subject: "The surplus of the middle of the race (30–70% of the way) over the rest",
            unit: Some("jumps a move"),
            neutral: 0.0,
            estimate: self.middle_surplus.estimate(),
            games: self.middle_surplus.count(),
        }
    }
}
