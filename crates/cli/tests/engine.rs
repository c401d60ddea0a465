//! `halma-engine`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use halma_formats::csci561;
use halma_rules::{Game, Rules};

use crate::support::Sandbox;

/// The replies to a script, which need not end in `quit`.
fn replies(options: &str, script: impl Into<Vec<u8>>) -> Vec<String> {
    let sandbox = Sandbox::new();
    let assert = sandbox.command(&format!("halma-engine {options}")).write_stdin(script).assert().success();
    String::from_utf8_lossy(&assert.get_output().stdout).lines().map(String::from).collect()
}

fn after<'a>(word: &str, replies: &'a [String]) -> Vec<&'a str> {
    replies.iter().filter_map(|line| line.strip_prefix(word)).map(str::trim).collect()
}

#[test]
fn every_kind_of_go_gets_one_legal_move_in_the_game_that_the_options_name() {
    let script = "ugi\r\nsetoption name Rules value --seats 14 --long\nsetoption name game value star2\nisready\n\
                  uginewgame\nposition startpos\ngo depth 2\ngo nodes 50\ngo movetime 5\n\
                  go p1time 100 p2time -3 p1inc 0 p2inc 0\ngo infinite";
    let replies = replies("", script);
    assert_eq!(after("option name", &replies).len(), 7);
    assert_eq!(replies[9..11], ["ugiok", "readyok"]);
    assert!(after("info string", &replies).is_empty(), "{replies:?}");
    let (game, moves) = (Game::new("star2", "--long".parse().unwrap()).unwrap(), after("bestmove", &replies));
    assert_eq!(moves.len(), 5);
    assert!(moves.iter().all(|text| game.parse_move(&game.start(), text).is_ok()), "{moves:?}");
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let sandbox = Sandbox::new();
    let mut engine = sandbox.process("halma-engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut ask = |command: &str, skip_info: bool| {
        writeln!(input, "{command}").unwrap();
        output.by_ref().map(Result::unwrap).find(|line| !(skip_info && line.starts_with("info"))).unwrap_or_default()
    };
    assert!(ask("go infinite", false).starts_with("info"));
    assert_eq!(ask("isready", true), "readyok");
    assert!(ask("stop", true).starts_with("bestmove"));
    assert_eq!(ask("quit", true), "");
    assert!(engine.wait().unwrap().success());
}

#[test]
fn queries_know_wins_and_call_a_capped_game_a_draw() {
    let ask = "query p1turn\nquery gameover\nquery result";
    let script = format!(
        "position startpos moves a1-b1\n{ask}\nsetoption name MoveCap value 1\n\
         position startpos moves a1-b1 d4-d3\n{ask}\nposition fen 4/1x2/2o1/4 o moves c3-d4\n{ask}\n\
         position fen 4/1x2/2o1/4 x moves b2-a1\n{ask}\ngo depth 1\n"
    );
    let replies = replies("--game grid:4:8:1", script);
    let expected = "false false none true true draw false true p1win true true p2win";
    assert_eq!(after("response", &replies).join(" "), expected);
    assert_eq!(after("bestmove", &replies), ["none"]);
}

#[test]
fn bad_input_gets_a_complaint_and_changes_nothing() {
    let long = "x".repeat(5 << 20);
    let bad = [
        "nonsense",
        "position",
        "position fen 3/3 o",
        "position startpos moves b2-d4 a1-p16",
        "query",
        "setoption",
        "setoption name Game value star7",
        "setoption name Rules value --wrong",
        "setoption name Player value ugi",
        "setoption name MoveCap value 0",
        "go depth many",
        &long,
    ];
    let replies = replies("", [bad.join("\n").as_bytes(), b"\n\xff\xfe\n\nquery p1turn\n"].concat());
    assert_eq!(after("info string error", &replies).len(), bad.len() + 1, "{replies:?}");
    assert_eq!((after("response", &replies), after("bestmove", &replies).len()), (vec!["unknown", "true"], 1));
    Sandbox::new().refuses("halma-engine --game star9", "star9");
}

#[test]
fn options_work_in_any_order_and_no_other_player_stands_in() {
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/players/weights/star2.weights");
    let [game, player] = ["Game value star2".into(), format!("Player value master:weights={weights}")]
        .map(|it: String| format!("setoption name {it}\n"));
    for script in [format!("{game}{player}"), format!("{player}{game}"), format!("{player}isready\n{game}")] {
        assert!(after("bestmove", &replies("", script + "go nodes 5"))[0].starts_with(['N', 'O']));
    }
    let replies = replies("", player + "go nodes 5");
    assert!(after("info string error", &replies)[0].contains("for star2") && after("bestmove", &replies) == ["none"]);
}

#[test]
fn the_tighter_of_two_limits_holds() {
    for (own, given) in [(1_000_000_000, 50), (50, 1_000_000_000)] {
        let replies = replies(&format!("--player master:nodes={own}"), format!("go nodes {given}"));
        let nodes =
            replies.iter().filter_map(|line| line.split(" nodes ").nth(1)?.split(' ').next()?.parse::<u64>().ok());
        assert!(nodes.max().unwrap() <= 50, "{replies:?}");
    }
}

#[test]
fn ccp_is_spoken_in_hole_numbers_under_the_lists_rules() {
    let cells = format!("{}{}{}", "0".repeat(10), ".".repeat(101), "1".repeat(10));
    let replies = replies(
        "--player hard",
        format!("ccp\nisready\nposition cells {cells} player 1 ply 1\ngo wtime 900 btime 900"),
    );
    assert!(replies.contains(&"ccpok".into()) && replies.iter().any(|line| line.ends_with("default --preset ccerl")));
    let holes: Vec<u8> = after("bestmove", &replies)[0].split('-').map(|hole| hole.parse().unwrap()).collect();
    assert!((115..=117).contains(&holes[0]) && (102..=106).contains(&holes[1]), "{holes:?}");
}

#[test]
fn a_csci561_input_is_answered_under_the_courses_rules() {
    let (sandbox, game) = (Sandbox::new(), Game::new("halma", Rules::default()).unwrap());
    sandbox.refuses("halma-engine --csci561", "input.txt");
    // The piece at home must move first, although the other one has a long chain.
    let position = game.parse_position("o15/16/16/16/16/16/6o9/7x8/16/9x6/16/11x4/16/16/16/16 o").unwrap();
    let input = csci561::input(&game, &position, Duration::from_secs(1)).unwrap();
    for input in [input.clone(), input.replace("GAME", "single").replace('\n', "\r\n")] {
        sandbox.write("input.txt", input);
        sandbox.output("halma-engine --csci561");
        assert!(sandbox.read("output.txt").starts_with("E 0,0 "));
    }
}
