//! The answer of a search that set out to prove its line shortest.

use halma_lab::app;
use halma_rules::{Game, Position, Shape};
use halma_solve::exact::Bounds;

use crate::answer::Answer;

/// Also notes it if memory ended the search, since the user can give it more.
pub(crate) fn answer(game: &Game, start: Position, jumps_only: bool, bounds: Bounds) -> Answer<'_> {
    if bounds.out_of_memory {
        app::note("note: the search stopped at its memory limit; a larger --memory lets it go on");
    }
    Answer { game, start, jumps_only, moves: bounds.moves, lower_bound: bounds.lower_bound, covers: covers(game) }
}

pub(crate) fn covers(game: &Game) -> &'static str {
    let board = game.board();
    match (board.shape(), board.directions()) {
        (Shape::Star, _) if board.cells().len() == 121 => "the whole 121-hole star",
        (Shape::Grid { size: 9 }, 6) => "the 81-hole core of the star",
        _ => "the whole board",
    }
}
