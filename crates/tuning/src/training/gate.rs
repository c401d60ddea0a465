//! The matches that a round's weights must pass, so that more training never gives a weaker file.

use std::path::Path;

use halma_arena::{CrossTable, Settings, Tournament};
use halma_players::{PlayerSpec, Rng, Roster, TrainingSettings};
use halma_rules::Game;
use halma_stats::Estimate;
use itertools::Itertools;

use super::Round;
use super::folder::Folder;
use crate::TuneError;

/// A match has this part of its round's games, within limits, and this many times their nodes.
const SHARE_OF_GAMES: u64 = 12;
const FEWEST_GAMES: u64 = 120;
const NODES_FACTOR: u64 = 2;
/// The label of the weights that are judged.
const NEW: &str = "new";

pub(super) struct Gate<'a> {
    game: &'a Game,
    settings: &'a TrainingSettings,
    folder: &'a Folder<'a>,
    round: usize,
    games: u64,
}

/// Those of the kept rounds that stand for the past: a recent one, and one from half way back.
pub(super) fn older<'a>(kept: &[&'a Round]) -> Vec<&'a Round> {
    let places = [kept.len().saturating_sub(4), kept.len() / 2].into_iter().unique();
    places.filter(|place| place + 1 < kept.len()).map(|place| kept[place]).collect()
}

impl<'a> Gate<'a> {
    pub(super) fn new(
        game: &'a Game,
        settings: &'a TrainingSettings,
        folder: &'a Folder,
        round: usize,
        round_games: u64,
    ) -> Gate<'a> {
        Gate { game, settings, folder, round, games: (round_games / SHARE_OF_GAMES).max(FEWEST_GAMES) }
    }

    /// The round is kept if it beats the best so far by a standard error, and does not score clearly less than that
    /// does against the older ones.
    pub(super) fn judge(&self, kept: &[&Round]) -> Result<Round, TuneError> {
        let best = kept.last().expect("round 0 is kept");
        let score = self.score(self.round, &[best], self.games)?;
        let mut round = Round::after(best, self.round, self.games, score, self.game.sides());
        let older = older(kept);
        round.kept = self.is_a_gain(score);
        if round.kept && !older.is_empty() {
            let [new, old] = [self.round, best.round].map(|round| self.score(round, &older, self.games / 4));
            let ground = new?.minus(old?);
            (round.ground_gained, round.kept) = (Some(ground.value), ground.value + ground.error() / 2.0 >= 0.0);
        }
        Ok(round)
    }

    /// Whether the round's weights would be kept if the best so far were those of another file.
    pub(super) fn beats(&self, other: &Path) -> Result<bool, TuneError> {
        let mut table = CrossTable::default();
        self.play(self.round, (other, u64::MAX), self.games, &mut table)?;
        Ok(self.is_a_gain(new_score(&table)))
    }

    fn is_a_gain(&self, score: Estimate) -> bool {
        score.value - score.error() / 2.0 > 1.0 / self.game.sides() as f64
    }

    /// One round's share of the points, with one seat against each opponent in all the others.
    fn score(&self, round: usize, opponents: &[&Round], games: u64) -> Result<Estimate, TuneError> {
        let mut table = CrossTable::default();
        for opponent in opponents {
            self.play(round, (&self.folder.weights_file(opponent.round), opponent.round as u64), games, &mut table)?;
        }
        Ok(new_score(&table))
    }

    /// The opponent is a file of weights, and a number that names the games' random stream.
    fn play(
        &self,
        round: usize,
        (opponent, stream): (&Path, u64),
        games: u64,
        table: &mut CrossTable,
    ) -> Result<(), TuneError> {
        let mut settings = Settings::new(games, Rng::new(&[self.settings.seed, self.round as u64, stream]).bits());
        settings.gauntlet = true;
        let players = vec![self.player(&self.folder.weights_file(round))?.named(NEW)?, self.player(opponent)?];
        Ok(Tournament::new(self.game.clone(), players, settings)?.play(|record| table.add(&record.result))?)
    }

    fn player(&self, weights: &Path) -> Result<PlayerSpec, TuneError> {
        let nodes = self.settings.nodes.saturating_mul(NODES_FACTOR);
        let master = Roster::default().resolve(&format!("master:nodes={nodes}"))?;
        Ok(master.with("weights", &weights.to_string_lossy())?)
    }
}

fn new_score(table: &CrossTable) -> Estimate {
    table.index_of(NEW).and_then(|player| table.total(player).score()).expect("a match has games")
}
