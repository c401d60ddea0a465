//! The moves that gain most toward a target, taken straight from the masks without listing the rest.

use super::generator::{Generator, write_landings};
use super::lanes::{Kernel, Lanes};
use super::steps::slots_where;
use crate::{Board, Cell, Cells, Game, Move, MoveList, Position};

/// Farther than any cell, and small enough to subtract from.
const NOWHERE: i32 = 1 << 30;
const STEP_TIERS: usize = 16;

/// A distance for each cell, such as that to a goal. A move's gain is what it takes off its piece's distance.
#[derive(Clone, Debug)]
pub struct DistanceTable {
    by_cell: [i32; Cell::COUNT],
    /// By plane and bit. Bit 64, which an empty lane gives, is [`NOWHERE`].
    by_bit: [[i32; 65]; 4],
    /// Each cell's rank by distance within its plane, as one mask for each binary digit from the highest.
    rank_digits: Vec<[u64; 4]>,
    /// For each cell, the steps that gain.
    gaining_steps: [u8; Cell::COUNT],
    /// At `gain >> tier_shift`, the cells from which a step might gain as much.
    step_tiers: [Cells; STEP_TIERS],
    tier_shift: u32,
    /// The commonest gain of a step, and the cells from which some step gains another amount.
    usual_step: (i32, Cells),
}

impl DistanceTable {
    /// The table of a board's cells.
    pub fn new(board: &Board, distance_of: impl Fn(Cell) -> i16) -> DistanceTable {
        let (mut by_cell, mut by_bit) = ([0; Cell::COUNT], [[NOWHERE; 65]; 4]);
        for cell in board.cells() {
            by_cell[cell.index()] = distance_of(cell).into();
            by_bit[cell.plane()][cell.index() % 64] = by_cell[cell.index()];
        }
        let at = |cell: Cell| by_cell[cell.index()];
        let cells_where =
            |test: &dyn Fn(Cell) -> bool| board.cells().iter().filter(|&cell| test(cell)).collect::<Cells>();

        let levels = by_bit.map(|plane| {
            let mut levels = plane.to_vec();
            levels.sort_unstable();
            levels.dedup();
            levels
        });
        let rank = |cell: Cell| levels[cell.plane()].partition_point(|&level| level < at(cell));
        let digits = usize::BITS - board.cells().iter().map(rank).max().unwrap_or(0).leading_zeros();
        let rank_digits = (0..digits).rev().map(|digit| cells_where(&|cell| rank(cell) >> digit & 1 == 1).0).collect();

        let (mut gaining_steps, mut best_step) = ([0; Cell::COUNT], [0; Cell::COUNT]);
        for cell in board.cells() {
            gaining_steps[cell.index()] = slots_where(board, cell, |next| at(next) < at(cell));
            best_step[cell.index()] = board.neighbours(cell).map(|next| at(cell) - at(next)).fold(0, i32::max);
        }
        let longest_step = best_step.into_iter().fold(0, i32::max);
        let tier_shift = (0..).find(|shift| longest_step >> shift < STEP_TIERS as i32 - 1).unwrap_or(0);
        let step_tiers = std::array::from_fn(|tier| {
            cells_where(&|cell| best_step[cell.index()] >= ((tier as i32) << tier_shift).max(1))
        });
        let gains = || board.cells().iter().map(|cell| best_step[cell.index()]).filter(|&gain| gain > 0);
        let usual = gains().max_by_key(|&gain| gains().filter(|&other| other == gain).count()).unwrap_or(1);
        let is_unusual = |cell| board.neighbours(cell).any(|next| at(next) < at(cell) && at(cell) - at(next) != usual);
        let usual_step = (usual, cells_where(&is_unusual));
        DistanceTable { by_cell, by_bit, rank_digits, gaining_steps, step_tiers, tier_shift, usual_step }
    }

    /// A cell's distance.
    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        self.by_cell[cell.index()]
    }

    /// What a move takes off its piece's distance; 0 for a pass.
    #[inline]
    pub fn gain(&self, chosen: Move) -> i32 {
        self.at(chosen.from) - self.at(chosen.to)
    }

    /// Drops all but the moves that gain most, and returns their gain.
    #[inline]
    fn keep_best(&self, list: &mut MoveList) -> Option<i32> {
        list.keep_greatest(|chosen| self.gain(chosen))
    }
}

impl Game {
    /// Like [`Game::list_moves`], but lists only the moves that gain most, and returns their gain.
    /// `None` if the game is over.
    pub fn list_best_moves(&self, position: &Position, distances: &DistanceTable, list: &mut MoveList) -> Option<i32> {
        if !self.restricts_moves() && self.outcome(position).is_none() {
            let gain = self.run(ListBest { generator: &self.generator, position, distances, list });
            if gain > 0 {
                return Some(gain);
            }
        }
        self.list_moves(position, list);
        distances.keep_best(list)
    }
}

/// Gives the greatest gain if any move gains, and otherwise 0 with no useful list.
struct ListBest<'a> {
    generator: &'a Generator,
    position: &'a Position,
    distances: &'a DistanceTable,
    list: &'a mut MoveList,
}

impl Kernel for ListBest<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) -> i32 {
        let ListBest { generator, position, distances, list } = self;
        let (army, occupied) = (position.army(position.mover()), position.occupied());

        // `tied` counts the pieces at the front of the working space, whose best jumps all gain `best`.
        let (mut best, mut tied) = (1, 0);
        generator.chains::<L, AXES, false>(
            L::new(army.0),
            L::new(occupied.0),
            #[inline(always)]
            |pieces, mut landings| {
                for &digit in &distances.rank_digits {
                    landings = landings.without(L::new(digit)).or_if_zero(landings);
                }
                let (pieces, landings) = (pieces.lanes(), landings.lanes());
                for plane in 0..4 {
                    let (from, to) = (pieces[plane].trailing_zeros(), landings[plane].trailing_zeros());
                    let gain = distances.by_bit[plane][from as usize] - distances.by_bit[plane][to as usize];
                    tied = std::hint::select_unpredictable(gain > best, 0u8, tied);
                    best = best.max(gain);
                    list.pieces[usize::from(tied)] = (plane as u8) << 6 | from as u8;
                    list.landings[usize::from(tied)] = landings[plane];
                    tied = tied.wrapping_add(u8::from(gain == best));
                }
            },
        );
        let mut len = 0;
        for index in 0..usize::from(tied) {
            len = write_landings(list, len, list.pieces[index], list.landings[index]);
        }
        list.set_len(len);

        let tier = ((best >> distances.tier_shift) as usize).min(STEP_TIERS - 1);
        let steppers = army & distances.step_tiers[tier];
        if steppers.is_empty() {
            return if len == 0 { 0 } else { best };
        }
        // Packed first, so that the loop over them is one loop and not one for each plane.
        let mut count = 0;
        let mut waiting = L::new(steppers.0);
        while !waiting.is_zero() {
            let pieces = waiting.lowest_bits();
            waiting = waiting.xor(pieces);
            count = list.pack(count, pieces.lanes(), [0; 4]);
        }
        for index in 0..count {
            let from = Cell(list.pieces[index]);
            let (ends, steps) = generator.steps.from(from, &occupied.0, distances.gaining_steps[from.index()]);
            list.write_eight(len, from.0, ends);
            len += steps;
        }
        list.set_len(len);
        let (usual, unusual_cells) = distances.usual_step;
        let all_tie = len > 0 && (tied == 0 || best == usual) && (steppers & unusual_cells).is_empty();
        if all_tie { usual } else { distances.keep_best(list).unwrap_or(0) }
    }
}
