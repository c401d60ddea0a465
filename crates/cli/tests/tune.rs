//! `halma-tune levels` and `halma-tune sweep`.

use serde_json::Value;

use crate::support::Sandbox;

const LEVELS: &str = "halma-tune levels --game star2 --tolerance 80";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The result of a command whose target does not hold.
fn missed(sandbox: &Sandbox, line: &str) -> Value {
    let assert = sandbox.command(&format!("{line} --format json")).assert().code(1);
    serde_json::from_slice(&assert.get_output().stdout).unwrap()
}

#[test]
fn a_ladder_holds_in_a_tournament_and_is_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let line = format!("{LEVELS} --kind page --count 3 --gap 200 --max-nodes 4");
    let result = sandbox.json(&format!("{line} --threads 1 --out a/l.toml"));
    assert_eq!(result, sandbox.json(&format!("{line} --threads 3 --out b/l.toml")));
    assert_eq!(sandbox.files("a"), sandbox.files("b"));
    assert!(sandbox.read("a/l.svg").contains("tuned3"));
    assert_eq!(result["levels"][2]["most_nodes"], 4);

    let players = "--players-file a/l.toml --player tuned2 --player tuned1";
    sandbox.output(&format!("halma-tournament run --game star2 {players} --games 2000 --seed 99 --out run"));
    let elo = number(&sandbox.json("halma-tournament stats run")["elo"]);
    assert!((elo - 200.0).abs() < 80.0, "{elo}");
}

#[test]
fn wins_and_length_are_met_together() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(&format!("{LEVELS} --wins 30% --against medium --plies 60-130 --name 'a <b>'"));
    let level = &result["levels"][0];
    assert!(number(&level["wins_low"]) > 0.21 && number(&level["wins_high"]) < 0.41, "{level}");
    let lengths = sandbox.json("halma-length --game star2 --players-file levels.toml --player 'a <b>' --games 200");
    assert!((60.0..=130.0).contains(&number(&lengths[0]["median"])));
    assert!(sandbox.read("levels.svg").contains("a &lt;b&gt;"));
}

#[test]
fn a_target_out_of_reach_exits_1_with_the_nearest() {
    let sandbox = Sandbox::new();
    let result = missed(&sandbox, &format!("{LEVELS} --kind page --wins 90% --against hard --max-nodes 1"));
    assert_eq!(result["verdict"], "out of reach");
    assert_eq!(result["levels"][0]["player"], "level:distance=manhattan,candidates=0,slip=0,pool=4");
    assert!(sandbox.read("levels.toml").contains("# Out of reach for tuned: 90.0% wins against hard"));

    let result = missed(&sandbox, &format!("{LEVELS} --kind page --count 50 --gap 500 --max-nodes 1 --games 60"));
    assert!(result["findings"][0].as_str().unwrap().starts_with("Out of reach: 50 levels"), "{result}");
}

#[test]
fn too_few_games_confirm_nothing() {
    let result = missed(&Sandbox::new(), "halma-tune levels --game star3 --count 2 --gap 100 --games 30");
    assert_ne!(result["verdict"], "confirmed");
    assert_eq!(result["levels"][0]["gap_games"], 30);
}

#[test]
fn a_master_is_weakened_within_its_cap() {
    let sandbox = Sandbox::new();
    let line = "halma-tune levels --game star2 --kind master --max-nodes 20 --wins 50% --against easy --tolerance 200";
    let level = &sandbox.json(line)["levels"][0];
    assert!(level["player"].as_str().unwrap().starts_with("master:nodes=20,noise="));
    assert!(number(&level["most_nodes"]) <= 20.0);
}

#[test]
fn a_sweep_shows_that_slips_weaken() {
    let sandbox = Sandbox::new();
    let points = sandbox.json("halma-tune sweep --game star2 --candidates '0, 4' --slip 0,80% --games 200");
    assert!(number(&points[2]["elo_low"]) > number(&points[3]["elo_high"]));
    assert_eq!([&points[0]["most_nodes"], &points[2]["most_nodes"]], [1, 5]);
    assert_eq!(number(&points[0]["mean_nodes"]), 1.0);
    assert_eq!(sandbox.read("sweep/sweep.csv").lines().count(), 5);
    for (file, field) in [("sweep/strength.svg", "elo"), ("sweep/length.svg", "median")] {
        assert!(sandbox.read(file).contains(&format!(">{}<", number(&points[3][field]).round())), "{file}");
    }
}

#[test]
fn bad_requests_are_refused_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (options, cause) in [
        ("levels", "required"),
        ("levels --count 5", "--gap"),
        ("levels --count 1 --gap 100", "2 to 50 levels"),
        ("levels --count 5 --gap nan", "the gap must be"),
        ("levels --count 5 --gap 20", "more than the tolerance"),
        ("levels --count 5 --gap 100 --tolerance 1", "a wider tolerance"),
        ("levels --wins 30 --against easy", "30% or 0.3"),
        ("levels --wins 100% --against easy", "1% to 99%"),
        ("levels --wins 30% --against meduim", "did you mean medium"),
        ("levels --plies 260-220", "LOW-HIGH"),
        ("levels --plies 1-2 --max-nodes 0", "cap on nodes"),
        ("levels --plies 1-2 --name 'a|b'", "a name needs"),
        ("levels --plies 1-2 --out file/l.toml", "cannot write"),
        ("levels --plies 1-2 --out .", "folder"),
        ("levels --plies 1-2 --out l.svg", "cannot both be"),
        ("sweep --slip 2", "30% or 0.3"),
        ("sweep --player random", "unknown key"),
        ("sweep --games 0", "games"),
    ] {
        sandbox.refuses(&format!("halma-tune {options}"), cause);
    }
}

#[test]
fn the_usual_levels_weaken_by_habits_and_the_search_is_shorter_than_the_confirmation() {
    let result = Sandbox::new().json(&format!("{LEVELS} --count 5 --gap 300"));
    let levels = result["levels"].as_array().unwrap();
    assert!(levels.iter().all(|level| level["player"].as_str().unwrap().starts_with("habits:")), "{result}");
    assert!(number(&levels[0]["worst_move"]) > number(&levels[4]["worst_move"]), "{result}");
    assert!(number(&result["search_games"]) < number(&result["confirming_games"]));
}

#[test]
fn a_time_limit_gives_wide_intervals_that_the_same_command_narrows() {
    let sandbox = Sandbox::new();
    let line = "halma-tune levels --count 3 --gap 150 --tolerance 5 --minutes 0.03";
    let games = |result: Value| number(&result["search_games"]) + number(&result["confirming_games"]);
    let first = sandbox.json(line);
    assert!(first["verdict"] != "confirmed" && first["levels"][0]["gap_games"].as_u64() > Some(0), "{first}");
    assert!(sandbox.notes(line).contains("resuming with") && games(sandbox.json(line)) > games(first));
}
