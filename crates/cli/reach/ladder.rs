//! `halma-reach ladder`: the quickest way to build a ladder on the diagonal and climb it.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_analysis::best_turn;
use halma_lab::out_file::{OutFile, check_folder, deliver};
use halma_lab::output::{Format, Table};
use halma_lab::search::SearchOptions;
use halma_rules::Game;
use halma_solve::reach::ladder::Ladder;
use serde_json::json;

/// Find the fewest moves in which a lone side builds a ladder on the diagonal and climbs it from a1
#[derive(Args)]
#[command(after_help = "Examples:\n  halma-reach ladder | halma-verify replay --solo -")]
pub(crate) struct Arguments {
    /// Positions to try, before giving only a lower bound
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    work_limit: u64,
    /// Write ladder.txt and ladder.svg in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: SearchOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &Game, format: Format) -> Result<()> {
        self.out.as_deref().map(check_folder).transpose()?;
        let paths = self.out.iter().flat_map(|folder| ["ladder.txt", "ladder.svg"].map(|name| folder.join(name)));
        let files = paths.map(|path| OutFile::new(&path)).collect::<Result<Vec<_>>>()?;
        let ladder = Ladder::search(game, self.work_limit, &self.limits.control(None)?)?;
        let moves = ladder.line.as_ref().map(|line| &line.moves);
        let listed = moves.into_iter().flatten();

        // The text is a move list, with the findings as comments.
        let mut text =
            format!("# {}\n", best_turn::ladder_summary(&ladder).replace(". ", ".\n# ").replace(": ", ":\n# "));
        text.extend(listed.clone().map(|chosen| format!("{chosen}\n")));
        let mut table = Table::new(["length", "optimal", "lower_bound", "moves"]);
        table.push_plain([
            moves.map_or(String::new(), |moves| moves.len().to_string()),
            moves.is_some().to_string(),
            ladder.lower_bound.to_string(),
            itertools::join(listed, " "),
        ]);
        let json = json!({"moves": moves, "optimal": moves.is_some(), "lower_bound": ladder.lower_bound});
        let contents = best_turn::ladder_diagram("ladder", &ladder).map(|figure| [text.clone(), figure.svg]);
        deliver(files.iter().zip(contents.into_iter().flatten()), || format.print(&json, &table, &text))
    }
}
