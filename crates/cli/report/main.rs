//! `halma-report`: check every claim, and write the evidence as Markdown and HTML.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use clap::Parser;
use halma_lab::app::{self, Status};
use halma_lab::claims::{self, ClaimsOptions};
use halma_lab::options::CommonOptions;
use halma_lab::out_file::{self, OutFile};
use halma_rules::{Game, Rules};

const EXAMPLES: &str = "Examples:
  halma-report
  halma-report --games 20 --out quick";

/// Checks the claims of two published pages about Halma, and writes a report with the evidence and a strategy atlas.
///
/// The folder gets README.md, index.html, and an SVG and a CSV file for each figure. The same options give the same
/// bytes.
#[derive(Parser)]
#[command(name = "halma-report", after_help = EXAMPLES)]
struct Arguments {
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Multiplies the number of games in the atlas, by 0.001 to 1000; --games overrides it
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    scale: f64,
    #[command(flatten)]
    claims: ClaimsOptions,
    #[command(flatten)]
    common: CommonOptions,
}

fn main() -> ExitCode {
    app::run(|Arguments { out, scale, claims, common }| {
        ensure!((0.001..=1000.0).contains(&scale), "--scale must be from 0.001 to 1000");
        let (claims, conditions) = claims.load(common.seed)?;
        out_file::check_folder(&out)?;
        ["README.md", "index.html"].iter().try_for_each(|name| OutFile::new(&out.join(name)).map(drop))?;
        common.start_threads()?;
        // The path changes no result, and the report must not differ by processor.
        let backend = Game::new("halma", Rules::default())?.backend();
        app::note(format_args!("Checking the claims, with the {backend} move generator."));

        let findings = claims::check(claims.iter(), &conditions)?;
        app::note(format_args!("Playing the games of the atlas."));
        let written = out_file::write_all(&out, &halma_reporting::report(&findings, &conditions, scale)?.files());
        if written.is_ok() {
            app::note(format_args!("Wrote {} and README.md beside it.", out.join("index.html").display()));
        }
        written.and(claims::print(&findings, common.format)).map(|()| Status::Success)
    })
}
