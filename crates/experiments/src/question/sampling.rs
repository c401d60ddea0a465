//! Playing a case until its interval is narrow enough.
//!
//! Games are played in stages, but the answer is that of the shortest run of first rotations which meets the rule. So
//! it does not depend on stages, threads, shards or interruptions.

use halma_arena::{GameStore, Shard, Tournament};
use halma_stats::{Mean, Precision};

use super::plan::{Arm, Baseline, Case};
use super::rotations::{Rotation, Rotations};
use super::{Detail, Effect, Flaws, Plan, Stop};
use crate::ExperimentError;

/// Sampling is given up after this many rotations in a row that have no value, or only repeat earlier ones.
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
    pub(super) plan: &'a Plan,
    pub(super) store: &'a GameStore,
    pub(super) on_progress: &'a (dyn Fn(&Progress) + Sync),
}

/// What a rotation adds to an effect.
#[derive(Clone, Copy)]
struct Difference {
    value: Option<f64>,
    is_repeat: bool,
}

impl Sampler<'_> {
    pub(super) fn effect(&self, case: &Case) -> Result<Effect, ExperimentError> {
        let seats = case.treated.game.seats().len();
        let arms = if matches!(case.baseline, Baseline::Played(_)) { 2 } else { 1 };
        let (rule, most) = self.rule(case, seats);
        let mut wanted = (rule.fewest as usize).min(most);
        let mut played = 0;
        let mut expected = wanted;
        loop {
            let show = |games: usize, effect| {
                let [games, expected] = [games, arms * expected * seats].map(|games| games as u64);
                (self.on_progress)(&Progress { name: &case.name, player: &case.player, games, expected, effect });
            };
            let tick = |before: usize| move |games: usize| show(before * seats + games.max(played * seats), None);
            let (run, treated) = self.rotations(&case.treated, wanted, &tick((arms - 1) * played))?;
            let (control_run, control) = match &case.baseline {
                Baseline::Known(value) => {
                    (None, vec![Rotation { value: Some(*value), is_repeat: true, ..Rotation::default() }; wanted])
                }
                Baseline::Played(arm) => {
                    self.rotations(arm, wanted, &tick(wanted)).map(|(run, all)| (Some(run), all))?
                }
            };
            let differences = treated.iter().zip(control).map(|(treated, control)| Difference {
                value: treated.value.zip(control.value).map(|(treated, control)| treated - control),
                is_repeat: treated.is_repeat && control.is_repeat,
            });
            let (samples, used, stop) = first_stop(differences, &rule, most);
            if let Some(stop) = stop {
                let mut effect = self.summary(case, &treated[..used], &rule, &samples, stop, (run, control_run));
                if self.plan.study.is_some() {
                    effect.detail = Some(Detail::of(self.store, &self.tournament(&case.treated, used)?)?);
                }
                show(arms * used * seats, Some(&effect));
                return Ok(effect);
            }
            let needed = rule.samples_needed(&samples) as f64 * used as f64 / samples.count().max(1) as f64;
            played = used;
            expected = (needed as usize).clamp(used + 1, most);
            let stage = (STAGE_SHARE * (expected - used) as f64) as usize;
            wanted = (used + stage.clamp(SMALLEST_STAGE.min(8 * used), 8 * used)).min(most);
            expected = expected.max(wanted);
        }
    }

    /// When to stop, and the most rotations. Shards cannot ask each other, so each stops by its share of both.
    fn rule(&self, case: &Case, seats: usize) -> (Precision, usize) {
        let question = &self.plan.question;
        let step = if question.measure.is_share() { 100.0 } else { 1.0 } / seats as f64;
        let mut rule = Precision::new(question.precision(), step);
        let mut most = (question.most_games as usize / seats).max(1);
        if let Some(shards) = self.store.shard.map(Shard::count) {
            rule.within *= (shards as f64 / SHARD_SURPLUS).sqrt();
            rule.fewest = rule.fewest.div_ceil(shards as u64).max(SMALLEST_STAGE as u64);
        }
        if let Some(games) = case.games {
            most = (games as usize).div_ceil(seats);
            rule.fewest = most as u64;
        }
        (rule, most.div_ceil(self.shards()))
    }

    fn shards(&self) -> usize {
        self.store.shard.map_or(1, Shard::count)
    }

    /// The match of which this store plays so many rotations.
    fn tournament(&self, arm: &Arm, rotations: usize) -> Result<Tournament, ExperimentError> {
        arm.tournament((rotations * arm.game.seats().len() * self.shards()) as u64)
    }

    /// The name of an arm's run folder, and its first rotations.
    fn rotations(
        &self,
        arm: &Arm,
        wanted: usize,
        on_game: &(dyn Fn(usize) + Sync),
    ) -> Result<(String, Vec<Rotation>), ExperimentError> {
        let mut rotations = Rotations::new(self.plan.question.measure);
        let mut games = 0;
        let name = self.store.play(&self.tournament(arm, wanted)?, &mut |game| {
            rotations.add(game);
            games += 1;
            on_game(games);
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
        let question = &self.plan.question;
        let seats = case.treated.game.seats().len() as u64;
        let mut flaws = Flaws::default();
        used.iter().for_each(|rotation| flaws.add(&rotation.flaws));
        let (least, greatest) = match question.measure.is_share() {
            true => (if question.control { -100.0 } else { 0.0 }, 100.0),
            false => (f64::MIN, f64::MAX),
        };
        let estimate = rule.estimate(samples).filter(|_| stop != Stop::NoNewGames || samples.count() >= rule.fewest);
        Effect {
            name: case.name.clone(),
            player: case.player.clone(),
            interval: estimate.map(|estimate| estimate.numbers().map(|number| number.clamp(least, greatest))),
            games: used.len() as u64 * seats,
            distinct: used.last().map_or(0, |rotation| rotation.distinct),
            counted: samples.count() * seats,
            stop,
            flaws,
            run,
            control_run,
            witnesses: used.iter().step_by(used.len().div_ceil(WITNESSES)).map(|each| each.witness.clone()).collect(),
            detail: None,
        }
    }
}

/// The samples and the rotations up to the first reason to stop, or all of them if there is none yet.
fn first_stop(
    rotations: impl Iterator<Item = Difference>,
    rule: &Precision,
    most: usize,
) -> (Mean, usize, Option<Stop>) {
    let mut samples = Mean::default();
    let mut used = 0;
    let mut barren = 0;
    for Difference { value, is_repeat } in rotations {
        used += 1;
        barren = if value.is_some() && !is_repeat { 0 } else { barren + 1 };
        value.inspect(|&value| samples.add(value));
        // A few games that were played over and over are all that there is, and no sample of anything.
        if is_repeat && (barren >= PATIENCE || used >= most) {
            return (Mean::default(), used, Some(Stop::NoNewGames));
        }
        let stop = if !is_repeat && rule.is_met_by(&samples) {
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
