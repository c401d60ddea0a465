//! Palindromes: transfers whose second half is the first, played backwards on a board that is turned or flipped.
//!
//! Such a line is found by searching only to its middle, where the army meets its own image.

use halma_rules::{Cell, Cells, Game, Move, Seat};

/// A symmetry of the board that swaps the home and the goal.
pub(super) struct Image([Cell; Cell::COUNT]);

/// The cell opposite, through the centre of the board.
pub(crate) fn turned(game: &Game, cell: Cell) -> Cell {
    let (corner, here) = (game.offset(Seat::O, game.goal_corner(Seat::O)), game.offset(Seat::O, cell));
    game.cell_at_offset(Seat::O, (corner.0 - here.0, corner.1 - here.1)).expect("every board has a centre")
}

impl Image {
    /// Of the half turn and the flip across the line of travel, those that take an army to its goal.
    pub(super) fn all(game: &Game, army: Cells) -> Vec<Image> {
        let image = |is_flipped| {
            let mut images = [game.home_corner(Seat::O); Cell::COUNT];
            for cell in game.board().cells() {
                images[cell.index()] = turned(game, if is_flipped { game.mirrored(Seat::O, cell) } else { cell });
            }
            Image(images)
        };
        [false, true].map(image).into_iter().filter(|image| image.of_all(army) == game.goal(Seat::O)).collect()
    }

    #[inline]
    pub(super) fn of(&self, cell: Cell) -> Cell {
        self.0[cell.index()]
    }

    pub(super) fn of_all(&self, army: Cells) -> Cells {
        army.iter().map(|cell| self.of(cell)).collect()
    }

    /// The move of the second half that answers one of the first.
    #[inline]
    pub(super) fn undoing(&self, Move { from, to }: Move) -> Move {
        Move { from: self.of(to), to: self.of(from) }
    }
}
