//! The weights as they are being learned.
//!
//! A pair's weight has two parts: its own, and one that it shares with every pair of the same shape anywhere on the
//! board. The shared part learns fast, and covers the pairs that are seldom seen.

use halma_rules::{Cell, Cells, Game, Position, Seat};

use crate::master::weights::{MOVE, ROWS, Tables, Weights, cells_by_slot, rows_left, slots};

/// A stranger counts for a piece within this many steps.
const NEARBY: u32 = 4;
/// Offsets between two cells lie within this, in each direction.
const SPAN: i32 = 17;
/// How fast a shared shape learns, as against a single pair. It is met far more often.
const SHAPE_PACE: f32 = 0.04;
/// A position's stage is the mean of its pieces' rows left, in these fractions of a row.
const STAGES_A_ROW: usize = 4;
const STAGE_PACE: f32 = 0.02;
/// In moves. One freak game must not undo what thousands have taught.
const LARGEST_ERROR: f32 = 1.5;

pub(super) struct Model {
    game: Game,
    pairs: bool,
    /// What each stage of the game adds to the estimate while learning, and how often it has been met.
    stages: [(f32, f32); STAGES_A_ROW * ROWS],
    tables: Tables<f32>,
    /// By shape, for own pairs and then for strangers.
    shared: [Vec<f32>; 2],
    /// By pair.
    shapes: Vec<u16>,
    /// By slot, its mirror image in the line of travel; the slot itself if the camp is lopsided.
    mirrors: Vec<usize>,
    slots: Vec<[u8; Cell::COUNT]>,
    rows_left: Vec<usize>,
    nearby: Vec<Cells>,
    /// The pairs of the position in hand, own and with strangers.
    active: [Vec<usize>; 2],
}

impl Model {
    pub(super) fn new(game: &Game, weights: &Weights, pairs: bool) -> Model {
        let (board, cells) = (game.board(), cells_by_slot(game, Seat::O));
        let slots: Vec<_> = game.seats().map(|seat| slots(game, seat)).collect();
        let mirror = |cell| game.mirrored(Seat::O, cell);
        let is_even = game.home(Seat::O).iter().map(mirror).collect::<Cells>() == game.home(Seat::O);
        let shape = |a, b| {
            let (a, b) = (game.offset(Seat::O, a), game.offset(Seat::O, b));
            ((b.0 - a.0 + SPAN) * 2 * SPAN + b.1 - a.1 + SPAN) as u16
        };
        let mut nearby = vec![Cells::EMPTY; Cell::COUNT];
        for &cell in &cells {
            nearby[cell.index()] =
                cells.iter().copied().filter(|&other| board.steps_between(cell, other) <= NEARBY).collect();
        }
        Model {
            game: game.clone(),
            pairs,
            stages: [(0.0, 0.0); STAGES_A_ROW * ROWS],
            tables: weights.tables.map(|weight| f32::from(weight) / MOVE as f32),
            shared: [0, 1].map(|_| vec![0.0; (2 * SPAN as usize + 1).pow(2)]),
            shapes: cells.iter().flat_map(|&a| cells.iter().map(move |&b| shape(a, b))).collect(),
            mirrors: cells
                .iter()
                .map(|&cell| slots[0][if is_even { mirror(cell) } else { cell }.index()].into())
                .collect(),
            slots,
            rows_left: cells.iter().map(|&cell| rows_left(game, Seat::O, cell).into()).collect(),
            nearby,
            active: Default::default(),
        }
    }

    /// Moves a seat's estimate toward the target, if there is one, and returns the estimate as it was.
    pub(super) fn train(&mut self, position: &Position, seat: Seat, target: Option<f32>, rate: f32) -> f32 {
        let (army, count) = (position.army(seat), self.tables.cell.len());
        let slot = |cell: Cell| usize::from(self.slots[seat.index()][cell.index()]);
        let pieces: Vec<usize> = army.iter().map(slot).collect();
        let [own, strangers] = &mut self.active;
        own.clear();
        strangers.clear();
        for (index, cell) in army.iter().enumerate().filter(|_| self.pairs) {
            let piece = pieces[index];
            own.extend(pieces[..index].iter().map(|&other| piece.min(other) * count + piece.max(other)));
            let near = self.nearby[cell.index()] & (position.occupied() - army);
            strangers.extend(near.iter().map(|other| piece * count + slot(other)));
        }
        let rows: Vec<usize> = pieces.iter().map(|&piece| self.rows_left[piece]).collect();
        let last_row = rows.iter().copied().max().unwrap_or(0);

        let Tables { cell: cells, own_pair, stranger_pair, last_row: last_rows } = &mut self.tables;
        let (stage_weight, visits) = &mut self.stages[STAGES_A_ROW * rows.iter().sum::<usize>() / rows.len()];
        let mut estimate = *stage_weight + last_rows[last_row] + pieces.iter().map(|&piece| cells[piece]).sum::<f32>();
        for ((table, shared), active) in [&*own_pair, stranger_pair].into_iter().zip(&self.shared).zip(&self.active) {
            estimate += active.iter().map(|&pair| table[pair] + shared[usize::from(self.shapes[pair])]).sum::<f32>();
        }
        let Some(target) = target else { return estimate };

        // An error that all positions of a stage share goes quickly to the stage. In the cells and pairs, it would make
        // the well-trodden ones look worse, or better, than the untried ones beside them.
        *stage_weight += STAGE_PACE * (target - estimate);
        *visits += 1.0;
        let terms = pieces.len() + 1 + self.active.iter().map(Vec::len).sum::<usize>();
        let step = rate * (target - estimate).clamp(-LARGEST_ERROR, LARGEST_ERROR) / terms as f32;
        last_rows[last_row] += step;
        pieces.iter().for_each(|&piece| cells[piece] += step);
        for ((table, shared), active) in [own_pair, stranger_pair].into_iter().zip(&mut self.shared).zip(&self.active) {
            for &pair in active {
                table[pair] += step;
                shared[usize::from(self.shapes[pair])] += SHAPE_PACE * step;
            }
        }
        estimate
    }

    /// Fits a straight line through the stages' weights and moves it into the tables, which alone are used in play.
    fn absorb_stages(&mut self) {
        let rows_at = |stage: usize| (stage as f32 + 0.5) / STAGES_A_ROW as f32;
        let total = |term: &dyn Fn(f32, f32) -> f32| -> f32 {
            self.stages.iter().enumerate().map(|(stage, &(weight, visits))| visits * term(rows_at(stage), weight)).sum()
        };
        let visits = total(&|_, _| 1.0).max(1.0);
        let (mean_rows, mean_weight) = (total(&|rows, _| rows) / visits, total(&|_, weight| weight) / visits);
        let slope = total(&|rows, weight| (rows - mean_rows) * weight)
            / total(&|rows, _| (rows - mean_rows) * (rows - mean_rows)).max(1.0);
        let (constant, pieces) = (mean_weight - slope * mean_rows, self.game.home(Seat::O).len() as f32);
        for (stage, (weight, visits)) in self.stages.iter_mut().enumerate() {
            (*weight, *visits) = (*weight - constant - slope * rows_at(stage), 0.0);
        }
        for (weight, &rows) in self.tables.cell.iter_mut().zip(&self.rows_left) {
            *weight += slope * rows as f32 / pieces;
        }
        self.tables.last_row.iter_mut().for_each(|weight| *weight += constant);
    }

    /// The weights as they stand. This also folds the shared parts in, and makes mirror images agree.
    pub(super) fn weights(&mut self) -> Weights {
        self.absorb_stages();
        let (count, mirrors, old) = (self.tables.cell.len(), &self.mirrors, self.tables.clone());
        let cells = cells_by_slot(&self.game, Seat::O);
        let own = |a: usize, b: usize| {
            let pair = a.min(b) * count + a.max(b);
            old.own_pair[pair] + self.shared[0][usize::from(self.shapes[pair])]
        };
        let stranger = |a: usize, b: usize| {
            old.stranger_pair[a * count + b] + self.shared[1][usize::from(self.shapes[a * count + b])]
        };
        for a in 0..count {
            self.tables.cell[a] = (old.cell[a] + old.cell[mirrors[a]]) / 2.0;
            for b in 0..count {
                self.tables.own_pair[a * count + b] = (own(a, b) + own(mirrors[a], mirrors[b])) / 2.0;
                if self.nearby[cells[a].index()].contains(cells[b]) {
                    self.tables.stranger_pair[a * count + b] =
                        (stranger(a, b) + stranger(mirrors[a], mirrors[b])) / 2.0;
                }
            }
        }
        self.shared.iter_mut().for_each(|shared| shared.fill(0.0));
        Weights {
            game: self.game.name().into(),
            tables: self.tables.map(|weight| (weight * MOVE as f32).round() as i16),
        }
    }
}
