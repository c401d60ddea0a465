//! Fitting a ranking to one board by the cross-entropy method.

use halma_rules::{Game, Position};
use halma_stats::Rng;
use rayon::prelude::*;

use super::pass::Pass;
use super::problem::Problem;
use super::ranking::{FITTED, STEPS};
use super::{Ranking, Settings};
use crate::Control;

/// The rankings that a generation tries, the passes that try each, and the best, which the next is drawn about.
const TRIED: usize = 48;
const PASSES: u64 = 2;
const ELITE: usize = 10;
/// The share of its spread that a weight keeps, so that the search does not close in on the luck of one generation.
const INERTIA: f32 = 0.7;
const USUAL_WIDTH: usize = 64;

/// Fits a ranking with which beams of [`Settings::width`] find short transfers, and returns it with each finished
/// generation's mean length. It starts from [`Settings::ranking`], if there is one.
pub fn fit(
    game: &Game,
    start: &Position,
    settings: &Settings,
    generations: u64,
    control: &Control,
) -> (Ranking, Vec<f64>) {
    let (mut centre, mut spread, mut lengths) = (settings.ranking.unwrap_or(FITTED), STEPS, Vec::new());
    let quiet = control.clone().with_progress(|_| ());
    let widest = super::pass::widest(
        control.memory() / rayon::current_num_threads(),
        Problem::new(game, start, settings).patience(),
    );
    let width = settings.width.unwrap_or(USUAL_WIDTH).min(widest);
    for generation in 0..generations {
        let try_one = |number: usize| {
            let (mut rng, mut ranking) = (Rng::new(&[settings.seed, generation, number as u64]), centre);
            for (weight, spread) in ranking.weights().zip({ spread }.weights()) {
                // Three even lots add up to a bell curve with a deviation of 1.
                *weight += *spread * (0..3).map(|_| rng.below(2001) as f32 / 1000.0 - 1.0).sum::<f32>();
            }
            let problem = Problem::new(game, start, &Settings { ranking: Some(ranking), ..*settings });
            let line = |_| Pass::new(&problem, width, rng.bits(), None, &quiet).run(None).line;
            (
                (0..PASSES).map(line).map(|line| line.map_or(problem.patience(), |line| line.len())).sum::<usize>(),
                ranking,
            )
        };
        let mut tried: Vec<_> = (0..TRIED).into_par_iter().map(try_one).collect();
        if control.should_stop() {
            break;
        }
        tried.sort_by_key(|&(moves, _)| moves);
        let mean = tried.iter().map(|&(moves, _)| moves as f64).sum::<f64>() / (TRIED as u64 * PASSES) as f64;
        control.report(&format!("generation {}: {mean:.1} moves on average", generation + 1));
        lengths.push(mean);
        for (index, (weight, spread)) in centre.weights().zip(spread.weights()).enumerate() {
            let elite: Vec<f32> =
                tried[..ELITE].iter_mut().flat_map(|(_, ranking)| ranking.weights().nth(index).copied()).collect();
            let variance = elite.iter().map(|value| (value - *weight) * (value - *weight)).sum::<f32>() / ELITE as f32;
            *weight = elite.iter().sum::<f32>() / ELITE as f32;
            *spread = INERTIA * *spread + (1.0 - INERTIA) * variance.sqrt();
        }
    }
    (centre, lengths)
}
