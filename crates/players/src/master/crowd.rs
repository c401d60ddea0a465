//! EXPERIMENT
use halma_rules::{DistanceTable, Move, Position, Seat};

use super::evaluation::Accumulator;
use super::race;
use super::search::Search;
use super::weights::MOVE;
use crate::Rng;

pub(super) fn knob(index: usize) -> f32 {
    static KNOBS: std::sync::LazyLock<Vec<f32>> = std::sync::LazyLock::new(|| {
        std::env::var("K").unwrap_or_default().split(',').filter_map(|x| x.parse().ok()).collect()
    });
    KNOBS.get(index).copied().unwrap_or(0.0)
}
// 0 candidates, 1 rounds, 2 discount, 3 rival weight, 4 share of greedy others, 5 beam nodes, 6 prior weight, 7 beam bonus,
// 8 noise, 9 own lookahead width

pub(super) fn is_affordable(search: &Search) -> bool {
    search.game.seats().len() > 2 && knob(0) > 0.0 && search.budget.node_limit() >= 300
}

pub(super) fn best_move(search: &mut Search, rng: &mut Rng) -> Move {
    let whole = search.budget.clone();
    search.budget = whole.part(knob(5) as u64 + 10);
    let planned = race::best_line(search, &[])[0];
    let spent = search.budget.spent;
    search.budget = whole;
    search.budget.spent += spent;
    let (game, root) = (search.game, *search.root);
    if game.has_finished(&game.after(&root, planned), root.mover()) {
        return planned;
    }
    let rows: Vec<_> = game
        .seats()
        .map(|seat| DistanceTable::new(game.board(), |cell| search.evaluator.solo.rows_left(seat, cell).into()))
        .collect();
    let mut roots = search.root_moves.clone();
    roots.sort_by_key(|next| next.chosen != planned);
    roots.truncate(knob(0) as usize);
    let mut candidates: Vec<_> = roots
        .iter()
        .map(|next| {
            (
                next.chosen,
                (next.gain as f32 * knob(6)
                    + next.bonus as f32
                    + f32::from(next.chosen == planned) * knob(7) * MOVE as f32),
                0.0f32,
            )
        })
        .collect();
    let accumulators: Vec<_> = game.seats().map(|seat| search.evaluator.contact.accumulator(&root, seat)).collect();
    let mut samples = 0.0;
    let stages = candidates.len().next_power_of_two().ilog2() as u64;
    for stage in 0..stages {
        let end = search.budget.spent + search.budget.left() / (stages - stage);
        let mut cost = 0;
        while search.budget.spent + cost <= end {
            let (lot, before) = (rng.bits(), search.budget.spent);
            let values: Option<Vec<f32>> = candidates
                .iter()
                .map(|&(chosen, ..)| {
                    game.backend().vectorised(
                        #[inline(always)]
                        || playout(search, &root, &accumulators, &rows, chosen, lot),
                    )
                })
                .collect();
            let Some(values) = values else { break };
            candidates.iter_mut().zip(values).for_each(|(candidate, value)| candidate.2 += value);
            samples += 1.0;
            cost = (search.budget.spent - before).max(1);
            if cost == 1 {
                break;
            }
        }
        let worth = |candidate: &(Move, f32, f32)| candidate.1 + candidate.2 / f32::max(samples, 1.0);
        candidates.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates[0].0
}

#[inline(always)]
fn playout(
    search: &mut Search,
    root: &Position,
    start: &[Accumulator],
    rows: &[DistanceTable],
    first: Move,
    lot: u64,
) -> Option<f32> {
    let (game, evaluation, own) = (search.game, &search.evaluator.contact, root.mover());
    let seats = game.seats().len();
    let mut accumulators = start.to_vec();
    let mut spare = Accumulator::EMPTY;
    let mut position = *root;
    let (mut value, mut weight) = (0.0, 1.0);
    let mut last = evaluation.by_tables(root, own);
    let rival_weight = knob(3) / (seats - 1) as f32;
    for ply in 0..=seats * knob(1) as usize {
        let mover: Seat = position.mover();
        let gains = evaluation.gains(&position, &accumulators[mover.index()]);
        let mut rng = Rng::new(&[lot, ply as u64]);
        let chosen = if ply == 0 {
            first
        } else {
            search.budget.take()?;
            if mover != own && rng.chance(knob(4).into()) {
                game.best_move(&position, &rows[mover.index()], rng.bits(), search.moves).unwrap_or(Move::PASS)
            } else {
                search.list_moves(&position);
                let (salt, noise) = (rng.bits() | 1, if mover == own { 0 } else { (knob(8) * MOVE as f32) as u64 });
                let key = |chosen: &Move| {
                    gains.exact(*chosen)
                        + (((salt
                            .wrapping_mul(1 + 256 * chosen.from.index() as u64 + chosen.to.index() as u64)
                            .wrapping_mul(0x9e3779b97f4a7c15)
                            >> 48)
                            * noise)
                            >> 16) as i32
                };
                search.moves.iter().max_by_key(key).unwrap_or(Move::PASS)
            }
        };
        if mover != own && !chosen.is_pass() {
            let share = if game.are_allied(mover, own) { 1.0 } else { -rival_weight };
            value += weight * share * gains.exact(chosen) as f32;
        }
        game.play(&mut position, chosen);
        if mover == own {
            let now = evaluation.by_tables(&position, own);
            value += weight * (last - now) as f32;
            last = now;
            weight *= knob(2);
        }
        if let Some(end) = game.result(&position) {
            let has_won = end.winner().is_some_and(|winner| game.are_allied(winner, own));
            return Some(value + if has_won { 4.0 } else { -4.0 } * MOVE as f32 * weight);
        }
        if !chosen.is_pass() {
            for seat in game.seats() {
                evaluation.update([seat, mover], chosen, true, &accumulators[seat.index()], &mut spare);
                std::mem::swap(&mut accumulators[seat.index()], &mut spare);
            }
        }
    }
    Some(value)
}
