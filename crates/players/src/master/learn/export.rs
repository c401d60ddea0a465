//! The games of self-play as plain labelled positions, for other learners than `master`'s own.

use halma_rules::{Game, Move, Position, Seat};

use super::self_play::{PlayedOut, Ply};
use crate::master::weights::MOVE;

/// A position that `master` searched in self-play, before any army had arrived.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LabelledPly {
    /// The number of its game.
    pub game: u64,
    /// The position.
    pub position: Position,
    /// The move that the search chose.
    pub best: Move,
    /// The move that was played. Some are drawn by lot, or are a sparring partner's.
    pub played: Move,
    /// The mover's lead in moves, in the search's opinion.
    pub lead: f32,
    /// The moves that the mover still needs, in the search's opinion.
    pub moves_to_go: f32,
    /// The seat that arrived first, if one did.
    pub winner: Option<Seat>,
    /// The moves that the nearest rival needed in all, less the mover's, if both were played home.
    pub margin: Option<i32>,
}

/// A position has no label if the search gave no lead: in the levels' endgame, or with a forced end while in touch.
pub(super) fn labelled(game: &Game, number: u64, PlayedOut { plies, arrivals, .. }: &PlayedOut) -> Vec<LabelledPly> {
    let moves_of = |seat: Seat| {
        let &(_, last) = arrivals.iter().find(|&&(arrived, _)| arrived == seat)?;
        Some(plies[..=last].iter().filter(|ply| ply.position.mover() == seat).count() as i32)
    };
    let margin_of =
        |seat| Some(game.seats().filter(|&rival| rival != seat).filter_map(moves_of).min()? - moves_of(seat)?);
    let margins: Vec<_> = game.seats().map(margin_of).collect();
    let (winner, last) = arrivals.first().copied().unzip();
    let label = |&Ply { position, played, best, standing, is_decided }: &Ply| {
        let standing = standing.filter(|standing| standing.is_race || !is_decided)?;
        let [lead, moves_to_go] = [standing.lead(), standing.moves_to_go].map(|amount| amount as f32 / MOVE as f32);
        let margin = margins[position.mover().index()];
        Some(LabelledPly { game: number, position, best: best?, played, lead, moves_to_go, winner, margin })
    };
    plies[..last.map_or(plies.len(), |last| last + 1)].iter().filter_map(label).collect()
}
