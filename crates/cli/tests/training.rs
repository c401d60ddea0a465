//! `halma-tune weights`.

use std::fs;

use crate::support::Sandbox;

const BOARD: &str = "--game grid:6:6:2-1";

fn train(sandbox: &Sandbox, flags: &str, name: &str) -> Vec<u8> {
    sandbox.output(&format!("halma-tune weights {BOARD} --nodes 10 {flags} --out {name}"));
    fs::read(sandbox.path(name)).unwrap_or_default()
}

#[test]
fn learned_weights_beat_the_plain_estimate_and_fit_only_their_board() {
    let sandbox = Sandbox::new();
    let weights = train(&sandbox, "--games 3000", "new.weights");
    let players = "--player master:weights=new.weights --player master --nodes 20";
    let summary = sandbox.json(&format!("halma-tournament run {BOARD} {players} --games 400 --out run"));
    assert!(summary["players"][0]["score_low"].as_f64().unwrap() > 0.5, "{summary}");
    assert!(sandbox.read("new.weights.training/strength.svg").contains("After 3000 games"));

    sandbox.write("cut.weights", &weights[..weights.len() / 2]);
    sandbox.refuses(&format!("halma-tournament run {players} --out other"), "are for grid:6:6:2-1, not halma");
    sandbox.refuses("halma-tournament run --player master:weights=cut.weights --out other", "not a weights file");
    sandbox.refuses("halma-tournament run --player master:hash=100000 --out other", "1 to 512 MB");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn threads_shards_and_interruptions_leave_the_weights_the_same() {
    let sandbox = Sandbox::new();
    let whole = train(&sandbox, "--games 1000 --threads 1", "whole");

    for shard in ["0/2", "1/2"] {
        assert!(train(&sandbox, &format!("--games 1000 --shard {shard}"), "parts").is_empty());
    }
    assert_eq!(fs::read_dir(sandbox.path("parts.training/positions")).unwrap().count(), 2);
    assert!(train(&sandbox, "--games 500 --threads 3", "parts") != whole);
    // As if the second round had been cut off while it wrote.
    sandbox.write("parts.training/positions/500-750", "torn");
    sandbox.write("parts.training/weights/2.weights", "torn");
    assert!(train(&sandbox, "--games 1000 --threads 3", "parts") == whole);
}

#[test]
fn a_round_that_does_not_win_its_match_is_not_kept() {
    let sandbox = Sandbox::new();
    // So high a rate wrecks what the built-in weights know.
    let game = crate::players::game("halma8", "");
    sandbox.write("start", halma_players::Weights::built_in(&game).to_bytes());
    let rounds = sandbox.json("halma-tune weights --game halma8 --load start --games 20 --nodes 5 --rate 1 --out new");
    assert!(rounds[0]["kept"] == false && rounds[0]["score"].as_f64().unwrap() < 0.5, "{rounds}");
    assert!(fs::read(sandbox.path("new")).unwrap() == fs::read(sandbox.path("start")).unwrap());
}
