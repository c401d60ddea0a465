//! `halma-reach`.

use serde_json::json;

use crate::support::Sandbox;

const LADDER: &str = "halma-reach --game halma8 --position 'o7/1x6/8/3x4/8/5x2/8/8 o'";

#[test]
fn a_ladder_is_climbed_in_every_format() {
    let sandbox = Sandbox::new();
    let piece = &sandbox.json(LADDER)["pieces"][0];
    let path = ["a1", "c3", "e5", "g7"];
    assert_eq!(piece["from"], "a1");
    assert_eq!(piece["destinations"][0], json!({"to": "b1", "jumps": 0, "path": ["a1", "b1"], "distance": 1}));
    assert_eq!(piece["farthest"], json!({"to": "g7", "jumps": 3, "path": path, "distance": 6}));
    assert_eq!(piece["longest_chain"], json!({"jumps": 3, "path": path, "exact": true}));
    assert!(sandbox.output(&format!("{LADDER} --format csv")).contains("a1,longest_chain,g7,3,6,a1-c3-e5-g7,true"));

    let text = sandbox.output(&format!("{LADDER} --svg a.svg --dot a.dot"));
    assert!(text.contains(" 1 O + . . . . . .\n 2 + x . . . . . .\n 3 . . * ."), "{text}");
    assert!(sandbox.read("a.svg").contains("3 jumps"));
    assert_eq!(sandbox.read("a.dot").matches(" -- ").count(), 3);
    assert_eq!(sandbox.json(&format!("{LADDER} --work-limit 1"))["pieces"][0]["longest_chain"]["exact"], false);
}

#[test]
fn the_whole_text_output_reads_back() {
    let sandbox = Sandbox::new();
    for game in ["halma", "halma4", "halma8", "star2", "star3", "star6 --seats 142536 --long"] {
        let text = sandbox.output(&format!("halma-reach --game {game} --to-move x"));
        sandbox
            .command(&format!("halma-reach --game {game} -"))
            .write_stdin(text.clone())
            .assert()
            .success()
            .stdout(text);
    }
}

#[test]
fn a_digit_grid_has_no_camps_until_its_direction_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("grid", "2 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 1\n");
    let command = "halma-reach grid --game grid:4:8:1";
    let first = |options: &str| {
        let piece = &sandbox.json(&format!("{command} {options}"))["pieces"][0];
        (piece["from"].as_str().unwrap().to_owned(), piece["destinations"].as_array().unwrap().len())
    };
    assert_eq!(first(""), ("d4".into(), 3));
    assert_eq!(first("--to-move x"), ("a1".into(), 3));
    assert_eq!(first("--ones-home top-left"), ("d4".into(), 0));
    assert_eq!(first("--ones-home bottom-right"), ("a1".into(), 3));
    assert_eq!(first("--ones-home bottom-right --ones x"), ("d4".into(), 3));
    sandbox.refuses(&format!("{command} --goal-lock"), "--ones-home");
}

#[test]
fn bad_input_is_refused_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("short", "o...\n...\n....\n...x\n");
    sandbox.write("old.svg", "old");
    sandbox.refuses("halma-reach short --game grid:4:8:1 --svg old.svg", "short: line 2: the row has 3 cells");
    sandbox.refuses("halma-reach --svg old.svg --dot short/a.dot", "cannot write");
    sandbox.refuses("halma-reach --from z99", "not a cell");
    sandbox.refuses("halma-reach --from h8", "no piece on h8");
    sandbox.refuses("halma-reach --to-move y", "no seat y");
    sandbox.refuses("halma-reach short --position 4/4", "not both");
    assert_eq!(sandbox.read("old.svg"), "old");
}
