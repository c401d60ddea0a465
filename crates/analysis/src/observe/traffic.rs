//! Where pieces land, and where they are jumped.

use halma_arena::GameRecord;
use halma_charts::HeatScale;
use halma_rules::{Cell, Cells};
use halma_stats::ClusteredMean;
use itertools::Itertools;

use super::drawing::{self, INTERVALS};
use super::reading::{Reading, RuleOfThumb};
use super::scope::jumps;
use super::{Observer, Scope};
use halma_document::Figure;
use halma_document::phrase;

/// The central lane has the line between the corners, and this many lines to each side.
const LANE_REACH: i32 = 2;

/// What a traffic map counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The end of each step and of each jump of a chain.
    Landings,
    /// The piece that each jump crosses.
    Hurdles,
}

/// A heat map of the board, as each army sees it.
#[derive(Clone, Debug)]
pub struct Traffic {
    scope: Scope,
    count: Count,
    /// By the cell's index: the count for one army in one game.
    cells: Vec<ClusteredMean>,
    /// The cells outside home and goal, and those of them in the central lane.
    field: Cells,
    lane: Cells,
    /// Of landings in the field, those in the lane. Of hurdles, the mover's own.
    share: ClusteredMean,
}

impl Traffic {
    /// No games yet.
    pub fn new(scope: Scope, count: Count) -> Traffic {
        let (game, seat) = (&scope.game, scope.first_seat());
        let field = game.board().cells() - game.home(seat) - game.goal(seat);
        let is_central = |&cell: &Cell| {
            let (along, across) = game.offset(seat, cell);
            (along - across).abs() <= LANE_REACH
        };
        let lane = field.iter().filter(is_central).collect();
        Traffic {
            scope,
            count,
            cells: vec![ClusteredMean::default(); Cell::COUNT],
            field,
            lane,
            share: ClusteredMean::default(),
        }
    }
}

impl Observer for Traffic {
    fn add(&mut self, record: &GameRecord) {
        let (scope, game) = (&self.scope, &self.scope.game);
        let armies = game.seats().filter(|&seat| scope.includes(record, seat)).count();
        if armies == 0 {
            return;
        }
        let (mut counts, mut part, mut whole) = ([0_u32; Cell::COUNT], 0_u32, 0_u32);
        for (position, route) in scope.routes(record) {
            let (seat, others) = (position.mover(), position.occupied() - route[0].into());
            for (&from, &to) in route.iter().tuple_windows() {
                if self.count == Count::Landings {
                    let cell = scope.turned(seat, to);
                    counts[cell.index()] += 1;
                    part += u32::from(self.lane.contains(cell));
                    whole += u32::from(self.field.contains(cell));
                } else if jumps(&route) > 0
                    && let Some(jump) = game.jumps_from(from, others).find(|jump| jump.landing == to)
                {
                    counts[scope.turned(seat, jump.hurdle).index()] += 1;
                    part += u32::from(position.army(seat).contains(jump.hurdle));
                    whole += 1;
                }
            }
        }
        let rotation = record.result.rotation();
        for (average, count) in self.cells.iter_mut().zip(counts) {
            average.add(rotation, f64::from(count) / armies as f64);
        }
        if whole > 0 {
            self.share.add(rotation, f64::from(part) / f64::from(whole));
        }
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let board = self.scope.game.board();
        let (mut data, mut diagram) = (drawing::table(&["cell"], "count"), drawing::empty_board(&self.scope));
        let mut counts = Vec::new();
        for cell in board.cells() {
            let average = self.cells[cell.index()];
            let estimate = average.estimate();
            drawing::record(&mut data, &[board.name(cell)], estimate, average.count());
            counts.extend(estimate.map(|count| (cell, count)));
        }
        for (cell, count) in counts.iter().filter(|(_, count)| count.value >= 0.05) {
            diagram = diagram.text(*cell, format!("{:.1}", count.value));
        }
        let busiest = counts.iter().max_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let top = busiest.map_or(String::new(), |&(cell, count)| {
            format!(" The highest count is {}'s, {}.", board.name(cell), phrase::quantity(Some(count), 2))
        });
        let (legend, lane) = match self.count {
            Count::Landings => (
                "Landings by one army in a game",
                format!(
                    " That lane is five lines wide, and has {:.1}% of those cells.",
                    100.0 * self.reading().neutral
                ),
            ),
            Count::Hurdles => ("Jumps over the cell by one army in a game", String::new()),
        };
        let scale = HeatScale::Sequential { low: 0.0, high: busiest.map_or(0.0, |(_, count)| count.value).max(0.1) };
        let (turned, moves) = (drawing::turned_note(&self.scope), self.scope.moves_note());
        let heading = self.heading(heading);
        let diagram = diagram
            .shade(legend, scale, counts.iter().map(|&(cell, count)| (cell, count.value)))
            .heading(&heading)
            .caption(format!("{}{lane}", self.reading()));
        let method = format!("{top} {turned} {moves} {INTERVALS}");
        Figure::new(name, heading, diagram.to_svg(), data).with_method(method)
    }
}

impl RuleOfThumb for Traffic {
    fn reading(&self) -> Reading {
        let (rule, subject, neutral) = match self.count {
            Count::Landings => (
                "traffic keeps to the central lane",
                "The central lane's share of the landings between home and goal",
                self.lane.len() as f64 / self.field.len().max(1) as f64,
            ),
            Count::Hurdles => {
                ("most jumps cross one's own pieces", "The share of jumps that cross the mover's own pieces", 0.5)
            }
        };
        Reading { rule, subject, unit: None, neutral, estimate: self.share.estimate(), games: self.share.count() }
    }
}
