//! `halma-verify camps`, `perft` and `replay`.

use halma_rules::{Game, Rules};
use serde_json::json;

use crate::support::Sandbox;

#[test]
fn only_the_right_slices_are_the_camp() {
    let sandbox = Sandbox::new();
    let camp = sandbox.json("halma-verify camps --rows 5,5,4,3,2 --diagonals 1,2,3,4,5,4");
    assert_eq!((&camp["size"], &camp["matches"]), (&json!(19), &json!(true)));
    sandbox.output("halma-verify camps --game star6 --rows 4,3,2,1 --diagonals 1,2,3,4");
    for (slices, fault) in [
        ("--rows 6,4,4,3,2", "they leave out e2, and they add f1"),
        ("--diagonals 1,2,3,4,5,6", "they add f1 a6"),
        ("--diagonals 1,2,3,4,5,3", "no middle 3"),
        ("--rows 17", "room for 16"),
    ] {
        let assert = sandbox.command(&format!("halma-verify camps {slices}")).assert().code(1);
        assert!(String::from_utf8_lossy(&assert.get_output().stdout).contains(fault), "{slices}");
    }
    sandbox.refuses("halma-verify camps --rows 5,five", "whole number");
}

#[test]
fn perft_over_threads_matches_one_walk() {
    let (sandbox, game) = (Sandbox::new(), Game::new("star3", Rules::default()).unwrap());
    for depth in 0..5 {
        let result = sandbox.json(&format!("halma-verify perft --game star3 --threads 3 --depth {depth}"));
        assert_eq!(result["nodes"], game.perft(&game.start(), depth));
    }
    assert_eq!(sandbox.json("halma-verify perft --depth 2 --divide")["moves"].as_array().unwrap().len(), 40);
    sandbox.refuses("halma-verify perft --depth 33", "32");
}

#[test]
fn replay_finds_the_winner_or_the_illegal_move() {
    let sandbox = Sandbox::new();
    let command = "halma-verify replay moves --game grid:3:8:1";
    for (moves, options, plies, winner) in [
        ("# A race\r\nA1-B2, c3-c2\r\n\r\nb2-c3 # home", "", 3, json!("o")),
        ("a1-b2 b2-c3", "--solo", 2, json!("o")),
        ("c3-c2", "--to-move x", 1, json!(null)),
    ] {
        sandbox.write("moves", moves);
        let result = sandbox.json(&format!("{command} {options}"));
        assert_eq!((&result["plies"], &result["winner"]), (&json!(plies), &winner));
    }
    sandbox.write("moves", "a1-b2\nc3-a3");
    let assert = sandbox.command(command).assert().code(1);
    assert!(String::from_utf8_lossy(&assert.get_output().stderr).contains("line 2: ply 2, c3-a3, is illegal"));
    sandbox.write("moves", "a1-b2\nc3-d4");
    sandbox.refuses(command, "moves: line 2");
}
