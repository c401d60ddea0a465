//! More of a treatment's games than its one effect.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use halma_arena::{ArenaError, CrossTable, GameResult, GameStore, Tally, Tournament};
use halma_stats::Mean;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::question::rotations::moves_needed;
use crate::question::{TREATED, UNTREATED};

/// The moves of a line of play.
const LINE_MOVES: usize = 3;

/// The treated side's games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Detail {
    /// How they ended.
    pub tally: Tally,
    /// How many moves sooner than its opponent it got home.
    pub lead: Mean,
    /// The moves that it needed.
    pub own: Mean,
    /// The moves that its opponent needed.
    pub rival: Mean,
    /// How the first mover began, the commonest line first.
    #[serde(skip)]
    pub(super) lines: Vec<String>,
}

impl Detail {
    pub(in crate::question) fn of(store: &GameStore, tournament: &Tournament) -> Result<Detail, ArenaError> {
        let mut games = Vec::new();
        let mut lines = BTreeMap::new();
        store.play(tournament, &mut |game| {
            games.push((game.result.clone(), moves_needed(game)));
            *lines.entry(game.moves.split(' ').step_by(2).take(LINE_MOVES).join(" ")).or_insert(0) += 1;
        })?;
        let lines = lines.into_iter().sorted_by_key(|&(_, games)| Reverse(games)).map(|(line, _)| line).collect();
        Ok(Detail { lines, ..Detail::of_games(games) })
    }

    /// Each game comes with the moves that the treated side and its opponent needed.
    pub(super) fn of_games(games: impl IntoIterator<Item = (GameResult, Option<[f64; 2]>)>) -> Detail {
        let mut detail = Detail::default();
        let mut table = CrossTable::new(vec![TREATED.into(), UNTREATED.into()]);
        for (result, needed) in games {
            table.add(&result);
            if let Some([own, rival]) = needed {
                detail.lead.add(rival - own);
                detail.own.add(own);
                detail.rival.add(rival);
            }
        }
        let means = if table.repeats() > 0 { Detail::default() } else { detail };
        Detail { tally: table.total(0), ..means }
    }
}
