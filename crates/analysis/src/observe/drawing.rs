//! From estimates to the parts of charts and their tables.

use halma_charts::{Diagram, IntervalRow, LinePoint};
use halma_stats::Estimate;

use super::Scope;
use halma_document::Table;

pub(super) const INTERVALS: &str = "Intervals are 95%.";
pub(super) const CORRELATION: &str = "This is a correlation within games, not an experiment.";

/// A table whose rows are these keys, and then an estimate and its games.
pub(super) fn table(keys: &[&str], value: &str) -> Table {
    Table::new(keys.iter().chain(&[value, "low", "high", "games"]).copied())
}

pub(super) fn record(data: &mut Table, keys: &[&str], estimate: Option<Estimate>, games: u64) {
    data.push(keys.iter().map(|key| key.to_string()).chain(fields(estimate)).chain([games.to_string()]));
}

pub(super) fn fields(estimate: Option<Estimate>) -> [String; 3] {
    numbers_or_nan(estimate).map(|number| if number.is_nan() { String::new() } else { format!("{number:.3}") })
}

pub(super) fn row(label: String, estimate: Option<Estimate>, note: String) -> IntervalRow {
    let [value, low, high] = numbers_or_nan(estimate);
    IntervalRow { label, value, low, high, note }
}

pub(crate) fn point(x: f64, estimate: Option<Estimate>) -> LinePoint {
    let [y, low, high] = numbers_or_nan(estimate);
    LinePoint { x, y, interval: Some((low, high)) }
}

pub(super) fn empty_board(scope: &Scope) -> Diagram<'_> {
    Diagram::new(&scope.game, &scope.game.start()).without_pieces().without_camps()
}

/// What a caption says of a board on which all seats are counted together.
pub(super) fn turned_note(scope: &Scope) -> String {
    let (game, seat) = (&scope.game, scope.first_seat());
    let [home, goal] = [game.home_corner(seat), game.goal_corner(seat)].map(|cell| game.board().name(cell));
    format!("Every army is turned to run from {home} to {goal}.")
}

fn numbers_or_nan(estimate: Option<Estimate>) -> [f64; 3] {
    estimate.filter(|estimate| estimate.value.is_finite()).map_or([f64::NAN; 3], Estimate::numbers)
}
