//! How a player plays, apart from how well.

use std::time::{Duration, Instant};

use halma_arena::{GameRecord, Tournament};
use halma_players::Rng;
use halma_rules::{Game, Move, MoveList, Position};
use halma_stats::Mean;
use serde::{Deserialize, Serialize};

/// The games that are looked at.
const GAMES: u64 = 100;
/// The jumps of a long chain.
const LONG: usize = 3;

/// Figures of a player's games against itself, after their random openings. Each game is one sample.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Style {
    /// The jumps of a move, by its shortest route. A step has none.
    pub jumps: Mean,
    /// The share of moves that gain no row.
    pub aimless: Mean,
    /// Of the turns on which a chain of three jumps or more gains most, the share on which it gains under half as much.
    pub missed_chains: Mean,
    /// The time of an average move, on the machine that played.
    pub move_time: Duration,
}

impl Style {
    /// Counts a game of a player against itself.
    pub(crate) fn add(&mut self, tournament: &Tournament, record: &GameRecord) {
        let (game, mut legal) = (tournament.game(), MoveList::new());
        let opening = tournament.settings().opening_moves as usize * game.seats().len();
        if self.jumps.count() >= GAMES || record.moves.len() <= opening {
            return;
        }
        let (mut all_jumps, mut aimless, mut offered, mut missed) = (0, 0, 0, 0);
        for (position, chosen) in game.turns(record.start, &record.moves).skip(opening) {
            let gain = |Move { from, to }| game.row(position.mover(), to) - game.row(position.mover(), from);
            game.list_moves(&position, &mut legal);
            all_jumps += jumps(game, &position, chosen);
            aimless += usize::from(gain(chosen) <= 0);
            if let Some(best) = legal
                .iter()
                .max_by_key(|&other| gain(other))
                .filter(|&best| gain(best) > 0 && jumps(game, &position, best) >= LONG)
            {
                offered += 1;
                missed += usize::from(2 * gain(chosen) < gain(best));
            }
        }
        let moves = (record.moves.len() - opening) as f64;
        self.jumps.add(all_jumps as f64 / moves);
        self.aimless.add(aimless as f64 / moves);
        if offered > 0 {
            self.missed_chains.add(missed as f64 / f64::from(offered));
        }
    }

    /// The referee reads no clock for a built-in player without a time limit, so that one is timed on a game's positions.
    pub(crate) fn time(&mut self, tournament: &Tournament, record: &GameRecord) {
        let (game, used) = (tournament.game(), tournament.time_used()[0]);
        self.move_time = match tournament.players()[0].build(game) {
            Ok(mut player) if used.moves == 0 => {
                let (began, mut rng) = (Instant::now(), Rng::new(&[]));
                let turns = game
                    .turns(record.start, &record.moves)
                    .map(|(position, _)| player.choose(&position, &mut rng))
                    .count();
                began.elapsed() / turns.max(1) as u32
            }
            _ => used.time.div_f64(used.moves.max(1) as f64),
        };
    }
}

fn jumps(game: &Game, position: &Position, chosen: Move) -> usize {
    game.route(position, chosen).filter(|_| chosen.is_jump()).map_or(0, |route| route.len() - 1)
}
