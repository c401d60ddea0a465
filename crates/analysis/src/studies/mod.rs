//! Interventions: force a move, hold a piece back, set up a ladder or spoil, and play on with paired seeds.

use crate::claims::{Lab, LabError};
use crate::document::Section;

/// The report's sections on first moves, stragglers, ladders and spoiling, in that order.
pub fn sections(_lab: &Lab) -> Result<Vec<Section>, LabError> {
    Ok(Vec::new())
}
