//! Speed, always as a ratio between rivals timed side by side. Run it with `cargo bench --bench speed`.

mod moves;
mod plain;
mod race;
mod self_play;

use criterion::{criterion_group, criterion_main};
use halma_players::{PlayerSpec, Roster};

fn player(name: &str) -> PlayerSpec {
    Roster::default().with_file(include_str!("../../data/players.toml")).unwrap().resolve(name).unwrap()
}

criterion_group!(benches, moves::moves, self_play::greedy, self_play::threads);
criterion_main!(benches);
