//! The estimate for a board that has no learned weights.

use halma_rules::{Game, Seat};

use super::{MOVE, Model, ROWS, Tables, Weights};
use crate::master::odds::Odds;
use crate::master::view::{cells_by_slot, rows_left};

impl Weights {
    /// Weights that know only the way to the goal. Learning starts from them.
    pub fn by_distance(game: &Game) -> Weights {
        let (cells, goal, board) = (cells_by_slot(game, Seat::O), game.goal(Seat::O), game.board());
        // A lone piece walks, and an army of a dozen has ladders for most of the way.
        let (walk, climb) = if board.directions() == 8 { (2, 5) } else { (1, 3) };
        let others = (goal.len() as i32 - 1).min(12);
        let row = 12 * MOVE / (12 * walk + (climb - walk) * others);
        let weight = |cell| {
            let (first, second) = game.offset(Seat::O, cell);
            // The rows to go do not tell that a piece at the side must also come back to the middle.
            let steps = goal.iter().map(|target| board.steps_between(cell, target)).min().unwrap_or(0) as i32;
            let aside = (first - second).abs() * row / 8;
            let outside = if goal.contains(cell) { 0 } else { row + aside };
            let rows = i32::from(rows_left(game, Seat::O, cell));
            (row * (others * rows + (12 - others) * (rows + 3 * walk * steps) / 4) / 12 + outside) as i16
        };
        let last_row = |rows: i32| rows * row * others / 24;
        // A full goal is no moves from the end.
        let last = goal.iter().map(|cell| last_row(rows_left(game, Seat::O, cell).into())).max().unwrap_or(0);
        let full_goal = goal.iter().map(|cell| i32::from(weight(cell))).sum::<i32>() + last;
        let [contact, solo] = Model::of_tables(Tables {
            cell: cells.iter().copied().map(weight).collect(),
            own_pair: vec![0; cells.len().pow(2)],
            stranger_pair: vec![0; cells.len().pow(2)],
            last_row: (0..ROWS as i32).map(|rows| (last_row(rows) - full_goal).max(i16::MIN.into()) as i16).collect(),
        });
        Weights { game: game.name().into(), is_for_crowds: game.seats().len() > 2, contact, solo, odds: Odds::ROUGH }
    }
}
