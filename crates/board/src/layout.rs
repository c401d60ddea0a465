//! An empty board, as the page draws it.

use halma_rules::{Cell, Game, Seat, Shape};
use serde::Serialize;

use crate::view::names;

#[derive(Serialize)]
pub(crate) struct Layout {
    star: bool,
    /// In reading order.
    cells: Vec<Spot>,
    /// Pairs of neighbours. A grid with eight directions needs no lines to show them, and has none.
    links: Vec<[String; 2]>,
    camps: Vec<Camp>,
}

#[derive(Serialize)]
struct Spot {
    name: String,
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Camp {
    letter: char,
    home: Vec<String>,
    goal: Vec<String>,
    /// The innermost cell of the home.
    corner: String,
}

impl Layout {
    pub(crate) fn of(game: &Game) -> Layout {
        let board = game.board();
        let name = |cell: Cell| board.name(cell).to_owned();
        let spot = |&cell: &Cell| {
            let (x, y) = board.centre(cell);
            Spot { name: name(cell), x, y }
        };
        let links = board.cells().iter().filter(|_| board.directions() < 8).flat_map(|cell| {
            board.neighbours(cell).filter(move |&other| cell < other).map(move |other| [cell, other].map(name))
        });
        let camp = |seat: Seat| Camp {
            letter: seat.letter(),
            home: names(board, game.home(seat)),
            goal: names(board, game.goal(seat)),
            corner: name(game.home_corner(seat)),
        };
        Layout {
            star: board.shape() == Shape::Star,
            cells: board.rows().flatten().map(spot).collect(),
            links: links.collect(),
            camps: game.seats().map(camp).collect(),
        }
    }
}
