//! The players that the checks name.

use halma_players::Roster;

/// The page's levels, weakest first.
pub(super) const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// A player with some settings changed.
pub(super) fn variant(player: &str, settings: &str) -> String {
    format!("{player}{}{settings}", if player.contains(':') { ',' } else { ':' })
}

/// Checks that a claims file names a known player.
pub(super) fn known(roster: &Roster, player: &str) -> Result<(), String> {
    roster.resolve(player).map(drop).map_err(|error| error.to_string())
}
