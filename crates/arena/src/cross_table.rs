//! Who beat whom.

use halma_stats::Estimate;
use itertools::Itertools;
use serde::Serialize;

use crate::{GameResult, Termination};

/// A player's games, against one opponent or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All of them.
    pub games: u64,
    /// Won by the player, forfeits by the only opponent included.
    pub wins: u64,
    /// Won by the opponent, or by any opponent.
    pub losses: u64,
    /// Stopped at the cap with a goal blocked.
    pub blocked: u64,
    /// Stopped at the cap otherwise.
    pub capped: u64,
    /// Forfeited by the player.
    pub forfeits: u64,
    /// Drawn by a rule option.
    pub draws: u64,
}

impl Tally {
    /// The games that neither side won: drawn, unfinished, or won by a third player.
    pub fn undecided(&self) -> u64 {
        self.games - self.wins - self.losses
    }

    /// The share of the points, from 0 to 1, where an undecided game is half a point.
    pub fn score(&self) -> Option<Estimate> {
        halma_stats::score(self.wins, self.undecided(), self.losses)
    }

    fn add(&mut self, ending: Termination, won: bool, lost: bool, forfeited: bool) {
        self.games += 1;
        self.wins += u64::from(won);
        self.losses += u64::from(lost);
        self.blocked += u64::from(ending == Termination::Blocked);
        self.capped += u64::from(ending == Termination::Capped);
        self.draws += u64::from(ending == Termination::Draw);
        self.forfeits += u64::from(forfeited);
    }
}

/// The results between each two players. A game counts once for a player, however many seats it filled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CrossTable {
    labels: Vec<String>,
    /// By player and opponent. The diagonal holds a player's games against all.
    tallies: Vec<Vec<Tally>>,
    endings: [u64; Termination::ALL.len()],
}

impl CrossTable {
    /// An empty table with the players in this order. Others join it as their games are added.
    pub fn new(labels: Vec<String>) -> CrossTable {
        let tallies = vec![vec![Tally::default(); labels.len()]; labels.len()];
        CrossTable { labels, tallies, ..CrossTable::default() }
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        let seated = result.players.iter().map(|label| self.index_of(label)).collect_vec();
        let winner = result.winner.map(|seat| seated[seat.index()]);
        let at_fault = result.forfeit.as_ref().map(|forfeit| seated[forfeit.seat.index()]);
        let distinct = seated.iter().enumerate().filter(|&(seat, player)| !seated[..seat].contains(player));
        for ((_, &player), (_, &other)) in distinct.clone().cartesian_product(distinct) {
            let won = winner == Some(player);
            let lost = !won && if other == player { winner.is_some() } else { winner == Some(other) };
            self.tallies[player][other].add(result.termination, won, lost, at_fault == Some(player));
        }
        self.endings[result.termination as usize] += 1;
    }

    /// The players, in the order of their indices.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The games that two different players shared, as the first saw them.
    pub fn between(&self, player: usize, opponent: usize) -> Tally {
        if player == opponent { Tally::default() } else { self.tallies[player][opponent] }
    }

    /// All of a player's games.
    pub fn total(&self, player: usize) -> Tally {
        self.tallies[player][player]
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.endings.iter().sum()
    }

    /// The number of games that ended in this way.
    pub fn count(&self, ending: Termination) -> u64 {
        self.endings[ending as usize]
    }

    fn index_of(&mut self, label: &str) -> usize {
        self.labels.iter().position(|known| known == label).unwrap_or_else(|| {
            self.labels.push(label.into());
            self.tallies.push(Vec::new());
            self.tallies.iter_mut().for_each(|row| row.resize(self.labels.len(), Tally::default()));
            self.labels.len() - 1
        })
    }
}
