//! The options that the searches for a transfer and for a shortest game share.

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use halma_rules::{Game, Position};
use halma_solve::exact::Bounds;
use halma_solve::{Control, anneal};

use crate::answer::Answer;
use crate::proof;

#[derive(Args)]
pub(crate) struct Method {
    /// Search by annealing for a line of at most this length, until one is found or --seconds have passed
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    pub(crate) length: Option<u16>,
    /// Only prove that no line is shorter than this
    #[arg(long, value_name = "N", conflicts_with = "length")]
    pub(crate) bound: Option<usize>,
}

impl Method {
    /// Anneals if a length is given, and otherwise runs the exact search.
    pub(crate) fn search<'a>(
        &self,
        (game, start, jumps_only): (&'a Game, Position, bool),
        seed: u64,
        control: Control,
        exact: impl FnOnce(&Control) -> Result<Bounds>,
    ) -> Result<Answer<'a>> {
        let Some(length) = self.length.map(usize::from) else {
            let bounds = exact(&self.bound.into_iter().fold(control, Control::with_bound))?;
            return Ok(proof::answer(game, start, jumps_only, bounds));
        };
        // Each open cell of a goal takes a turn of its seat.
        let open = game.seats().map(|seat| (game.goal(seat) - start.army(seat)).len()).min().unwrap_or(0);
        let least = (open * game.seats().len() + 1).saturating_sub(game.seats().len());
        ensure!(length >= least, "--length: a move for each cell of the goal already makes {least}");
        let moves = anneal::line(game, &start, length, seed, &control)?;
        Ok(Answer { game, start, jumps_only, moves, lower_bound: Some(least), covers: proof::covers(game) })
    }
}
