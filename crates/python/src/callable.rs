//! A Python callable as a player of the arena.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use halma_players::{Player, PlayerSpec, Rng};
use halma_rules::Move;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::game::Game;
use crate::position::Position;
use crate::refusal;
use crate::work::{Caller, Work};

/// The most of a traceback that a game's record keeps, in characters from its end.
const LONGEST_CAUSE: usize = 4000;

struct Callable {
    function: Arc<Py<PyAny>>,
    rules: halma_rules::Game,
    game: Option<Arc<Py<Game>>>,
    caller: Caller,
    stop: Arc<AtomicBool>,
    fault: Option<String>,
}

pub(crate) fn spec(name: &str, function: Py<PyAny>, work: &Work) -> PyResult<PlayerSpec> {
    let (function, caller, stop) = (Arc::new(function), work.caller.clone(), work.stop.clone());
    let build = move |rules: &halma_rules::Game| {
        let (function, caller, stop) = (function.clone(), caller.clone(), stop.clone());
        Callable { function, rules: rules.clone(), game: None, caller, stop, fault: None }
    };
    PlayerSpec::custom(name, build).map_err(refusal)
}

impl Callable {
    fn ask(&mut self, position: halma_rules::Position) -> Option<Result<Move, String>> {
        if self.game.is_none() {
            let game = Game::of(self.rules.clone());
            self.game = self.caller.ask(|py| Py::new(py, game).map(Arc::new));
        }
        let (function, game) = (self.function.clone(), self.game.clone()?);
        self.caller.ask(move |py| {
            let position = Bound::new(py, Position::new(game.clone_ref(py), position))?;
            match function.bind(py).call1((&position,)) {
                Ok(answer) => {
                    Ok(position.get().legal(&answer).map_err(|why| format!("illegal move: {}", why.value(py))))
                }
                Err(raised) if raised.is_instance_of::<PyException>(py) => {
                    let lines = py.import("traceback")?.call_method1("format_exception", (raised.into_value(py),))?;
                    let text = lines.try_iter()?.map(|line| Ok(line?.to_string())).collect::<PyResult<String>>()?;
                    let skipped = text.chars().count().saturating_sub(LONGEST_CAUSE);
                    Ok(Err(format!("crash: {}", text.chars().skip(skipped).collect::<String>())))
                }
                Err(interruption) => Err(interruption),
            }
        })
    }
}

impl Player for Callable {
    fn choose(&mut self, position: &halma_rules::Position, _: &mut Rng) -> Move {
        let answer = self.ask(*position).unwrap_or_else(|| {
            // The flag must be up before the referee sees this fault, or it would record a forfeit.
            self.stop.store(true, Ordering::SeqCst);
            Err("interrupted".into())
        });
        answer.unwrap_or_else(|cause| {
            self.fault = Some(cause);
            Move::PASS
        })
    }

    fn take_fault(&mut self) -> Option<String> {
        self.fault.take()
    }
}
