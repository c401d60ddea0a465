//! The labelled positions of `master`'s training games, as arrays.

use std::path::PathBuf;

use halma_players::{LabelledPly, TrainingSettings, Weights};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::filled;
use crate::game::Game;
use crate::work::{Work, thread_count};
use crate::{refusal, seed_of, within};

/// Their positions take about 2 GB until they are arrays.
const MOST_GAMES: i128 = 20_000;

#[pyfunction]
pub(crate) fn self_play<'py>(
    py: Python<'py>,
    game: &Game,
    weights: Option<PathBuf>,
    numbers: (i128, i128),
    nodes: i128,
    seed: i128,
    threads: Option<i128>,
) -> PyResult<Bound<'py, PyDict>> {
    let weights = weights.map_or_else(|| Ok(Weights::built_in(&game.inner)), |path| Weights::read(&path, &game.inner));
    let weights = weights.map_err(refusal)?;
    let (first, games): (u64, u64) =
        (within("first", numbers.0, 0..=1 << 40)?, within("games", numbers.1, 1..=MOST_GAMES)?);
    let settings = TrainingSettings::new(games, within("nodes", nodes, 1..=1 << 40)?, seed_of(seed)?);
    let work = Work::new();
    let stop = work.stop.clone();
    let play = || weights.labelled_games(&game.inner, &settings, first..first + games, &stop);
    let plies = work.run(py, thread_count(threads)?, play)?;

    let (encoding, arrays) = (&game.encoding, PyDict::new(py));
    let planes = filled(py, &[&[plies.len()][..], &encoding.shape()].concat(), |all| {
        for (LabelledPly { position, .. }, planes) in
            plies.iter().zip(all.chunks_mut(encoding.shape().iter().product()))
        {
            encoding.draw(position, position.mover(), planes);
        }
    })?;
    arrays.set_item("planes", planes)?;
    macro_rules! column {
        ($name:literal, $value:expr) => {
            arrays.set_item($name, PyArray1::from_iter(py, plies.iter().map($value)))?
        };
    }
    column!("game", |ply| ply.game as i64);
    column!("ply", |ply| ply.position.plies() as i32);
    column!("seat", |ply| ply.position.mover().index() as i8);
    column!("action", |ply| encoding.action(ply.position.mover(), ply.best));
    column!("played", |ply| encoding.action(ply.position.mover(), ply.played));
    column!("score", |ply| ply.lead);
    column!("moves_to_go", |ply| ply.moves_to_go);
    column!("result", |ply| ply.winner.map_or(0i8, |winner| if winner == ply.position.mover() { 1 } else { -1 }));
    column!("margin", |ply| ply.margin.map_or(f32::NAN, |margin| margin as f32));
    Ok(arrays)
}
