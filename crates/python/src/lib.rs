//! The native half of the Python package `halma_lab`. It holds no rules: each class wraps a type of the other crates.
//!
//! `halma_lab/_native.pyi` has the types and the documentation that users read.

mod arrays;
mod batch;
mod callable;
mod encoding;
mod game;
mod player;
mod position;
mod reward;
mod run;
mod self_play;
mod tournament;
mod work;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

// Python aligns its objects to less than the move generator's vectors need, so a class keeps those in a box.
const _: () = {
    type Classes = (batch::Batch, game::Game, player::Line, player::Player, position::Position, run::Run);
    assert!(align_of::<Classes>() <= 8);
};

/// Every refusal of the libraries is of bad input.
fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A whole number that the user gave, if it lies in the range. Python's own conversion would raise `OverflowError`.
fn within<T: TryFrom<i128>>(name: &str, value: i128, range: std::ops::RangeInclusive<i128>) -> PyResult<T> {
    let fitting = T::try_from(value).ok().filter(|_| range.contains(&value));
    fitting.ok_or_else(|| refusal(format!("{name} must be {} to {}, not {value}", range.start(), range.end())))
}

fn seed_of(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX.into())
}

/// JSON as Python's own lists and dicts.
fn plain(py: Python<'_>, value: impl ToString) -> PyResult<Bound<'_, PyAny>> {
    py.import("json")?.call_method1("loads", (value.to_string(),))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        game::Game,
        player::{Line, Player},
        position::Position,
        run::Run,
        self_play::self_play,
        tournament::{answer_question, play_tournament},
    };
}
