//! `halma-solve fit`: a ranking for the beam search on one board.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::search::SearchOptions;
use halma_solve::beam;
use serde_json::json;

use crate::transfer::read_ranking;

/// Fit the weights by which transfer --ranking chooses positions on this board
#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to write the ranking
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from this ranking, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Each tries 48 rankings, with two beams each
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    generations: u64,
    /// The width of those beams
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    width: u32,
    #[command(flatten)]
    limits: SearchOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &GameOptions, common: &CommonOptions) -> Result<Status> {
        let (game, mut settings) = (game.game()?.solo(), beam::Settings::default());
        settings.ranking = self.load.as_deref().map(read_ranking).transpose()?;
        (settings.width, settings.seed) = (Some(self.width as usize), common.seed);
        let out = OutFile::new(&self.out)?;
        common.start_threads()?;
        let (ranking, means) =
            beam::fit(&game, &game.start(), &settings, self.generations, &self.limits.control(None)?);
        let (Some(first), Some(last)) = (means.first(), means.last()) else {
            bail!("it was stopped in its first generation")
        };
        let text = format!(
            "Transfers took {first:.1} moves on average in generation 1, and {last:.1} in generation {}.\n",
            means.len()
        );
        let record = json!({"generations": means.len(), "first_mean": first, "last_mean": last});
        deliver([(&out, ranking.to_toml())], || common.format.print_record(record, text))?;
        Ok(Status::Success)
    }
}
