//! `halma-plot`: charts and board diagrams as SVG, PNG or PDF.

mod atlas;
mod board;
mod game;
mod look;
mod studies;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use halma_analysis::{length, standings};
use halma_lab::app::Status;
use halma_lab::options::CommonOptions;
use halma_lab::runs::{self, BandOption};

const EXAMPLES: &str = "Examples:
  halma-tournament run --game star2 --player medium --player hard --games 400 --out duel
  halma-plot length duel --out length.svg
  halma-plot cross-table duel --out cross-table.svg
  halma-plot ratings duel --theme dark --size 1200x675 --out ratings.png
  halma-plot cost duel --out cost.svg
  halma-plot lengths duel --out lengths.svg
  halma-plot first-move duel --out first-move.svg
  halma-plot seats duel --out seats.svg
  halma-plot race duel --out race.svg
  halma-plot lead duel --out lead.svg
  halma-plot calibration duel --out calibration.svg
  halma-plot traffic duel --player hard --out traffic.svg
  halma-plot chains duel --out chains.svg
  halma-plot longest-chain duel --out longest-chain.svg
  halma-plot order duel --goal --out order.svg
  halma-plot review duel 0 --out review.svg
  halma-plot replay duel 0 --out replay.svg
  halma-plot board --game halma8 --position 'o7/1x6/8/3x4/8/5x2/8/8 o' --chain a1-e5 --out jump.svg
  halma-tournament study data/questions/tips-star2.toml --player hard --player card --within 2 --out tips.json
  halma-plot effects tips.json --label hard=Computer --caption 'Moves gained by each tip' --out tips.pdf
  halma-tournament study first-moves --game star2 --player hard --out first-moves.json
  halma-plot first-moves first-moves.json --out first-moves.svg
  halma-plot first-move-boards first-moves.json --out first-move-boards.svg
  halma-plot opening-lines first-moves.json --out opening-lines.svg
  halma-tournament study straggler --game star2 --player hard --out straggler.json
  halma-plot straggler straggler.json --out straggler.svg
  halma-tournament study ladder --game star2 --player hard --out ladder.json
  halma-plot ladder ladder.json --out ladder.svg
  halma-plot ladder-board ladder.json --out ladder-board.svg
  halma-tournament study spoiling --game star2 --player hard --out spoiling.json
  halma-plot spoiling spoiling.json --out spoiling.svg";

/// Draws charts and board diagrams as SVG, PNG or PDF
#[derive(Parser)]
#[command(name = "halma-plot", after_help = EXAMPLES, subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// The file to write: .svg, .png or .pdf; - is SVG on standard output
    #[arg(long, global = true, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The line above the picture, in place of its finding
    #[arg(long, global = true, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    look: look::LookOptions,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Args)]
struct RunInput {
    /// Run folders or games.csv files, which are counted together
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Kind {
    /// The distribution of game length for each player, with the unfinished games
    Length {
        #[command(flatten)]
        input: RunInput,
        #[command(flatten)]
        band: BandOption,
    },
    /// Each player's score against each other
    CrossTable(RunInput),
    #[command(flatten)]
    Atlas(atlas::Kind),
    /// A position, with chains drawn on it
    Board(board::Arguments),
    #[command(flatten)]
    Study(studies::Kind),
    /// One game's evaluation by move and its largest mistakes, also as a table; without --out, the table alone
    Review(game::ReviewArguments),
    /// One game as an animation that plays in a browser
    Replay(game::ReplayArguments),
}

fn main() -> ExitCode {
    halma_lab::app::run(|Arguments { kind, out, title, look, common }| {
        common.start_threads()?;
        let ((style, out), title) = (look.prepare(out.as_deref())?, title.unwrap_or_default());
        if let Kind::Review(review) = &kind {
            return style.draw(|| review.run(out.as_ref(), &title, common.format)).map(|()| Status::Success);
        }
        let out = out.context("name the picture's file with --out FILE.svg, .png or .pdf")?;
        ensure!(out.is_svg() || !matches!(kind, Kind::Replay(_)), "a replay is an animation, which only SVG can hold");
        let (svg, method) = style.draw(|| draw(kind, &title, common.seed))?;
        style.labels.check().map_err(anyhow::Error::msg).context("--label")?;
        let (file, bytes) = out.with(svg)?;
        file.write(bytes)?;
        if !method.is_empty() && !file.is_stdout() {
            halma_lab::output::print(format_args!("{method}\n"))?;
        }
        Ok(Status::Success)
    })
}

/// The picture, and the text that goes with it. An empty title gives way to the finding.
fn draw(kind: Kind, title: &str, seed: u64) -> Result<(String, String)> {
    let figure = match kind {
        Kind::Length { input, band } => {
            length::figure("length", title, &runs::open_compact(&input.runs)?.lengths()?, Some(band.band))
        }
        Kind::CrossTable(input) => {
            standings::figure("cross-table", title, &runs::open_compact(&input.runs)?.cross_table()?)
        }
        Kind::Review(_) => unreachable!("a review writes its own results"),
        Kind::Replay(arguments) => arguments.draw(title)?,
        Kind::Study(kind) => studies::draw(kind, title)?,
        Kind::Atlas(kind) => atlas::draw(kind, title, seed)?,
        Kind::Board(arguments) => return Ok((board::draw(&arguments, title)?, String::new())),
    };
    Ok((figure.svg, figure.method))
}
