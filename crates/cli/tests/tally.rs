//! Every estimate agrees with a plain count of the games.

use itertools::Itertools;
use serde_json::Value;

use crate::support::Sandbox;

const LATE: &str = "x1xx4/xxx5/xxx5/8/7o/x5oo/5ooo/oo4oo o";
const FIXED: &str = "--game halma8 --player master:nodes=2 --opening-moves 0";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn games_that_coincide_all_count() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!(
        "halma-tournament run --game halma8 --player medium --position '{LATE}' --games 2000 --out run"
    ));
    let wins = sandbox.read("run/games.csv").matches(",o,win,").count() as f64;
    assert!(number(&summary["distinct"]) < 1500.0 && summary["repeats"] == 0);
    assert!((number(&summary["seats"][0]["win_share"]) - wins / 2000.0).abs() < 1e-9);
    assert!(sandbox.output("halma-plot seats run --out -").contains("n = 2000"));
    assert_eq!(sandbox.json("halma-length run")[0]["games"], 2000);

    let question = format!(
        "version = 1\ngame = 'halma8'\nplayer = 'medium:take_win=false'\nposition = '{LATE}'\nmeasure = 'wins'\ncontrol = false"
    );
    sandbox.write("late.toml", question + "\n[[treatment]]\nname = 'plain'\nstated = [40, 55]");
    assert_eq!(sandbox.json("halma-tournament study late.toml --out late.json")[0]["verdict"], "confirmed");
}

#[test]
fn games_without_chance_are_said_to_be_no_evidence() {
    let sandbox = Sandbox::new();
    let run = format!("halma-tournament run {FIXED} --player master:nodes=1 --games 100 --out run");
    assert!(sandbox.output(&run).contains("Chance plays no part"));
    let summary = sandbox.json(&run);
    assert!(
        summary["repeats"] == 98
            && number(&summary["players"][0]["score_high"]) - number(&summary["players"][0]["score_low"]) > 0.7
    );
    assert!(sandbox.output("halma-plot seats run --out -").contains("too few games"));
    assert_eq!(sandbox.json("halma-length run")[0]["games"], 2);

    let sweep = format!("halma-tune sweep {FIXED} --knob hash=1 --against master:nodes=1,hash=1 --games 1300");
    let point = &sandbox.json(&sweep)[0];
    assert!(point["repeats"] == 1298 && number(&point["score_high"]) - number(&point["score_low"]) > 0.7, "{point}");
}

#[test]
fn runs_with_one_seed_share_their_games_and_others_do_not() {
    let sandbox = Sandbox::new();
    for (run, options) in [("a", "--games 20"), ("longer", "--games 30"), ("other", "--games 20 --seed 2")] {
        sandbox.output(&format!(
            "halma-tournament run --game halma8 --player medium --position '{LATE}' {options} --out {run}"
        ));
    }
    sandbox.write("copy.csv", sandbox.read("a/games.csv"));
    for (runs, games) in [("a longer", 30), ("a copy.csv", 20), ("a other", 40)] {
        assert_eq!(sandbox.json(&format!("halma-tournament stats {runs}"))["games"], games, "{runs}");
    }
}

#[test]
fn a_blocked_game_counts_for_the_goal_that_was_full_first() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("halma-tournament run --game star2 --player hard --player spoiler --games 20 --out run");
    assert!(summary["endings"]["blocked"] == 20 && summary["players"][0]["wins"] == 0);
    assert_eq!(summary["players"][0]["score"], 1.0);
    assert!(sandbox.output("halma-tournament stats run").contains("whose goal was full first"));
    sandbox.write("bare.csv", sandbox.read("run/games.csv"));
    assert_eq!(sandbox.json("halma-tournament stats bare.csv"), summary);
}

#[test]
fn the_levels_are_rated_in_their_order_and_a_perfect_score_has_a_bound() {
    let sandbox = Sandbox::new();
    let players = "--player random --player beginner --player easy --player hard";
    let summary = sandbox.json(&format!("halma-tournament run --game star2 {players} --games 40 --out run"));
    let ratings = summary["ratings"].as_array().unwrap();
    assert_eq!(ratings.iter().map(|rating| &rating["player"]).collect_vec(), ["hard", "easy", "beginner", "random"]);
    let text = sandbox.output("halma-tournament stats run --anchor random");
    assert!(text.contains("at least") && !text.split("seat  ").next().unwrap().contains("not known"), "{text}");
}

#[test]
fn games_that_were_never_paired_count_one_by_one() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game halma8 --player hard --player hard:slip=0.1 --games 120 --out run");
    let text = sandbox.read("run/games.csv");
    let mut rows = text.lines().skip(1).map(|row| row.split_once(',').unwrap().1).collect_vec();
    rows.sort_by_key(|row| row.chars().rev().collect::<String>());
    let rows = rows.iter().take(86).enumerate().map(|(number, row)| format!("{number},{row}\n")).join("");
    sandbox.write("mixed.csv", format!("{}\n{rows}", text.lines().next().unwrap()));
    let summary = sandbox.json("halma-tournament stats mixed.csv");
    let [wins, losses] = ["wins", "losses"].map(|field| number(&summary["players"][0][field]));
    assert!((number(&summary["elo"]) - 400.0 * (wins / losses).log10()).abs() < 1e-6);
    assert_eq!(summary["counts"], serde_json::json!([losses as u64, 0, wins as u64]));
}

#[test]
fn a_questions_own_cap_holds_under_a_preset() {
    let sandbox = Sandbox::new();
    for (key, cap) in [("", 120), ("move-cap = 300", 300)] {
        let keys = "version = 1\ngame = 'star2'\nrules = '--preset ccerl'\nplayer = 'hard'\nmost-games = 2";
        sandbox.write("q.toml", format!("{keys}\n{key}\n[[treatment]]\nname = 'plain'"));
        let run = sandbox.json("halma-tournament study q.toml --out q.json")[0]["run"].as_str().unwrap().to_owned();
        assert!(sandbox.read(&format!("q.json.games/{run}/manifest.json")).contains(&format!("\"move_cap\": {cap}")));
    }
}

#[test]
fn an_illegal_first_opening_is_no_title() {
    let sandbox = Sandbox::new();
    for line in ["b2b5 g8e6", "b2 b5", "1. b2->b5", "b2z9"] {
        sandbox.write("openings.txt", format!("{line}\nd1-e1\n"));
        sandbox.refuses("halma-tournament run --game halma8 --player hard --openings openings.txt --out run", "line 1");
    }
}

#[test]
fn two_games_give_a_length_but_no_interval() {
    let lengths = &Sandbox::new().json("halma-length --game halma8 --player hard --games 2")[0];
    assert!(lengths["median"].is_number() && lengths["median_low"].is_null(), "{lengths}");
}
