//! `Batch`: many games that step together, on threads and without the GIL.

use halma_players::Rng;
use halma_rules::{GameState, Move, MoveList};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::arrays::{Array, filled};
use crate::game::Game;
use crate::position::Position;
use crate::reward::reward;
use crate::work::thread_count;
use crate::{refusal, seed_of, within};

const MOST_GAMES: i128 = 1_000_000;
/// With fewer games, starting a thread costs more than it saves.
const GAMES_FOR_A_THREAD: usize = 512;

#[pyclass(module = "halma_lab")]
pub(crate) struct Batch {
    #[pyo3(get)]
    game: Py<Game>,
    slots: Vec<Slot>,
    cap: u32,
    /// The games that each thread takes.
    share: usize,
}

/// Each game has its own random stream, so that the number of threads changes nothing.
struct Slot {
    episode: GameState,
    /// What a pickle keeps of the episode, since rules may look back on it.
    moves: Vec<Move>,
    rng: Rng,
}

type Pickled = (Py<Game>, String);
type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// Does the work for each part on a thread of its own. The threads last for one call, so a forked process can go on.
fn on_threads<P: Send, T: Send>(
    py: Python<'_>,
    parts: impl Iterator<Item = P>,
    work: impl Fn(P) -> T + Sync,
) -> Vec<T> {
    let (mut parts, work) = (parts.collect::<Vec<_>>(), &work);
    let own = parts.pop();
    py.detach(|| {
        std::thread::scope(|scope| {
            let others: Vec<_> = parts.into_iter().map(|part| scope.spawn(move || work(part))).collect();
            let own = own.map(work);
            others.into_iter().map(|thread| thread.join().expect("a step does not panic")).chain(own).collect()
        })
    })
}

impl Batch {
    /// An array with a row of this shape for each game.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        fill: impl Fn(&halma_rules::Position, &mut MoveList, &mut [i8]) + Sync,
    ) -> PyResult<Array<'py, i8>> {
        let width: usize = shape.iter().product();
        filled(py, &[&[self.slots.len()], shape].concat(), |all| {
            on_threads(py, self.slots.chunks(self.share).zip(all.chunks_mut(self.share * width)), |(slots, rows)| {
                let mut list = MoveList::new();
                for (slot, row) in slots.iter().zip(rows.chunks_mut(width)) {
                    fill(slot.episode.position(), &mut list, row);
                }
            });
        })
    }

    /// All are checked before any is played, so that a refusal leaves the batch as it was.
    fn legal_moves(&self, actions: &Bound<'_, PyAny>) -> PyResult<Vec<Move>> {
        let (py, game) = (actions.py(), self.game.get());
        let (array, only_whole) = (py.import("numpy")?.call_method1("asarray", (actions,))?, PyDict::new(py));
        only_whole.set_item("casting", "same_kind")?;
        let whole = array.call_method("astype", ("int64",), Some(&only_whole));
        let whole = whole.map_err(|_| PyTypeError::new_err("actions must be whole numbers"))?;
        let actions = whole.extract::<PyReadonlyArray1<i64>>().ok().and_then(|actions| actions.to_vec().ok());
        let Some(actions) = actions.filter(|actions| actions.len() == self.slots.len()) else {
            let shape = array.getattr("shape")?;
            return Err(refusal(format!("actions must have the shape ({},), not {shape}", self.slots.len())));
        };
        let parts = self.slots.chunks(self.share).zip(actions.chunks(self.share));
        let checked = on_threads(py, parts, |(slots, actions)| {
            let mut list = MoveList::new();
            let check = |(slot, &action): (&Slot, &i64)| {
                game.inner.list_moves(slot.episode.position(), &mut list);
                game.legal_move(slot.episode.position(), &list, action.into())
            };
            slots.iter().zip(actions).map(check).collect::<Vec<_>>()
        });
        let named = |(index, checked): (usize, Result<Move, String>)| {
            checked.map_err(|cause| refusal(format!("game {index}: {cause}")))
        };
        checked.into_iter().flatten().enumerate().map(named).collect()
    }
}

impl Slot {
    fn restart(&mut self, game: &halma_rules::Game) {
        self.episode = GameState::new(game, game.start());
        self.moves.clear();
    }

    #[inline]
    fn random_move(&mut self, game: &halma_rules::Game, list: &mut MoveList) -> Move {
        game.list_moves(self.episode.position(), list);
        list.get(self.rng.below(list.len())).unwrap_or(Move::PASS)
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, size, *, seed = 1, move_cap = None, threads = None))]
    fn new(game: Py<Game>, size: i128, seed: i128, move_cap: Option<i128>, threads: Option<i128>) -> PyResult<Batch> {
        let (size, seed): (usize, _) = (within("size", size, 1..=MOST_GAMES)?, seed_of(seed)?);
        let start = GameState::new(&game.get().inner, game.get().inner.start());
        let slots = (0..size as u64).map(|index| Slot {
            episode: start.clone(),
            moves: Vec::new(),
            rng: Rng::new(&[seed, index]),
        });
        let share = size.div_ceil(thread_count(threads)?).max(GAMES_FOR_A_THREAD);
        Ok(Batch { cap: game.get().cap(move_cap)?, game, slots: slots.collect(), share })
    }

    fn __len__(&self) -> usize {
        self.slots.len()
    }

    fn reset(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.restart(&self.game.get().inner));
    }

    fn __reduce__<'py>(this: &Bound<'py, Batch>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let batch = this.borrow();
        let game = &batch.game.get().inner;
        let slots: Vec<_> = batch.slots.iter().map(|slot| (game.moves_text(&slot.moves), &slot.rng)).collect();
        let state = serde_json::to_string(&(batch.cap, batch.share, slots)).map_err(refusal)?;
        Ok((this.get_type().getattr("_unpickle_1")?, (batch.game.clone_ref(this.py()), state)))
    }

    /// The number in its name is the version of the pickle.
    #[classmethod]
    fn _unpickle_1(_: &Bound<'_, PyType>, game: Py<Game>, state: &str) -> PyResult<Batch> {
        let (cap, share, slots): (u32, usize, Vec<(String, Rng)>) = serde_json::from_str(state).map_err(refusal)?;
        let rules = &game.get().inner;
        let replay = |(moves, rng): (String, Rng)| {
            let mut episode = GameState::new(rules, rules.start());
            let moves: Result<_, _> = moves.split_whitespace().map(|text| episode.play_text(rules, text)).collect();
            Ok(Slot { episode, moves: moves.map_err(refusal)?, rng })
        };
        let slots = slots.into_iter().map(replay).collect::<PyResult<_>>()?;
        Ok(Batch { game, slots, cap, share: share.max(1) })
    }

    #[pyo3(signature = (actions = None))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Array<'py, f32>, Vector<'py, bool>, Vector<'py, bool>)> {
        let given = actions.map(|actions| self.legal_moves(actions)).transpose()?;
        let (game, size, share, cap) = (&self.game.get().inner, self.slots.len(), self.share, self.cap);
        let (seats, mut ends) = (game.seats().len(), vec![(false, false); size]);
        let rewards = filled(py, &[size, seats], |rewards: &mut [f32]| {
            let parts = self.slots.chunks_mut(share).zip(rewards.chunks_mut(share * seats)).zip(ends.chunks_mut(share));
            on_threads(py, parts.enumerate(), |(part, ((slots, rewards), ends))| {
                let mut list = MoveList::new();
                for (index, (slot, end)) in slots.iter_mut().zip(ends).enumerate() {
                    let chosen = given.as_ref().map(|given| given[part * share + index]);
                    let chosen = chosen.unwrap_or_else(|| slot.random_move(game, &mut list));
                    slot.episode.play(game, chosen);
                    slot.moves.push(chosen);
                    let is_over = game.is_over(slot.episode.position());
                    if is_over || slot.episode.position().plies() >= cap {
                        *end = (is_over, !is_over);
                        for seat in game.seats() {
                            rewards[index * seats + seat.index()] = reward(game, slot.episode.position(), seat);
                        }
                        slot.restart(game);
                    }
                }
            });
        })?;
        let (terminated, truncated) = ends.into_iter().unzip();
        Ok((rewards, PyArray1::from_vec(py, terminated), PyArray1::from_vec(py, truncated)))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let encoding = &self.game.get().encoding;
        self.rows(py, &encoding.shape(), |position, _, planes| encoding.draw(position, position.mover(), planes))
    }

    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let Game { inner, encoding, .. } = self.game.get();
        self.rows(py, &[encoding.actions()], |position, list, mask| {
            inner.list_moves(position, list);
            list.iter().for_each(|chosen| mask[encoding.action(position.mover(), chosen) as usize] = 1);
        })
    }

    fn legal_actions<'py>(&self, py: Python<'py>) -> (Vector<'py, i32>, Vector<'py, i64>) {
        let Game { inner, encoding, .. } = self.game.get();
        let parts = on_threads(py, self.slots.chunks(self.share), |slots| {
            let (mut list, mut actions) = (MoveList::new(), Vec::with_capacity(64 * slots.len()));
            let add = |slot: &Slot| {
                let position = slot.episode.position();
                inner.list_moves(position, &mut list);
                actions.extend(list.iter().map(|chosen| encoding.action(position.mover(), chosen)));
                list.len() as i64
            };
            let counts: Vec<i64> = slots.iter().map(add).collect();
            (actions, counts)
        });
        let mut offsets = vec![0];
        parts.iter().flat_map(|(_, counts)| counts).for_each(|count| offsets.push(offsets[offsets.len() - 1] + count));
        let actions = parts.into_iter().map(|(actions, _)| actions).reduce(|mut all, more| {
            all.extend(more);
            all
        });
        (PyArray1::from_vec(py, actions.unwrap_or_default()), PyArray1::from_vec(py, offsets))
    }

    fn movers<'py>(&self, py: Python<'py>) -> Vector<'py, i8> {
        PyArray1::from_iter(py, self.slots.iter().map(|slot| slot.episode.position().mover().index() as i8))
    }

    fn position(&self, py: Python<'_>, index: i128) -> PyResult<Position> {
        let index: usize = within("index", index, 0..=self.slots.len() as i128 - 1)?;
        Ok(Position::new(self.game.clone_ref(py), *self.slots[index].episode.position()))
    }
}
