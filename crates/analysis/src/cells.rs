//! The data behind a board diagram.

use halma_document::Table;
use halma_rules::{Cell, Game, Position};

/// The data behind a diagram: the pieces and the route's cells.
pub fn cell_table(game: &Game, position: &Position, route: &[Cell]) -> Table {
    let mut data = Table::new(["cell", "piece", "route_order"]);
    for &cell in game.board().rows().flatten() {
        let piece = position.piece_at(cell).map(|seat| seat.to_string());
        let order = route.iter().position(|&visited| visited == cell).map(|at| at.to_string());
        if piece.is_some() || order.is_some() {
            data.push([game.board().name(cell).into(), piece.unwrap_or_default(), order.unwrap_or_default()]);
        }
    }
    data
}
