//! `halma-verify replay`: whether every move of a list is legal, and who wins.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use halma_lab::app::{self, Status};
use halma_lab::output::{Format, Table};
use halma_lab::position::PositionFlags;
use halma_lab::{files, move_list};
use halma_rules::{Game, GameEnd, Marks, listed_moves};
use serde_json::json;

/// Play through a list of moves, checking each one
#[derive(Args)]
pub(crate) struct Arguments {
    /// Moves separated by white space or commas, with # before a comment; - is standard input
    #[arg(value_name = "FILE")]
    moves: PathBuf,
    /// Have only o on the board, making every move
    #[arg(long)]
    solo: bool,
    /// Start from the position in this file
    #[arg(long, value_name = "FILE")]
    position_file: Option<PathBuf>,
    #[command(flatten)]
    start: PositionFlags,
}

impl Arguments {
    pub(crate) fn run(self, game: Game, format: Format) -> Result<Status> {
        ensure!(
            !self.moves.is_dir(),
            "{0} is a folder; to referee a run, use halma-verify run {0}",
            self.moves.display()
        );
        let game = if self.solo { game.solo() } else { game };
        ensure!(self.position_file.as_ref() != Some(&self.moves), "the moves and the position need a file each");
        let mut position = self.start.read(&game, self.position_file.as_deref(), true)?.position;
        let (name, list) = (files::input_name(&self.moves), files::read_list(&self.moves)?);
        if listed_moves(&list).next().is_none() {
            app::note(format_args!("warning: {name} has no moves in it"));
        }
        let (_, illegal) = move_list::play(&game, &mut position, &name, &list)?;

        let (plies, end) = (position.plies(), game.result(&position));
        let winner = end.and_then(GameEnd::winner).map(|seat| seat.to_string());
        let ending = end.map_or("the game is not over".into(), |end| end.to_string());
        let text = format!("{}\nLegal plies: {plies}; {ending}.\n", game.picture(&position, Marks::default()));
        let last = game.position_text(&position);
        let mut table = Table::new(["plies", "winner", "position", "illegal"]);
        let culprit = illegal.as_ref().map_or("", |illegal| illegal.text);
        table.push_plain([&plies.to_string(), winner.as_deref().unwrap_or(""), &last, culprit]);
        format.print(&json!({"plies": plies, "winner": winner, "position": last, "illegal": illegal}), &table, text)?;

        let Some(illegal) = illegal else {
            return Ok(Status::Success);
        };
        app::note(format_args!("{name}: {illegal}"));
        Ok(Status::CheckFailed)
    }
}
