//! The game as a one-player problem: a beam search of one seat's own moves, while the others stand still.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use halma_rules::{Game, Move, MoveList, Position};

use super::budget::Budget;
use super::evaluation::{Accumulator, Evaluation};
use super::finish::open_cells;
use super::search::RootMove;
use super::transposition::key_after;
use super::weights::MOVE;
use crate::restraint::Restraint;

/// For each place in the beam, the steps that the tables pass on to the network.
const SHORTLIST: usize = 4;
const FEWEST_SHORTLISTED: usize = 12;
pub(super) const FULL_TRUST: i32 = 256;

/// A line of one seat's own moves.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) moves: Vec<Move>,
    /// The moves that it needs in all: exactly if it `finishes`, and otherwise by the evaluation at its end.
    pub(super) length: i32,
    pub(super) finishes: bool,
}

impl Plan {
    pub(super) fn finishing(moves: Vec<Move>) -> Plan {
        Plan { length: moves.len() as i32 * MOVE, moves, finishes: true }
    }
}

/// One more move after a state of the last layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// What it is ranked by: the moves to go, with later gains discounted and the handicap's bonus taken off.
    rank: i32,
    parent: u32,
    chosen: Move,
    /// The network's, once it has been asked.
    correction: i32,
}

struct State {
    position: Position,
    key: u64,
    rank: i32,
    correction: i32,
    accumulator: Accumulator,
}

pub(super) struct Beam<'a> {
    pub(super) game: &'a Game,
    pub(super) evaluation: &'a Evaluation,
    pub(super) restraint: &'a Restraint,
    pub(super) budget: &'a mut Budget,
    pub(super) moves: &'a mut MoveList,
    pub(super) width: usize,
    pub(super) horizon: usize,
    /// What a move's gain counts for, in parts of [`FULL_TRUST`] of the move before it.
    pub(super) trust: i32,
}

impl Beam<'_> {
    /// The best line from the root, beginning with one of `first_moves` if they are given. `None` if the budget runs
    /// out before a line is worth having.
    pub(super) fn search(&mut self, root: &Position, first_moves: Option<&[RootMove]>) -> Option<Plan> {
        self.game.backend().vectorised(
            #[inline(always)]
            || self.run(root, first_moves),
        )
    }

    #[inline(always)]
    fn run(&mut self, root: &Position, first_moves: Option<&[RootMove]>) -> Option<Plan> {
        let (game, evaluation, seat) = (self.game, self.evaluation, root.mover());
        let (rank, accumulator) = (evaluation.estimate(root, seat), evaluation.accumulator(root, seat));
        let correction = rank - evaluation.by_tables(root, seat);
        let (mut states, mut next_states) =
            (vec![State { position: *root, key: 0, rank, correction, accumulator }], Vec::new());
        let first_step =
            |&RootMove { chosen, gain, bonus, .. }| Step { rank: rank - gain - bonus, parent: 0, chosen, correction };
        let mut steps: Vec<Step> = first_moves.unwrap_or_default().iter().map(first_step).collect();
        let (mut layers, mut seen, mut trust) =
            (Vec::<Vec<Step>>::new(), HashSet::<u64, FixedState>::default(), FULL_TRUST);
        seen.insert(0);
        if first_moves.is_none() {
            self.expand(&states, trust, &mut steps)?;
        }
        loop {
            let is_near = |step: &&Step| {
                let open = open_cells(game, &states[step.parent as usize].position, seat);
                open == step.chosen.to.into()
            };
            let wins = |step: &&Step| {
                game.has_finished(&game.after(&states[step.parent as usize].position, step.chosen), seat)
            };
            if let Some(&last) = steps.iter().filter(is_near).filter(wins).min() {
                return Some(Plan::finishing(line(&layers, last)));
            }
            keep_best(&mut steps, self.shortlist());
            steps.sort_unstable();
            steps.retain(|step| seen.insert(key_after(states[step.parent as usize].key, seat, step.chosen)));
            for step in &mut steps {
                let parent = &states[step.parent as usize];
                step.correction = evaluation.correction([seat; 2], step.chosen, &parent.accumulator);
                step.rank += (step.correction - parent.correction) * trust / FULL_TRUST;
            }
            steps.sort_unstable();
            steps.truncate(self.width);

            let best = *steps.first()?;
            let moves = line(&layers, best);
            let so_far = Plan { length: moves.len() as i32 * MOVE + best.rank.max(MOVE), moves, finishes: false };
            if layers.len() + 1 >= self.horizon {
                return Some(so_far);
            }
            next_states.clear();
            for step in &steps {
                let parent = &states[step.parent as usize];
                let (key, mut position) = (key_after(parent.key, seat, step.chosen), parent.position);
                game.play_alone(&mut position, step.chosen);
                let state = next_states.push_mut(State {
                    position,
                    key,
                    rank: step.rank,
                    correction: step.correction,
                    accumulator: Accumulator::EMPTY,
                });
                evaluation.update([seat; 2], step.chosen, true, &parent.accumulator, &mut state.accumulator);
            }
            std::mem::swap(&mut states, &mut next_states);
            layers.push(std::mem::take(&mut steps));
            trust = trust * self.trust / FULL_TRUST;
            if self.expand(&states, trust, &mut steps).is_none() {
                return (self.width == 1).then_some(so_far);
            }
            if steps.is_empty() {
                return Some(so_far);
            }
        }
    }

    /// Adds the states' most promising moves to the steps. `None` if the budget runs out.
    #[inline(always)]
    fn expand(&mut self, states: &[State], trust: i32, steps: &mut Vec<Step>) -> Option<()> {
        let mut worst_kept = i32::MAX / 2;
        for (parent, state) in (0..).zip(states) {
            self.budget.take()?;
            self.restraint.list_moves(self.game, &state.position, self.moves);
            let gains = self.evaluation.gains(&state.position, &state.accumulator);
            let (goal, open) = (
                self.game.goal(state.position.mover()),
                open_cells(self.game, &state.position, state.position.mover()),
            );
            let last_cell = open.iter().next().filter(|&cell| open == cell.into());
            let least = i64::from(state.rank - worst_kept) * i64::from(FULL_TRUST) / i64::from(trust.max(1));
            for chosen in self.moves.iter() {
                if i64::from(gains.quick(chosen)) < least && Some(chosen.to) != last_cell {
                    continue;
                }
                let mut rank = state.rank - gains.exact(chosen) * trust / FULL_TRUST;
                // However little the tables think of it, a move that fills the goal must not be dropped.
                if Some(chosen.to) == last_cell && !goal.contains(chosen.from) {
                    rank -= 64 * MOVE;
                }
                if rank < worst_kept {
                    steps.push(Step { rank, parent, chosen, correction: 0 });
                }
            }
            if steps.len() > 2 * self.shortlist() {
                worst_kept = keep_best(steps, self.shortlist()).unwrap_or(worst_kept);
            }
        }
        Some(())
    }

    fn shortlist(&self) -> usize {
        (SHORTLIST * self.width).max(FEWEST_SHORTLISTED)
    }
}

/// Drops all but the best steps, and returns the rank of the first to be dropped.
fn keep_best(steps: &mut Vec<Step>, count: usize) -> Option<i32> {
    let dropped = (steps.len() > count).then(|| steps.select_nth_unstable(count).1.rank);
    steps.truncate(count);
    dropped
}

fn line(layers: &[Vec<Step>], last: Step) -> Vec<Move> {
    let (mut moves, mut step) = (vec![last.chosen], last);
    for layer in layers.iter().rev() {
        step = layer[step.parent as usize];
        moves.push(step.chosen);
    }
    moves.reverse();
    moves
}
