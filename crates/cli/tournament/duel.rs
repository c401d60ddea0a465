//! The result of a match of two, in fields and in words.

use halma_arena::Tally;
use halma_document::phrase::quantity;
use halma_stats::{Counts, Estimate, Sprt};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::sprt;

/// A match's Elo, and its results in the form that the chess tools take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Duel {
    elo: Option<Estimate>,
    pub(crate) counts: Option<Counts>,
}

impl Duel {
    pub(crate) fn of_counts(counts: Counts) -> Duel {
        Duel { elo: counts.elo_interval(), counts: Some(counts) }
    }

    pub(crate) fn of_tally(tally: &Tally) -> Duel {
        Duel { elo: tally.elo(), counts: tally.counts() }
    }

    /// Flat fields, null where undefined.
    pub(crate) fn fields(self, test: Option<&Sprt>) -> Value {
        let Duel { elo, counts } = self;
        json!({
            "elo": elo.map(|elo| elo.value),
            "elo_error": counts.and_then(|counts| counts.elo_error()),
            "los_percent": counts.and_then(|counts| counts.superiority()).map(|los| 100.0 * los),
            "llr": test.zip(counts).and_then(|(test, counts)| test.llr(counts)),
            "elo_low": elo.map(|elo| elo.low),
            "elo_high": elo.map(|elo| elo.high),
        })
    }

    /// The flat fields, with the counts and the test.
    pub(crate) fn json(self, test: Option<&Sprt>) -> Value {
        joined(
            self.fields(test),
            json!({"counts": self.counts, "sprt": test.map(|test| sprt::json(test, self.counts))}),
        )
    }

    /// The Elo, the likelihood of superiority and the counts.
    pub(crate) fn phrases(self) -> [String; 3] {
        let superiority = self.counts.and_then(|counts| counts.superiority());
        [
            quantity(self.elo, 1),
            superiority.map_or("undefined".into(), |los| format!("{:.1}%", 100.0 * los)),
            self.counts.iter().flat_map(Counts::as_slice).join(", "),
        ]
    }

    pub(crate) fn text(self, test: Option<&Sprt>) -> String {
        let [elo, los, list] = self.phrases();
        let kind = match self.counts {
            None => return format!("Elo (95%): {elo}\n"),
            Some(Counts::Games(_)) => "Losses, draws and wins",
            Some(Counts::Pairs(_)) => "Pairs with 0, ½, 1, 1½ and 2 points",
        };
        let verdict = test.zip(self.counts).map(|(test, counts)| sprt::text(test, counts)).unwrap_or_default();
        format!("Elo (95%): {elo}\nLikelihood of superiority: {los}\n{kind}: {list}\n{verdict}")
    }
}

/// The fields of two objects.
pub(crate) fn joined(first: Value, second: Value) -> Value {
    Value::Object([first, second].iter().filter_map(Value::as_object).flat_map(Clone::clone).collect())
}
