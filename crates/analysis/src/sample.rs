//! Some of a run's games, drawn by lot, for work that is too slow for all of them.

use halma_arena::{ArenaError, Pool, Run, Tournament};
use halma_players::Rng;
use halma_rules::{Game, Move, Position, Seat};

use crate::review::PlayedGame;

/// A game, and the seats that the players in question had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SampledGame {
    /// The game.
    pub played: PlayedGame,
    /// Their seats. There is at least one.
    pub seats: Vec<Seat>,
}

/// Games of some players, in an order drawn by lot, so that the first few are a fair sample too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The games that were drawn.
    pub games: Vec<SampledGame>,
    /// All games of those players.
    pub total: usize,
}

impl Sample {
    /// Up to `most` of the games in which the pool's players took part. It reads the run once.
    pub fn draw(run: &Run, game: &Game, pool: &Pool, most: usize, seed: u64) -> Result<Sample, ArenaError> {
        let mut rng = Rng::new(&[seed]);
        let mut sample = Sample { games: Vec::new(), total: 0 };
        run.replay(game, |record| {
            let seats: Vec<Seat> =
                game.seats().filter(|seat| pool.contains(&record.result.players[seat.index()])).collect();
            if seats.is_empty() {
                return;
            }
            sample.total += 1;
            let place = rng.below(sample.total);
            if place < most {
                let played =
                    PlayedGame::recorded(game, record.clone(), run.tournament.as_ref().map(Tournament::settings));
                sample.games.push(SampledGame { played, seats });
                let last = sample.games.len() - 1;
                sample.games.swap(place, last);
                sample.games.truncate(most);
            }
        })?;
        Ok(sample)
    }
}

impl SampledGame {
    /// The moves that were chosen for a seat, each with its position.
    pub fn turns_of(&self, seat: Seat) -> impl Iterator<Item = (Position, Move)> {
        let PlayedGame { game, start, moves, opening, .. } = &self.played;
        game.turns(*start, moves).skip(*opening).filter(move |(position, _)| position.mover() == seat)
    }

    /// The name of a seat's player.
    pub fn label(&self, seat: Seat) -> &str {
        self.played.result.as_ref().map_or("", |result| &result.players[seat.index()])
    }
}
