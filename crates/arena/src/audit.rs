//! Whether a stored game is one that its tournament could have produced.

use crate::{Ending, StoredGame, Tournament};

impl Tournament {
    /// Replays a game, and checks its number, seating, opening and length too. The error says what is wrong.
    pub fn check(&self, stored: &StoredGame) -> Result<(), String> {
        let result = &stored.result;
        if !self.has_game(result.number) {
            return Err("the run has no game with this number".into());
        }
        let seating = self.schedule.seating(result.number);
        let seated: Vec<&str> = seating.players.iter().map(|&index| self.players()[index].label()).collect();
        if result.players != seated {
            return Err(format!("it seats {}, but the manifest seats {}", result.players.join("|"), seated.join("|")));
        }
        let (record, opening) = (stored.replay(self.game())?, self.opening(seating.round));
        if record.start != opening.start || !record.moves.starts_with(&opening.moves) {
            return Err(format!("it does not begin with its opening, {}", opening.text(self.game())));
        }
        let cap = self.settings().move_cap * seated.len() as u32;
        let is_unfinished = matches!(result.ending, Ending::Blocked | Ending::Capped);
        if result.plies > cap || is_unfinished && result.plies < cap {
            return Err(format!("it stops after {} plies, but the cap is {cap}", result.plies));
        }
        Ok(())
    }
}
