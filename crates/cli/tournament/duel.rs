//! The result of a match of two, in fields and in words.

use halma_stats::{Counts, Sprt};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::sprt;

/// Flat fields, null where undefined.
pub(crate) fn fields(counts: Option<Counts>, test: Option<&Sprt>) -> Value {
    let interval = counts.and_then(|counts| counts.elo_interval());
    json!({
        "elo": counts.and_then(|counts| counts.elo()),
        "elo_error": interval.map(|elo| elo.error()),
        "los_percent": counts.and_then(|counts| counts.superiority()).map(|los| 100.0 * los),
        "llr": test.zip(counts).and_then(|(test, counts)| test.llr(counts)),
        "elo_low": interval.map(|elo| elo.low),
        "elo_high": interval.map(|elo| elo.high),
    })
}

/// The flat fields, with the counts and the test.
pub(crate) fn json(counts: Option<Counts>, test: Option<&Sprt>) -> Value {
    joined(fields(counts, test), json!({"counts": counts, "sprt": test.map(|test| sprt::json(test, counts))}))
}

/// The fields of two objects.
pub(crate) fn joined(first: Value, second: Value) -> Value {
    Value::Object([first, second].iter().filter_map(Value::as_object).flat_map(Clone::clone).collect())
}

/// The Elo, the likelihood of superiority and the counts.
pub(crate) fn phrases(counts: Counts) -> [String; 3] {
    let error = counts.elo_interval().map_or("undefined".into(), |elo| format!("{:.1}", elo.error()));
    [
        counts.elo().map_or("undefined".into(), |elo| format!("{elo:+.1} ± {error}")),
        counts.superiority().map_or("undefined".into(), |los| format!("{:.1}%", 100.0 * los)),
        counts.as_slice().iter().join(", "),
    ]
}

pub(crate) fn text(counts: Counts, test: Option<&Sprt>) -> String {
    let [elo, los, list] = phrases(counts);
    let kind = match counts {
        Counts::Games(_) => "Losses, draws and wins",
        Counts::Pairs(_) => "Pairs with 0, ½, 1, 1½ and 2 points",
    };
    let verdict = test.map(|test| sprt::text(test, counts)).unwrap_or_default();
    format!("Elo (95%): {elo}\nLikelihood of superiority: {los}\n{kind}: {list}\n{verdict}")
}
