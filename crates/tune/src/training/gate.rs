//! The matches that a round's weights must pass, so that more training never gives a weaker file.

use halma_arena::{Settings, Tournament};
use halma_players::{PlayerSpec, Rng, Roster, TrainingSettings};
use halma_rules::Game;
use halma_stats::{ClusteredMean, Estimate};
use itertools::Itertools;

use super::Round;
use super::folder::Folder;
use crate::TuneError;

/// A match has this part of its round's games, within limits, and this many times their nodes.
const SHARE_OF_GAMES: u64 = 12;
const FEWEST_GAMES: u64 = 120;
const NODES_FACTOR: u64 = 2;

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
        let score = self.play(self.round, &[best], self.games)?;
        let mut round = Round::after(best, self.round, self.games, score, self.game.seats().len());
        let older = older(kept);
        round.kept = score.value - score.error() / 2.0 > 1.0 / self.game.seats().len() as f64;
        if round.kept && !older.is_empty() {
            let [new, old] = [self.round, best.round].map(|round| self.play(round, &older, self.games / 4));
            let ground = new?.minus(old?);
            (round.ground_gained, round.kept) = (Some(ground.value), ground.value + ground.error() / 2.0 >= 0.0);
        }
        Ok(round)
    }

    /// One round's share of the points, with one seat against each opponent in all the others.
    fn play(&self, round: usize, opponents: &[&Round], games: u64) -> Result<Estimate, TuneError> {
        let mut points = ClusteredMean::default();
        for opponent in opponents {
            let mut settings =
                Settings::new(games, Rng::new(&[self.settings.seed, self.round as u64, opponent.round as u64]).bits());
            settings.gauntlet = true;
            let players = vec![self.player(round)?.named("new")?, self.player(opponent.round)?];
            Tournament::new(self.game.clone(), players, settings)?.play(|record| {
                let result = &record.result;
                let share = result.winner.map(|winner| f64::from(result.players[winner.index()] == "new"));
                points.add(result.rotation(), share.unwrap_or(1.0 / result.players.len() as f64));
            })?;
        }
        Ok(points.estimate().expect("a match has several rotations"))
    }

    fn player(&self, round: usize) -> Result<PlayerSpec, TuneError> {
        let nodes = self.settings.nodes.saturating_mul(NODES_FACTOR);
        let master = Roster::default().resolve(&format!("master:nodes={nodes}"))?;
        Ok(master.with("weights", &self.folder.weights_file(round).to_string_lossy())?)
    }
}
