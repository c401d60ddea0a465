//! `halma-solve transfer` without `--exact`, and the stored records.

use halma_solve::records;
use serde_json::json;

use crate::support::Sandbox;

const RECORDS: &str = include_str!("../../../data/records.toml");

#[test]
fn every_stored_record_replays_and_contradicts_no_published_proof() {
    let records = records::parse(RECORDS).unwrap();
    assert!(records.iter().any(|record| record.game == "halma"));
    for record in records {
        let length = record.checked_moves().unwrap_or_else(|error| panic!("{}: {error}", record.command)).len();
        let (problem, steps) =
            (record.problem.to_string().replace(' ', "-"), if record.jumps_only { "--jumps-only" } else { "" });
        let proof = format!(
            "halma-solve {problem} --game {} {} {steps} --bound {}",
            record.game, record.rules, record.lower_bound
        );
        assert!(
            record.proof.unwrap().split(" --memory").next().unwrap().split(' ').eq(proof.split_whitespace()),
            "{proof}"
        );
        if let Some(published) = record.published {
            assert!(record.lower_bound <= published.value, "{}", record.command);
            assert!(length >= published.value || !published.status.starts_with("optimal"), "{}", record.command);
        }
    }
}

#[test]
fn a_false_record_is_refused() {
    let check = |moves: &str, more: &str| {
        let keys = "problem = 'transfer'\ngame = 'grid:4:8:1'\ncovers = ''\ncommand = ''";
        let text = format!("version = 1\n[[record]]\n{keys}\nmoves = '{moves}'\n{more}");
        records::parse(&text).unwrap()[0].checked_moves().is_ok()
    };
    assert!(check("a1-b2 b2-c3 c3-d4", "lower_bound = 3"));
    assert!(!check("a1-b2 b2-c3 c3-d4", "lower_bound = 4"));
    assert!(!check("a1-b2 b2-c3 c3-d4", "lower_bound = 3\njumps_only = true"));
    assert!(!check("a1-b2 b2-c3", "lower_bound = 1") && !check("a1-b2 b2-d4", "lower_bound = 1"));
    assert!(records::parse("version = 2").is_err());
}

#[test]
fn a_width_gives_one_line_on_any_threads_and_meets_a_proved_minimum() {
    let sandbox = Sandbox::new();
    let command = "halma-solve transfer --game grid:9:8:2-2 --width 400";
    let answer = sandbox.json(&format!("{command} --threads 3"));
    assert_eq!(answer, sandbox.json(&format!("{command} --threads 1")));
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(12), &json!(false)));
}

#[test]
fn the_saved_line_wins_under_each_rule() {
    let sandbox = Sandbox::new();
    for game in ["star2", "halma8 --long", "halma8 --goal-lock --home-first", "halma8 --home-limit 12", "grid:6:4:3-1"]
    {
        let answer = sandbox.json(&format!("halma-solve transfer --game {game} --width 16 --out line.txt"));
        let replayed = sandbox.json(&format!("halma-verify replay line.txt --solo --game {game}"));
        assert_eq!((&replayed["winner"], &replayed["plies"]), (&json!("o"), &answer["length"]), "{game}");
        assert!(answer["lower_bound"].as_u64() <= answer["length"].as_u64(), "{game}");
    }
}

#[test]
fn easy_and_impossible_cases_end_at_once() {
    let sandbox = Sandbox::new();
    let from = |rows: &str| sandbox.json(&format!("halma-solve transfer --game grid:4:8:1 --position '{rows} o'"));
    assert_eq!(from("4/4/4/3o")["moves"], json!([]));
    let walk = from("4/1o2/4/4");
    assert_eq!((&walk["moves"], &walk["optimal"]), (&json!(["b2-c3", "c3-d4"]), &json!(true)));
    assert!(sandbox.output("halma-solve transfer --jumps-only").starts_with("No line exists"));
    sandbox.refuses("halma-solve transfer --seconds 0", "above 0");
    sandbox.refuses("halma-solve transfer --out .", "names a folder");
}

#[test]
fn a_file_of_both_armies_gives_the_transfer_of_o() {
    let sandbox = Sandbox::new();
    sandbox.write("input.txt", "GAME\nWHITE\n1.0\n....\n.B..\n..W.\n....\n");
    let line = "halma-solve transfer --game grid:4:8:1 input.txt";
    sandbox.refuses(line, "give --to-move o");
    assert!(sandbox.notes(&format!("{line} --to-move o --out line")).contains("taken off the board"));
    let replay =
        sandbox.json("halma-verify replay line --solo --game grid:4:8:1 --position-file input.txt --to-move o");
    assert_eq!((&replay["plies"], &replay["winner"]), (&json!(2), &json!("o")));
}
