//! The numbers of a study, as one table.

use halma_document::Table;
use halma_experiments::question::{Answer, Study};
use halma_stats::Estimate;
use serde_json::{Value, json};

use super::{beyond_control, gain};

/// A row for each stage, treatment and player. Its intervals are at 95%, each for itself.
pub fn table(answer: &Answer) -> Table {
    Table::of_records(&records(answer))
}

/// The same as flat JSON objects.
pub fn records(whole: &Answer) -> Vec<Value> {
    let mut records = Vec::new();
    for (stage, answer) in
        ["main", "selection", "confirmation"].into_iter().zip([whole].into_iter().chain(&whole.sequels))
    {
        let has_control = whole.plan.study != Some(Study::FirstMoves) || stage == "confirmation";
        for (effect, detail) in answer.effects.iter().filter_map(|effect| Some((effect, effect.detail.as_ref()?))) {
            let tally = detail.tally;
            let mut record = json!({
                "stage": stage, "treatment": effect.name, "player": effect.player, "games": effect.games,
                "distinct": effect.distinct, "interrupted": effect.flaws.interrupted, "won": tally.wins,
                "lost": tally.losses.saturating_sub(tally.forfeits), "forfeited": tally.forfeits,
                "blocked": tally.blocked, "capped": tally.capped, "finished": detail.lead.count(),
            });
            let is_treated = has_control && effect.name != answer.effects[0].name;
            let saved = |mean| beyond_control(answer, &effect.name, &effect.player, mean).map(Estimate::negated);
            let gained = gain(answer, &effect.name, &effect.player);
            for (name, estimate) in [
                ("score_percent", tally.score().map(|score| score.scaled(100.0))),
                ("lead", detail.lead.estimate()),
                ("lead_gained", gained.filter(|_| is_treated)),
                ("moves_saved", saved(|detail| detail.own).filter(|_| is_treated)),
                ("opponent_moves_saved", saved(|detail| detail.rival).filter(|_| is_treated)),
            ] {
                record = halma_document::with_interval(record, name, estimate);
            }
            records.push(record);
        }
    }
    records
}
