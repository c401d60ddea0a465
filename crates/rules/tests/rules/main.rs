//! The rules against published vectors, a plain generator and worked examples.

mod draws;
mod embedding;
mod examples;
mod plain;
mod properties;
mod vectors;

use halma_rules::{Backend, Game};

fn game(name: &str, flags: &str) -> Game {
    Game::new(name, flags.parse().unwrap()).unwrap()
}

fn on_both_paths(game: &Game) -> [Game; 2] {
    [Backend::fastest(), Backend::PORTABLE].map(|backend| game.clone().with_backend(backend))
}
