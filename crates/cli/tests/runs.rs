//! Looking into a finished run: `halma-verify run` and `halma-tournament show`.

use itertools::Itertools;
use serde_json::Value;

use crate::support::Sandbox;

const RUN: &str = "halma-tournament run --game halma8 --player 'easy:name=<a&b>' --player hard --out run";

#[test]
fn every_kind_of_fault_in_a_run_is_found() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} --games 6"));
    assert_eq!(sandbox.json("halma-verify run run")["games"], 6);
    sandbox.refuses("halma-verify replay run", "halma-verify run run");
    sandbox.refuses("halma-verify run run --long", "other rules");
    let whole = sandbox.read("run/games.csv");
    let row = whole.split_inclusive('\n').nth(3).unwrap();
    let fields = row.split(',').collect_vec();
    let with = |changes: &[(usize, &str)]| {
        let mut fields = fields.clone();
        changes.iter().for_each(|&(column, text)| fields[column] = text);
        fields.join(",")
    };
    for (changed, cause) in [
        (String::new(), "missing"),
        (row.repeat(2), "repeated"),
        (with(&[(0, "99")]), "no game with this number"),
        (with(&[(1, "hard|<a&b>")]), "the manifest seats"),
        (with(&[(3, if fields[3] == "o" { "x" } else { "o" }), (4, "win")]), "replays as"),
        (with(&[(6, &format!("a1-h8{}", &fields[6][5..]))]), "ply 1, a1-h8"),
        (with(&[(3, ""), (4, "capped"), (5, "1"), (6, &fields[6][..5])]), "the cap is 600"),
        (with(&[(5, "many")]), "not a whole number"),
    ] {
        sandbox.write("run/games.csv", whole.replace(row, &changed));
        let verdict = sandbox.command("halma-verify run run --format json").assert().code(1);
        let report: Value = serde_json::from_slice(&verdict.get_output().stdout).unwrap();
        assert!(report["faults"][0]["cause"].as_str().unwrap().contains(cause), "{cause}: {report}");
    }
}

#[test]
fn a_run_that_its_test_ended_lacks_nothing() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} --games 2000 --sprt --bounds=0,50"));
    assert!(sandbox.json("halma-verify run run")["games"].as_u64().unwrap() < 2000);
    let whole = sandbox.read("run/games.csv");
    sandbox.write("run/games.csv", &whole[..=whole.trim_end().rfind('\n').unwrap()]);
    sandbox.command("halma-verify run run").assert().code(1);
}

#[test]
fn a_game_is_shown_move_by_move() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} --games 2"));
    let game = sandbox.json("halma-tournament show run 1 --out plies");
    let moves = game["moves"].as_array().unwrap();
    sandbox.write("moves", moves.iter().map(|ply| ply["move"].as_str().unwrap()).join(" "));
    let end = sandbox.json("halma-verify replay moves --game halma8");
    assert_eq!((&end["plies"], &end["winner"]), (&game["plies"], &game["winner"]));
    assert_eq!(end["position"], moves.last().unwrap()["position"]);
    assert_eq!(sandbox.files("plies").len(), moves.len() + 1);
    assert!(!sandbox.read("plies/ply-001.svg").contains("<a&b>"));
    assert_eq!(sandbox.output("halma-tournament show run 1").matches("\nPly ").count(), moves.len());
    assert_eq!(sandbox.output("halma-tournament show run 1 --format csv").lines().count(), moves.len() + 2);
    sandbox.refuses("halma-tournament show run 2", "has no game 2");
}

#[test]
fn games_as_pandas_and_r_write_them_back_are_the_same_games() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{RUN} --games 4"));
    let (whole, chart) = (sandbox.read("run/games.csv"), sandbox.output("halma-plot race run --out -"));
    let (header, rows) = whole.split_once('\n').unwrap();
    let rows = rows.lines().map(|row| row.replacen(',', ".0,", 1).replace(",,", ",NA,")).join("\n");
    sandbox.write("run/games.csv", format!("{header}\n{rows}"));
    assert_eq!(sandbox.output("halma-plot race run --out -"), chart);
    sandbox.write("run/games.csv", whole.replace("\n1,", "\n1.000,"));
    sandbox.refuses("halma-length run", "line 3: game is \"1.000\"");
    sandbox.write("run/games.csv", whole.replacen("hard", "hard\0", 1));
    sandbox.refuses("halma-length run", "control character");
}
