//! The chart that the studies share.

use halma_charts::{IntervalPanels, Panel};
use halma_stats::Estimate;

use super::Study;
use super::arm::Arm;
use crate::estimate::numbers;

/// Something that is estimated for an arm and a player.
pub(super) type Estimator<'a> = dyn Fn(&Arm, usize) -> Option<Estimate> + 'a;

impl Study {
    /// A chart with a row for each arm, a colour for each player, and a panel for each thing that is estimated.
    pub(super) fn panels(&self, arms: &[&Arm], panels: &[(&str, &Estimator<'_>)]) -> IntervalPanels {
        let panel = |&(title, estimate): &(&str, &Estimator<'_>)| {
            let row = |arm: &&Arm| (0..self.labels().len()).map(|player| estimate(arm, player).map(numbers)).collect();
            Panel { title: title.into(), estimates: arms.iter().map(row).collect() }
        };
        let mut chart = IntervalPanels::default();
        chart.rows = arms.iter().map(|arm| arm.treatment.name.clone()).collect();
        chart.series = self.labels().map(String::from).collect();
        chart.panels = panels.iter().map(panel).collect();
        chart
    }
}
