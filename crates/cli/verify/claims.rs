//! `halma-verify claims`.

use anyhow::{Result, ensure};
use clap::Args;
use halma_lab::app::Status;
use halma_lab::claims::{self, ClaimsOptions};
use halma_lab::options::{CommonOptions, GameOptions};
use itertools::Itertools;

/// Check the published claims and print a verdict on each; exit 0 whatever the verdicts
#[derive(Args)]
pub(crate) struct Arguments {
    /// Check only this claim; may be repeated, or be a list with commas
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    claims: ClaimsOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &GameOptions, common: &CommonOptions) -> Result<Status> {
        ensure!(!game.are_given(), "each claim has its own game, so --game and the rule options do not apply");
        let (all, conditions) = self.claims.load(common.seed)?;
        let only = self.only.iter().map(|id| id.trim().to_lowercase()).collect_vec();
        let ids = all.iter().map(|claim| claim.id()).collect_vec();
        for id in &only {
            ensure!(ids.contains(&id.as_str()), "there is no claim {id:?}; the claims are {}", ids.join(", "));
        }
        let chosen = all.iter().filter(|claim| only.is_empty() || only.iter().any(|id| id == claim.id()));
        common.start_threads()?;
        claims::print(&claims::check(chosen.collect_vec().into_iter(), &conditions)?, common.format)?;
        Ok(Status::Success)
    }
}
