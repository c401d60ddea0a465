//! Who beat whom.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use halma_stats::{Hypothesis, Outcome, Outcomes, Sprt};
use itertools::Itertools;

use super::cell::Sides;
use super::{Evidence, Lengths, Tally};
use crate::{GameResult, Termination};

/// The results between each two players. A game counts once for a player, however many seats it filled.
///
/// Games may be missing or come in any order.
#[derive(Clone, Debug, Default)]
pub struct CrossTable {
    labels: Vec<String>,
    indices: HashMap<String, usize>,
    tallies: BTreeMap<Sides, Tally>,
    lengths: Vec<Lengths>,
    endings: [u64; Termination::ALL.len()],
    courses: HashSet<u64>,
    evidence: Evidence<GameResult>,
    complete: Outcomes,
    /// The rotations that still lack a game, by the number of seats and of the rotation.
    incomplete: BTreeMap<(usize, u64), Vec<Outcome>>,
}

impl CrossTable {
    /// An empty table with the players in this order. Others join it as their games are added.
    pub fn new(labels: Vec<String>) -> CrossTable {
        let mut table = CrossTable::default();
        labels.iter().for_each(|label| _ = table.enter(label));
        table
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        let seated = result.players.iter().map(|label| self.enter(label)).collect_vec();
        let is_distinct = self.courses.insert(result.identity.course);
        for sides in all_sides(&seated) {
            self.tallies.entry(sides).or_default().count(sides, result, &seated, is_distinct);
        }
        self.endings[result.termination as usize] += 1;
        if result.termination == Termination::Abandoned {
            return seated.iter().unique().for_each(|&player| self.lengths[player].add(result));
        }
        let mut evidence = std::mem::take(&mut self.evidence);
        evidence.add(result, |result| self.weigh(result));
        self.evidence = evidence;
    }

    /// The players, in the order of their indices.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The players' indices, those with most games first.
    pub fn by_games(&self) -> Vec<usize> {
        (0..self.labels.len()).sorted_by_cached_key(|&player| std::cmp::Reverse(self.total(player).games)).collect()
    }

    /// The index of the player with this label.
    pub fn index_of(&self, label: &str) -> Option<usize> {
        self.indices.get(label).copied()
    }

    /// The games that two different players shared, as the first saw them.
    pub fn between(&self, player: usize, opponent: usize) -> Tally {
        let tally = self.tallies.get(&Sides { player, opponent }).filter(|_| player != opponent);
        tally.copied().unwrap_or_default()
    }

    /// Each player and opponent who met, with their games.
    pub fn meetings(&self) -> impl Iterator<Item = (usize, usize, &Tally)> + Clone {
        let all = self.tallies.iter().map(|(sides, tally)| (sides.player, sides.opponent, tally));
        all.filter(|(player, opponent, _)| player != opponent)
    }

    /// All of a player's games.
    pub fn total(&self, player: usize) -> Tally {
        self.tallies.get(&Sides { player, opponent: player }).copied().unwrap_or_default()
    }

    /// The lengths of each player's games.
    pub fn lengths(&self) -> Vec<Lengths> {
        let completed = |(player, lengths): (usize, &Lengths)| {
            let total = self.total(player);
            (total.games > 0).then(|| Lengths { distinct: total.distinct, repeats: total.repeats(), ..lengths.clone() })
        };
        self.lengths.iter().enumerate().filter_map(completed).collect()
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.endings.iter().sum()
    }

    /// The number of games that ended in this way.
    pub fn count(&self, ending: Termination) -> u64 {
        self.endings[ending as usize]
    }

    /// The number of games that differ from every earlier one.
    pub fn distinct(&self) -> u64 {
        self.courses.len() as u64
    }

    /// The games that are no evidence, because chance plays no part in them and they only repeat earlier ones.
    pub fn repeats(&self) -> u64 {
        self.evidence.repeats()
    }

    /// The number of games whose rotation lacks another game.
    pub fn stray_games(&self) -> usize {
        self.incomplete.values().map(Vec::len).sum()
    }

    /// The verdict at which a match of two ends. Only whole pairs count, so that is never in the middle of one.
    pub fn verdict(&self, test: Sprt) -> Option<Hypothesis> {
        test.verdict(self.between(0, 1).pairs()?)
    }

    /// The evidence by rotation.
    pub(super) fn outcomes(&self) -> Cow<'_, Outcomes> {
        let mut outcomes = Cow::Borrowed(&self.complete);
        self.incomplete.values().for_each(|rotation| outcomes.to_mut().add(rotation));
        outcomes
    }

    fn weigh(&mut self, result: &GameResult) {
        let seated = result.players.iter().map(|label| self.indices[label]).collect_vec();
        let Some(outcome) = Outcome::new(seated.iter().copied(), |seat| result.points(seat) > 0.0) else { return };
        let key = (seated.len(), result.rotation());
        let earlier = if result.identity.is_paired { self.incomplete.remove(&key) } else { None };
        let mut rotation = earlier.unwrap_or_default();
        for sides in all_sides(&seated) {
            self.tallies.entry(sides).or_default().weigh(sides, &outcome, &rotation);
            if sides.player == sides.opponent {
                self.lengths[sides.player].add(result);
            }
        }
        rotation.push(outcome);
        if result.identity.is_paired && rotation.len() < seated.len() {
            self.incomplete.insert(key, rotation);
        } else {
            rotation.sort_unstable();
            self.complete.add(&rotation);
        }
    }

    fn enter(&mut self, label: &str) -> usize {
        self.index_of(label).unwrap_or_else(|| {
            self.indices.insert(label.into(), self.labels.len());
            self.labels.push(label.into());
            self.lengths.push(Lengths { player: label.into(), ..Lengths::default() });
            self.labels.len() - 1
        })
    }
}

/// Each player of a game with each, and with itself.
fn all_sides(seated: &[usize]) -> impl Iterator<Item = Sides> {
    let players = seated.iter().enumerate().filter(|&(seat, player)| !seated[..seat].contains(player));
    players.clone().cartesian_product(players).map(|((_, &player), (_, &opponent))| Sides { player, opponent })
}
