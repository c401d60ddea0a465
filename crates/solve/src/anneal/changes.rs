//! Small random changes to a plan. Each keeps the seats' turns, but may leave the plan unsound.

use halma_rules::Move;
use halma_stats::Rng;

use super::plan::Plan;

/// Changes `moves`, which are a copy of the plan's. `None` if the change that was drawn does not apply.
#[inline(always)]
pub(super) fn change(plan: &Plan, moves: &mut [Move], rng: &mut Rng) -> Option<()> {
    let (ply, seats) = (rng.below(moves.len()), plan.task.seats);
    let length = moves.len();
    let other = |rng: &mut Rng, turns: usize| {
        (ply + seats * rng.below(2 * turns + 1))
            .checked_sub(seats * turns)
            .filter(|&other| other < length && other != ply)
    };
    match rng.below(12) {
        0..4 => return move_stop(plan, moves, ply, rng),
        4..6 => {
            let other = other(rng, 8)?;
            (moves[ply].to, moves[other].to) = (moves[other].to, moves[ply].to);
        }
        6..8 => {
            let other = other(rng, 8)?;
            (moves[ply].from, moves[other].from) = (moves[other].from, moves[ply].from);
        }
        8 => retime(moves, ply, other(rng, 4)?, seats),
        _ => return trade_stop(plan, moves, ply, rng),
    }
    Some(())
}

/// The same piece's next move.
#[inline(always)]
fn next(moves: &[Move], ply: usize) -> Option<usize> {
    (ply + 1..moves.len()).find(|&later| moves[later].from == moves[ply].to)
}

/// Plays a move at another of its seat's turns. Those between move up.
#[inline(always)]
fn retime(moves: &mut [Move], mut ply: usize, wanted: usize, seats: usize) {
    while ply != wanted {
        let beside = if wanted > ply { ply + seats } else { ply - seats };
        moves.swap(ply, beside);
        ply = beside;
    }
}

/// Has a piece stop on another cell.
#[inline(always)]
fn move_stop(plan: &Plan, moves: &mut [Move], ply: usize, rng: &mut Rng) -> Option<()> {
    let onward = next(moves, ply);
    let stop = match (rng.below(8), onward) {
        (_, None) if plan.task.is_winners(ply) => return None,
        (0..2, _) => plan.task.near(moves[ply].to, 2, rng),
        (2..5, Some(later)) => plan.linked(later, moves[later].to, rng),
        _ => plan.linked(ply, moves[ply].from, rng),
    };
    moves[ply].to = stop;
    onward.into_iter().for_each(|later| moves[later].from = stop);
    Some(())
}

/// Saves a move by leaving out one stop, and spends it on a new stop in another move.
#[inline(always)]
fn trade_stop(plan: &Plan, moves: &mut [Move], ply: usize, rng: &mut Rng) -> Option<()> {
    let (seats, length) = (plan.task.seats, moves.len());
    let saved = match next(moves, ply) {
        Some(later) => {
            let (kept, saved) = if rng.below(2) == 0 { (ply, later) } else { (later, ply) };
            moves[kept] = Move { from: moves[ply].from, to: moves[later].to };
            saved
        }
        None if plan.task.is_winners(ply) => return None,
        None => ply,
    };
    let split =
        Some(saved % seats + seats * rng.below(length.div_ceil(seats))).filter(|&at| at < length && at != saved)?;
    let (Move { from, to }, gap) = (moves[split], seats * rng.below(4) * rng.below(4));
    // The new move is the first half of the split one and comes before it, or the second half and comes after it.
    let is_first = rng.below(2) == 0;
    let wanted = match is_first {
        true => split.checked_sub(gap + seats * usize::from(saved < split))?,
        false => Some(split + gap + seats * usize::from(saved > split)).filter(|&at| at < length)?,
    };
    let stop = match rng.below(2) {
        0 => plan.linked(wanted.min(split), from, rng),
        _ => plan.linked(wanted.max(split), to, rng),
    };
    let halves = (Move { from, to: stop }, Move { from: stop, to });
    (moves[saved], moves[split]) = if is_first { halves } else { (halves.1, halves.0) };
    retime(moves, saved, wanted, seats);
    Some(())
}
