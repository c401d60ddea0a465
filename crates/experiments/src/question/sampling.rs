//! Playing a case until its interval is narrow enough.
//!
//! Games are played in stages, but the answer is that of the shortest run of first rotations which meets the rule. So
//! it does not depend on stages, threads, shards or interruptions.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use halma_arena::{Manifest, RunFolder, Shard};
use halma_stats::{Mean, Precision};

use super::plan::{Arm, Baseline, Case};
use super::rotations::{Rotation, Rotations};
use super::{Effect, Flaws, Question, Stop};
use crate::ExperimentError;

/// Sampling is given up after this many rotations in a row without a sample.
const PATIENCE: usize = 100;
/// The games of an effect whose digests are kept.
const WITNESSES: usize = 6;
/// A stage plays this share of what seems to be missing, since that is only an estimate.
const STAGE_SHARE: f64 = 0.7;
const SMALLEST_STAGE: usize = 10;
/// Shards together play this many times what they expect the whole to need, so that a merge seldom has to play.
const SHARD_SURPLUS: f64 = 1.25;

/// How far the work on one effect has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The treatment.
    pub name: &'a str,
    /// The player's label.
    pub player: &'a str,
    /// The games so far, those of a control included.
    pub games: u64,
    /// The games that it seems to need.
    pub expected: u64,
    /// The effect, once it is known.
    pub effect: Option<&'a Effect>,
}

pub(super) struct Sampler<'a> {
    pub(super) question: &'a Question,
    pub(super) folder: &'a Path,
    pub(super) shard: Option<Shard>,
    /// The folders of finished shards, whose games need not be played again.
    pub(super) parts: &'a [PathBuf],
    pub(super) on_progress: &'a (dyn Fn(&Progress) + Sync),
}

impl Sampler<'_> {
    pub(super) fn effect(&self, case: &Case) -> Result<Effect, ExperimentError> {
        let seats = case.treated.game.seats().len();
        let (rule, most) = self.rule(seats);
        let (mut wanted, mut played) = ((rule.fewest as usize).min(most), 0);
        let mut expected = wanted;
        loop {
            let arms = if matches!(case.baseline, Baseline::Played(_)) { 2 } else { 1 };
            let show = |before: usize, games: usize, effect| {
                let (games, expected) = ((before * seats + games) as u64, (arms * expected * seats) as u64);
                (self.on_progress)(&Progress { name: &case.name, player: &case.player, games, expected, effect });
            };
            let tick =
                |before: usize| move |games: usize| show(before, games.clamp(played * seats, wanted * seats), None);
            let (run, treated) = self.rotations(&case.treated, wanted, &tick((arms - 1) * played))?;
            let (control_run, control) = match &case.baseline {
                Baseline::Known(value) => (None, vec![Some(*value); treated.len()]),
                Baseline::Played(arm) => {
                    let (run, control) = self.rotations(arm, wanted, &tick(wanted))?;
                    (Some(run), control.iter().map(|rotation| rotation.value).collect())
                }
            };
            let differences = treated.iter().zip(control).map(|(rotation, control)| Some(rotation.value? - control?));
            let (samples, used, stop) = first_stop(differences, &rule, most);
            if let Some(stop) = stop {
                let effect = self.summary(case, &treated[..used], &rule, &samples, stop, (run, control_run));
                show(arms * used, 0, Some(&effect));
                return Ok(effect);
            }
            let needed = rule.samples_needed(&samples) as f64 * used as f64 / samples.count().max(1) as f64;
            (played, expected) = (used, (needed as usize).clamp(used + 1, most));
            let stage = (STAGE_SHARE * (expected - used) as f64) as usize;
            wanted = (used + stage.clamp(SMALLEST_STAGE.min(8 * used), 8 * used)).min(most);
            expected = expected.max(wanted);
        }
    }

    /// When to stop, and the most rotations. Shards cannot ask each other, so each stops by its share of both.
    fn rule(&self, seats: usize) -> (Precision, usize) {
        let step = if self.question.measure.is_share() { 100.0 } else { 1.0 } / seats as f64;
        let mut rule = Precision::new(self.question.precision(), step);
        let most = (self.question.most_games as usize / seats).max(1);
        let Some(shards) = self.shard.map(Shard::count) else { return (rule, most) };
        rule.within *= (shards as f64 / SHARD_SURPLUS).sqrt();
        rule.fewest = rule.fewest.div_ceil(shards as u64).max(SMALLEST_STAGE as u64);
        (rule, most.div_ceil(shards))
    }

    /// The name of an arm's run folder, and all its rotations, of which there are at least as many as `wanted`.
    fn rotations(
        &self,
        arm: &Arm,
        wanted: usize,
        on_game: &(dyn Fn(usize) + Sync),
    ) -> Result<(String, Vec<Rotation>), ExperimentError> {
        let name = Manifest::new(&arm.tournament(1)?).fingerprint();
        let path = self.folder.join(&name);
        let games = wanted * arm.game.seats().len() * self.shard.map_or(1, Shard::count);
        let whole = arm.tournament(Manifest::find(&path)?.map_or(0, |stored| stored.games()).max(games as u64))?;
        let tournament = self.shard.map_or(Ok(whole.clone()), |shard| whole.shard(shard))?;
        let parts: Vec<PathBuf> = self.parts.iter().map(|part| part.join(&name)).collect();
        let (mut rotations, mut games) = (Rotations::new(self.question.measure), 0);
        RunFolder::extend(&path, &tournament)?.drawing_on(&parts).complete(|game| {
            rotations.add(game);
            games += 1;
            on_game(games);
            ControlFlow::Continue(())
        })?;
        Ok((name, rotations.all))
    }

    fn summary(
        &self,
        case: &Case,
        used: &[Rotation],
        rule: &Precision,
        samples: &Mean,
        stop: Stop,
        (run, control_run): (String, Option<String>),
    ) -> Effect {
        let (question, seats, mut flaws) = (self.question, case.treated.game.seats().len() as u64, Flaws::default());
        used.iter().for_each(|rotation| flaws.add(&rotation.flaws));
        let (least, greatest) = match question.measure.is_share() {
            true => (if question.control { -100.0 } else { 0.0 }, 100.0),
            false => (f64::MIN, f64::MAX),
        };
        // A few games that were played over and over are all that there is, and no sample of anything.
        let estimate = rule.estimate(samples).filter(|_| stop != Stop::NoNewGames || samples.count() >= rule.fewest);
        Effect {
            name: case.name.clone(),
            player: case.player.clone(),
            interval: estimate.map(|estimate| estimate.numbers().map(|number| number.clamp(least, greatest))),
            games: used.len() as u64 * seats,
            distinct: used.iter().map(|rotation| rotation.distinct).sum(),
            counted: samples.count() * seats,
            stop,
            flaws,
            run,
            control_run,
            witnesses: used.iter().step_by(used.len().div_ceil(WITNESSES)).map(|each| each.witness.clone()).collect(),
        }
    }
}

/// The samples and the rotations up to the first reason to stop, or all of them if there is none yet.
fn first_stop(
    rotations: impl Iterator<Item = Option<f64>>,
    rule: &Precision,
    most: usize,
) -> (Mean, usize, Option<Stop>) {
    let (mut samples, mut used, mut barren) = (Mean::default(), 0, 0);
    for sample in rotations {
        (used, barren) = (used + 1, if sample.is_some() { 0 } else { barren + 1 });
        sample.inspect(|&sample| samples.add(sample));
        let stop = if rule.is_met_by(&samples) {
            Stop::Precise
        } else if barren >= PATIENCE {
            Stop::NoNewGames
        } else if used >= most {
            Stop::MostGames
        } else {
            continue;
        };
        return (samples, used, Some(stop));
    }
    (samples, used, None)
}
