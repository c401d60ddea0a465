//! The order in which winners leave home and fill the goal.

use halma_arena::{GameRecord, Termination};
use halma_charts::HeatScale;
use halma_rules::{Cell, Seat};
use halma_stats::ClusteredMean;
use itertools::Itertools;

use super::drawing::{self, CORRELATION, INTERVALS};
use super::reading::{Reading, RuleOfThumb};
use super::{Observer, Scope};
use halma_document::Figure;
use halma_document::phrase;

/// The camp whose cells are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camp {
    /// By when the piece that started on the cell first leaves home.
    Home,
    /// By when the cell is filled for the last time.
    Goal,
}

/// Each camp cell's mean place in the winner's order.
#[derive(Clone, Debug)]
pub struct Order {
    scope: Scope,
    camp: Camp,
    /// By the cell's index.
    places: Vec<ClusteredMean>,
    front_first: ClusteredMean,
    /// The winner's `front_first` less the losers'. Only for home, since a loser's goal is never complete.
    over_losers: ClusteredMean,
}

impl Order {
    /// No games yet.
    pub fn new(scope: Scope, camp: Camp) -> Order {
        let (front_first, over_losers) = Default::default();
        Order { scope, camp, places: vec![ClusteredMean::default(); Cell::COUNT], front_first, over_losers }
    }

    /// The camp's cells that had their turn, first to last.
    fn sequence(&self, record: &GameRecord, seat: Seat) -> Vec<Cell> {
        let (home, goal) = (self.scope.game.home(seat), self.scope.game.goal(seat));
        // Each piece that has not left yet: where it is, and where it started.
        let mut waiting = (home & record.start.army(seat)).iter().map(|cell| (cell, cell)).collect_vec();
        let mut sequence = Vec::new();
        let moves = self.scope.plies(record).filter(|(position, chosen)| position.mover() == seat && !chosen.is_pass());
        for (_, chosen) in moves {
            if self.camp == Camp::Goal {
                sequence.retain(|&cell| cell != chosen.from);
                sequence.extend(goal.contains(chosen.to).then_some(chosen.to));
            } else if let Some(piece) = waiting.iter().position(|&(cell, _)| cell == chosen.from) {
                waiting[piece].0 = chosen.to;
                if !home.contains(chosen.to) {
                    sequence.push(waiting.swap_remove(piece).1);
                }
            }
        }
        sequence
    }

    /// Of the pairs of cells in different rows, the share in which the one farther ahead came first.
    fn front_first(&self, seat: Seat, sequence: &[Cell]) -> Option<f64> {
        let pairs = sequence.iter().map(|&cell| self.scope.row(seat, cell)).tuple_combinations();
        let (ahead, behind) =
            pairs.fold((0, 0), |(ahead, behind), (a, b)| (ahead + u32::from(a > b), behind + u32::from(a < b)));
        (ahead + behind > 0).then(|| f64::from(ahead) / f64::from(ahead + behind))
    }
}

impl Observer for Order {
    fn add(&mut self, record: &GameRecord) {
        let counts = |&seat: &Seat| record.result.termination == Termination::Win && self.scope.includes(record, seat);
        let Some(winner) = record.result.winner.filter(counts) else { return };
        let (sequence, rotation) = (self.sequence(record, winner), record.result.rotation());
        for (&cell, place) in sequence.iter().zip(1..) {
            self.places[self.scope.turned(winner, cell).index()].add(rotation, f64::from(place));
        }
        let Some(own) = self.front_first(winner, &sequence) else { return };
        self.front_first.add(rotation, own);
        let losers = self
            .scope
            .game
            .seats()
            .filter(|&seat| self.camp == Camp::Home && !self.scope.game.are_allied(seat, winner));
        let theirs = losers.filter_map(|seat| self.front_first(seat, &self.sequence(record, seat))).collect_vec();
        if !theirs.is_empty() {
            self.over_losers.add(rotation, own - theirs.iter().sum::<f64>() / theirs.len() as f64);
        }
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let (game, seat) = (&self.scope.game, self.scope.first_seat());
        let (cells, legend, detail) = match self.camp {
            Camp::Home => (
                game.home(seat),
                "Mean place in the order of leaving (1 is first)",
                format!(
                    "In points, the winners' share less the losers' is {}. A cell stands for the piece that started \
                     on it, and random opening moves count.",
                    phrase::quantity(self.over_losers.estimate().map(|gap| gap.scaled(100.0)), 1)
                ),
            ),
            Camp::Goal => (
                game.goal(seat),
                "Mean place in the order of filling (1 is first)",
                "A cell counts when it is filled for the last time.".into(),
            ),
        };
        let (mut data, mut diagram) = (drawing::table(&["cell"], "place"), drawing::empty_board(&self.scope));
        let mut places = Vec::new();
        for cell in cells {
            let average = self.places[cell.index()];
            drawing::record(&mut data, &[game.board().name(cell)], average.estimate(), average.count());
            if let Some(place) = average.estimate() {
                diagram = diagram.text(cell, format!("{:.1}", place.value));
                places.push((cell, place));
            }
        }
        let sorted = places.iter().sorted_by(|a, b| a.1.value.total_cmp(&b.1.value)).collect_vec();
        let named =
            |(cell, place): &(Cell, _)| format!("{}, {}", game.board().name(*cell), phrase::quantity(Some(*place), 1));
        let ends = match sorted[..] {
            [first, .., last] => format!(" Mean places run from {}, to {}.", named(first), named(last)),
            _ => String::new(),
        };
        let whose = self.scope.player.as_ref().map_or(String::new(), |player| format!(" Only {player}'s wins count."));
        let turned = drawing::turned_note(&self.scope);
        let scale = HeatScale::Sequential { low: 1.0, high: cells.len().max(2) as f64 };
        let heading = self.heading(heading);
        let diagram = diagram
            .shade(legend, scale, places.iter().map(|&(cell, place)| (cell, place.value)))
            .around(cells)
            .heading(&heading)
            .caption(format!("{} {CORRELATION}", self.reading()));
        let method = format!("{detail}{ends}{whose} {turned} {INTERVALS}");
        Figure::new(name, heading, diagram.to_svg(), data).with_method(method)
    }
}

impl RuleOfThumb for Order {
    fn reading(&self) -> Reading {
        let (rule, subject) = match self.camp {
            Camp::Home => (
                "winners leave home from the front",
                "The share of pairs of the winner's pieces in which the one in front leaves home first",
            ),
            Camp::Goal => (
                "winners fill the goal from the back",
                "The share of pairs of the winner's goal cells in which the deeper one is filled first",
            ),
        };
        let (estimate, games) = (self.front_first.estimate(), self.front_first.count());
        Reading { rule, subject, unit: None, neutral: 0.5, estimate, games }
    }
}
