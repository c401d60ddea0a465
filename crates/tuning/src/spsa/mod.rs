//! Tuning a player's numbers by simultaneous perturbation stochastic approximation.
//!
//! Each batch moves every parameter up or down by lot, plays that player against its mirror image, and shifts the
//! values toward the winner. The seed and a batch's number fix its lots and games, so the batches' scores are all that
//! a run has to remember.

mod folder;
mod gains;
mod parameter;
mod path;

pub use folder::SpsaFolder;
use gains::Gains;
use halma_arena::{Settings, Termination, Tournament};
use halma_players::{PlayerSpec, Rng};
use halma_rules::Game;
use itertools::Itertools;
pub use parameter::Parameter;
use path::Score;
pub use path::SpsaPath;

use crate::TuneError;

const MAX_PARAMETERS: usize = 200;
const MAX_BATCHES: u64 = 100_000;
/// The first number that names a random stream, so that confirming games share nothing with tuning games.
const TUNING_STREAM: u64 = 0;
const CONFIRMING_STREAM: u64 = 1;

/// How long and how boldly to tune.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct SpsaPlan {
    batch: u64,
    rate: f64,
    confirm: u64,
}

impl SpsaPlan {
    /// `batch` games lie between two updates, and `confirm` games set the tuned player against the start. Both are
    /// rounded up so that both players have each seat equally often.
    ///
    /// `rate` is the steps that a net win moves a value at the end of the run: fishtest's `R_end`.
    pub fn new(batch: u64, rate: f64, confirm: u64) -> SpsaPlan {
        SpsaPlan { batch, rate, confirm }
    }
}

/// A player, parameters and games that have been checked to go together.
pub struct Spsa {
    /// The player at its start values, under the rules and settings of the whole run.
    start: Tournament,
    parameters: Vec<Parameter>,
    plan: SpsaPlan,
}

/// One batch before it is played.
struct Probe {
    /// For each parameter, the side on which the first player stands: 1 or -1.
    signs: Vec<f64>,
    /// For each parameter, a number from 0 to 1 that rounds it if it must be whole.
    lots: Vec<f64>,
    gains: Gains,
    seed: u64,
}

impl Spsa {
    /// Sets up a run. The games of `settings` are those of the tuning, and are rounded up to whole batches.
    pub fn new(
        game: Game,
        player: PlayerSpec,
        parameters: Vec<Parameter>,
        mut settings: Settings,
        mut plan: SpsaPlan,
    ) -> Result<Spsa, TuneError> {
        let refuse = |cause: String| Err(TuneError::Refused(cause));
        if !(1..=MAX_PARAMETERS).contains(&parameters.len()) {
            return refuse(format!("SPSA takes 1 to {MAX_PARAMETERS} parameters"));
        }
        if let Some(twice) = parameters.iter().duplicates_by(|p| p.key.to_lowercase().replace('-', "_")).next() {
            return refuse(format!("the parameter {} is given twice", twice.key));
        }
        if !(plan.rate > 0.0 && plan.rate <= 1.0) {
            return refuse("the rate must be above 0 and at most 1".into());
        }
        // With an odd number of seats, the players take turns at having the extra one.
        let seats = game.seats().len() as u64;
        let rotation = if seats.is_multiple_of(2) { seats } else { 2 * seats };
        let round_up = |games: u64, unit: u64| games.div_ceil(unit).saturating_mul(unit);
        (plan.batch, plan.confirm) = (round_up(plan.batch, rotation), round_up(plan.confirm, rotation));
        if plan.batch == 0 || settings.games.div_ceil(plan.batch) > MAX_BATCHES {
            return refuse(format!("a run has at most {MAX_BATCHES} batches; use larger ones"));
        }
        settings.games = round_up(settings.games, plan.batch);
        let parameters: Vec<_> = parameters.into_iter().map(|parameter| parameter.fitted_to(&player)).try_collect()?;
        let player = with_values(&player, "start", &parameters, parameters.iter().map(|parameter| parameter.start))?;
        let spsa = Spsa { start: Tournament::new(game, vec![player], settings)?, parameters, plan };
        // A mistake in the confirmation must not come to light only after the tuning.
        spsa.confirmation(&SpsaPath::new(&spsa))?;
        Ok(spsa)
    }

    /// The parameters, in the order given.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The games of the tuning, without those of the confirmation.
    pub fn games(&self) -> u64 {
        self.start.settings().games
    }

    /// Starts an outside engine at both ends of the ranges. Call it before making a folder, which would keep a mistake.
    pub fn try_engines(&self) -> Result<(), TuneError> {
        let lowest = self.player("lowest", self.parameters.iter().map(|parameter| parameter.min))?;
        let highest = self.player("highest", self.parameters.iter().map(|parameter| parameter.max))?;
        Ok(self.duel([lowest, highest], self.plan.batch, 0)?.try_engines()?)
    }

    /// The player `tuned`, at the end of this path, against `start`, on seeds that the tuning did not use.
    pub fn confirmation(&self, path: &SpsaPath<'_>) -> Result<Tournament, TuneError> {
        let players = [self.player("tuned", path.tuned())?, self.start.players()[0].clone()];
        self.duel(players, self.plan.confirm, Rng::new(&[CONFIRMING_STREAM, self.start.settings().seed]).bits())
    }

    fn player(&self, label: &str, values: impl IntoIterator<Item = f64>) -> Result<PlayerSpec, TuneError> {
        with_values(&self.start.players()[0], label, &self.parameters, values)
    }

    fn duel(&self, players: [PlayerSpec; 2], games: u64, seed: u64) -> Result<Tournament, TuneError> {
        let mut settings = self.start.settings().clone();
        (settings.games, settings.seed) = (games, seed);
        Ok(Tournament::new(self.start.game().clone(), players.into(), settings)?)
    }

    /// The batch that follows this many games.
    fn probe(&self, played: u64) -> Probe {
        const LOTS: usize = 1 << 20;
        let mut rng = Rng::new(&[TUNING_STREAM, self.start.settings().seed, played]);
        Probe {
            seed: rng.bits(),
            signs: self.parameters.iter().map(|_| if rng.chance(0.5) { 1.0 } else { -1.0 }).collect(),
            lots: self.parameters.iter().map(|_| rng.below(LOTS) as f64 / LOTS as f64).collect(),
            gains: Gains::new(played, self.games(), self.plan.rate),
        }
    }

    /// Plays the next batch of a path on all threads.
    fn play(&self, path: &SpsaPath<'_>) -> Result<Score, TuneError> {
        let probe = self.probe(path.games());
        let side = |label, side: f64| {
            let each = itertools::izip!(&self.parameters, path.values(), &probe.signs, &probe.lots);
            let offset = side * probe.gains.reach;
            self.player(label, each.map(|(p, value, sign, &lot)| p.playable(value + sign * offset * p.step, lot)))
        };
        let duel = self.duel([side("plus", 1.0)?, side("minus", -1.0)?], self.plan.batch, probe.seed)?;
        let table = duel.cross_table(|_| ())?;
        let tally = table.between(0, 1);
        Ok(Score {
            wins: tally.wins + tally.blocked_wins,
            losses: tally.losses + tally.blocked_losses,
            forfeits: table.count(Termination::Forfeit),
        })
    }
}

fn with_values(
    player: &PlayerSpec,
    label: &str,
    parameters: &[Parameter],
    values: impl IntoIterator<Item = f64>,
) -> Result<PlayerSpec, TuneError> {
    let set =
        |player: PlayerSpec, (parameter, value): (&Parameter, f64)| player.with(&parameter.key, &value.to_string());
    Ok(parameters.iter().zip(values).try_fold(player.clone().named(label)?, set)?)
}
