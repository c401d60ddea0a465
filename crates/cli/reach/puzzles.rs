//! `halma-reach puzzles`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use halma_analysis::puzzles::{self, Puzzle};
use halma_analysis::sample::Sample;
use halma_lab::app::note;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::ForceOption;
use halma_lab::output::Table;
use halma_lab::report_folder::ReportFolder;
use halma_lab::runs;
use itertools::Itertools;
use serde_json::json;

/// Enough for the most puzzles, in a few seconds.
const MOST_GAMES: usize = 10_000;

/// Find "best jump" puzzles in the games of runs
#[derive(Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Run folders or games.csv files
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// How many puzzles to find, up to 1000
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Write a page with pictures and hidden answers, and puzzles.json, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
}

impl Arguments {
    pub(crate) fn run(&self, options: &GameOptions, common: &CommonOptions) -> Result<()> {
        let run = runs::open_all(&self.runs)?;
        let game = runs::game(&run, options)?;
        let folder = self.out.as_deref().map(|out| ReportFolder::open(out, &self.force)).transpose()?;
        common.start_threads()?;
        let everyone = run.pool(&[run.levels(), vec!["*".into()]].concat());
        let sample = Sample::draw(&run, &game, &everyone, MOST_GAMES, common.seed)?;
        let found = puzzles::find(&game, &sample.games, self.count.into(), common.seed);
        ensure!(!found.is_empty(), "no position of these {} games makes a puzzle", sample.games.len());
        if found.len() < self.count.into() {
            note(format_args!("warning: these {} games give only {} puzzles", sample.games.len(), found.len()));
        }
        let record = |puzzle: &Puzzle| {
            json!({
                "position": game.position_text(&puzzle.position), "move": game.board().path_text(&puzzle.route),
                "gain": puzzle.gain, "next_gain": puzzle.next_gain, "difficulty": puzzle.difficulty,
                "missed": puzzle.was_missed, "game": puzzle.game, "ply": puzzle.ply,
            })
        };
        let records = found.iter().map(record).collect_vec();
        let written = folder.map_or(Ok(()), |folder| {
            let mut files = halma_reporting::puzzle_page(&game, &found).files();
            files.push(("puzzles.json".into(), format!("{:#}\n", json!(records))));
            folder.write(&files)
        });
        let table = Table::of_records(&records);
        written.and(common.format.print(&records, &table, &table))
    }
}
