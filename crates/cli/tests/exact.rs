//! `halma-solve transfer --exact` and `halma-solve shortest-game`.

use serde_json::json;

use crate::support::Sandbox;

/// Checks that a search proves a length, and that the referee accepts its line.
#[track_caller]
fn proves(search: &str, game: &str, length: usize) {
    let sandbox = Sandbox::new();
    let answer = sandbox.json(&format!("halma-solve {search} --game {game} --out line.txt"));
    assert_eq!((&answer["optimal"], &answer["lower_bound"]), (&json!(true), &json!(length)), "{answer}");
    let solo = if search.starts_with("transfer") { "--solo" } else { "" };
    let replay = sandbox.json(&format!("halma-verify replay line.txt --game {game} {solo}"));
    assert!(replay["plies"] == length && replay["winner"].is_string(), "{replay}");
}

#[test]
fn proves_published_transfers() {
    // So narrow a beam leaves the finding to the exact search too.
    for (game, length) in [("grid:9:4:2-2", 15), ("grid:9:6:2-2", 15), ("grid:9:8:2-2", 12), ("grid:9:8:3-2-1", 16)] {
        proves("transfer --exact --width 1", game, length);
    }
}

#[test]
fn proves_the_shortest_game_of_halma8() {
    proves("shortest-game", "halma8", 24);
}

#[test]
fn says_what_a_proof_covers() {
    let sandbox = Sandbox::new();
    let star =
        "halma-solve transfer --exact --game star2 --position 'o/oo/ooo/ooo1/7o5/12/11/10/9/10/11/12/13/4/3/2/1 o'";
    assert!(sandbox.output(star).starts_with("Moves: 1, optimal on the whole 121-hole star."));
    assert_eq!(
        sandbox.json("halma-solve transfer --exact --game grid:9:6:2")["covers"],
        "the 81-hole core of the star"
    );
}

#[test]
fn gives_its_bounds_when_memory_runs_out() {
    let sandbox = Sandbox::new();
    let line = "halma-solve transfer --exact --game grid:9:6:4-3-2-1 --width 16 --memory 1";
    let answer = sandbox.json(line);
    assert_eq!(answer["optimal"], false);
    assert!(answer["lower_bound"].as_u64().unwrap() < 27 && answer["moves"].as_array().unwrap().len() >= 27);
    assert!(sandbox.notes(line).contains("--memory"));
}

#[test]
fn refuses_what_the_proofs_do_not_cover() {
    let sandbox = Sandbox::new();
    sandbox.refuses("halma-solve transfer --exact --goal-lock", "--goal-lock");
    sandbox.refuses("halma-solve transfer --exact --game grid:3:4:1 --position 'oo1/3/3 o'", "the army has 2");
    sandbox.refuses("halma-solve shortest-game --win filled", "--win filled");
    sandbox.refuses("halma-solve shortest-game --game star3", "the game has 3");
}
