//! What is recorded of each round, and the chart of strength against training time.

use halma_charts::{LineChart, LinePoint, LineSeries};
use halma_rules::Game;
use halma_stats::{Estimate, elo_of};
use serde::{Deserialize, Serialize};

/// One row of `rounds.csv`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1.
    pub round: usize,
    /// The games of self-play so far.
    pub games: u64,
    /// The moves that an army took to arrive in this round's games, on average.
    pub moves_to_arrive: f64,
    /// The positions that they gave.
    pub positions: u64,
    /// The time that all rounds so far have taken, on the clock.
    pub seconds: f64,
    /// The games of its match against the best weights before it.
    pub match_games: u64,
    /// Its share of the points there.
    pub score: f64,
    /// Half the width of that share's 95% interval.
    pub score_error: f64,
    /// Its score against older weights, less that of the best before it. `None` if that was not played.
    pub ground_gained: Option<f64>,
    /// Whether it became the best.
    pub kept: bool,
    /// Its Elo above the start: the sum over the chain of matches that leads there.
    pub elo: f64,
    /// Half the width of that sum's 95% interval.
    pub elo_error: f64,
}

impl Round {
    pub(super) fn start() -> Round {
        Round { kept: true, ..Round::default() }
    }

    /// A round that scored so against the best before it.
    pub(super) fn after(best: &Round, round: usize, match_games: u64, score: Estimate, seats: usize) -> Round {
        // Half a game is held back, so that a clean sweep has a rating too.
        let elo = |share: f64| {
            let share = share.clamp(0.5 / match_games as f64, 1.0 - 0.5 / match_games as f64);
            elo_of(share, 1.0 / seats as f64)
        };
        let (score_error, gain) = (score.error(), elo(score.value));
        let elo_error = libm::hypot(best.elo_error, (elo(score.high) - elo(score.low)) / 2.0);
        Round {
            round,
            match_games,
            score: score.value,
            score_error,
            elo: best.elo + gain,
            elo_error,
            ..Round::default()
        }
    }
}

/// The strength of the best weights so far, by the time that training had taken.
pub fn strength_chart(game: &Game, rounds: &[Round]) -> LineChart {
    let mut best = &Round::start();
    let mut points = vec![LinePoint { x: 0.0, y: 0.0, interval: Some((0.0, 0.0)) }];
    for round in rounds {
        best = if round.kept { round } else { best };
        let interval = Some((best.elo - best.elo_error, best.elo + best.elo_error));
        points.push(LinePoint { x: round.seconds / 60.0, y: best.elo, interval });
    }
    let mut chart = LineChart::default();
    chart.heading = format!("Training gained {:.0} Elo on {game}", best.elo);
    chart.caption = format!(
        "After {} games, the best weights are {:.0} ± {:.0} Elo above the start, summed over the matches of the {} rounds \
         that were kept ({} games). Lucky rounds are the likelier to be kept, so the sum and its 95% band run \
         high.",
        rounds.last().map_or(0, |round| round.games),
        best.elo,
        best.elo_error,
        rounds.iter().filter(|round| round.kept).count(),
        rounds.iter().filter(|round| round.kept).map(|round| round.match_games).sum::<u64>(),
    );
    chart.x_title = "Training time (minutes)".into();
    chart.y_title = "Elo above the starting weights".into();
    chart.markers = true;
    chart.series = vec![LineSeries { label: "best so far".into(), points }];
    chart
}
