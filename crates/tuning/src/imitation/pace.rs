//! Playing real games again with a candidate in the originals' place.
//!
//! Wins say nothing of a player who won or lost every game, so the measure is how many moves it takes to get home.
//! A game that stopped early is played out, since leaving it out would drop the games that went badly.

use halma_analysis::review::PlayedGame;
use halma_analysis::sample::SampledGame;
use halma_arena::{Settings, play_on};
use halma_players::{PlayerSpec, Rng};
use halma_rules::{Game, GameState, Seat};
use halma_stats::{Estimate, Mean};
use rayon::prelude::*;

use super::opponents::Opponents;

/// The games that a candidate plays, unless an opponent searches. Then it plays each real one once.
const TRIAL_GAMES: usize = 600;

pub(super) struct Replays<'a> {
    pub(super) game: &'a Game,
    pub(super) games: &'a [&'a SampledGame],
    pub(super) opponents: &'a Opponents,
    pub(super) seed: u64,
}

impl Replays<'_> {
    /// The moves by which the originals did better than the candidate does. Each real game is one sample.
    pub(super) fn shortfall(&self, candidate: &PlayerSpec) -> Estimate {
        let repeats = if self.opponents.are_instant() { TRIAL_GAMES.div_ceil(self.games.len()) } else { 1 };
        let difference = |(number, sampled): (usize, &&SampledGame)| {
            let mut rng = Rng::new(&[self.seed, number as u64]);
            let mut lead = |plies| self.lead(candidate, sampled, plies, &mut rng);
            let real = lead(sampled.played.moves.len());
            real - (0..repeats).map(|_| lead(sampled.played.opening)).sum::<f64>() / repeats as f64
        };
        let differences: Vec<f64> = self.games.par_iter().enumerate().map(difference).collect();
        differences.into_iter().collect::<Mean>().estimate().expect("there are many games, each with a finite lead")
    }

    /// Goes on after so many real plies, and gives the moves that known opponents need, less those of the originals.
    fn lead(&self, candidate: &PlayerSpec, sampled: &SampledGame, plies: usize, rng: &mut Rng) -> f64 {
        let (game, PlayedGame { start, moves, .. }) = (self.game, &sampled.played);
        let stand_in = |seat: Seat| self.opponents.get(sampled.label(seat)).filter(|_| !sampled.seats.contains(&seat));
        let build =
            |seat| stand_in(seat).map_or(candidate, |(spec, _)| spec).build(game).expect("each has been built before");
        let mut players: Vec<_> = game.seats().map(build).collect();
        let mut state = GameState::new(game, *start);
        let mut made = [0; Seat::COUNT];
        let cap = Settings::move_cap_of(game);
        let mut real = moves[..plies].iter().copied();
        while let (position, false) = (*state.position(), game.is_over(state.position()) || made[0] >= cap) {
            let seat = position.mover().index();
            state.play(game, real.next().unwrap_or_else(|| players[seat].choose(&position, rng)));
            made[seat] += 1;
        }
        let mut mean_needed = |seats: Vec<Seat>| {
            let needed = |&seat: &Seat| {
                players[seat.index()].new_game();
                made[seat.index()]
                    + play_on(game, state.position(), seat, cap, |alone| players[seat.index()].choose(alone, rng))
                        .unwrap_or(0)
            };
            f64::from(seats.iter().map(needed).sum::<u32>()) / seats.len().max(1) as f64
        };
        // An imitated opponent's own pace is in doubt, so it is left out.
        let known = game.seats().filter(|&seat| stand_in(seat).is_some_and(|(_, is_known)| is_known)).collect();
        mean_needed(known) - mean_needed(sampled.seats.clone())
    }
}
