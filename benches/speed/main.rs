//! Speed, always as a ratio between rivals timed side by side. Run it with `cargo bench --bench speed`.

mod master;
mod moves;
mod plain;
mod race;
mod self_play;

use criterion::Criterion;
use halma_players::{PlayerSpec, Roster};

fn player(name: &str) -> PlayerSpec {
    Roster::default().resolve(name).unwrap()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves::moves(&mut criterion);
    master::master(&mut criterion);
    self_play::greedy(&mut criterion);
    self_play::threads(&mut criterion);
    criterion.final_summary();
}
