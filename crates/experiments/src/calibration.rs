//! How well `master`'s chance of winning matches what happens.

use halma_arena::{GameRecord, Termination};
use halma_players::{Limits, Rng};
use halma_rules::Game;
use halma_stats::{ClusteredMean, ClusteredShare};

use crate::review::Judge;

/// Forecasts are grouped in this many equal ranges.
const BINS: usize = 10;
/// The positions of a game that are drawn by lot. More would add little, since they share one result.
const POSITIONS: usize = 8;

/// The positions whose forecast lay in one range. The games of a rotation count as one sample.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bin {
    /// The chance that the mover was given.
    pub forecast: ClusteredMean,
    /// Whether it won.
    pub won: ClusteredShare,
}

/// Forecasts beside results, for the games that ended in a win.
pub struct Calibration {
    game: Game,
    judge: Judge,
    limits: Limits,
    seed: u64,
    /// From the lowest forecasts up.
    pub bins: [Bin; BINS],
    /// The squared error of a forecast, whose mean is the Brier score.
    pub squared_error: ClusteredMean,
    /// The games that were used.
    pub games: u64,
}

impl Calibration {
    /// No games yet. `master` gets this many nodes for each forecast, and the seed picks the positions.
    pub fn new(game: &Game, nodes: u64, seed: u64) -> Calibration {
        let (mut limits, (bins, squared_error, games)) = (Limits::default(), Default::default());
        limits.nodes = Some(nodes);
        Calibration { game: game.clone(), judge: Judge::new(game), limits, seed, bins, squared_error, games }
    }

    /// Asks about some positions of a game.
    pub fn add(&mut self, GameRecord { result, start, moves, .. }: &GameRecord) {
        if result.termination != Termination::Win || moves.is_empty() {
            return;
        }
        self.games += 1;
        let mut rng = Rng::new(&[self.seed, result.number]);
        for _ in 0..POSITIONS {
            let position = self.game.after_all(*start, &moves[..rng.below(moves.len())]);
            let opinion = self.judge.assess(&position, self.limits.clone());
            let Some(permille) = opinion.and_then(|opinion| opinion.win_permille) else { continue };
            let (chance, won) =
                (f64::from(permille) / 1000.0, result.winner.is_some() && result.is_won_by(position.mover().index()));
            let bin = &mut self.bins[(usize::from(permille) * BINS / 1000).min(BINS - 1)];
            bin.forecast.add(result.rotation(), chance);
            bin.won.add(result.rotation(), won);
            self.squared_error.add(result.rotation(), (chance - f64::from(won)).powi(2));
        }
    }
}
