//! A seat's home and goal, and the board as that seat sees it.

use crate::board::Coordinates;
use crate::{Board, Cell, Cells};

/// A home corner and the two edges that leave it. They span a square (on the star, a rhombus) that ends at the goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    corner: Coordinates,
    first_edge: Coordinates,
    second_edge: Coordinates,
    /// Steps along one edge, from corner to corner.
    span: i32,
}

impl Frame {
    /// A grid's corner, numbered clockwise from 0 at `a1`.
    pub(crate) fn grid_corner(size: usize, corner: usize) -> Frame {
        let span = size as i32 - 1;
        let (bottom, right) = [(0, 0), (0, 1), (1, 1), (1, 0)][corner];
        Frame {
            corner: (bottom * span, right * span),
            first_edge: (1 - 2 * bottom, 0),
            second_edge: (0, 1 - 2 * right),
            span,
        }
    }

    /// A point of the star, numbered clockwise from 1 at the bottom.
    pub(crate) fn star_point(side: i32, point: u32) -> Frame {
        let turned = |offset: Coordinates| (1..point).fold(offset, |(row, column), _| (column, column - row));
        let (row, column) = turned((2 * side, side));
        Frame {
            corner: (2 * side + row, 2 * side + column),
            first_edge: turned((-1, 0)),
            second_edge: turned((-1, -1)),
            span: 2 * side,
        }
    }

    pub(crate) fn cell(&self, board: &Board, (first, second): Coordinates) -> Option<Cell> {
        board.cell_at(
            self.corner.0 + first * self.first_edge.0 + second * self.second_edge.0,
            self.corner.1 + first * self.first_edge.1 + second * self.second_edge.1,
        )
    }

    /// The inverse of [`Frame::cell`].
    pub(crate) fn offset(&self, board: &Board, cell: Cell) -> Coordinates {
        let cross = |a: Coordinates, b: Coordinates| a.0 * b.1 - a.1 * b.0;
        let (row, column) = board.coordinates(cell);
        let from_corner = (row - self.corner.0, column - self.corner.1);
        // The edges' cross product is 1 or -1, so multiplying by it divides by it.
        let sign = cross(self.first_edge, self.second_edge);
        (cross(from_corner, self.second_edge) * sign, cross(self.first_edge, from_corner) * sign)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Camp {
    pub(crate) frame: Frame,
    pub(crate) home: Cells,
    pub(crate) goal: Cells,
    pub(crate) home_corner: Cell,
    pub(crate) goal_corner: Cell,
    /// The points of the star that are neither.
    pub(crate) other_points: Cells,
}

impl Camp {
    /// The camp with these row lengths, or `None` if it does not fit on the board.
    pub(crate) fn new(board: &Board, frame: Frame, rows: &[usize]) -> Option<Camp> {
        let offsets = || (0..).zip(rows).flat_map(|(row, &length)| (0..length as i32).map(move |along| (row, along)));
        let opposite = |(first, second): Coordinates| frame.cell(board, (frame.span - first, frame.span - second));
        Some(Camp {
            frame,
            home: offsets().map(|offset| frame.cell(board, offset)).collect::<Option<_>>()?,
            goal: offsets().map(opposite).collect::<Option<_>>()?,
            home_corner: frame.cell(board, (0, 0))?,
            goal_corner: opposite((0, 0))?,
            other_points: Cells::EMPTY,
        })
    }
}
