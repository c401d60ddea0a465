//! A position with the pieces to look at, checked before any work begins.

use anyhow::{Context, Result};
use halma_lab::position::Given;
use halma_rules::{Cell, Game, Position};
use halma_solve::reach::Reach;
use rayon::prelude::*;

use crate::result::Survey;

pub(crate) struct Task {
    pub(crate) source: String,
    given: Given,
    /// The position with the pieces' owner to move.
    turn: Position,
    /// In reading order.
    pieces: Vec<Cell>,
}

impl Task {
    /// For the piece on `from`, or else for every piece of the seat to move.
    pub(crate) fn new(game: &Game, source: String, given: Given, from: Option<Cell>) -> Result<Task> {
        let position = given.position;
        let Some(cell) = from else {
            let pieces = game.board().in_reading_order(position.army(position.mover())).collect();
            return Ok(Task { source, given, turn: position, pieces });
        };
        let absent = || format!("{source}: --from: there is no piece on {}", game.board().name(cell));
        let turn = game.with_mover(&position, position.piece_at(cell).with_context(absent)?)?;
        Ok(Task { source, given, turn, pieces: vec![cell] })
    }

    pub(crate) fn survey<'a>(&self, game: &'a Game, work_limit: u64) -> Survey<'a> {
        let Given { position, has_direction } = self.given;
        let reach = if has_direction { Reach::of } else { Reach::ignoring_camps };
        let pieces = self.pieces.par_iter().map(|&from| reach(game, &self.turn, from, work_limit)).collect();
        Survey { game, position, has_direction, pieces }
    }
}
