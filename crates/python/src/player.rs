//! `Player`: a built-in player, or one from a players file.

use std::sync::Mutex;

use halma_players::{Kind, Limits, PlayerSpec, Roster, Score, SearchInfo, turn_rng};
use halma_rules::Move;
use halma_store::MAX_TEXT_BYTES;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::game::{Game, Source};
use crate::position::Position;
use crate::work::Work;
use crate::{refusal, seed_of, within};

#[pyclass(frozen, module = "halma_lab")]
pub(crate) struct Player {
    pub(crate) spec: PlayerSpec,
    /// The player as it was built for the last game that it was asked about.
    built: Mutex<Option<Built>>,
}

type Built = (Py<Game>, Box<dyn halma_players::Player>);

#[pyclass(frozen, get_all, module = "halma_lab")]
pub(crate) struct Line {
    moves: Vec<String>,
    lead: Option<f64>,
    ends_in: Option<i32>,
    win_chance: Option<f64>,
    depth: u32,
    nodes: u64,
}

pub(crate) fn roster(file: Option<std::path::PathBuf>) -> PyResult<Roster> {
    let with_file = |path| Source::File(path).read(MAX_TEXT_BYTES, |text| Roster::default().with_file(text));
    file.map_or_else(|| Ok(Roster::default()), with_file)
}

impl Player {
    /// The player forgets earlier calls, so that the result depends on the arguments alone.
    fn think(&self, py: Python<'_>, position: &Position, seed: u64, lines: usize) -> PyResult<(Move, Vec<SearchInfo>)> {
        let (game, at) = (position.game.get(), position.inner());
        if let Some(end) = game.inner.result(at) {
            return Err(refusal(format!("the game is over: {end}")));
        }
        // It is taken out while it thinks, so that another thread builds its own and never waits.
        let kept = self.built.lock().expect("nothing panics under this lock").take();
        let mut player = match kept.filter(|(known, _)| known.get().__eq__(game)) {
            Some((_, player)) => player,
            None => self.spec.build(&game.inner).map_err(refusal)?,
        };
        let (work, mut limits, mut found) = (Work::new(), Limits::default(), Vec::<SearchInfo>::new());
        (limits.lines, limits.stop) = (lines, Some(work.stop.clone()));
        let mut think = || {
            player.new_game();
            player.think_in(&position.episode, &mut turn_rng(seed, at), &limits, &mut |info| match found
                .get_mut(info.rank - 1)
            {
                Some(earlier) => *earlier = info.clone(),
                None => found.push(info.clone()),
            })
        };
        let chosen = match self.spec.kind() {
            Kind::Master(_) => work.run(py, 1, think)?,
            _ => think(),
        };
        *self.built.lock().expect("nothing panics under this lock") = Some((position.game.clone_ref(py), player));
        Ok((chosen, found))
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (player, *, players_file = None))]
    fn new(player: &str, players_file: Option<std::path::PathBuf>) -> PyResult<Player> {
        Ok(Player { spec: roster(players_file)?.resolve(player).map_err(refusal)?, built: Mutex::default() })
    }

    #[getter]
    fn name(&self) -> &str {
        self.spec.label()
    }

    #[pyo3(signature = (position, seed = 1))]
    fn __call__(&self, py: Python<'_>, position: &Position, seed: i128) -> PyResult<String> {
        Ok(position.game.get().inner.move_text(self.think(py, position, seed_of(seed)?, 1)?.0))
    }

    #[pyo3(signature = (position, lines = 1, seed = 1))]
    fn analyse(&self, py: Python<'_>, position: &Position, lines: i128, seed: i128) -> PyResult<Vec<Line>> {
        if !matches!(self.spec.kind(), Kind::Master(_)) {
            return Err(refusal(format!("{} does not search; only a master has lines", self.name())));
        }
        let line = |SearchInfo { depth, score, nodes, line, win_permille, .. }| {
            let (lead, ends_in) = match score {
                Score::Lead(hundredths) => (Some(f64::from(hundredths) / 100.0), None),
                Score::End(moves) => (None, Some(moves)),
            };
            let moves = line.into_iter().map(|chosen| position.game.get().inner.move_text(chosen)).collect();
            Line {
                moves,
                lead,
                ends_in,
                win_chance: win_permille.map(|chance| f64::from(chance) / 1000.0),
                depth,
                nodes,
            }
        };
        let (_, found) = self.think(py, position, seed_of(seed)?, within("lines", lines, 1..=255)?)?;
        Ok(found.into_iter().map(line).collect())
    }

    fn __repr__(&self) -> String {
        format!("Player({:?})", self.name())
    }

    fn __reduce__<'py>(this: &Bound<'py, Player>) -> PyResult<(Bound<'py, PyAny>, (String, String))> {
        let file = Roster::file_text(std::slice::from_ref(&this.get().spec)).map_err(refusal)?;
        Ok((this.get_type().getattr("_unpickle_1")?, (this.get().name().into(), file)))
    }

    /// The number in its name is the version of the pickle.
    #[classmethod]
    fn _unpickle_1(_: &Bound<'_, PyType>, name: &str, file: &str) -> PyResult<Player> {
        let spec = Roster::default().with_file(file).and_then(|roster| roster.resolve(name)).map_err(refusal)?;
        Ok(Player { spec, built: Mutex::default() })
    }
}

type PickledLine = (Vec<String>, Option<f64>, Option<i32>, Option<f64>, u32, u64);

#[pymethods]
impl Line {
    fn __reduce__<'py>(this: &Bound<'py, Line>) -> PyResult<(Bound<'py, PyAny>, (PickledLine,))> {
        let line = this.get();
        let state = (line.moves.clone(), line.lead, line.ends_in, line.win_chance, line.depth, line.nodes);
        Ok((this.get_type().getattr("_unpickle_1")?, (state,)))
    }

    #[classmethod]
    fn _unpickle_1(_: &Bound<'_, PyType>, state: PickledLine) -> Line {
        let (moves, lead, ends_in, win_chance, depth, nodes) = state;
        Line { moves, lead, ends_in, win_chance, depth, nodes }
    }

    fn __repr__(&self) -> String {
        let score = match (self.lead, self.ends_in) {
            (_, Some(moves)) => format!("ends_in={moves}"),
            (lead, None) => format!("lead={:.2}", lead.unwrap_or_default()),
        };
        format!("<Line {score} depth={}: {}>", self.depth, self.moves.join(" "))
    }
}
