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
    sandbox.refuses("halma-verify perft --depth 1 short --position 4/4", "not both");
    assert_eq!(sandbox.read("old.svg"), "old");
}

#[test]
fn many_positions_give_one_table_that_names_their_sources() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "\u{feff}Studies of 2020/01/02\r\n\"o3/1x2/4/4 o\",\r\n\r\nO3/1X2/4/4 X  # the reply");
    sandbox.write("=picture", "o...\n....\n....\n...x\n");
    sandbox.write("digits", "2 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 1\n");
    let reach = "halma-reach --game grid:4:8:1";
    let line = format!("{reach} list =picture digits --position 4/1o2/4/4 --position 4/4/4/4 --ones-home bottom-right");
    let results = sandbox.json(&line);
    let column = |name| results.as_array().unwrap().iter().map(|row| row[name].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(column("source"), ["list:2", "list:4", "=picture", "digits", "--position 1", "--position 2"]);
    assert_eq!(column("position")[1..4], ["o3/1x2/4/4 x", "o3/4/4/3x o", "o3/4/4/3x o"]);
    for (index, position) in column("position").into_iter().enumerate() {
        assert_eq!(results[index]["pieces"], sandbox.json(&format!("{reach} --position '{position}'"))["pieces"]);
    }
    let csv = sandbox.output(&format!("{line} --format csv"));
    assert!(csv.starts_with("source,from,kind,") && csv.contains("\nlist:2,a1,longest_chain,c3,1,2,a1-c3,true\n"));
    assert!(csv.contains("\n'=picture,a1,"), "{csv}");
    let text = sandbox.output(&line);
    let first = text.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!((text.lines().count(), first.as_str()), (7, "list:2 o 1 3 a1-c3, 2 away 1 jump, a1-c3"));
    sandbox.refuses(&format!("{line} --svg a.svg"), "one position, not 6");

    sandbox.write("long", "o3/1x2/4/4 o\no3/1x2/4/4 x\n".repeat(100));
    let with = |threads| sandbox.output(&format!("{reach} long --format json --threads {threads}"));
    assert_eq!(with(1), with(3));
}

#[test]
fn a_bad_position_among_many_costs_only_its_own_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "o3/4/4/4\no3/4/4/4/4\no3/4\n1o2/4/4/4\nx3/4/4/4\n");
    let assert = sandbox.command("halma-reach --game grid:4:8:1 list gone --from a1 --format json").assert().code(2);
    let results: serde_json::Value = serde_json::from_slice(&assert.get_output().stdout).unwrap();
    assert_eq!(
        (&results[0]["source"], &results[1]["source"], results.get(2)),
        (&json!("list:1"), &json!("list:5"), None)
    );
    let messages = String::from_utf8_lossy(&assert.get_output().stderr);
    for cause in ["list:2: the position has 5 rows", "list:3: ", "list:4: --from", "cannot read gone", "4 of the 6"] {
        assert!(messages.contains(cause), "{messages}");
    }
}
