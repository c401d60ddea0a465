//! Repeated games are no evidence, and a handful of games gives no interval.

use crate::support::Sandbox;

#[test]
fn every_estimate_counts_distinct_games() {
    let sandbox = Sandbox::new();
    let players = "--player master:nodes=50 --player master:nodes=20";
    let summary =
        sandbox.json(&format!("halma-tournament run --game halma8 {players} --opening-moves 0 --games 100 --out run"));
    let distinct = summary["distinct"].as_u64().unwrap();
    assert!(distinct < 16, "{summary}");
    let seats = sandbox.output("halma-plot seats run --out -");
    assert!(seats.contains("too few distinct games") && seats.contains(&format!("n = {distinct}")), "{seats}");
    assert_eq!(sandbox.json("halma-length run")[0]["distinct"], distinct);
}

#[test]
fn two_games_give_a_length_but_no_interval() {
    let lengths = &Sandbox::new().json("halma-length --game halma8 --player hard --games 2")[0];
    assert!(lengths["median"].is_number() && lengths["median_low"].is_null(), "{lengths}");
}
