//! Positions and moves in every layout and spelling.

mod files;
mod spellings;

use halma_rules::Game;

fn game(name: &str, flags: &str) -> Game {
    Game::with_flags(name, flags).unwrap()
}
