//! Positions and moves as numbers, from one seat's side of the board.
//!
//! The board is turned so that this seat starts where `o` does. Cells are then numbered in reading order, and the
//! action of a move is `from * cells + to`. No move ends where it began, so action 0 is free to be the pass.

use halma_rules::{Cell, Game, Move, Position, Seat};

pub(crate) struct Encoding {
    /// The side of a plane.
    pub(crate) side: usize,
    views: Vec<View>,
}

struct View {
    /// By number.
    cells: Vec<Cell>,
    /// By [`Cell::index`].
    numbers: [u16; Cell::COUNT],
    places: [u16; Cell::COUNT],
    /// This seat, and then the others in the order in which they move.
    seats: Vec<Seat>,
}

impl Encoding {
    pub(crate) fn new(game: &Game) -> Encoding {
        let (board, side) = (game.board(), game.board().rows().len());
        let view = |seat: Seat| {
            let (mut cells, mut numbers, mut places) = (Vec::new(), [0; Cell::COUNT], [0; Cell::COUNT]);
            for seen in board.in_reading_order(board.cells()) {
                let (cell, (row, column)) = (game.turned(seen, Seat::O, seat), board.coordinates(seen));
                numbers[cell.index()] = cells.len() as u16;
                places[cell.index()] = (row * side as i32 + column) as u16;
                cells.push(cell);
            }
            let seats = game.seats().cycle().skip(seat.index()).take(game.seats().len()).collect();
            View { cells, numbers, places, seats }
        };
        Encoding { side, views: game.seats().map(view).collect() }
    }

    pub(crate) fn actions(&self) -> usize {
        self.views[0].cells.len().pow(2)
    }

    pub(crate) fn shape(&self) -> [usize; 3] {
        [self.views.len(), self.side, self.side]
    }

    #[inline]
    pub(crate) fn action(&self, seat: Seat, chosen: Move) -> i32 {
        let View { cells, numbers, .. } = &self.views[seat.index()];
        let number = |cell: Cell| i32::from(numbers[cell.index()]);
        if chosen.is_pass() { 0 } else { number(chosen.from) * cells.len() as i32 + number(chosen.to) }
    }

    /// The move of an action, legal or not.
    pub(crate) fn decode(&self, seat: Seat, action: i128) -> Result<Move, String> {
        let cells = &self.views[seat.index()].cells;
        match usize::try_from(action).ok().filter(|&action| action < self.actions()) {
            Some(0) => Ok(Move::PASS),
            Some(action) if action / cells.len() != action % cells.len() => {
                Ok(Move { from: cells[action / cells.len()], to: cells[action % cells.len()] })
            }
            Some(_) => Err(format!("action {action} ends on the cell where it begins")),
            None => Err(format!("an action is 0 to {}, not {action}", self.actions() - 1)),
        }
    }

    /// The pieces that planes mark.
    pub(crate) fn pieces(&self, planes: &[bool], seat: Seat) -> Vec<(Cell, Seat)> {
        let (View { cells, places, seats, .. }, mut pieces) = (&self.views[seat.index()], Vec::new());
        for (plane, &owner) in planes.chunks(self.side * self.side).zip(seats) {
            pieces.extend(
                cells.iter().filter(|cell| plane[usize::from(places[cell.index()])]).map(|&cell| (cell, owner)),
            );
        }
        pieces
    }

    /// Marks each army on its plane. The planes must be clear.
    #[inline]
    pub(crate) fn draw(&self, position: &Position, seat: Seat, planes: &mut [i8]) {
        let View { places, seats, .. } = &self.views[seat.index()];
        for (plane, &owner) in planes.chunks_mut(self.side * self.side).zip(seats) {
            position.army(owner).iter().for_each(|cell| plane[usize::from(places[cell.index()])] = 1);
        }
    }
}
