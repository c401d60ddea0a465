//! Training `master`'s weights in rounds, in a folder that survives any interruption.
//!
//! A round plays games with the best weights so far, fits the last round's result to the positions of the last few
//! rounds, and keeps it only if it passes the gate. A result that fails is still the next round's starting point.

mod folder;
mod gate;
mod rounds;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use folder::Folder;
use halma_arena::Shard;
use halma_players::{Samples, TrainingSettings, Weights};
use halma_rules::Game;
use halma_store::LockedFolder;
pub use rounds::{Round, strength_chart};

use crate::TuneError;

/// The games in one file of positions. Shards divide these files, and an interruption costs at most one.
const BATCH: u64 = 250;
/// Rounds begin small, since poor weights soon have nothing more to teach, and grow with the games played.
const SMALLEST_ROUND: u64 = 500;
const LARGEST_ROUND: u64 = 10_000;
const GROWTH: u64 = 4;
/// The rounds whose positions a fit uses.
const WINDOW: usize = 4;
/// The most games from which the chance of winning is fitted.
const CALIBRATION_GAMES: u64 = 300;

/// What training is busy with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// Self-play, with so many games done in all.
    Playing(u64),
    /// A round is complete, and these are the best weights so far.
    Finished(&'a Round, &'a Weights),
}

/// One board's training, which may be under way.
pub struct Training<'a> {
    game: &'a Game,
    settings: &'a TrainingSettings,
    folder: Folder<'a>,
    /// Round 0 stands for the weights that it started from.
    rounds: Vec<Round>,
}

impl<'a> Training<'a> {
    /// Finds the folder beside `out` that holds this training, or begins one. It goes on from the `loaded` weights,
    /// or else from the plain estimate. The number of games is no part of its identity, so it can be extended.
    pub fn open(
        out: &Path,
        game: &'a Game,
        settings: &'a TrainingSettings,
        loaded: Option<&Weights>,
    ) -> Result<Training<'a>, TuneError> {
        let folder = Folder::find(out, game, settings, loaded)?;
        let mut training = Training { game, settings, rounds: Vec::new(), folder };
        training.read_rounds().map(|()| training)
    }

    /// The folder of its positions, its rounds and its chart.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The rounds that are complete.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds[1..]
    }

    /// Plays one machine's part of the next round's games, and returns how many those were.
    pub fn play_shard(&self, shard: Shard, mut on_step: impl FnMut(Step)) -> Result<u64, TuneError> {
        let own = batches(self.next_games()).skip(shard.index()).step_by(shard.count());
        own.map(|games| self.play(games.clone(), &mut on_step).map(|()| games.end - games.start)).sum()
    }

    /// Trains until all the games are played, or its rounds have taken about so long in all. Returns the best weights.
    pub fn complete(&mut self, time: Option<Duration>, mut on_step: impl FnMut(Step)) -> Result<Weights, TuneError> {
        let lock = LockedFolder::open(self.folder.path())?;
        self.read_rounds()?;
        while !self.next_games().is_empty() && time.is_none_or(|time| self.has_time(time)) {
            let round = self.round(&mut on_step)?;
            self.rounds.push(round);
            self.folder.record(&lock, &self.rounds)?;
            if !self.is_cut_short() {
                self.folder.forget_positions_before(self.window_start())?;
            }
            on_step(Step::Finished(self.last(), &self.best()?));
        }
        let games = (self.last().games / 40).min(CALIBRATION_GAMES);
        self.folder.result(self.last(), || Ok(self.best()?.calibrated(self.game, games, self.settings.seed)))
    }

    /// Whether it began with these weights, or made them.
    pub fn has_met(&self, weights: &Weights) -> bool {
        self.folder.has_met(weights)
    }

    /// Whether a match shows its best weights to be stronger than those of another file.
    pub fn beats(&self, other: &Path) -> Result<bool, TuneError> {
        let best = self.kept().last().map_or(0, |round| round.round);
        gate::Gate::new(self.game, self.settings, &self.folder, best, LARGEST_ROUND / 2).beats(other)
    }

    /// The file in its folder that [`Training::complete`] leaves the result in.
    pub fn result_file(&self) -> PathBuf {
        self.folder.result_file(self.last().round)
    }

    /// A last round that the number of games cut short is played again in full, as if more had been asked for at once.
    fn read_rounds(&mut self) -> Result<(), TuneError> {
        self.rounds = self.folder.rounds()?;
        if self.is_cut_short() && self.last().games < self.settings.games {
            let short = self.rounds.pop();
            // Release 0.2.0 did not keep the positions that this takes.
            let first = self.window_start();
            if first < self.last().games && self.folder.positions(first..first + BATCH).is_err() {
                self.rounds.extend(short);
            }
        }
        Ok(())
    }

    fn is_cut_short(&self) -> bool {
        matches!(&self.rounds[..], [.., before, last] if last.games < round_end(before.games))
    }

    /// Whether at least half of another round like the last would fit.
    fn has_time(&self, time: Duration) -> bool {
        let before = self.rounds.iter().rev().nth(1).map_or(0.0, |round| round.seconds);
        self.last().seconds + (self.last().seconds - before) / 2.0 < time.as_secs_f64()
    }

    fn round(&self, on_step: &mut impl FnMut(Step)) -> Result<Round, TuneError> {
        let (began, games, number) = (Instant::now(), self.next_games(), self.rounds.len());
        batches(games.clone()).try_for_each(|games| self.play(games, on_step))?;
        let read = |games| batches(games).map(|games| self.folder.positions(games)).sum::<Result<Samples, _>>();
        let fresh = read(games.clone())?;
        let (positions, moves_to_arrive) = (fresh.count(), fresh.mean_moves());
        let recent = &self.rounds[number.saturating_sub(WINDOW)..];
        let earlier = recent.windows(2).map(|pair| read(pair[0].games..pair[1].games));
        let samples: Samples = earlier.chain([Ok(fresh)]).sum::<Result<_, _>>()?;

        let fitted = self.folder.weights(number - 1)?.fitted(self.game, &samples, &self.paced(), number as u64);
        self.folder.store_weights(number, &fitted)?;
        let gate = gate::Gate::new(self.game, self.settings, &self.folder, number, games.end - games.start);
        let mut round = gate.judge(&self.kept())?;
        (round.games, round.positions, round.moves_to_arrive) = (games.end, positions, moves_to_arrive);
        round.seconds = self.last().seconds + began.elapsed().as_secs_f64();
        Ok(round)
    }

    /// The rate falls as the weights ripen.
    fn paced(&self) -> TrainingSettings {
        let mut settings = self.settings.clone();
        settings.rate /= (1.0 + self.last().games as f32 / (2 * LARGEST_ROUND) as f32).sqrt();
        settings
    }

    /// Plays a batch of games, unless the folder has it.
    fn play(&self, games: Range<u64>, on_step: &mut impl FnMut(Step)) -> Result<(), TuneError> {
        if self.folder.positions(games.clone()).is_err() {
            let older = gate::older(&self.kept()).into_iter().map(|round| self.folder.weights(round.round));
            let older = older.collect::<Result<Vec<_>, _>>()?;
            let samples = self.best()?.self_play(self.game, &older, self.settings, games.clone());
            self.folder.store_positions(games.clone(), &samples)?;
        }
        on_step(Step::Playing(games.end));
        Ok(())
    }

    fn next_games(&self) -> Range<u64> {
        let played = self.last().games;
        played..round_end(played).min(self.settings.games).max(played)
    }

    /// The first game that the next round's fit uses.
    fn window_start(&self) -> u64 {
        self.rounds[self.rounds.len().saturating_sub(WINDOW)].games
    }

    fn last(&self) -> &Round {
        self.rounds.last().expect("there is a round 0")
    }

    fn kept(&self) -> Vec<&Round> {
        self.rounds.iter().filter(|round| round.kept).collect()
    }

    fn best(&self) -> Result<Weights, TuneError> {
        self.folder.weights(self.kept().last().map_or(0, |round| round.round))
    }
}

/// The games that have been played after the round that follows so many.
fn round_end(played: u64) -> u64 {
    played + (played / GROWTH).clamp(SMALLEST_ROUND, LARGEST_ROUND).next_multiple_of(BATCH)
}

fn batches(games: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    games.clone().step_by(BATCH as usize).map(move |first| first..games.end.min(first + BATCH))
}
