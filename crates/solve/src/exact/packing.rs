//! Armies as short bit strings, with their mirror images.

use halma_rules::{Cell, Cells, Game, Move, Seat};

/// One bit for each cell of the board. Two words hold the star, and four any board.
pub(super) type Packed<const WORDS: usize> = [u64; WORDS];

/// The most cells that two words hold.
pub(super) const SMALL_BOARD: usize = 128;

/// An army and its mirror image. Without a mirror the two are the same.
#[derive(Clone, Copy)]
pub(super) struct Images<const WORDS: usize>(pub(super) [Packed<WORDS>; 2]);

impl<const WORDS: usize> Images<WORDS> {
    /// The one that stands for both.
    pub(super) fn least(self) -> Packed<WORDS> {
        self.0[0].min(self.0[1])
    }

    fn toggled(self, other: Images<WORDS>) -> Images<WORDS> {
        Images([0, 1].map(|image| std::array::from_fn(|word| self.0[image][word] ^ other.0[image][word])))
    }
}

pub(super) struct Packer<const WORDS: usize> {
    cells: Vec<Cell>,
    singles: [Images<WORDS>; Cell::COUNT],
}

impl<const WORDS: usize> Packer<WORDS> {
    /// The mirror lies along `o`'s line of travel. It is used only if it leaves each of the `fixed` sets as it is.
    pub(super) fn new(game: &Game, fixed: &[Cells]) -> Packer<WORDS> {
        let mirror = |cell| game.mirrored(Seat::O, cell);
        let is_symmetric = fixed.iter().all(|&set| set == set.iter().map(mirror).collect());
        let cells: Vec<Cell> = game.board().cells().iter().collect();
        let mut singles = [Images([[0; WORDS]; 2]); Cell::COUNT];
        for (bit, &cell) in cells.iter().enumerate() {
            for (image, seen) in [cell, if is_symmetric { mirror(cell) } else { cell }].into_iter().enumerate() {
                singles[seen.index()].0[image][bit / 64] = 1 << (bit % 64);
            }
        }
        Packer { cells, singles }
    }

    pub(super) fn pack(&self, army: Cells) -> Images<WORDS> {
        army.iter().fold(Images([[0; WORDS]; 2]), |images, cell| images.toggled(self.singles[cell.index()]))
    }

    pub(super) fn after(&self, images: Images<WORDS>, Move { from, to }: Move) -> Images<WORDS> {
        images.toggled(self.singles[from.index()]).toggled(self.singles[to.index()])
    }

    pub(super) fn unpack(&self, packed: Packed<WORDS>) -> Cells {
        let mut army = Cells::EMPTY;
        for (word, mut bits) in packed.into_iter().enumerate() {
            while bits != 0 {
                army = army | self.cells[word * 64 + bits.trailing_zeros() as usize].into();
                bits &= bits - 1;
            }
        }
        army
    }
}
