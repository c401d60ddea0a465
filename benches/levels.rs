//! The games that `halma-tune levels` needs for five levels on `star2`, 150 Elo apart, and how often it confirms them.
//!
//! Run it with `cargo bench --bench levels`, followed by `-- PATH` to compare another build of `halma-tune`.

use std::process::Command;

use serde_json::Value;

const SEEDS: u64 = 5;

fn measure(program: &str, kind: &str) {
    let (mut games, mut confirmed) = (Vec::new(), 0);
    for seed in 1..=SEEDS {
        let folder = tempfile::tempdir().unwrap();
        let words = format!("levels --game star2 --count 5 --gap 150 --kind {kind} --seed {seed} --format json");
        let output = Command::new(program).args(words.split(' ')).current_dir(&folder).output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        games.push(result["search_games"].as_u64().unwrap());
        confirmed += u64::from(output.status.success());
    }
    println!("{program}, --kind {kind}: {games:?} games of search; {confirmed} of {SEEDS} confirmed");
}

fn main() {
    for kind in ["habits", "page"] {
        measure(env!("CARGO_BIN_EXE_halma-tune"), kind);
    }
    for other in std::env::args().skip(1).filter(|word| word != "--bench") {
        measure(&other, "page");
    }
}
