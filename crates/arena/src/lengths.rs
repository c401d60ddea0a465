//! How long games last.

use std::ops::RangeInclusive;

use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_stats::{Estimate, Histogram, proportion};

use crate::{ArenaError, Duplicates, GameResult, Settings, Termination, Tournament};

/// The lengths of one player's games. Only games that end in a win have a length; the rest are counted apart.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The player's label.
    pub player: String,
    /// The plies of each game that ended in a win.
    pub finished: Histogram,
    /// Games stopped at the cap with a goal blocked.
    pub blocked: u64,
    /// Games stopped at the cap otherwise.
    pub capped: u64,
    /// Games forfeited.
    pub forfeit: u64,
    /// Games drawn by a rule option.
    pub draws: u64,
    /// Games that repeated an earlier one. They count nowhere else.
    pub repeats: u64,
}

impl Lengths {
    /// Plays a player against itself, and calls `on_game` after each game.
    pub fn of_self_play(
        game: &Game,
        player: &PlayerSpec,
        settings: &Settings,
        on_game: impl Fn() + Sync,
    ) -> Result<Lengths, ArenaError> {
        Lengths::of_tournament(&Tournament::new(game.clone(), vec![player.clone()], settings.clone())?, on_game)
    }

    /// Plays a tournament, and counts all its games under the label of its first player.
    pub fn of_tournament(tournament: &Tournament, on_game: impl Fn() + Sync) -> Result<Lengths, ArenaError> {
        let mut lengths = Lengths { player: tournament.players()[0].label().into(), ..Lengths::default() };
        let mut duplicates = Duplicates::default();
        tournament.play(|record| {
            match duplicates.repeats(record) {
                true => lengths.repeats += 1,
                false => lengths.add(&record.result),
            }
            on_game();
        })?;
        Ok(lengths)
    }

    /// Counts a game once for each player in it, and adds players to the list as they appear.
    pub fn add_by_player(all: &mut Vec<Lengths>, result: &GameResult) {
        for (seat, player) in result.players.iter().enumerate() {
            if result.players[..seat].contains(player) {
                continue;
            }
            let index = all.iter().position(|lengths| lengths.player == *player).unwrap_or_else(|| {
                all.push(Lengths { player: player.clone(), ..Lengths::default() });
                all.len() - 1
            });
            all[index].add(result);
        }
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        match result.termination {
            Termination::Win => self.finished.add(result.plies),
            Termination::Blocked => self.blocked += 1,
            Termination::Capped => self.capped += 1,
            Termination::Forfeit => self.forfeit += 1,
            Termination::Draw => self.draws += 1,
        }
    }

    /// All distinct games, finished or not.
    pub fn games(&self) -> u64 {
        self.finished.count() + self.blocked + self.capped + self.forfeit + self.draws
    }

    /// The share of all games that ended in a win within a range of plies.
    pub fn share_within(&self, plies: RangeInclusive<u32>) -> Option<Estimate> {
        proportion(self.finished.count_within(plies), self.games())
    }
}
