//! Estimates in words, the same way everywhere.

use halma_stats::Estimate;

/// A share from 0 to 1 with its interval, such as `71.5% (66.9 to 75.7)`.
pub fn percent(share: Option<Estimate>) -> String {
    share.map_or("undefined".into(), |Estimate { value, low, high }| {
        format!("{:.1}% ({:.1} to {:.1})", 100.0 * value, 100.0 * low, 100.0 * high)
    })
}

/// A quantity with its interval, such as `239 (236 to 243)`.
pub fn quantity(estimate: Option<Estimate>, decimals: usize) -> String {
    estimate.map_or("undefined".into(), |Estimate { value, low, high }| {
        format!("{value:.decimals$} ({low:.decimals$} to {high:.decimals$})")
    })
}
