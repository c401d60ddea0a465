//! `halma-report RUN`: a page about a user's own games.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use halma_claims::Conditions;
use halma_lab::app::{Status, note};
use halma_lab::claims::ClaimsOptions;
use halma_lab::options::CommonOptions;
use halma_lab::report_folder::ReportFolder;
use halma_lab::runs::{self, BandOption};
use halma_lab::{master, progress};
use halma_reporting::PeoplesGames;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Run folders to write a page about, such as imported games
    #[arg(value_name = "RUN")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    band: BandOption,
}

impl Arguments {
    pub(crate) fn are_given(&self) -> bool {
        !self.runs.is_empty()
    }

    pub(crate) fn run(
        self,
        folder: &ReportFolder,
        out: &Path,
        claims: &ClaimsOptions,
        common: &CommonOptions,
    ) -> Result<Status> {
        let run = runs::open_all(&self.runs)?;
        let no_rules =
            || anyhow::anyhow!("{} has no manifest to name its rules; see halma-tournament import", run.path.display());
        let game = run.game().ok_or_else(no_rules)?;
        let conditions = &Conditions::new(claims.players.roster()?, common.seed);
        common.start_threads()?;
        master::note_stand_in(game);
        let (people, progress) = (run.pool(&claims.levels), &progress::of_stages());
        let page = PeoplesGames { run: &run, game, people, band: self.band.band, conditions, progress }.page()?;
        folder.write(&page.files())?;
        note(format_args!("Wrote {} and README.md beside it.", out.join("index.html").display()));
        Ok(Status::Success)
    }
}
