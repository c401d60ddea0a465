//! A small grid in one word, and its two symmetries.

use halma_rules::{Assumption, Cell, Cells, Game, Position, Seat, Shape};

use crate::TableError;

/// A set of cells: one bit for each, row by row from `a1`.
pub(crate) type Bits = u64;

pub(crate) const MAX_CELLS: usize = Bits::BITS as usize;

/// The numbers of a set's cells, rising.
#[inline]
pub(crate) fn cells(mut set: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize % MAX_CELLS);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// A game that a table can hold.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) game: Game,
    pub(crate) size: usize,
}

impl Grid {
    pub(crate) fn new(game: &Game) -> Result<Grid, TableError> {
        let assumed = [Assumption::Memoryless, Assumption::EndsByFullGoal, Assumption::RestrictedByEndsOnly];
        if let Some(flag) = assumed.into_iter().find_map(|assumption| game.rules().breaks(assumption)) {
            return Err(if flag == "--home-limit" { TableError::HomeLimit } else { TableError::Rule(flag) });
        }
        match game.board().shape() {
            Shape::Grid { size } if size * size <= MAX_CELLS && game.seats().len() == 2 => {
                Ok(Grid { game: game.clone(), size })
            }
            _ => Err(TableError::Board(game.name().into())),
        }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.size * self.size
    }

    /// The pieces of each army.
    pub(crate) fn pieces(&self) -> usize {
        self.game.home(Seat::O).len()
    }

    pub(crate) fn number(&self, cell: Cell) -> usize {
        let (row, column) = self.game.board().coordinates(cell);
        row as usize * self.size + column as usize
    }

    pub(crate) fn bits(&self, set: Cells) -> Bits {
        set.iter().map(|cell| 1 << self.number(cell)).sum()
    }

    /// The mover's army and the other, turned so that the mover's home is at `a1`. So one entry serves both colours.
    pub(crate) fn armies(&self, position: &Position) -> (Bits, Bits) {
        let (o, x) = (self.bits(position.army(Seat::O)), self.bits(position.army(Seat::X)));
        if position.mover() == Seat::O { (o, x) } else { (self.turned(x), self.turned(o)) }
    }

    /// The set turned by 180°, as the other seat sees it.
    #[inline]
    pub(crate) fn turned(&self, set: Bits) -> Bits {
        set.reverse_bits() >> (MAX_CELLS - self.cell_count())
    }

    /// The set mirrored in the line of travel.
    pub(crate) fn mirrored(&self, set: Bits) -> Bits {
        let size = self.size as u32;
        cells(set).map(|cell| 1 << (cell as u32 % size * size + cell as u32 / size)).sum()
    }

    /// Whether mirroring keeps the camps, and so every value.
    pub(crate) fn has_mirror(&self) -> bool {
        let home = self.bits(self.game.home(Seat::O));
        self.mirrored(home) == home
    }
}
