//! The habits in some players' moves.

use halma_analysis::sample::SampledGame;
use halma_players::{HabitCounter, HabitFit, HabitWeights, Observation, PlayerSpec, Roster};
use halma_rules::{Game, Seat};
use halma_stats::{Estimate, Mean};
use rayon::prelude::*;

/// More moves than this no longer change the weights.
const MOST_MOVES: usize = 20_000;
/// One game in so many is held out of the fit.
const HELD_OUT: usize = 5;
/// More than any position's moves, since the fit looks ahead on all.
const LOOK: u16 = 500;

/// Habits fitted to most of some games, and how well they foretell the moves of the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StyleFit {
    /// The weights.
    pub habits: HabitFit,
    /// The moves that they were fitted to.
    pub moves: usize,
    /// The games that were held out.
    pub held_out_games: u64,
    /// The share of those games' moves that have the best score, with each game as one sample.
    pub predicted: Option<Estimate>,
    /// The same for a player that only takes the longest jump.
    pub predicted_by_gain: Option<Estimate>,
}

impl StyleFit {
    pub(super) fn new<'a>(game: &Game, games: impl Iterator<Item = (&'a SampledGame, Vec<Seat>)>) -> Option<StyleFit> {
        let counter = HabitCounter::new(game);
        let mut moves = 0;
        let has_room = |(sampled, seats): &(&SampledGame, Vec<Seat>)| {
            let before = moves;
            moves += sampled.played.moves.len() * seats.len() / game.seats().len();
            before < MOST_MOVES
        };
        let observe = |(sampled, seats): (&SampledGame, Vec<Seat>)| -> Vec<Observation> {
            let turns = seats.into_iter().flat_map(|seat| sampled.turns_of(seat));
            turns.filter_map(|(position, played)| counter.observe(&position, played)).collect()
        };
        let observed: Vec<_> = games.take_while(has_room).collect::<Vec<_>>().into_par_iter().map(observe).collect();
        let part = |is_held_out| {
            observed
                .iter()
                .enumerate()
                .filter(move |(place, _)| (place % HELD_OUT == 0) == is_held_out)
                .map(|(_, game)| game)
        };
        let habits = HabitFit::new(part(false).flatten())?;
        let predicted = |weights: &HabitWeights| -> Mean {
            let share = |game: &Vec<Observation>| {
                game.iter().map(|it| it.is_predicted_by(weights)).sum::<f64>() / game.len() as f64
            };
            part(true).filter(|game| !game.is_empty()).map(share).collect()
        };
        let by_habits = predicted(&habits.weights);
        Some(StyleFit {
            moves: part(false).map(Vec::len).sum(),
            held_out_games: by_habits.count(),
            predicted: by_habits.estimate(),
            predicted_by_gain: predicted(&HabitWeights::default()).estimate(),
            habits,
        })
    }

    /// The player with these habits, at a multiple of the fitted temperature.
    pub(super) fn player(&self, heat: f64) -> PlayerSpec {
        let weights: String =
            self.habits.weights.in_use().map(|(habit, weight)| format!("{}={weight:.3},", habit.key())).collect();
        let temperature = (heat * self.habits.temperature).min(1000.0);
        let text = format!("habits:{weights}look={LOOK},temperature={temperature:.3},name=imitation");
        Roster::default().resolve(&text).expect("a fit keeps its numbers in range")
    }
}
