//! Reading a run folder: its games, plies and ratings.

use std::path::PathBuf;

use halma_analysis::observe::ratings_figure;
use halma_arena::{Anchor, CrossTable, GameRecord, GamesReader, StoredGame};
use halma_stats::Estimate;
use pyo3::prelude::*;

use crate::game::Game;
use crate::refusal;
use crate::work::Work;

#[pyclass(frozen, module = "halma_lab._native")]
pub(crate) struct Run(Box<halma_arena::Run>);

type Letter = Option<char>;
type GameRow = (u64, Vec<String>, String, Letter, &'static str, u32, String, Letter, Option<String>, Option<String>);
type PlyRow = (u64, u32, char, String, String, String, usize, Letter);
type Interval = Option<(f64, f64, f64)>;

impl Run {
    /// The rows that `add` makes of each game.
    fn rows<T>(&self, py: Python<'_>, add: impl Fn(StoredGame, &mut Vec<T>) -> PyResult<()>) -> PyResult<Vec<T>> {
        let mut rows = Vec::new();
        for game in GamesReader::open(&self.0.path).map_err(refusal)? {
            py.check_signals()?;
            add(game.map_err(refusal)?, &mut rows)?;
        }
        Ok(rows)
    }

    fn cross_table(&self, py: Python<'_>, anchor: Option<&str>, elo: f64) -> PyResult<(CrossTable, Anchor)> {
        if !elo.is_finite() {
            return Err(refusal("the anchor's rating must be a finite number"));
        }
        let table = Work::new().run(py, 1, || self.0.cross_table())?.map_err(refusal)?;
        let absent = |name| refusal(format!("the run has no player {name:?}; it has {}", table.labels().join(", ")));
        let player = anchor.map(|name| table.index_of(name).ok_or_else(|| absent(name))).transpose()?;
        Ok((table, Anchor::at(player, elo)))
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(path: PathBuf) -> PyResult<Run> {
        halma_arena::Run::open(&path).map(|run| Run(Box::new(run))).map_err(refusal)
    }

    fn game(&self) -> Option<Game> {
        self.0.game().cloned().map(Game::of)
    }

    fn games(&self, py: Python<'_>, only_forfeits: bool) -> PyResult<Vec<GameRow>> {
        self.rows(py, |StoredGame { result, start, moves, .. }, rows| {
            let (seat, cause) = result.forfeit.map(|forfeit| (forfeit.seat.letter(), forfeit.cause)).unzip();
            let (winner, ending) = (result.winner.map(|seat| seat.letter()), result.termination.name());
            let draw = result.draw.map(|cause| cause.to_string());
            if seat.is_some() || !only_forfeits {
                rows.push((
                    result.number,
                    result.players,
                    start,
                    winner,
                    ending,
                    result.plies,
                    moves,
                    seat,
                    cause,
                    draw,
                ));
            }
            Ok(())
        })
    }

    fn plies(&self, py: Python<'_>, game: &Game) -> PyResult<Vec<PlyRow>> {
        let game = &game.inner;
        self.rows(py, |stored, rows| {
            let wrong = |cause| refusal(format!("game {}: {cause}", stored.result.number));
            let GameRecord { result, start, moves, .. } = stored.to_record(game).map_err(wrong)?;
            for (ply, (position, chosen)) in (1..).zip(game.turns(start, &moves)) {
                let route = game.route(&position, chosen).filter(|_| chosen.is_jump());
                let (seat, jumps) = (position.mover(), route.map_or(0, |route| route.len() - 1));
                let (player, winner) = (result.players[seat.index()].clone(), result.winner.map(|seat| seat.letter()));
                let (position, chosen) = (game.position_text(&position), game.move_text(chosen));
                rows.push((result.number, ply, seat.letter(), player, position, chosen, jumps, winner));
            }
            Ok(())
        })
    }

    fn ratings(
        &self,
        py: Python<'_>,
        anchor: Option<&str>,
        elo: f64,
    ) -> PyResult<Vec<(String, Interval, Interval, u64)>> {
        let (table, anchor) = self.cross_table(py, anchor, elo)?;
        let ratings = table.ratings(anchor).ratings;
        let parts = |Estimate { value, low, high }| (value, low, high);
        let row = |(player, label): (usize, &String)| {
            let total = table.total(player);
            (label.clone(), ratings[player].map(parts), total.score().map(parts), total.games)
        };
        Ok(table.labels().iter().enumerate().map(row).collect())
    }

    fn chart(&self, py: Python<'_>, anchor: Option<&str>, elo: f64) -> PyResult<String> {
        let (table, anchor) = self.cross_table(py, anchor, elo)?;
        Ok(ratings_figure("ratings", "", &table, anchor).svg)
    }
}
