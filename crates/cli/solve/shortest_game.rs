//! `halma-solve shortest-game`: the quickest win when both sides cooperate.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::OutFile;
use halma_lab::search::SearchOptions;
use halma_solve::exact;

use crate::method::Method;
use crate::state::StateOption;

/// Find the fewest plies in which two cooperating players end the game
///
/// The search runs until its game is proved shortest, or --seconds, --memory or Ctrl-C ends it.
#[derive(Args)]
pub(crate) struct Arguments {
    /// Also write the game as a move list, which halma-verify replay reads
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    state: StateOption,
    #[command(flatten)]
    limits: SearchOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &GameOptions, common: &CommonOptions) -> Result<Status> {
        let game = game.game()?;
        let out = self.out.as_deref().map(OutFile::or_stdout).transpose()?;
        common.start_threads()?;
        let search = format!("shortest game of {game}, seed {}, length {:?}", common.seed, self.method.length);
        let control = self.state.attach(self.limits.control(None)?, search)?;
        let exact = |control: &_| Ok(exact::shortest_game(&game, common.seed, control)?);
        let answer = self.method.search((&game, game.start(), false), common.seed, control, exact)?;
        answer.print(common.format, out.as_ref())?;
        Ok(Status::Success)
    }
}
