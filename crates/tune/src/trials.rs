//! Playing matches that never share a seed, and what they measure.

use halma_arena::{Lengths, NodesUsed, Settings, Tournament};
use halma_players::{PlayerSpec, Rng};
use halma_rules::Game;
use halma_stats::{Estimate, proportion};

use crate::TuneError;

/// Plays one match after another, each on a new seed. So no game that chose a setting can also confirm it.
pub(crate) struct Trials<'a> {
    game: &'a Game,
    settings: &'a Settings,
    on_game: &'a (dyn Fn() + Sync),
    matches: u64,
    pub(crate) games: u64,
}

/// The games of a player in one seat against an opponent in all the others.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Duel {
    /// All of them that repeat no earlier one.
    pub games: u64,
    /// Those that the player won.
    wins: u64,
    /// Those that nobody won.
    pub unfinished: u64,
    seats: u64,
}

impl Duel {
    /// The share of the games that the player won.
    pub fn win_share(&self) -> Estimate {
        proportion(self.wins, self.games).expect("a duel has games")
    }

    /// The player's share of the points. The seats divide the unfinished games, to the nearest whole point.
    pub fn score(&self) -> Estimate {
        let shared = (self.unfinished as f64 / self.seats as f64).round_ties_even() as u64;
        proportion(self.wins + shared, self.games).expect("a duel has games")
    }

    /// The player's lead in Elo. `None` if one side took every point.
    pub fn elo(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.score();
        let [value, low, high] = [value, low, high].map(|share| elo_of(share, self.seats));
        (low.is_finite() && high.is_finite()).then_some(Estimate { value, low, high })
    }

    pub(crate) fn plus(self, other: Duel) -> Duel {
        let (games, wins) = (self.games + other.games, self.wins + other.wins);
        Duel { games, wins, unfinished: self.unfinished + other.unfinished, ..self }
    }
}

/// The lead that gives one seat this share, if each seat wins in proportion to its strength.
pub(crate) fn elo_of(share: f64, seats: u64) -> f64 {
    400.0 * ((seats - 1) as f64 * share / (1.0 - share)).log10()
}

/// The inverse of [`elo_of`].
pub(crate) fn share_of(elo: f64, seats: u64) -> f64 {
    1.0 / (1.0 + (seats - 1) as f64 * 10f64.powf(-elo / 400.0))
}

impl<'a> Trials<'a> {
    pub(crate) fn new(game: &'a Game, settings: &'a Settings, on_game: &'a (dyn Fn() + Sync)) -> Trials<'a> {
        Trials { game, settings, on_game, matches: 0, games: 0 }
    }

    pub(crate) fn seats(&self) -> u64 {
        self.game.seats().len() as u64
    }

    pub(crate) fn duel(&mut self, player: &PlayerSpec, opponent: &PlayerSpec, games: u64) -> Result<Duel, TuneError> {
        let tournament = self.tournament(vec![player.clone(), opponent.clone()], games)?;
        let on_game = self.on_game;
        let tally = tournament.cross_table(|_| on_game())?.total(0);
        Ok(Duel { games: tally.games, wins: tally.wins, unfinished: tally.undecided(), seats: self.seats() })
    }

    /// A player against itself: how long its games are, and what its moves cost.
    pub(crate) fn self_play(&mut self, player: &PlayerSpec, games: u64) -> Result<(Lengths, NodesUsed), TuneError> {
        let tournament = self.tournament(vec![player.clone()], games)?;
        let lengths = Lengths::of_tournament(&tournament, self.on_game)?;
        Ok((lengths, tournament.nodes_used()[0]))
    }

    fn tournament(&mut self, players: Vec<PlayerSpec>, games: u64) -> Result<Tournament, TuneError> {
        let mut settings = self.settings.clone();
        settings.seed = Rng::new(&[settings.seed, self.matches]).bits();
        settings.games = games;
        settings.gauntlet = players.len() > 1;
        let tournament = Tournament::new(self.game.clone(), players, settings)?;
        self.matches += 1;
        self.games += tournament.total_games();
        Ok(tournament)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_players_share_evenly_and_400_elo_is_ten_to_one() {
        for seats in 2..=6 {
            assert!((share_of(0.0, seats) - 1.0 / seats as f64).abs() < 1e-12);
            assert!((elo_of(share_of(-137.0, seats), seats) + 137.0).abs() < 1e-9);
        }
        let duel = Duel { games: 110, wins: 98, unfinished: 4, seats: 2 };
        assert!((duel.elo().unwrap().value - 400.0).abs() < 1e-9);
        assert!(Duel { wins: 110, unfinished: 0, ..duel }.elo().is_none());
    }
}
