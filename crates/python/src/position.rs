//! `Position`: a value that never changes, with the game that it belongs to.

use halma_charts::Diagram;
use halma_formats::MoveFile;
use halma_rules::{Cell, GameEnd, Marks, Move};
use halma_solve::reach::{Reach, WORK_LIMIT};
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::{Array, filled};
use crate::game::{Game, hash_of};
use crate::reward::reward;
use crate::{plain, refusal, within};
use halma_rules::GameState;

#[pyclass(frozen, module = "halma_lab")]
pub(crate) struct Position {
    #[pyo3(get)]
    pub(crate) game: Py<Game>,
    pub(crate) episode: Box<GameState>,
    /// Under rules that look back, where the game began and the moves since.
    line: Option<Box<(halma_rules::Position, Vec<Move>)>>,
}

impl Position {
    pub(crate) fn new(game: Py<Game>, position: halma_rules::Position) -> Position {
        let line = game.get().looks_back.then(|| Box::new((position, Vec::new())));
        Position { episode: Box::new(GameState::new(&game.get().inner, position)), game, line }
    }

    pub(crate) fn inner(&self) -> &halma_rules::Position {
        self.episode.position()
    }

    fn rules(&self) -> &halma_rules::Game {
        &self.game.get().inner
    }

    pub(crate) fn of_game(&self, game: &Game) -> PyResult<halma_rules::Position> {
        let foreign = || refusal(format!("the position is of {}, not of {}", self.rules(), game.inner));
        game.__eq__(self.game.get()).then(|| *self.inner()).ok_or_else(foreign)
    }

    pub(crate) fn after(&self, py: Python<'_>, chosen: Move) -> Position {
        let (mut episode, mut line) = (self.episode.clone(), self.line.clone());
        episode.play(self.rules(), chosen);
        line.iter_mut().for_each(|line| line.1.push(chosen));
        Position { game: self.game.clone_ref(py), episode, line }
    }

    /// A legal move, from its text in any spelling or from its action.
    pub(crate) fn legal(&self, given: &Bound<'_, PyAny>) -> PyResult<Move> {
        let (game, rules, position) = (self.game.get(), self.rules(), self.inner());
        if let Ok(text) = given.cast::<PyString>() {
            let (text, cell) = (text.to_str()?, |name| rules.board().cell_named(name));
            // Nearly every move comes from `moves`, so that spelling is tried before the whole grammar.
            let usual = text.split_once('-').and_then(|(from, to)| Some(Move { from: cell(from)?, to: cell(to)? }));
            let listed = usual
                .filter(|&usual| !usual.is_pass() && game.listed(position).list.iter().any(|legal| legal == usual));
            let read = listed.map_or_else(|| MoveFile::new(text).one_move(rules, position), Ok);
            return read.map_err(|cause| refusal(format!("{text:.60}: {cause}")));
        }
        let Ok(action) = given.extract() else {
            let kind = given.get_type().name()?;
            return Err(PyTypeError::new_err(format!("a move is a str, or an int for its action, not {kind}")));
        };
        game.legal_move(position, &game.listed(position).list, action).map_err(refusal)
    }
}

#[pymethods]
impl Position {
    #[getter]
    fn mover(&self) -> char {
        self.inner().mover().letter()
    }

    #[getter]
    fn plies(&self) -> u32 {
        self.inner().plies()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.rules().is_over(self.inner())
    }

    #[getter]
    fn winner(&self) -> Option<char> {
        self.rules().result(self.inner()).and_then(GameEnd::winner).map(|seat| seat.letter())
    }

    #[getter]
    fn result(&self) -> Option<String> {
        self.rules().result(self.inner()).map(|end| end.to_string())
    }

    fn rewards(&self) -> Vec<f32> {
        self.rules().seats().map(|seat| reward(self.rules(), self.episode.position(), seat)).collect()
    }

    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (board, pieces) = (self.rules().board(), PyDict::new(py));
        for cell in board.in_reading_order(self.inner().occupied()) {
            pieces.set_item(board.name(cell), self.inner().piece_at(cell).map(|seat| seat.letter()))?;
        }
        Ok(pieces)
    }

    fn moves(&self, py: Python<'_>) -> Vec<Py<PyString>> {
        let scratch = &mut *self.game.get().listed(self.inner());
        scratch.texts.resize_with(Cell::COUNT * Cell::COUNT, || None);
        let text = |chosen: Move| {
            let kept = &mut scratch.texts[chosen.from.index() * Cell::COUNT + chosen.to.index()];
            kept.get_or_insert_with(|| PyString::new(py, &self.rules().move_text(chosen)).unbind()).clone_ref(py)
        };
        scratch.list.iter().map(text).collect()
    }

    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Position> {
        Ok(self.after(r#move.py(), self.legal(r#move)?))
    }

    fn route(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<&str>> {
        Ok(self.game.get().names(self.rules().route(self.inner(), self.legal(r#move)?).unwrap_or_default()))
    }

    #[pyo3(signature = (cell = None))]
    fn reach<'py>(&self, py: Python<'py>, cell: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let (rules, position) = (self.rules(), self.inner());
        let pieces =
            cell.map_or(Ok(position.army(position.mover())), |name| self.game.get().cell(name).map(Into::into))?;
        let mut found = Vec::new();
        for from in rules.board().in_reading_order(pieces) {
            if position.piece_at(from).is_none() {
                return Err(refusal(format!("there is no piece on {}", rules.board().name(from))));
            }
            py.check_signals()?;
            found.push(py.detach(|| Reach::of(rules, position, from, WORK_LIMIT).to_json(rules.board())));
        }
        plain(py, serde_json::Value::from(found))
    }

    #[pyo3(signature = (seat = None))]
    fn planes<'py>(&self, py: Python<'py>, seat: Option<&str>) -> PyResult<Array<'py, i8>> {
        let game = self.game.get();
        let seat = seat.map_or(Ok(self.inner().mover()), |letter| game.seat(letter))?;
        filled(py, &game.encoding.shape(), |planes| game.encoding.draw(self.inner(), seat, planes))
    }

    fn actions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_vec(py, self.legal_actions())
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let mark = |mask: &mut [i8]| self.legal_actions().into_iter().for_each(|action| mask[action as usize] = 1);
        filled(py, &[self.game.get().encoding.actions()], mark)
    }

    fn action_of(&self, r#move: &Bound<'_, PyAny>) -> PyResult<i32> {
        Ok(self.game.get().encoding.action(self.inner().mover(), self.legal(r#move)?))
    }

    fn move_of(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.rules().move_text(self.legal(action)?))
    }

    fn picture(&self) -> String {
        self.rules().picture(self.inner(), Marks::default())
    }

    fn svg(&self) -> String {
        let heading = self.result().unwrap_or_else(|| format!("{} to move", self.mover()));
        Diagram::new(self.rules(), self.inner()).heading(heading).to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.rules().position_text(self.inner())
    }

    fn __repr__(&self) -> String {
        format!("{}.position('{}')", self.game.get().__repr__(), self.__str__())
    }

    fn __eq__(&self, other: &Position) -> bool {
        let is_alike = self.inner().at_ply(0) == other.inner().at_ply(0) && self.line == other.line;
        is_alike && self.game.get().__eq__(other.game.get())
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.inner().at_ply(0))
    }

    fn __reduce__<'py>(this: &Bound<'py, Position>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let (own, rules) = (this.get(), this.get().rules());
        let (start, moves) = own.line.as_ref().map_or((own.inner(), &[][..]), |line| (&line.0, &line.1));
        let state = (own.game.clone_ref(this.py()), rules.position_text(start), start.plies(), rules.moves_text(moves));
        Ok((this.get_type().getattr("_unpickle_1")?, state))
    }

    /// The number in its name is the version of the pickle.
    #[staticmethod]
    fn _unpickle_1(py: Python<'_>, game: Py<Game>, start: &str, plies: i128, moves: &str) -> PyResult<Position> {
        let start = game.get().inner.parse_position(start).map_err(refusal)?;
        let start = Position::new(game, start.at_ply(within("plies", plies, 0..=i32::MAX.into())?));
        moves.split_whitespace().try_fold(start, |position, text| position.play(&PyString::new(py, text)))
    }
}

type Pickled = (Py<Game>, String, u32, String);

impl Position {
    fn legal_actions(&self) -> Vec<i32> {
        let (game, mover) = (self.game.get(), self.inner().mover());
        game.listed(self.inner()).list.iter().map(|chosen| game.encoding.action(mover, chosen)).collect()
    }
}
