//! `halma-report`: check every claim, and write the evidence as Markdown and HTML.

mod games;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use halma_claims::Conditions;
use halma_claims::Library;
use halma_experiments::question::QuestionFolder;
use halma_lab::app::{self, Status};
use halma_lab::claims::{self, ClaimsOptions};
use halma_lab::options::CommonOptions;
use halma_lab::out_file::{self, ForceOption};
use halma_lab::progress;
use halma_lab::report_folder::ReportFolder;
use halma_rules::{Game, Rules};

const EXAMPLES: &str = "Examples:
  halma-report
  halma-report --games 20 --out quick
  halma-report --fresh --out again
  halma-tournament run --game star2 --player beginner --player easy --games 10 --out games
  halma-report games --out about";

/// Writes the report: guides to Halma and Chinese Checkers, published claims checked, a strategy atlas and records.
///
/// With a RUN, it writes a page about those games in its place, and --player names whom that is about.
///
/// The folder gets each page as Markdown and as HTML, starting from README.md and index.html, and an SVG and a CSV file
/// for each figure, in DIR/figures. The same options give the same bytes.
#[derive(Parser)]
#[command(name = "halma-report", after_help = EXAMPLES)]
struct Arguments {
    /// The folder to write in [default: reports, or with a RUN games-report]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    games: games::Arguments,
    /// Multiplies the number of games in the atlas, by 0.001 to 1000; --games overrides it
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    scale: f64,
    /// Play the stored experiments again, into DIR/answers; this takes some minutes, and goes on from where it was stopped
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    claims: ClaimsOptions,
    #[command(flatten)]
    common: CommonOptions,
}

fn main() -> ExitCode {
    app::run(|Arguments { out, games, scale, fresh, force, claims, common }| {
        if games.are_given() {
            ensure!(!fresh && scale == 1.0, "--fresh and --scale are for the report without a RUN");
            let out = out.unwrap_or("games-report".into());
            return games.run(&ReportFolder::open(&out, &force)?, &out, &claims, &common);
        }
        let out = out.unwrap_or("reports".into());
        ensure!((0.001..=1000.0).contains(&scale), "--scale must be from 0.001 to 1000");
        let (claims, mut conditions) = claims.load(common.seed)?;
        let folder = ReportFolder::open(&out, &force)?;
        common.start_threads()?;
        // The path changes no result, and the report must not differ by processor.
        let backend = Game::new("halma", Rules::default())?.backend();
        app::note(format_args!("Checking the claims, with the {backend} move generator."));

        if fresh {
            conditions.answers = Some(Arc::new(answer_again(&conditions, &out.join("answers"))?));
        }
        let findings = claims::check(claims.iter(), &conditions)?;
        app::note(format_args!("Playing the games of the atlas."));
        let written = folder.write(&halma_reporting::report(&findings, &conditions, scale)?.files());
        if written.is_ok() {
            app::note(format_args!("Wrote {} and README.md beside it.", out.join("index.html").display()));
        }
        written.and(claims::print(&findings, common.format)).map(|()| Status::Success)
    })
}

fn answer_again(conditions: &Conditions, folder: &Path) -> Result<Library> {
    out_file::check_folder(folder)?;
    Library::stored().ask_again(conditions, |name, plan| {
        app::note(format_args!("Playing {name}."));
        let file = format!("{name}.json");
        let games = QuestionFolder::open(&QuestionFolder::of_answer(&folder.join(&file)), plan, None);
        let answer = games.and_then(|games| games.answer(&progress::of_question())).with_context(|| name.to_owned())?;
        out_file::write_all(folder, &[(file, answer.to_json())]).map(|()| answer)
    })
}
