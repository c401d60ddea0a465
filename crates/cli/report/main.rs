//! `halma-report`: check every claim, and write the evidence as Markdown and HTML.

mod atlas;
mod compose;
mod html;
mod markdown;
mod reach;
mod records;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use halma_analysis::claims::levels_section;
use halma_analysis::document::Document;
use halma_analysis::review;
use halma_lab::app::{self, Status};
use halma_lab::claims::{self, ClaimsOptions};
use halma_lab::files::{prepare_folder, write_text};
use halma_lab::options::CommonOptions;
use halma_lab::output::Table;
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
        let (claims, lab) = claims.load(common.seed)?;
        prepare_folder(&out)?;
        common.start_threads()?;
        // The path changes no result, and the report must not differ by processor.
        let backend = Game::new("halma", Rules::default())?.backend();
        app::note(format_args!("Checking the claims, with the {backend} move generator."));

        let findings = claims::check(claims.iter(), &lab)?;
        app::note(format_args!("Playing the games of the atlas."));
        let atlas = atlas::chapter(&lab, scale)?;
        let further = vec![review::section(&lab)?, levels_section(&lab)?, reach::section()?, records::section()?];
        write(&out, &compose::report(&findings, &lab, atlas, further))?;
        app::note(format_args!("Wrote {} and README.md beside it.", out.join("index.html").display()));
        claims::print(&findings, common.format)?;
        Ok(Status::Success)
    })
}

/// Makes every file's text before writing the first, so that a failure leaves an older report whole.
fn write(folder: &Path, document: &Document) -> Result<()> {
    let mut files = Vec::new();
    for figure in document.figures() {
        let mut data = Table::new(&figure.data.header);
        figure.data.rows.iter().for_each(|row| data.push(row));
        files.push((folder.join(format!("{}.svg", figure.name)), figure.svg.clone()));
        files.push((folder.join(format!("{}.csv", figure.name)), data.to_csv()?));
    }
    files.push((folder.join("README.md"), markdown::render(document)));
    files.push((folder.join("index.html"), html::render(document)));
    for (path, _) in &files {
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    }
    files.iter().try_for_each(|(path, text)| write_text(path, text))
}
