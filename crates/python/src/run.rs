//! Reading a run folder: its games, plies and ratings.

use std::path::PathBuf;

use halma_arena::{GameRecord, GamesReader, Standings, StoredGame};
use halma_reporting::atlas::{Anchor, ratings_figure};
use halma_stats::{Estimate, Ratings};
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

    fn standings(&self, py: Python<'_>, anchor: Option<&str>, elo: f64) -> PyResult<(Standings, Anchor)> {
        let standings = Work::new().run(py, 1, || self.0.standings())?.map_err(refusal)?;
        let labels = standings.table().labels();
        let player = match anchor {
            _ if !elo.is_finite() => return Err(refusal("the anchor's rating must be a finite number")),
            None => Ratings::fit(&standings.outcomes()).map_or(0, |fit| fit.best_anchor()),
            Some(name) => {
                let absent = || refusal(format!("the run has no player {name:?}; it has {}", labels.join(", ")));
                labels.iter().position(|label| label == name).ok_or_else(absent)?
            }
        };
        Ok((standings, Anchor::at(player, elo)))
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(path: PathBuf) -> PyResult<Run> {
        halma_arena::Run::open(&path).map(|run| Run(Box::new(run))).map_err(refusal)
    }

    fn game(&self) -> Option<Game> {
        self.0.tournament.as_ref().map(|tournament| Game::of(tournament.game().clone()))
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
        let (standings, anchor) = self.standings(py, anchor, elo)?;
        let (table, fit) = (standings.table(), Ratings::fit(&standings.outcomes()));
        let parts = |Estimate { value, low, high }| (value, low, high);
        let row = |(player, label): (usize, &String)| {
            let rating = fit.as_ref().zip(anchor.player).and_then(|(fit, anchor)| fit.difference(player, anchor));
            let total = table.total(player);
            (label.clone(), rating.map(|rating| parts(rating.shifted(elo))), total.score().map(parts), total.games)
        };
        Ok(table.labels().iter().enumerate().map(row).collect())
    }

    fn chart(&self, py: Python<'_>, anchor: Option<&str>, elo: f64) -> PyResult<String> {
        let (standings, anchor) = self.standings(py, anchor, elo)?;
        Ok(ratings_figure("ratings", "", &standings, anchor).svg)
    }
}
