//! The steps of learning weights: self-play that labels positions, fitting, and calibrating the chance of winning.
//!
//! `halma-tuning` runs them in rounds. Each gives the same result for the same seed, on any number of threads.

mod adam;
mod export;
mod fit;
mod labels;
mod network;
mod samples;
mod self_play;
mod tables;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use export::LabelledPly;
use halma_rules::Game;
use rayon::prelude::*;
pub use samples::Samples;
use self_play::{PlayedOut, SelfPlay};

use super::Weights;
use super::evaluator::Evaluator;
use crate::Rng;

/// Keep the random streams of the steps apart.
const SELF_PLAY: u64 = 0;
const FITTING: u64 = 1;
const CALIBRATION: u64 = 2;
/// The nodes a move of the games whose results the chance of winning is fitted to.
const CALIBRATION_NODES: u64 = 500;

/// How to learn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainingSettings {
    /// Games of self-play.
    pub games: u64,
    /// Nodes for each move in them.
    pub nodes: u64,
    /// The learning rate. Each kind of weight has a rate of its own, in proportion to this.
    pub rate: f32,
    /// Whether to learn pairs of pieces and the network, or only cells and the last piece.
    pub pairs: bool,
    /// The seed of all chance.
    pub seed: u64,
}

impl TrainingSettings {
    /// The usual `rate`.
    pub const RATE: f32 = 0.05;

    /// This many games at `nodes` a move, with the usual rate, and with pairs.
    pub fn new(games: u64, nodes: u64, seed: u64) -> TrainingSettings {
        TrainingSettings { games, nodes, rate: TrainingSettings::RATE, pairs: true, seed }
    }
}

impl Weights {
    /// Plays the games with these numbers, on all threads, and labels their positions.
    ///
    /// Some games are against levels and against the `older` weights, which keeps self-play from settling in a rut.
    pub fn self_play(
        &self,
        game: &Game,
        older: &[Weights],
        settings: &TrainingSettings,
        numbers: Range<u64>,
    ) -> Samples {
        let label = |_, played: &PlayedOut, rng: &mut Rng| labels::label(game, played, rng);
        self.play_out(game, older, settings, numbers, &Arc::default(), label).into_iter().sum()
    }

    /// The same games as [`Weights::self_play`] without older weights, ply by ply. Once `stop` is set, the result is
    /// of no use, and comes at once.
    pub fn labelled_games(
        &self,
        game: &Game,
        settings: &TrainingSettings,
        numbers: Range<u64>,
        stop: &Arc<AtomicBool>,
    ) -> Vec<LabelledPly> {
        let label = |number, played: &PlayedOut, _: &mut Rng| export::labelled(game, number, played);
        self.play_out(game, &[], settings, numbers, stop, label).into_iter().flatten().collect()
    }

    fn play_out<T: Send>(
        &self,
        game: &Game,
        older: &[Weights],
        settings: &TrainingSettings,
        numbers: Range<u64>,
        stop: &Arc<AtomicBool>,
        label: impl Fn(u64, &PlayedOut, &mut Rng) -> T + Sync,
    ) -> Vec<T> {
        let (current, older): (_, Vec<_>) =
            (Evaluator::new(game, self), older.iter().map(|weights| Evaluator::new(game, weights)).collect());
        let games = numbers.into_par_iter().filter(|_| !stop.load(Ordering::Relaxed)).map_init(
            || SelfPlay::new(game, &current, &older, settings.nodes),
            |players, number| {
                let rng = &mut Rng::new(&[settings.seed, SELF_PLAY, number]);
                players.limits.stop = Some(stop.clone());
                label(number, &players.play(true, rng), rng)
            },
        );
        games.collect()
    }

    /// These weights, fitted to the samples. `round` names the random stream.
    pub fn fitted(&self, game: &Game, samples: &Samples, settings: &TrainingSettings, round: u64) -> Weights {
        let fit = |model, stream: u64| {
            fit::fit(game, model, samples, settings, &mut Rng::new(&[settings.seed, FITTING, round, stream]))
        };
        let (contact, solo) = rayon::join(|| fit(&self.contact, 0), || fit(&self.solo, 1));
        Weights { game: game.name().into(), contact, solo, ..*self }
    }

    /// These weights, with their chance of winning fitted to the results of so many fresh games. They play the same.
    pub fn calibrated(&self, game: &Game, games: u64, seed: u64) -> Weights {
        let evaluator = Evaluator::new(game, self);
        let results = (0..games).into_par_iter().map_init(
            || SelfPlay::new(game, &evaluator, &[], CALIBRATION_NODES),
            |players, number| players.play(false, &mut Rng::new(&[seed, CALIBRATION, number])).standings(),
        );
        Weights { odds: self.odds.fitted(&results.flatten_iter().collect::<Vec<_>>()), ..self.clone() }
    }
}
