//! The game as a one-player problem: a beam search for the quickest way in, widened while the budget lasts.
//!
//! The other armies stand still. In a race they can no longer matter. In a crowd of three players or more they do
//! move, so each later move of a line counts for less. That measured better than predicting their moves.

use std::collections::HashSet;

use halma_rules::{GameEnd, Move, Position, Seat};

use super::finish::{Finish, finishes, open_cells, quicker_finish};
use super::search::{RootMove, Search, in_hundredths};
use super::transposition::key_after;
use super::weights::MOVE;

/// The widest beam. It bounds the memory of a search that has no other limit, to about 100 MB.
const WIDEST: usize = 30_000;
/// The beam of a search that is limited only by depth.
const DEPTH_ONLY_WIDTH: usize = 256;

const FULL_TRUST: i32 = 256;

/// A line of the root's own moves.
#[derive(Clone)]
struct Plan {
    moves: Vec<Move>,
    /// The moves that it needs in all: exactly if it `finishes`, and otherwise by the evaluation at its end.
    length: i32,
    finishes: bool,
}

/// One more move after a state of the last layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    moves_to_go: i32,
    parent: u32,
    chosen: Move,
}

struct State {
    position: Position,
    key: u64,
    moves_to_go: i32,
}

struct Race<'a, 'b> {
    search: &'a mut Search<'b>,
    seat: Seat,
    in_crowd: bool,
}

/// The best line found. `earlier` is what is left of the last one, which is kept if it is still the quickest.
pub(super) fn best_line(search: &mut Search, in_crowd: bool, earlier: &[Move]) -> Vec<Move> {
    let horizon = if in_crowd { search.budget.depth.min(search.settings.horizon.into()) } else { search.budget.depth };
    let mut race = Race { seat: search.root.mover(), search, in_crowd };
    let mut best = race.still_finishes(earlier);
    let mut width = 1;
    loop {
        let spent = race.search.budget.spent;
        let found = race.beam(width, horizon as usize);
        let cost = (race.search.budget.spent - spent).max(1);
        // A wider beam that ends unfinished is better informed than a narrower one, whatever their estimates.
        best = match (best, found) {
            (Some(old), Some(new)) if old.finishes && (!new.finishes || old.length <= new.length) => Some(old),
            (old, new) => new.or(old),
        };
        let Some(plan) = &mut best else { return vec![race.search.root_moves[0].chosen] };
        let is_proved = plan.finishes && !in_crowd && race.shorten(plan, cost);
        race.announce(plan);
        // The last beam takes all that is left.
        let affordable = usize::try_from(race.search.budget.left() / cost.div_ceil(width as u64)).unwrap_or(WIDEST);
        let widest = if race.search.budget.is_depth_only() { DEPTH_ONLY_WIDTH } else { WIDEST };
        let next = if affordable < 40 * width { affordable * 9 / 10 } else { 8 * width }.min(widest);
        if is_proved || next <= width {
            return plan.moves.clone();
        }
        width = next;
    }
}

impl Race<'_, '_> {
    /// `None` if the budget runs out before a line is worth having.
    fn beam(&mut self, width: usize, horizon: usize) -> Option<Plan> {
        let (game, evaluation, root) = (self.search.game, self.search.evaluation, *self.search.root);
        let moves_to_go = evaluation.moves_to_go(&root, self.seat);
        let mut states = vec![State { position: root, key: 0, moves_to_go }];
        let stride = evaluation.width();
        let mut costs = self.search.costs[self.seat.index() * stride..][..stride].to_vec();
        let first_step = |next: &RootMove| Step {
            moves_to_go: moves_to_go - next.gain - next.bonus,
            parent: 0,
            chosen: next.chosen,
        };
        let mut steps: Vec<Step> = self.search.root_moves.iter().map(first_step).collect();
        let (mut layers, mut seen) = (Vec::<Vec<Step>>::new(), HashSet::from([0]));
        let mut trust = FULL_TRUST;
        loop {
            keep_best(&mut steps, 3 * width);
            steps.sort_unstable();
            let after = |step: &Step| game.after(&states[step.parent as usize].position, step.chosen);
            let is_near = |step: &&Step| {
                open_cells(game, &states[step.parent as usize].position, self.seat).iter().nth(1).is_none()
            };
            if let Some(last) =
                steps.iter().filter(is_near).find(|step| game.result(&after(step)) == Some(GameEnd::Won(self.seat)))
            {
                return Some(plan(&layers, *last, true));
            }
            let so_far = plan(&layers, *steps.first()?, false);
            if layers.len() + 1 >= horizon {
                return Some(so_far);
            }
            let key = |step: &Step| key_after(states[step.parent as usize].key, root.mover(), step.chosen);
            let layer: Vec<Step> = steps.drain(..).filter(|step| seen.insert(key(step))).take(width).collect();
            if self.in_crowd {
                trust = trust * i32::from(self.search.settings.trust) / 100;
            }
            let mut next_costs = vec![0; layer.len() * stride];
            let (mut next_states, mut worst_kept) = (Vec::with_capacity(layer.len()), i32::MAX);
            for (parent, (step, own_costs)) in (0..).zip(layer.iter().zip(next_costs.chunks_mut(stride))) {
                let mut state = State {
                    position: states[step.parent as usize].position,
                    key: key(step),
                    moves_to_go: step.moves_to_go,
                };
                game.play_alone(&mut state.position, step.chosen);
                evaluation.update(
                    self.seat,
                    self.seat,
                    step.chosen,
                    &costs[step.parent as usize * stride..],
                    own_costs,
                );
                if self.search.budget.take().is_none() {
                    return (width == 1).then_some(so_far);
                }
                game.list_moves(&state.position, self.search.moves);
                let gains = evaluation.gains(&state.position, own_costs);
                let children = self.search.moves.iter().map(|chosen| Step {
                    moves_to_go: state.moves_to_go - gains(chosen) * trust / FULL_TRUST,
                    parent,
                    chosen,
                });
                steps.extend(children.filter(|step| step.moves_to_go < worst_kept));
                if steps.len() > 6 * width {
                    worst_kept = keep_best(&mut steps, 3 * width).unwrap_or(worst_kept);
                }
                next_states.push(state);
            }
            if steps.is_empty() {
                return Some(so_far);
            }
            (states, costs) = (next_states, next_costs);
            layers.push(layer);
        }
    }

    fn still_finishes(&self, moves: &[Move]) -> Option<Plan> {
        let first = moves.first().filter(|_| !self.in_crowd)?;
        self.search.root_moves.iter().find(|next| next.chosen == *first)?;
        let finishes = finishes(self.search.game, self.search.root, moves);
        finishes.then(|| Plan { moves: moves.into(), length: moves.len() as i32 * MOVE, finishes })
    }

    /// Looks for quicker finishes by complete search, and says whether none is left.
    fn shorten(&mut self, plan: &mut Plan, nodes: u64) -> bool {
        while self.search.settings.noise == 0 {
            match quicker_finish(self.search, plan.moves.len() - 1, nodes.max(200)) {
                Finish::Found(moves) => *plan = Plan { length: moves.len() as i32 * MOVE, moves, finishes: true },
                Finish::Impossible => return true,
                Finish::Unknown => break,
            }
        }
        false
    }

    /// The line is the first move alone, since the others' moves between are not part of the plan.
    fn announce(&mut self, plan: &Plan) {
        let lead = in_hundredths(self.search.lead(plan.length));
        let score = if plan.finishes && plan.moves.len() == 1 { crate::Score::End(1) } else { lead };
        let shown = if self.search.game.seats().len() == 1 { plan.moves.len() } else { 1 };
        self.search.announce(plan.moves.len(), score, &plan.moves[..shown]);
    }
}

/// Drops all but the best steps, and returns the estimate of the first to be dropped.
fn keep_best(steps: &mut Vec<Step>, count: usize) -> Option<i32> {
    let dropped = (steps.len() > count).then(|| steps.select_nth_unstable(count).1.moves_to_go);
    steps.truncate(count);
    dropped
}

fn plan(layers: &[Vec<Step>], last: Step, finishes: bool) -> Plan {
    let (mut moves, mut step) = (vec![last.chosen], last);
    for layer in layers.iter().rev() {
        step = layer[step.parent as usize];
        moves.push(step.chosen);
    }
    moves.reverse();
    Plan { length: moves.len() as i32 * MOVE + if finishes { 0 } else { last.moves_to_go.max(MOVE) }, moves, finishes }
}
