//! Everything that a run's results say about its players' strength.

use std::borrow::Cow;
use std::collections::BTreeMap;

use halma_stats::{Counts, Outcome, Outcomes};

use crate::{CrossTable, GameResult};

/// A run's results, grouped into the rotations that shared an opening.
///
/// Games may be missing or come in any order. Only the games of incomplete rotations are held one by one.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    table: CrossTable,
    complete: Outcomes,
    /// By the number of seats and of the rotation.
    incomplete: BTreeMap<(usize, u64), Vec<Outcome>>,
    /// By the two players of a game of two seats, the lower index first and as that player saw them.
    pairs: BTreeMap<(usize, usize), [u64; 5]>,
    singles: BTreeMap<(usize, usize), [u64; 3]>,
}

impl Standings {
    /// No games yet, and the players in this order. Others join as their games are added.
    pub fn new(labels: Vec<String>) -> Standings {
        Standings { table: CrossTable::new(labels), ..Standings::default() }
    }

    /// Counts a game. Without a winner its point is shared equally by the seats that did not forfeit.
    pub fn add(&mut self, result: &GameResult) {
        self.table.add(result);
        let labels = self.table.labels();
        let players = result.players.iter().filter_map(|label| labels.iter().position(|known| known == label));
        let scores = |seat| match result.winner {
            Some(winner) => winner.index() == seat,
            None => result.forfeit.as_ref().is_none_or(|forfeit| forfeit.seat.index() != seat),
        };
        let Some(outcome) = Outcome::new(players, scores) else { return };
        if let Some((players, half_points)) = duel(&outcome) {
            self.singles.entry(players).or_default()[half_points] += 1;
        }
        let seats = result.players.len();
        let key = (seats, result.rotation());
        let rotation = self.incomplete.entry(key).or_default();
        rotation.push(outcome);
        if rotation.len() < seats {
            return;
        }
        rotation.sort_unstable();
        self.complete.add(rotation);
        if let [first, second] = &rotation[..]
            && let (Some((players, a)), Some((same_players, b))) = (duel(first), duel(second))
            && players == same_players
        {
            self.pairs.entry(players).or_default()[a + b] += 1;
        }
        self.incomplete.remove(&key);
    }

    /// Who beat whom. Its labels give the players' indices.
    pub fn table(&self) -> &CrossTable {
        &self.table
    }

    /// The whole pairs between two players, as the first saw them. `None` if there are none.
    pub fn pairs(&self, player: usize, opponent: usize) -> Option<Counts> {
        seen_by(player, opponent, |key| self.pairs.get(key).copied().map(Counts::Pairs))
    }

    /// The whole pairs between two players, or if there are none their single games of two seats.
    pub fn counts(&self, player: usize, opponent: usize) -> Option<Counts> {
        let singles = || seen_by(player, opponent, |key| self.singles.get(key).copied().map(Counts::Games));
        self.pairs(player, opponent).or_else(singles)
    }

    /// The number of games whose rotation lacks another game.
    pub fn stray_games(&self) -> usize {
        self.incomplete.values().map(Vec::len).sum()
    }

    /// Every game by rotation, for [`halma_stats::Ratings`] and the seats' win shares.
    pub fn outcomes(&self) -> Cow<'_, Outcomes> {
        let mut outcomes = Cow::Borrowed(&self.complete);
        self.incomplete.values().for_each(|rotation| outcomes.to_mut().add(rotation));
        outcomes
    }
}

fn seen_by(player: usize, opponent: usize, find: impl Fn(&(usize, usize)) -> Option<Counts>) -> Option<Counts> {
    if player < opponent { find(&(player, opponent)) } else { find(&(opponent, player)).map(Counts::reversed) }
}

/// For a game of two seats and two players: their indices in rising order, and the first one's half points.
fn duel(outcome: &Outcome) -> Option<((usize, usize), usize)> {
    let mut seats = outcome.points();
    let (a, b) = (seats.next()?, seats.next()?);
    let ((low, points), (high, _)) = if a.0 < b.0 { (a, b) } else { (b, a) };
    (seats.len() == 0 && low != high).then_some(((low, high), (2.0 * points) as usize))
}
