//! One round of annealing: a plan is cooled, and its best form is polished for as long as that helps.

use halma_rules::Move;
use halma_stats::Rng;

use super::changes::change;
use super::plan::Plan;

/// The changes that are tried between two looks at the clock.
const BATCH: u64 = 1 << 14;

/// Cools over so many batches, from a chance of `warm` 65,536ths of bearing each further unit of strain.
///
/// It gives the least strain that it reached, and the moves that had it.
#[inline(always)]
pub(super) fn cool(
    mut plan: Plan,
    (warm, batches): (u64, u64),
    rng: &mut Rng,
    is_needless: impl Fn() -> bool,
) -> (u32, Vec<Move>) {
    let (mut least, mut best, mut moves) = (plan.strain, plan.moves.clone(), plan.moves.clone());
    let (mut batch, mut last_gain) = (0, batches);
    while least > 0 && batch <= last_gain + batches / 3 && !is_needless() {
        // A good plan lies in a narrow valley, which a search that is warm enough to move soon leaves.
        if batch >= batches {
            plan.adopt(&best, 0..best.len());
        }
        let (chance, before) = (warm - warm * 3 / 8 * batch.min(batches) / batches, least);
        for _ in 0..BATCH {
            moves.copy_from_slice(&plan.moves);
            if change(&plan, &mut moves, rng).is_some() {
                let slack = (0..).take_while(|_| rng.bits() >> 48 < chance).count();
                plan.consider(&moves, slack as u32);
                if plan.strain <= least {
                    least = plan.strain;
                    best.copy_from_slice(&plan.moves);
                }
            }
        }
        if least < before {
            last_gain = last_gain.max(batch);
        }
        batch += 1;
    }
    (least, best)
}
