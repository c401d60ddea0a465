//! `halma-solve transfer`: the fewest moves in which a lone army crosses the board.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use halma_lab::app::{self, Status};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::OutFile;
use halma_lab::position::PositionOptions;
use halma_lab::search::SearchOptions;
use halma_rules::Seat;
use halma_solve::{beam, exact};

use crate::answer::Answer;
use crate::proof;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The beam that gives a proof its first line.
const PROOF_WIDTH: usize = 5000;

/// Find the fewest moves in which a lone army fills its goal
///
/// The beam search widens for 10 seconds, unless --seconds or --width says otherwise.
#[derive(Args)]
pub(crate) struct Arguments {
    /// Go on from a short beam search to prove the minimum, with no time limit unless --seconds sets one
    #[arg(long)]
    exact: bool,
    /// Allow no steps
    #[arg(long)]
    jumps_only: bool,
    /// Widen the beam up to this many positions, then stop; this finds the same line on any machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    width: Option<u32>,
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
        let (pieces, cells) = (start.army(Seat::O).len(), game.goal(Seat::O).len());
        ensure!(
            game.rules().no_progress.is_none(),
            "the search does not look back over its line, so it cannot keep --no-progress"
        );
        ensure!(pieces >= cells, "the goal of {} has {cells} cells, and o has only {pieces} pieces", game.name());
        let out = self.out.as_deref().map(OutFile::or_stdout).transpose()?;
        common.start_threads()?;
        let width = self.width.map(|width| width as usize);
        let mut settings = beam::Settings::default();
        (settings.jumps_only, settings.width, settings.seed) = (self.jumps_only, width, common.seed);
        if self.exact {
            settings.width = width.or(Some(PROOF_WIDTH));
            let bounds = exact::shortest_transfer(&game, &start, &settings, &self.limits.control(None)?)?;
            proof::answer(&game, start, self.jumps_only, bounds).print(common.format, out.as_ref())?;
            return Ok(Status::Success);
        }
        let control = self.limits.control(width.is_none().then_some(DEFAULT_TIME))?;
        let beam::Found { moves, lower_bound, was_cut_short, .. } = beam::transfer(&game, &start, &settings, &control);
        drop(control);
        if was_cut_short && width.is_some() {
            app::note("note: time, memory or an interrupt ended the search short of --width");
        }
        let answer =
            Answer { game: &game, start, jumps_only: self.jumps_only, moves, lower_bound, covers: "the whole board" };
        answer.print(common.format, out.as_ref())?;
        Ok(Status::Success)
    }
}
