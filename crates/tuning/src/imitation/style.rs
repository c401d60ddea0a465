//! The habits in some players' moves.

use halma_analysis::sample::SampledGame;
use halma_players::{HabitCounter, HabitFit, HabitWeights, Observation, PlayerSpec, Rng, Roster};
use halma_rules::{Game, Move, Position, Seat};
use halma_stats::{Estimate, Mean};
use rayon::prelude::*;

/// More moves than this no longer change the weights.
const MOST_MOVES: usize = 20_000;
const SIGHT_MOVES: usize = 4000;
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
    /// How much it overlooks: `miss_turn`, and above one half also `miss_jump`, so that it plays as many chains.
    pub blindness: f64,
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
        let games: Vec<_> = games.take_while(has_room).collect();
        let observed: Vec<_> = games.par_iter().cloned().map(observe).collect();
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
        let fit = StyleFit {
            blindness: 0.0,
            moves: part(false).map(Vec::len).sum(),
            held_out_games: by_habits.count(),
            predicted: by_habits.estimate(),
            predicted_by_gain: predicted(&HabitWeights::default()).estimate(),
            habits,
        };
        let turns = games.iter().flat_map(|(sampled, seats)| seats.iter().flat_map(|&seat| sampled.turns_of(seat)));
        Some(fit.seeing_like(game, &turns.take(SIGHT_MOVES).collect::<Vec<_>>()))
    }

    /// The same, blind enough to play no more chains in these positions than were played.
    fn seeing_like(self, game: &Game, turns: &[(Position, Move)]) -> StyleFit {
        let counter = HabitCounter::new(game);
        let played = turns.iter().filter(|(position, chosen)| counter.is_chain(position, *chosen)).count();
        let with = |percent: u32| StyleFit { blindness: f64::from(percent) / 100.0, ..self.clone() };
        let plays_more = |&percent: &u32| {
            let mut player = with(percent).player(1.0).build(game).expect("habits play every game");
            let mut rng = Rng::new(&[]);
            turns.iter().filter(|(position, _)| counter.is_chain(position, player.choose(position, &mut rng))).count()
                > played
        };
        let percents: Vec<u32> = (0..100).step_by(2).collect();
        with(percents[percents.partition_point(plays_more).saturating_sub(1)])
    }

    /// The player with these habits, at a multiple of the fitted temperature.
    pub(super) fn player(&self, heat: f64) -> PlayerSpec {
        let weights: String =
            self.habits.weights.in_use().map(|(habit, weight)| format!("{}={weight:.3},", habit.key())).collect();
        let temperature = (heat * self.habits.temperature).min(1000.0);
        let (miss_turn, miss_jump) = (self.blindness, (self.blindness - 0.5).max(0.0));
        let text = format!(
            "habits:{weights}miss_turn={miss_turn:.2},miss_jump={miss_jump:.2},look={LOOK},temperature={temperature:.3},name=imitation"
        );
        Roster::default().resolve(&text).expect("a fit keeps its numbers in range")
    }
}
