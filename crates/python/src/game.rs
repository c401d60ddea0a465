//! `Game`: a board with its rules, and the readers of positions and move lists.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use halma_arena::Settings;
use halma_formats::{Corner, FileForm, MoveFile, MoveReading, PairOrder, ReadPosition, orient, orient_digits};
use halma_rules::{Assumption, Cell, Move, MoveList, Seat};
use halma_store::{MAX_LIST_BYTES, MAX_TEXT_BYTES, read_text};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::encoding::Encoding;
use crate::position::Position;
use crate::{refusal, within};

/// Text, or the path of a file that holds it.
#[derive(FromPyObject)]
pub(crate) enum Source {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "os.PathLike")]
    File(PathBuf),
}

impl Source {
    /// Gives the text to a reader, whose refusal then names the file.
    pub(crate) fn read<T, E: ToString>(self, limit: u64, reader: impl FnOnce(&str) -> Result<T, E>) -> PyResult<T> {
        match self {
            Source::Text(text) if text.len() as u64 > limit => {
                Err(refusal(format!("the text is larger than the limit of {} MB", limit >> 20)))
            }
            Source::Text(text) => reader(text.trim_start_matches('\u{feff}')).map_err(refusal),
            Source::File(path) => {
                let named = |cause: String| refusal(format!("{}: {cause}", path.display()));
                let text = std::fs::File::open(&path).and_then(|file| read_text(file, limit));
                reader(&text.map_err(|cause| named(cause.to_string()))?).map_err(|cause| named(cause.to_string()))
            }
        }
    }
}

#[pyclass(frozen, module = "halma_lab")]
pub(crate) struct Game {
    pub(crate) inner: Box<halma_rules::Game>,
    pub(crate) encoding: Encoding,
    pub(crate) looks_back: bool,
    scratch: Box<Mutex<Scratch>>,
}

/// What listing moves reuses, since making a string costs more than finding its move.
pub(crate) struct Scratch {
    pub(crate) list: MoveList,
    /// By the cells of each move.
    pub(crate) texts: Vec<Option<Py<PyString>>>,
}

impl Game {
    pub(crate) fn of(inner: halma_rules::Game) -> Game {
        let scratch = Box::new(Mutex::new(Scratch { list: MoveList::new(), texts: Vec::new() }));
        let looks_back = inner.rules().breaks(Assumption::Memoryless).is_some();
        Game { encoding: Encoding::new(&inner), inner: Box::new(inner), looks_back, scratch }
    }

    /// The legal moves. No Python code may run while they are held, since it could ask for them again.
    pub(crate) fn listed(&self, position: &halma_rules::Position) -> MutexGuard<'_, Scratch> {
        let mut scratch = self.scratch.lock().expect("listing does not panic");
        self.inner.list_moves(position, &mut scratch.list);
        scratch
    }

    /// The move of an action, if it is among the position's legal moves.
    pub(crate) fn legal_move(
        &self,
        position: &halma_rules::Position,
        legal: &MoveList,
        action: i128,
    ) -> Result<Move, String> {
        let chosen = self.encoding.decode(position.mover(), action)?;
        if legal.iter().any(|listed| listed == chosen) {
            return Ok(chosen);
        }
        let illegal = |cause| format!("action {action}, {}: {cause}", self.inner.move_text(chosen));
        self.inner.try_play(&mut { *position }, chosen).map(|()| chosen).map_err(illegal)
    }

    pub(crate) fn seat(&self, letter: &str) -> PyResult<Seat> {
        let found = self.inner.seats().find(|seat| letter.eq_ignore_ascii_case(&seat.to_string()));
        found.ok_or_else(|| refusal(format!("the seats of {} are {:?}, not {letter:?}", self.name(), self.seats())))
    }

    pub(crate) fn cell(&self, name: &str) -> PyResult<Cell> {
        self.inner.board().cell_named(name).ok_or_else(|| refusal(format!("{name:?} is no cell of {}", self.name())))
    }

    pub(crate) fn names(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<&str> {
        cells.into_iter().map(|cell| self.inner.board().name(cell)).collect()
    }

    /// In plies.
    pub(crate) fn cap(&self, move_cap: Option<i128>) -> PyResult<u32> {
        let moves: u32 = within("move_cap", move_cap.unwrap_or(self.move_cap().into()), 1..=10_000)?;
        Ok(moves * self.inner.seats().len() as u32)
    }
}

fn corner(name: Option<&str>) -> PyResult<Option<Corner>> {
    name.map(str::parse).transpose().map_err(refusal)
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (name = "halma", rules = ""))]
    fn new(name: &str, rules: &str) -> PyResult<Game> {
        halma_rules::Game::with_flags(name, rules).map(Game::of).map_err(refusal)
    }

    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    #[getter]
    fn rules(&self) -> String {
        self.inner.rules().to_string()
    }

    #[getter]
    fn seats(&self) -> Vec<char> {
        self.inner.seats().map(Seat::letter).collect()
    }

    #[getter]
    fn cells(&self) -> Vec<&str> {
        self.names(self.inner.board().in_reading_order(self.inner.board().cells()))
    }

    #[getter]
    fn move_cap(&self) -> u32 {
        Settings::move_cap_of(&self.inner)
    }

    #[getter]
    fn num_actions(&self) -> usize {
        self.encoding.actions()
    }

    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.encoding.shape().into()
    }

    fn home(&self, seat: &str) -> PyResult<Vec<&str>> {
        Ok(self.names(self.inner.board().in_reading_order(self.inner.home(self.seat(seat)?))))
    }

    fn goal(&self, seat: &str) -> PyResult<Vec<&str>> {
        Ok(self.names(self.inner.board().in_reading_order(self.inner.goal(self.seat(seat)?))))
    }

    fn start(this: Py<Game>) -> Position {
        let start = this.get().inner.start();
        Position::new(this, start)
    }

    #[pyo3(signature = (source, *, to_move = None, ones = "o", ones_home = None, o_home = None))]
    fn position(
        this: Bound<'_, Game>,
        source: Source,
        to_move: Option<&str>,
        ones: &str,
        ones_home: Option<&str>,
        o_home: Option<&str>,
    ) -> PyResult<Position> {
        let (game, rules) = (this.get(), &this.get().inner);
        let read =
            |text: &str| if to_move.is_some() { rules.read_pieces(text) } else { rules.read_position_file(text) };
        let (mut position, form) = source.read(MAX_TEXT_BYTES, read)?;
        if form == FileForm::Digits {
            if ones_home.or(o_home).is_none() {
                return Err(refusal("a digit grid does not say where the homes are; give ones_home=CORNER"));
            }
            position = orient_digits(rules, &position, game.seat(ones)?, corner(ones_home)?).map_err(refusal)?;
        }
        if let Some(home) = corner(o_home)? {
            position = orient(rules, &position, home).map_err(refusal)?;
        }
        if let Some(seat) = to_move {
            position = rules.with_mover(&position, game.seat(seat)?).map_err(refusal)?;
        }
        if form != FileForm::Text {
            for warning in rules.warnings(&position) {
                let py = this.py();
                PyErr::warn(py, &py.get_type::<PyUserWarning>(), &std::ffi::CString::new(warning)?, 1)?;
            }
        }
        Ok(Position::new(this.unbind(), position))
    }

    #[pyo3(signature = (planes, seat = "o"))]
    fn from_planes(this: Bound<'_, Game>, planes: &Bound<'_, PyAny>, seat: &str) -> PyResult<Position> {
        let (game, mover) = (this.get(), this.get().seat(seat)?);
        let planes = this.py().import("numpy")?.call_method1("asarray", (planes, "bool"))?;
        let planes = planes.extract::<PyReadonlyArrayDyn<bool>>()?;
        if planes.shape() != game.encoding.shape() {
            return Err(refusal(format!("the planes must have the shape {:?}", game.observation_shape())));
        }
        let marks: Vec<bool> = planes.as_array().iter().copied().collect();
        let pieces = game.encoding.pieces(&marks, mover);
        if pieces.len() != marks.iter().filter(|&&is_set| is_set).count() {
            return Err(refusal("the planes have a piece off the board"));
        }
        let position = game.inner.set_up(pieces, mover).map_err(refusal)?;
        Ok(Position::new(this.unbind(), position))
    }

    #[pyo3(signature = (source, *, start = None, pairs = None, count_from = 0, o_home = None))]
    fn replay(
        this: Bound<'_, Game>,
        source: Source,
        start: Option<&Position>,
        pairs: Option<&str>,
        count_from: i128,
        o_home: Option<&str>,
    ) -> PyResult<Vec<Position>> {
        let mut reading = MoveReading::default();
        reading.pairs = match pairs {
            None => None,
            Some("row-first") => Some(PairOrder::RowFirst),
            Some("column-first") => Some(PairOrder::ColumnFirst),
            Some(other) => return Err(refusal(format!("pairs is row-first or column-first, not {other:?}"))),
        };
        (reading.counts_from_one, reading.home) =
            (within::<u8>("count_from", count_from, 0..=1)? == 1, corner(o_home)?);
        let (py, game) = (this.py(), this.get());
        let given = start.map(|start| start.of_game(game)).transpose()?;
        let (first, moves): (_, Vec<Move>) = source.read(MAX_LIST_BYTES, |text| {
            let file = MoveFile::new(text);
            let tagged = file.setting().map_err(|cause| cause.to_string())?;
            if let Some((other, _)) = tagged.as_ref().filter(|(other, _)| other.to_string() != game.inner.to_string()) {
                return Err(format!("its tags say that it is a game of {other}, not of {}", game.inner));
            }
            let first = given.or(tagged.map(|(_, start)| start)).unwrap_or(game.inner.start());
            let replay = file.play(&game.inner, first, reading).map_err(|cause| cause.to_string())?;
            replay.illegal.map_or(Ok((first, replay.moves)), |illegal| Err(illegal.to_string()))
        })?;
        let mut positions = vec![Position::new(this.clone().unbind(), first)];
        for chosen in moves {
            py.check_signals()?;
            positions.push(positions[positions.len() - 1].after(py, chosen));
        }
        Ok(positions)
    }

    pub(crate) fn __eq__(&self, other: &Game) -> bool {
        std::ptr::eq(self, other) || (self.name(), self.inner.rules()) == (other.name(), other.inner.rules())
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.name())
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    pub(crate) fn __repr__(&self) -> String {
        let rules = Some(self.rules()).filter(|rules| !rules.is_empty());
        format!("Game('{}'{})", self.name(), rules.map_or(String::new(), |rules| format!(", rules='{rules}'")))
    }

    fn __reduce__<'py>(this: &Bound<'py, Game>) -> (Bound<'py, PyType>, (String, String)) {
        (this.get_type(), (this.get().name().into(), this.get().rules()))
    }
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
