//! How far a move is from being legal: the hurdles that its chain lacks.

use halma_rules::{Cell, Game, Move};

/// The strain of each jump that has no hurdle, or no free landing.
const MISSING_HURDLE: u32 = 2;
/// The strain of ending on another plane, which takes a step besides the chain.
const MISSING_STEP: u32 = 4;
/// For a cell that has no neighbour on the plane.
const OUT_OF_REACH: u32 = 12;

/// The pieces as one plane sees them: by axis, the jumps that have a hurdle, each at its lower end; then its own cells.
pub(super) type Plane = [u64; 5];
pub(super) type Planes = [Plane; 4];

fn bit(cell: Cell) -> u64 {
    1 << (cell.index() % 64)
}

pub(super) struct Gauge {
    /// What a piece on each cell adds to the planes.
    pieces: Box<[Planes; Cell::COUNT]>,
    /// The bits that a jump moves along each axis.
    shifts: [u32; 4],
    /// Every jump of the board, with no cell taken.
    all_jumps: Planes,
    /// Each cell's neighbours, by plane.
    neighbours: Box<[[u64; 4]; Cell::COUNT]>,
}

impl Gauge {
    pub(super) fn new(game: &Game) -> Gauge {
        let (pieces, neighbours) = (Box::new([Planes::default(); Cell::COUNT]), Box::new([[0; 4]; Cell::COUNT]));
        let (mut gauge, board) =
            (Gauge { pieces, shifts: [0; 4], all_jumps: Planes::default(), neighbours }, game.board());
        for cell in board.cells() {
            gauge.pieces[cell.index()][cell.plane()][4] = bit(cell);
            for direction in 0..board.directions() {
                let Some(hurdle) = board.neighbour(cell, direction) else { continue };
                gauge.neighbours[cell.index()][hurdle.plane()] |= bit(hurdle);
                if let Some(landing) = board.neighbour(hurdle, direction).filter(|&landing| landing > cell) {
                    gauge.shifts[direction / 2] = (landing.index() - cell.index()) as u32;
                    gauge.all_jumps[cell.plane()][direction / 2] |= bit(cell);
                    gauge.pieces[hurdle.index()][cell.plane()][direction / 2] |= bit(cell);
                }
            }
        }
        gauge
    }

    /// Puts a piece down, or takes it up.
    #[inline(always)]
    pub(super) fn toggle(&self, planes: &mut Planes, cell: Cell) {
        let piece = self.pieces[cell.index()].as_flattened();
        planes.as_flattened_mut().iter_mut().zip(piece).for_each(|(word, change)| *word ^= change);
    }

    #[inline(always)]
    fn jumps(&self, cells: u64, plane: &Plane, axis: usize) -> u64 {
        ((cells & plane[axis]) << self.shifts[axis] | (cells >> self.shifts[axis]) & plane[axis]) & !plane[4]
    }

    /// Adds the landings of all chains, until one of them is `wanted`.
    #[inline(always)]
    fn fill(&self, mut cells: u64, plane: &Plane, wanted: u64) -> u64 {
        loop {
            let before = cells;
            (0..4).for_each(|axis| cells |= self.jumps(cells, plane, axis));
            if cells == before || cells & wanted != 0 {
                return cells;
            }
        }
    }

    /// The bits of a cell's plane on which a chain from it can end.
    #[inline(always)]
    pub(super) fn landings(&self, planes: &Planes, from: Cell) -> u64 {
        self.fill(bit(from), &planes[from.plane()], 0) ^ bit(from)
    }

    /// The strain that a move has in any position.
    #[inline(always)]
    pub(super) fn least(&self, Move { from, to }: Move) -> u32 {
        let is_direct = from.plane() == to.plane() || self.neighbours[to.index()][from.plane()] & bit(from) != 0;
        if is_direct { 0 } else { MISSING_STEP }
    }

    /// It is 0 only for a legal move. The count ends once it has passed `most`.
    #[inline(always)]
    pub(super) fn strain(&self, planes: &Planes, chosen @ Move { from, to }: Move, most: u32) -> u32 {
        let (number, mut strain, mut cells) = (from.plane(), self.least(chosen), bit(from));
        let wanted = if to.plane() == number { bit(to) } else { self.neighbours[to.index()][number] };
        if wanted == 0 {
            return OUT_OF_REACH;
        }
        while strain <= most && cells & wanted == 0 {
            cells = self.fill(cells, &planes[number], wanted);
            if cells & wanted == 0 {
                cells = (0..4).fold(cells, |more, axis| more | self.jumps(cells, &self.all_jumps[number], axis));
                strain += MISSING_HURDLE;
            }
        }
        strain
    }
}
