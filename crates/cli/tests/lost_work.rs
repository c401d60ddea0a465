//! No command destroys what it did not make.

use std::fs;

use crate::support::Sandbox;

const TRAIN: &str = "halma-tune weights --game grid:6:6:2-1 --nodes 10";

#[test]
fn trained_weights_give_way_only_to_stronger_ones() {
    let sandbox = Sandbox::new();
    let bytes = || fs::read(sandbox.path("w")).unwrap();
    sandbox.output(&format!("{TRAIN} --games 1500 --out w"));
    let trained = bytes();
    assert!(sandbox.notes(&format!("{TRAIN} --games 1 --seed 5 --out w")).contains("w is left as it is"));
    assert!(bytes() == trained);
    sandbox.output(&format!("{TRAIN} --games 1 --seed 5 --out w --force"));
    assert!(bytes() != trained);
    sandbox.write("notes", "mine");
    sandbox.refuses(&format!("{TRAIN} --games 1 --out notes"), "--force");
}

#[test]
fn an_extended_training_equals_one_that_was_asked_for_at_once() {
    let sandbox = Sandbox::new();
    for games in [300, 700, 1100] {
        sandbox.output(&format!("{TRAIN} --games {games} --out stepwise"));
    }
    sandbox.output(&format!("{TRAIN} --games 1100 --out whole"));
    assert!(fs::read(sandbox.path("stepwise")).unwrap() == fs::read(sandbox.path("whole")).unwrap());
}

#[test]
fn levels_replace_only_their_own_players_file() {
    let sandbox = Sandbox::new();
    let levels = "halma-tune levels --game halma8 --plies 10-200 --games 20 --out players.toml";
    let own = "\n[players.mine]\nslip = 0.5\n";
    sandbox.write("players.toml", own);
    sandbox.refuses(levels, "--force");
    sandbox.output(&format!("{levels} --force"));
    sandbox.output(levels);
    sandbox.write("players.toml", sandbox.read("players.toml") + own);
    sandbox.refuses(levels, "--force");
}

#[test]
fn a_report_keeps_a_users_files_and_removes_its_own_stale_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "mine");
    sandbox.write("mine.svg", "mine");
    sandbox.write("walk.toml", "version = 1\n[walk]\nturns = 15");
    sandbox.refuses("halma-report --out .", "README.md");
    sandbox.output("halma-report --out . --games 2 --force");
    let before = sandbox.read(".halma-report");
    sandbox.output("halma-report --out . --games 2 --claims-file walk.toml");
    let after = sandbox.read(".halma-report");
    assert!(after.len() < before.len() && sandbox.read("mine.svg") == "mine");
    assert!(before.lines().skip(1).all(|name| sandbox.path(name).exists() == after.lines().any(|kept| kept == name)));
}

#[test]
fn show_removes_the_pictures_of_a_longer_game() {
    let sandbox = Sandbox::new();
    for cap in [3, 1] {
        sandbox.output(&format!(
            "halma-tournament run --game halma8 --player hard --move-cap {cap} --games 1 --out run{cap}"
        ));
        sandbox.output(&format!("halma-tournament show run{cap} 0 --out plies"));
    }
    assert_eq!(sandbox.files("plies").len(), 3);
}

#[test]
fn a_state_file_has_one_writer() {
    let sandbox = Sandbox::new();
    let search = "halma-solve transfer --game halma8 --width 8 --state search.json";
    let lock = halma_store::Lock::beside(&sandbox.path("search.json")).unwrap();
    sandbox.refuses(search, "search.json: another process is writing it");
    drop(lock);
    sandbox.output(search);
}
