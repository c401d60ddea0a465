//! The files of `data/`, embedded so that installed binaries need no checkout.

use anyhow::Result;
use halma_analysis::reach::best::StoredCurves;
use halma_solve::records::{self, Record};

pub(crate) const CLAIMS: &str = include_str!("../../../data/claims.toml");
pub(crate) const PLAYERS: &str = include_str!("../../../data/players.toml");

/// The shortest transfers and games that this project has found.
pub fn records() -> Result<Vec<Record>> {
    Ok(records::parse(include_str!("../../../data/records.toml"))?)
}

/// The most jumps that one turn can have, from slow searches.
pub fn stored_curves() -> Result<StoredCurves> {
    Ok(StoredCurves::parse(include_str!("../../../data/reach.toml"))?)
}
