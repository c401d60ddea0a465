//! The options of a sequential test, and its result.

use anyhow::{Result, ensure};
use halma_stats::{Counts, EloModel, Hypothesis, Sprt};
use serde_json::{Value, json};

const BOUNDS: [f64; 2] = [0.0, 10.0];
const ERROR_RATE: f64 = 0.05;

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub(crate) struct TestOptions {
    /// The first player's Elo lead under H0 and under H1 [default: 0,10]
    #[arg(long, value_name = "ELO0,ELO1", value_parser = parse_bounds, allow_hyphen_values = true)]
    bounds: Option<[f64; 2]>,
    /// The unit of the bounds: normalized or logistic [default: normalized]
    #[arg(long)]
    model: Option<EloModel>,
    /// The chance of accepting H1 when H0 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    alpha: Option<f64>,
    /// The chance of accepting H0 when H1 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    beta: Option<f64>,
}

impl TestOptions {
    /// The test that the options describe. What they leave out is taken from the run's own test, if it has one.
    pub(crate) fn over(&self, own: Option<Sprt>) -> Result<Option<Sprt>> {
        if self.bounds.is_none() && self.model.is_none() && self.alpha.is_none() && self.beta.is_none() {
            return Ok(own);
        }
        let base = own.map_or_else(usual_test, Ok)?;
        let (model, bounds) = (self.model.unwrap_or(base.model()), self.bounds.unwrap_or(base.bounds()));
        let [alpha, beta] = base.error_rates();
        Ok(Some(Sprt::new(model, bounds, self.alpha.unwrap_or(alpha), self.beta.unwrap_or(beta))?))
    }
}

/// `--sprt`, for `run`.
#[derive(clap::Args)]
pub(crate) struct StopOptions {
    #[command(flatten)]
    test: TestOptions,
    /// Stop a match of two as soon as the test decides; --games is then the most to play
    #[arg(long, help_heading = "Sequential test")]
    sprt: bool,
}

impl StopOptions {
    pub(crate) fn test(&self) -> Result<Option<Sprt>> {
        let test = self.test.over(self.sprt.then(usual_test).transpose()?)?;
        ensure!(self.sprt || test.is_none(), "--bounds, --model, --alpha and --beta need --sprt");
        Ok(test)
    }
}

fn usual_test() -> Result<Sprt> {
    Ok(Sprt::new(EloModel::Normalized, BOUNDS, ERROR_RATE, ERROR_RATE)?)
}

fn parse_bounds(text: &str) -> Result<[f64; 2], &'static str> {
    crate::stats::numbers(text).and_then(|bounds| bounds.try_into().ok()).ok_or("write two numbers, such as 0,10")
}

pub(crate) fn json(test: &Sprt, counts: Option<Counts>) -> Value {
    let mut fields = json!(test);
    fields["thresholds"] = json!(test.thresholds());
    fields["accepted"] = json!(counts.and_then(|counts| test.verdict(counts)));
    fields
}

pub(crate) fn text(test: &Sprt, counts: Counts) -> String {
    let ([elo0, elo1], [lower, upper]) = (test.bounds(), test.thresholds());
    let llr = test.llr(counts).map_or("undefined".into(), |llr| format!("{llr:.2}"));
    let verdict = match test.verdict(counts) {
        Some(Hypothesis::H0) => format!("H0 accepted, the games favour {elo0} over {elo1}"),
        Some(Hypothesis::H1) => format!("H1 accepted, the games favour {elo1} over {elo0}"),
        None => "undecided".into(),
    };
    format!("SPRT of {elo0} against {elo1} {} Elo: LLR {llr} ({lower:.2} to {upper:.2}), {verdict}.\n", test.model())
}
