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

#[test]
fn annealing_finds_the_same_legal_line_on_any_threads() {
    let sandbox = Sandbox::new();
    for (search, length, solo) in [("shortest-game --game halma8", 27, ""), ("transfer --game halma8", 21, "--solo")] {
        let run = |threads| {
            sandbox.json(&format!("halma-solve {search} --length {length} --threads {threads} --out line.txt"))
        };
        assert_eq!(run(1), run(3));
        let replay = sandbox.json(&format!("halma-verify replay line.txt {solo}"));
        assert!(replay["plies"].as_u64() <= Some(length) && replay["winner"] == "o", "{replay}");
    }
    sandbox.refuses("halma-solve shortest-game --length 36", "already makes 37");
    sandbox.refuses("halma-solve transfer --length 50 --long", "does not support --long");
}

#[test]
fn a_search_goes_on_from_its_state_and_from_no_other() {
    let sandbox = Sandbox::new();
    let beam = "halma-solve transfer --game halma8 --palindromes --width";
    sandbox.output(&format!("{beam} 48 --state state.json"));
    assert_eq!(sandbox.json(&format!("{beam} 432 --state state.json")), sandbox.json(&format!("{beam} 432")));
    for search in ["shortest-game --game halma8", "transfer --game grid:9:8:2-2"] {
        let bound =
            |limit| sandbox.json(&format!("halma-solve {search} --state state.json {limit}"))["lower_bound"].clone();
        assert_eq!(bound("--bound 12"), 12);
        assert_eq!(bound("--bound 1"), 12);
    }
    let other = sandbox.json("halma-solve shortest-game --game grid:4:8:1 --state state.json");
    assert_eq!((&other["length"], &other["lower_bound"]), (&json!(3), &json!(3)));
    sandbox.write("notes.txt", "mine");
    sandbox.refuses("halma-solve shortest-game --state notes.txt", "as the state of a search");
}

#[test]
fn prove_confirms_a_true_bound_and_refutes_a_false_one() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("halma-solve prove --only grid:9:8:2-2")[0]["verdict"], "proved");
    let keys = "problem = 'transfer'\ngame = 'grid:3:8:1'\ncovers = ''\ncommand = ''\nlower_bound = 3";
    sandbox.write("false.toml", format!("version = 1\n[[record]]\n{keys}\nmoves = 'a1-b1 b1-b2 b2-c3'"));
    let refuted = sandbox.command("halma-solve prove false.toml --format csv").assert().code(1);
    assert!(refuted.get_output().stdout.ends_with(b",false\n"));
}

#[test]
fn a_fitted_ranking_shortens_narrow_beams_and_is_read_back() {
    let sandbox = Sandbox::new();
    let fit = sandbox.json("halma-solve fit --game grid:9:4:3-2-1 --width 4 --generations 6 --out ranking.toml");
    assert!(fit["last_mean"].as_f64() < fit["first_mean"].as_f64(), "{fit}");
    let transfer = "halma-solve transfer --game grid:9:4:3-2-1 --width 4";
    assert_ne!(sandbox.json(&format!("{transfer} --ranking ranking.toml"))["moves"], sandbox.json(transfer)["moves"]);
    sandbox.write("ranking.toml", sandbox.read("ranking.toml").replace("version = 1", "version = 2"));
    sandbox.refuses(&format!("{transfer} --ranking ranking.toml"), "version 2");
}
