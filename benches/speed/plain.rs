//! The yardstick: a move generator as one would write it on an array, with care but without bitboards.
//!
//! The board is padded so that no look needs a test for the edge, and chains are a depth-first fill.

use halma_rules::{Cell, Game, Position};

const WIDTH: usize = 21;
const EMPTY: u8 = 0;
const PIECE: u8 = 1;
const WALL: u8 = 2;

const DOWN: i32 = WIDTH as i32;
pub(crate) const GRID: [i32; 8] = [1, -1, DOWN, -DOWN, DOWN + 1, -DOWN - 1, DOWN - 1, 1 - DOWN];
pub(crate) const STAR: [i32; 6] = [1, -1, DOWN, -DOWN, DOWN + 1, -DOWN - 1];
pub(crate) const SQUARES: usize = WIDTH * WIDTH;

/// The index of a piece in its army, and the square on which it ends.
pub(crate) type PlainMove = (u8, u16);

#[derive(Clone)]
pub(crate) struct Plain {
    squares: [u8; SQUARES],
    /// The side to move first.
    pub(crate) armies: [Vec<u16>; 2],
}

pub(crate) fn square(game: &Game, cell: Cell) -> u16 {
    let (row, column) = game.board().coordinates(cell);
    ((row + 2) * DOWN + column + 2) as u16
}

impl Plain {
    pub(crate) fn new(game: &Game, position: &Position) -> Plain {
        let mut squares = [WALL; SQUARES];
        for cell in game.board().cells() {
            squares[usize::from(square(game, cell))] = if position.occupied().contains(cell) { PIECE } else { EMPTY };
        }
        let seats = [position.mover(), game.seat_after(position.mover())];
        Plain { squares, armies: seats.map(|seat| position.army(seat).iter().map(|cell| square(game, cell)).collect()) }
    }

    /// Shows `found` every move of the side to move.
    #[inline]
    pub(crate) fn moves<const D: usize, const LONG: bool>(
        &self,
        directions: &[i32; D],
        mut found: impl FnMut(PlainMove),
    ) {
        let mut open = [0u16; 64];
        for (piece, &from) in self.armies[0].iter().enumerate() {
            for direction in directions {
                let to = (i32::from(from) + direction) as u16;
                if self.squares[usize::from(to)] == EMPTY {
                    found((piece as u8, to));
                }
            }
            let mut seen = [0u64; SQUARES.div_ceil(64)];
            seen[usize::from(from) / 64] |= 1 << (from % 64);
            let mut open_count = 1;
            open[0] = from;
            while open_count > 0 {
                open_count -= 1;
                let at = i32::from(open[open_count]);
                for &direction in directions {
                    let landing =
                        if LONG { self.long_jump(from, at, direction) } else { self.short_jump(at, direction) };
                    if let Some(to) = landing.filter(|to| seen[to / 64] >> (to % 64) & 1 == 0) {
                        seen[to / 64] |= 1 << (to % 64);
                        open[open_count] = to as u16;
                        open_count += 1;
                        found((piece as u8, to as u16));
                    }
                }
            }
        }
    }

    #[inline]
    fn short_jump(&self, at: i32, direction: i32) -> Option<usize> {
        let to = (at + 2 * direction) as usize;
        (self.squares[(at + direction) as usize] == PIECE && self.squares[to] == EMPTY).then_some(to)
    }

    #[inline]
    fn long_jump(&self, lifted: u16, at: i32, direction: i32) -> Option<usize> {
        let is_free = |square: i32| self.squares[square as usize] == EMPTY || square == i32::from(lifted);
        let mut distance = 1;
        while is_free(at + distance * direction) {
            distance += 1;
        }
        let hurdle = at + distance * direction;
        let is_open =
            self.squares[hurdle as usize] == PIECE && (1..=distance).all(|step| is_free(hurdle + step * direction));
        is_open.then_some((hurdle + distance * direction) as usize)
    }

    #[inline]
    pub(crate) fn play(&mut self, (piece, to): PlainMove) {
        let from = std::mem::replace(&mut self.armies[0][usize::from(piece)], to);
        self.squares.swap(from.into(), to.into());
        self.armies.swap(0, 1);
    }
}
