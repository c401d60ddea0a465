//! `halma-reach best` and `halma-reach ladder`.

use crate::support::Sandbox;

#[test]
fn every_position_has_its_value_under_plain_reach() {
    let sandbox = Sandbox::new();
    let best = sandbox.json("halma-reach best --game halma8 --long --pieces 3 --out best");
    let files = sandbox.files("best");
    for (measure, part) in [("distance", "farthest"), ("jumps", "longest_chain")] {
        for point in best[measure].as_array().unwrap() {
            let reach = sandbox.json(&format!("halma-reach --game halma8 --long --position {}", point["position"]));
            assert_eq!(reach["pieces"][0][part][measure], point["value"]);
            assert_eq!(point["proved"], true);
        }
        assert!(files.contains_key(&format!("{measure}.svg")) && files.contains_key(&format!("{measure}-01.svg")));
    }
    assert_eq!(files["best.csv"], sandbox.output("halma-reach --game halma8 best --long --pieces 3 --format csv"));
}

#[test]
fn a_short_search_claims_no_proof_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    let line = "halma-reach best --long --fresh --pieces 8 --work-limit 20000 --boards";
    let text = sandbox.output(&format!("{line} --threads 1"));
    assert!(text.contains("best found"), "{text}");
    assert_eq!(text, sandbox.output(&format!("{line} --threads 3")));
    let stopped = sandbox.json("halma-reach best --long --fresh --work-limit 999999999999 --seconds 0.01");
    assert!(stopped["stopped"] == true && stopped["jumps"][9]["proved"] == false);
}

#[test]
fn stored_chains_are_confirmed_and_the_quick_proofs_are_repeated() {
    let sandbox = Sandbox::new();
    for (game, quick, most) in [("halma", 8, 63), ("halma --long", 2, 63), ("star2 --long", 4, 36)] {
        let stored = sandbox.json(&format!("halma-reach best --game {game} --work-limit 0"));
        let fresh =
            sandbox.json(&format!("halma-reach best --game {game} --fresh --pieces {quick} --work-limit 3000000"));
        assert!(stored["stored_command"].is_string(), "{game}");
        let [stored, fresh] = [&stored, &fresh].map(|best| best["jumps"].as_array().unwrap());
        assert_eq!(stored.last().unwrap()["value"], most, "{game}");
        for (stored, fresh) in stored.iter().zip(fresh) {
            assert!(fresh["proved"] == true && fresh["bound_from"] != "stored complete search", "{game}: {fresh}");
            assert_eq!((&stored["value"], &stored["bound"]), (&fresh["value"], &fresh["bound"]), "{game}");
        }
    }
}

#[test]
fn the_quickest_ladder_replays() {
    let sandbox = Sandbox::new();
    let ladder = sandbox.json("halma-reach ladder --out ladder");
    assert!(ladder["optimal"] == true && ladder["lower_bound"] == 12);
    assert!(sandbox.read("ladder/ladder.txt").ends_with("a1-c3-e5-g7-i9-k11-m13-o15\n"));
    assert_eq!(sandbox.json("halma-verify replay --solo ladder/ladder.txt")["plies"], 12);
    let cut_short = sandbox.json("halma-reach ladder --work-limit 3");
    assert!(cut_short["moves"].is_null() && cut_short["optimal"] == false && cut_short["lower_bound"] == 12);
}

#[test]
fn what_does_not_apply_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("halma-reach best --goal-lock", "ignores the camps");
    sandbox.refuses("halma-reach best --pieces 0", "--pieces");
    sandbox.refuses("halma-reach --from a1 best", "take no position");
    sandbox.refuses("halma-reach --position 8/8 ladder", "take no position");
    sandbox.refuses("halma-reach ladder --game star2", "eight directions");
    sandbox.refuses("halma-reach ladder --long", "no rule options");
}
