//! The players that the checks name.

use halma_players::Roster;

use crate::Conditions;

/// The page's levels, weakest first.
pub(crate) const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// A player with some settings changed.
pub(crate) fn variant(player: &str, settings: &str) -> String {
    format!("{player}{}{settings}", if player.contains(':') { ',' } else { ':' })
}

/// Checks that a claims file names a known player.
pub(crate) fn known(roster: &Roster, player: &str) -> Result<(), String> {
    roster.resolve(player).map(drop).map_err(|error| error.to_string())
}

/// The players that a claim about the levels is checked with.
pub(crate) fn levels(conditions: &Conditions) -> Vec<&str> {
    if conditions.levels.is_empty() { LEVELS.into() } else { conditions.levels.iter().map(String::as_str).collect() }
}
