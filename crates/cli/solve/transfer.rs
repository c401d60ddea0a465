//! `halma-solve transfer`: the fewest moves in which a lone army crosses the board.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_lab::app::Status;
use halma_lab::files;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::position::PositionOptions;
use halma_lab::search::SearchOptions;
use halma_rules::Seat;

use crate::answer::Answer;

/// Find the fewest moves in which a lone army fills its goal
#[derive(Args)]
pub(crate) struct Arguments {
    /// Allow no steps
    #[arg(long)]
    jumps_only: bool,
    /// Also write the line as a move list, which halma-verify replay --solo reads
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: SearchOptions,
    #[command(flatten)]
    start: PositionOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &GameOptions, common: &CommonOptions) -> Result<Status> {
        let game = game.game()?.solo();
        let start = self.start.position(&game)?;
        self.out.as_deref().map(files::prepare_file).transpose()?;
        common.start_threads()?;
        let (moves, lower_bound) = (None, Some((game.goal(Seat::O) - start.occupied()).len()));
        let answer =
            Answer { game: &game, start, jumps_only: self.jumps_only, moves, lower_bound, covers: "the whole board" };
        answer.print(common.format, self.out.as_deref())?;
        Ok(Status::Success)
    }
}
