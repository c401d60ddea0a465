//! The search among three seats or more: short playouts from the best few moves, in which the others move too.
//!
//! A plan for which the others stand still misses both the ladders that they will break and those that it gives them.
//! All candidates meet the same lots, and the worse half is dropped in each stage.

use halma_rules::{DistanceTable, Move, Position, Seat};

use super::evaluation::Accumulator;
use super::race;
use super::search::{RootMove, Search};
use super::weights::MOVE;
use crate::Rng;
use crate::few::sort_few;

/// With fewer nodes, playouts are too few to outweigh their chance.
pub(super) const FEWEST_NODES: u64 = 300;
/// The nodes of the plan whose first move is always a candidate.
const PLAN_NODES: u64 = 100;
const CANDIDATES: usize = 6;
const STAGES: u64 = 3;
/// The rounds of a playout after the candidate, and what each counts for beside the one before.
const ROUNDS: usize = 2;
const DISCOUNT: f64 = 0.7;
/// A candidate starts with this share of its own gain, and the planned one with so many moves more.
const GAIN_SHARE: f64 = 0.3;
const PLAN_BONUS: f64 = 0.2;
/// A rival that needs this many moves more than another matters e times less.
const RIVAL_SPREAD: f64 = 3.3;
/// In moves.
const WIN: f64 = 4.0;

struct Candidate {
    chosen: Move,
    prior: f64,
    total: f64,
}

/// What all playouts of one search share.
struct Playouts {
    accumulator: Accumulator,
    seats: Vec<Racer>,
}

struct Racer {
    seat: Seat,
    rows_left: DistanceTable,
    moves_to_go: i32,
    /// What its progress is worth to the root.
    stake: f64,
}

/// A limit on depth is for the plan alone.
pub(super) fn is_worthwhile(search: &Search) -> bool {
    let has_nodes = search.budget.node_limit() >= FEWEST_NODES && search.budget.depth_limit().is_none();
    search.game.seats().len() > 2 && !search.is_race && search.root_moves.len() > 1 && has_nodes
}

pub(super) fn best_move(search: &mut Search, rng: &mut Rng) -> Move {
    let planned = plan(search);
    if search.game.has_finished(&search.game.after(search.root, planned), search.root.mover()) {
        return planned;
    }
    let playouts = Playouts::new(search);
    let mut candidates = candidates(search, planned);
    let mut samples = 0.0_f64;
    for later_stages in (0..STAGES).rev() {
        let began = search.budget.spent;
        let cost = (candidates.len() * ROUNDS * playouts.seats.len()) as u64;
        while (search.budget.spent - began) * later_stages + cost <= search.budget.left() {
            let lot = rng.bits();
            let values = candidates.iter().map(|candidate| playouts.value(search, candidate.chosen, lot));
            let Some(values) = values.collect::<Option<Vec<_>>>() else { break };
            candidates.iter_mut().zip(values).for_each(|(candidate, value)| candidate.total += value);
            samples += 1.0;
        }
        let worth = |candidate: &Candidate| candidate.prior + candidate.total / samples.max(1.0);
        sort_few(&mut candidates, |candidate| -worth(candidate));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    race::announce_move(search, candidates[0].chosen);
    candidates[0].chosen
}

fn plan(search: &mut Search) -> Move {
    let part = search.budget.part(PLAN_NODES);
    let whole = std::mem::replace(&mut search.budget, part);
    let line = race::best_line(search, &[]);
    let part = std::mem::replace(&mut search.budget, whole);
    search.budget.spent += part.spent;
    line[0]
}

fn candidates(search: &Search, planned: Move) -> Vec<Candidate> {
    let mut moves = search.root_moves.clone();
    sort_few(&mut moves, |next| next.chosen != planned);
    let candidate = |next: &RootMove| {
        let bonus = in_moves(next.bonus) + if next.chosen == planned { PLAN_BONUS } else { 0.0 };
        Candidate { chosen: next.chosen, prior: GAIN_SHARE * in_moves(next.gain) + bonus, total: 0.0 }
    };
    moves.iter().take(CANDIDATES).map(candidate).collect()
}

fn in_moves(amount: i32) -> f64 {
    f64::from(amount) / f64::from(MOVE)
}

impl Playouts {
    /// A partner's progress counts as the root's own. All rivals together count as much against it, the leaders most.
    fn new(search: &Search) -> Playouts {
        let (game, root, evaluation) = (search.game, search.root, &search.evaluator.contact);
        let is_ally = |seat| game.are_allied(seat, root.mover());
        let moves_to_go: Vec<i32> = game.seats().map(|seat| evaluation.by_tables(root, seat)).collect();
        let threat = |seat: Seat| match is_ally(seat) || root.army(seat).is_empty() {
            true => 0.0,
            false => libm::exp(-in_moves(moves_to_go[seat.index()]) / RIVAL_SPREAD),
        };
        let all_threats = game.seats().map(threat).sum::<f64>().max(f64::MIN_POSITIVE);
        let racer = |seat: Seat| Racer {
            seat,
            rows_left: DistanceTable::new(game.board(), |cell| evaluation.rows_left(seat, cell).into()),
            moves_to_go: moves_to_go[seat.index()],
            stake: if is_ally(seat) { 1.0 } else { -threat(seat) / all_threats },
        };
        Playouts { accumulator: evaluation.accumulator(root, root.mover()), seats: game.seats().map(racer).collect() }
    }

    /// The root's gain in lead over one playout, in moves. `None` if the budget runs out.
    fn value(&self, search: &mut Search, first: Move, lot: u64) -> Option<f64> {
        let (game, evaluation, own) = (search.game, &search.evaluator.contact, search.root.mover());
        let (mut position, mut accumulator) = (*search.root, self.accumulator.clone());
        let (mut value, mut weight, mut last_lead) = (0.0, 1.0, 0.0);
        // Even a playout that ends at once costs a node, so that the budget runs out.
        search.budget.take()?;
        for ply in 0..=ROUNDS * self.seats.len() {
            let mover = position.mover();
            let chosen = if ply == 0 { first } else { self.reply(search, &position, &accumulator, [lot, ply as u64])? };
            game.play(&mut position, chosen);
            if mover == own {
                let lead = self.lead(search, &position);
                value += weight * (lead - last_lead);
                last_lead = lead;
                weight *= DISCOUNT;
            }
            if let Some(end) = game.result(&position) {
                let has_won = end.winner().is_some_and(|winner| game.are_allied(winner, own));
                return Some(value + weight * if has_won { WIN } else { -WIN });
            }
            evaluation.update([own, mover], chosen, true, &accumulator.clone(), &mut accumulator);
        }
        Some(value)
    }

    /// The root takes the best move by its tables, and any other seat one that gains most rows.
    fn reply(&self, search: &mut Search, position: &Position, own: &Accumulator, lot: [u64; 2]) -> Option<Move> {
        search.budget.take()?;
        let chosen = if position.mover() == search.root.mover() {
            search.list_moves(position);
            let gains = search.evaluator.contact.gains(position, own);
            search.moves.iter().max_by_key(|&chosen| gains.exact(chosen))
        } else {
            let rows_left = &self.seats[position.mover().index()].rows_left;
            search.game.best_move(position, rows_left, Rng::new(&lot).bits(), search.moves)
        };
        Some(chosen.unwrap_or(Move::PASS))
    }

    fn lead(&self, search: &Search, position: &Position) -> f64 {
        let progress = |racer: &Racer| racer.moves_to_go - search.evaluator.contact.by_tables(position, racer.seat);
        self.seats.iter().map(|racer| racer.stake * in_moves(progress(racer))).sum()
    }
}

#[cfg(test)]
mod tests {
    use halma_rules::Game;

    use super::*;
    use crate::master::{Master, MasterSettings};
    use crate::{Limits, Player};

    #[test]
    fn it_keeps_to_its_nodes_and_reports_the_move_that_it_plays() {
        let game = Game::with_flags("star4", "--teams").unwrap();
        let settings = MasterSettings { nodes: Some(400), ..MasterSettings::default() };
        let (mut master, mut position) = (Master::new(&game, settings).unwrap(), game.start());
        for _ in 0..40 {
            let mut reported = None;
            let chosen = master.think(&position, &mut Rng::new(&[1]), &Limits::default(), &mut |info| {
                reported = Some(info.line[0]);
            });
            assert!(reported == Some(chosen) && (FEWEST_NODES..=400).contains(&master.nodes()));
            game.try_play(&mut position, chosen).unwrap();
        }
    }
}
