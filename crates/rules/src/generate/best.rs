//! The moves that gain most toward a target, taken straight from the masks without listing any.

use super::distances::DistanceTable;
use super::lanes::{Kernel, Lanes};
use super::short::Jumps;
use super::ties::{Lot, Tied};
use crate::{Cell, Game, Move, MoveList, Position};

/// Below the gain of any move. Only a pass is left then, which gains nothing.
const NO_MOVE: i32 = i32::MIN;

impl Game {
    /// The most that a legal move gains, or `None` if the game is over. `scratch` is working space.
    #[inline]
    pub fn best_gain(&self, position: &Position, distances: &DistanceTable, scratch: &mut MoveList) -> Option<i32> {
        if self.has_plain_moves() && !self.is_over(position) {
            return Some(self.run(BestGain { game: self, position, distances }));
        }
        self.list_moves(position, scratch);
        scratch.keep_greatest(|chosen| distances.gain(chosen))
    }

    /// A legal move that gains most, or `None` if the game is over. `scratch` is working space.
    ///
    /// If `lot` is 64 random bits, each such move is as likely. The same lot gives the same move on every processor.
    #[inline]
    pub fn best_move(
        &self,
        position: &Position,
        distances: &DistanceTable,
        lot: u64,
        scratch: &mut MoveList,
    ) -> Option<Move> {
        if self.has_plain_moves() && !self.is_over(position) {
            return Some(self.run(BestMove { game: self, position, distances, lot: Lot(lot) }));
        }
        self.list_moves(position, scratch);
        scratch.keep_greatest(|chosen| distances.gain(chosen));
        scratch.get(Lot(lot).draw(scratch.len() as u32) as usize)
    }
}

struct BestGain<'a> {
    game: &'a Game,
    position: &'a Position,
    distances: &'a DistanceTable,
}

impl Kernel for BestGain<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) -> i32 {
        let BestGain { game, position, distances } = self;
        let (army, all) = position.mover_and_all();
        let (army, occupied) = (L::load(army), L::load(all));
        let jumps = Jumps::<L, AXES>::new(&game.generator.axes, occupied);
        let mut waiting = army.and(jumps.starts());
        let mut best = best_steps::<L, AXES>(game, distances, army, occupied).gain;
        while !waiting.is_zero() {
            best = best.max(best_jumps(&jumps, distances, &mut waiting).1.gain);
        }
        if best == NO_MOVE { 0 } else { best }
    }
}

struct BestMove<'a> {
    game: &'a Game,
    position: &'a Position,
    distances: &'a DistanceTable,
    lot: Lot,
}

impl Kernel for BestMove<'_> {
    type Output = Move;

    #[inline(always)]
    fn run<L: Lanes, const AXES: usize>(self) -> Move {
        let BestMove { game, position, distances, mut lot } = self;
        let (army, all) = position.mover_and_all();
        let (army, occupied) = (L::load(army), L::load(all));
        let jumps = Jumps::<L, AXES>::new(&game.generator.axes, occupied);
        let mut waiting = army.and(jumps.starts());
        let steps = best_steps::<L, AXES>(game, distances, army, occupied);

        // Each group of moves that ties with the best so far takes its place as often as its share of the ties.
        let (mut best, mut ties, mut chosen) = (steps.gain, 0, Move::PASS);
        while !waiting.is_zero() {
            let (pieces, landings) = best_jumps(&jumps, distances, &mut waiting);
            if landings.gain >= best {
                ties = if landings.gain > best { 0 } else { ties };
                best = landings.gain;
                if let Some((fill, to)) = landings.draw(&mut lot, &mut ties) {
                    chosen = Move { from: Cell::in_lane(to.plane(), pieces[fill].lanes()[to.plane()]), to };
                }
            }
        }
        if steps.gain == best
            && let Some((axis, lower)) = steps.draw(&mut lot, &mut ties)
        {
            let upper = game.generator.axes[axis].forward[lower.index()];
            let (forward, backward) = (Move { from: lower, to: upper }, Move { from: upper, to: lower });
            chosen = std::hint::select_unpredictable(all.contains(lower), forward, backward);
        }
        chosen
    }
}

/// The steps that gain most, each at its lower cell, by axis.
#[inline(always)]
fn best_steps<L: Lanes, const AXES: usize>(
    game: &Game,
    distances: &DistanceTable,
    army: L,
    occupied: L,
) -> Tied<L, AXES> {
    let mut open = [(L::zero(), L::zero()); AXES];
    for (index, open) in open.iter_mut().enumerate() {
        *open = game.generator.axes[index].steps(index, army, occupied);
    }
    for class in &distances.step_classes {
        let (mut cells, mut any) = ([L::zero(); AXES], L::zero());
        for index in 0..AXES {
            let (forward, backward) = open[index];
            let steps = forward.and(L::new(class.forward[index].0)).or(backward.and(L::new(class.backward[index].0)));
            (cells[index], any) = (steps, any.or(steps));
        }
        if !any.is_zero() {
            return Tied { gain: class.gain, cells };
        }
    }
    Tied { gain: NO_MOVE, cells: [L::zero(); AXES] }
}

/// The next of the `waiting` pieces, and those of their landings that gain most, by fill.
#[inline(always)]
fn best_jumps<L: Lanes, const AXES: usize>(
    jumps: &Jumps<L, AXES>,
    distances: &DistanceTable,
    waiting: &mut L,
) -> ([L; AXES], Tied<L, AXES>) {
    let (pieces, mut landings) = jumps.fill::<AXES>(waiting);
    // A leading 1 keeps a piece's gain positive, and so above that of an empty lane.
    let mut gains = [L::zero(); AXES];
    for fill in 0..AXES {
        gains[fill] = L::new([1; 4]).without(pieces[fill].zero_lanes());
    }
    // Digit by digit, keep the nearest landings and subtract their distance from the piece's. A mask of ones is -1.
    for digit in &distances.digits {
        let digit = L::new(digit.0);
        for fill in 0..AXES {
            let nearer = landings[fill].without(digit);
            let (start_has_it, end_has_it) = (pieces[fill].without(digit).zero_lanes(), nearer.zero_lanes());
            landings[fill] = nearer.or(landings[fill].and(end_has_it));
            gains[fill] = gains[fill].add(gains[fill]).add(end_has_it.sub(start_has_it));
        }
    }
    let mut best = gains[0];
    for gain in gains {
        best = best.max(gain);
    }
    best = best.max(best.swap_planes(1));
    best = best.max(best.swap_planes(2));
    let gain = (best.lanes()[0] as i32 - (1 << distances.digits.len())) * distances.jump_unit;
    for fill in 0..AXES {
        landings[fill] = landings[fill].and(gains[fill].xor(best).zero_lanes());
    }
    (pieces, Tied { gain, cells: landings })
}
