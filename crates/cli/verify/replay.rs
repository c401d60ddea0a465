//! `halma-verify replay`: whether every move of a list is legal, and who wins.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use halma_formats::Replay;
use halma_lab::app::{self, Status};
use halma_lab::files;
use halma_lab::move_list::MoveListOptions;
use halma_lab::options::GameOptions;
use halma_lab::output::{Format, Table};
use halma_rules::{GameEnd, Marks};
use serde_json::json;

/// Play through a list of moves, checking each one
#[derive(Args)]
pub(crate) struct Arguments {
    /// A list of moves, in any of the spellings of docs/rules.md; - is standard input
    #[arg(value_name = "FILE")]
    moves: PathBuf,
    #[command(flatten)]
    reading: MoveListOptions,
}

impl Arguments {
    pub(crate) fn run(self, options: &GameOptions, format: Format) -> Result<Status> {
        ensure!(
            !self.moves.is_dir(),
            "{0} is a folder; to referee a run, use halma-verify run {0}",
            self.moves.display()
        );
        let (game, _, Replay { end: position, moves, illegal, .. }) = self.reading.play(&self.moves, options)?;
        let name = files::input_name(&self.moves);
        if moves.is_empty() && illegal.is_none() {
            app::note(format_args!("warning: {name} has no moves in it"));
        }

        let (plies, end) = (position.plies(), game.result(&position));
        let winner = end.and_then(GameEnd::winner).map(|seat| seat.to_string());
        let ending = end.map_or("the game is not over".into(), |end| end.to_string());
        let text = format!("{}\nLegal plies: {plies}; {ending}.\n", game.picture(&position, Marks::default()));
        let last = game.position_text(&position);
        let mut table = Table::new(["plies", "winner", "position", "illegal"]);
        let culprit = illegal.as_ref().map_or("", |illegal| &illegal.text);
        table.push_plain([&plies.to_string(), winner.as_deref().unwrap_or(""), &last, culprit]);
        format.print(&json!({"plies": plies, "winner": winner, "position": last, "illegal": illegal, "result": end.map(|end| end.to_string())}), &table, text)?;

        let Some(illegal) = illegal else {
            return Ok(Status::Success);
        };
        app::note(format_args!("{name}: {illegal}"));
        Ok(Status::CheckFailed)
    }
}
