//! The numbers of a study, as one table.

use halma_experiments::{End, LEAD, OWN_SPEED, RIVAL_SPEED};
use itertools::Itertools;

use super::{Question, Study};
use crate::document::Table;

impl Study {
    /// A row for each treatment and player. Its intervals are at 95%, each for itself.
    pub fn table(&self) -> Table {
        let counts = "stage treatment player games distinct interrupted won lost forfeited blocked capped finished";
        let estimates = ["score_percent", "lead", "lead_gained", "moves_saved", "opponent_moves_saved"];
        let estimates = estimates.into_iter().flat_map(|name| ["", "_low", "_high"].map(|end| format!("{name}{end}")));
        let mut table = Table::new(counts.split(' ').map(String::from).chain(estimates));
        let stored = &self.stored;
        for (stage, arms, has_control) in [
            ("main", &stored.arms, stored.question != Question::FirstMoves),
            ("selection", &stored.selection, false),
            ("confirmation", &stored.confirmation, true),
        ] {
            for ((index, arm), (player, label)) in arms.iter().enumerate().cartesian_product(self.labels().enumerate())
            {
                let sample = &arm.samples[player];
                let control = Some(&arms[0].samples[player]).filter(|_| has_control && index > 0);
                let effect = |measure| sample.beyond(control?, measure).estimate();
                let ends = [End::Won, End::Lost, End::Forfeited, End::Blocked, End::Capped];
                let counts = [sample.games.len(), sample.distinct, sample.interrupted].map(|count| count as u64);
                let counts = counts.into_iter().chain(ends.map(|end| sample.count(&[end])));
                let estimates = [sample.score_percent(), sample.mean(LEAD).estimate()];
                let estimates = estimates.into_iter().chain([LEAD, OWN_SPEED, RIVAL_SPEED].map(effect));
                let fields =
                    estimates.map(|found| found.map(|found| found.numbers().map(|number| format!("{number:.2}"))));
                table.push(
                    [stage, &arm.treatment.name, label]
                        .map(String::from)
                        .into_iter()
                        .chain(counts.chain([sample.mean(LEAD).count()]).map(|count| count.to_string()))
                        .chain(fields.flat_map(Option::unwrap_or_default)),
                );
            }
        }
        table
    }
}
