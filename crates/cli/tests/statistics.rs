//! `halma-tournament stats`, and matches that a sequential test stops.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::Sandbox;

const MATCH: &str = "halma-tournament run --game star2 --player hard --player medium";

/// A `games.csv` from rows of number, players and winner.
fn games_file(rows: &[(u32, &str, &str)]) -> String {
    let line = |&(number, players, winner): &(u32, &str, &str)| {
        let ending = if winner.is_empty() { "capped" } else { "win" };
        format!("{number},{players},start,{winner},{ending},1,move{number}\n")
    };
    format!("game,players,start,winner,ending,plies,moves\n{}", rows.iter().map(line).join(""))
}

#[test]
fn counts_give_the_published_values_or_null() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("halma-tournament stats --counts 96,111,136 --model logistic --bounds=0,10");
    for (field, expected) in [("elo", 40.7025), ("elo_error", 30.4272), ("los_percent", 99.60), ("llr", 1.4937)] {
        assert!((found[field].as_f64().unwrap() - expected).abs() < 0.01, "{field}: {found}");
    }
    assert_eq!(
        found,
        sandbox.json("halma-tournament stats --counts '[96, 111, 136]' --model Logistic --bounds '0 10'")
    );
    let sweep = sandbox.json("halma-tournament stats --counts 0,0,0,0,500 --bounds -1,4");
    assert_eq!((&sweep["elo"], &sweep["sprt"]["accepted"]), (&Value::Null, &json!("H1")));
    assert_eq!(sandbox.output("halma-tournament stats --counts 0,0,0 --bounds=0,5").matches("undefined").count(), 2);
}

#[test]
fn bad_requests_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("two.csv", games_file(&[(0, "a|b", "o")]));
    sandbox.write("mixed.csv", games_file(&[(0, "a|b", "o"), (1, "a|b|c", "o")]));
    for (options, cause) in [
        ("--counts 1,2,3,4", "three or five"),
        ("--counts -1,2,3", "three or five"),
        ("--counts 1,2,3 --bounds=5,0", "below the second"),
        ("--counts 1,2,3 --bounds=0,NaN", "below the second"),
        ("--counts 1,2,3 --alpha 5", "alpha and beta"),
        ("two.csv --anchor c", "it has a, b"),
        ("mixed.csv", "numbers of seats"),
    ] {
        sandbox.refuses(&format!("halma-tournament stats {options}"), cause);
    }
    sandbox.refuses(&format!("{MATCH} --bounds=0,5 --out run"), "need --sprt");
    sandbox.refuses(&format!("{MATCH} --player easy --sprt --out run"), "two players");
    sandbox.refuses(&format!("{MATCH} --sprt --shard 0/2 --out run"), "no shards");
}

#[test]
fn games_that_share_no_opening_are_no_pairs() {
    let sandbox = Sandbox::new();
    let rows = [(4, "a|b", "o"), (1, "b|a", "x"), (3, "b|a", ""), (0, "a|b", "o"), (2, "a|b", "x")];
    sandbox.write("games.csv", games_file(&rows));
    let found = sandbox.json("halma-tournament stats games.csv --anchor b");
    assert_eq!((&found["counts"], &found["stray_games"]), (&json!([1, 1, 3]), &json!(0)));
    assert_eq!((&found["ratings"][1]["player"], &found["ratings"][1]["rating"]), (&json!("b"), &json!(0.0)));
    assert_eq!([0, 1].map(|seat| found["seats"][seat]["win_share"].as_f64()), [Some(0.4); 2]);
}

#[test]
fn stats_repeats_the_summary_of_a_run_of_three_seats() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("halma-tournament run --game star3 --player medium --player hard --games 120 --out run");
    assert_eq!(found, sandbox.json("halma-tournament stats run"));
    assert!(
        found["ratings"][0]["player"] == "hard" && found["elo"].as_f64() < Some(0.0) && found["elo_error"].is_null()
    );
    let shares = found["seats"].as_array().unwrap().iter().map(|seat| seat["win_share"].as_f64().unwrap());
    assert_eq!(json!((120.0 * shares.sum::<f64>()).round() as u64), found["endings"]["win"]);
}

#[test]
fn games_that_coincide_by_chance_all_count() {
    let run = "halma-tournament run --game star2 --player level --games 40 --opening-moves 0 --move-cap 1 --out run";
    let summary = Sandbox::new().json(run);
    assert!(summary["distinct"].as_u64() < Some(40) && summary["repeats"] == 0, "{summary}");
}

#[test]
fn a_test_stops_at_the_same_pair_whatever_the_threads_or_interruptions() {
    let sandbox = Sandbox::new();
    let run = |options| sandbox.json(&format!("{MATCH} --sprt --bounds=0,30 --games 5000 {options}"));
    let found = run("--threads 1 --out one");
    let games = found["games"].as_u64().unwrap();
    assert!(games < 5000 && games.is_multiple_of(2) && found["sprt"]["accepted"] == "H1", "{found}");
    assert_eq!(found, sandbox.json("halma-tournament stats one"));
    let whole = sandbox.read("one/games.csv");
    run("--threads 4 --out four");
    assert_eq!(sandbox.read("four/games.csv"), whole);
    for kept in [whole.len() / 2, whole.len() - 1, whole.len()] {
        sandbox.write("four/games.csv", &whole[..kept]);
        assert_eq!((run("--out four"), sandbox.read("four/games.csv")), (found.clone(), whole.clone()));
    }
    sandbox.write("four/games.csv", whole.lines().dropping_back(2).join("\n"));
    assert_eq!(sandbox.json("halma-tournament stats four")["sprt"]["accepted"], Value::Null);
    sandbox.refuses(&format!("{MATCH} --sprt --bounds=0,20 --games 5000 --out one"), "sprt.bounds");
}

#[test]
fn the_stronger_player_leads_by_what_the_weaker_trails() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game star2 --player hard --player easy --games 20 --out star");
    let [easy, hard] = [0, 1].map(|row| sandbox.json("halma-tournament lead star")[row].clone());
    assert!(hard["lead_low"].as_f64() > Some(1.0) && hard["games"] == 20, "{hard}");
    assert_eq!(easy["lead"].as_f64(), hard["lead"].as_f64().map(|lead| -lead));
}
