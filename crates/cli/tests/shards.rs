//! `--shard` and `halma-tournament merge`.

use itertools::Itertools;

use crate::support::Sandbox;

const RUN: &str = "halma-tournament run --game halma8 --player easy --player medium --player hard --games 6";

#[test]
fn merged_shards_are_the_unsharded_run() {
    // The last has more shards than rotations.
    for (run, count) in [(RUN, 1), (RUN, 3), (&RUN.replace("halma8", "star3"), 4)] {
        let sandbox = Sandbox::new();
        let summary = sandbox.output(&format!("{run} --out whole"));
        for index in 0..count {
            sandbox.output(&format!("{run} --shard {index}/{count} --out {index}"));
            sandbox.output(&format!("halma-verify run {index}"));
        }
        let merge = format!("halma-tournament merge {} --out all", (0..count).rev().join(" "));
        assert_eq!(sandbox.output(&merge), summary);
        assert_eq!(sandbox.files("all"), sandbox.files("whole"));
        sandbox.write("all/games.csv", &sandbox.read("whole/games.csv")[..2000]);
        for _ in 0..2 {
            assert_eq!(sandbox.output(&format!("{merge} all")), summary);
            assert_eq!(sandbox.files("all"), sandbox.files("whole"));
        }
    }
}

#[test]
fn a_shard_has_whole_rotations_of_every_line_up() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} --shard 1/3 --out run"));
    let games = sandbox.read("run/games.csv");
    assert_eq!(games.lines().skip(1).map(|line| line.split(',').next().unwrap()).join(" "), "6 7 8 9 10 11");
}

#[test]
fn wrong_shards_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for options in ["0/2 --out a", "1/2 --out b", "1/2 --out twin", "1/2 --seed 2 --out seed", "1/3 --out third"] {
        sandbox.output(&format!("{RUN} --shard {options}"));
    }
    sandbox.output(&format!("{RUN} --out whole"));
    sandbox.write("twin/games.csv", sandbox.read("b/games.csv").trim_end());
    for (folders, cause) in [
        ("a", "missing shards: 1/2"),
        ("a b twin", "b and twin overlap"),
        ("a seed", "seed does not match a: seed is 2, not 1"),
        ("a third", "third does not match a: it is one of 3"),
        ("a twin", "unfinished shards: twin (1/2) lacks 1"),
        ("a whole", "whole is no shard"),
        ("a nowhere", "nowhere is no run folder"),
    ] {
        sandbox.refuses(&format!("halma-tournament merge {folders} --out all"), cause);
    }
    assert!(!sandbox.path("all").exists());
    sandbox.refuses("halma-tournament merge a b --out b", "different settings");
    for (shard, cause) in [("2/2", "the last is 1/2"), ("0/0", "1 to 1000"), ("1", "I/N")] {
        sandbox.refuses(&format!("{RUN} --shard {shard} --out all"), cause);
    }
    sandbox.refuses("halma-tournament run --player easy --player hard --sprt --shard 0/2 --out all", "shard");
}
