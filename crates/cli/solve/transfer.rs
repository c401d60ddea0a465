//! `halma-solve transfer`: the fewest moves in which a lone army crosses the board.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use halma_lab::app::{self, Status};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::OutFile;
use halma_lab::position::PositionOptions;
use halma_lab::search::SearchOptions;
use halma_rules::Seat;
use halma_solve::{beam, exact};

use crate::answer::Answer;
use crate::method::Method;
use crate::state::StateOption;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The beam that gives a proof its first line.
const PROOF_WIDTH: usize = 5000;

/// Find the fewest moves in which a lone army fills its goal
///
/// The beam search widens for 10 seconds, unless --seconds or --width says otherwise.
#[derive(Args)]
pub(crate) struct Arguments {
    /// Go on from a short beam search to prove the minimum, with no time limit unless --seconds sets one
    #[arg(long, conflicts_with = "length")]
    exact: bool,
    /// Allow no steps
    #[arg(long, conflicts_with = "length")]
    jumps_only: bool,
    /// Widen the beam up to this many positions, then stop; this finds the same line on any machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "length")]
    width: Option<u32>,
    /// Also look for lines whose second half is the first, played backwards on a board that is turned or flipped
    #[arg(long, conflicts_with = "length")]
    palindromes: bool,
    /// Rank positions by this file from halma-solve fit
    #[arg(long, value_name = "FILE", conflicts_with = "length")]
    ranking: Option<PathBuf>,
    /// Also write the line as a move list, which halma-verify replay --solo reads
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    state: StateOption,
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
        (settings.palindromes, settings.ranking) =
            (self.palindromes, self.ranking.as_deref().map(read_ranking).transpose()?);
        // A wider beam goes on from a narrower one, so the width is no part of this.
        let Arguments { jumps_only, palindromes, method: Method { length, bound }, .. } = self;
        let search = format!(
            "transfer of {game} from {}, seed {}, jumps only {jumps_only}, palindromes {palindromes}, length {length:?}, {}",
            game.position_text(&start),
            common.seed,
            settings.ranking.map_or("usual ranking".into(), |ranking| ranking.to_toml()),
        );
        let is_beam = !self.exact && length.is_none() && bound.is_none();
        let control =
            self.state.attach(self.limits.control((is_beam && width.is_none()).then_some(DEFAULT_TIME))?, search)?;
        if !is_beam {
            settings.width = width.or(Some(PROOF_WIDTH));
            let exact = |control: &_| Ok(exact::shortest_transfer(&game, &start, &settings, control)?);
            self.method
                .search((&game, start, jumps_only), common.seed, control, exact)?
                .print(common.format, out.as_ref())?;
            return Ok(Status::Success);
        }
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

pub(crate) fn read_ranking(path: &Path) -> Result<beam::Ranking> {
    let ranking = beam::Ranking::parse(&halma_lab::files::read_text(path)?);
    ranking.with_context(|| format!("cannot read {} as a ranking", path.display()))
}
