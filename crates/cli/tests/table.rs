//! `halma-solve table`, and the player that reads its files.

use itertools::Itertools;

use crate::support::Sandbox;

const GAME: &str = "--game grid:4:6:2-1 --win filled";

/// A folder that holds the table `t`.
fn solved() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("halma-solve table {GAME} --out t"));
    sandbox
}

#[test]
fn a_published_row_is_counted_and_read_back() {
    let sandbox = Sandbox::new();
    let counts = sandbox.json("halma-solve table --game grid:7:6:1 --win filled --out t");
    let row = ["positions", "wins", "losses", "draws", "illegal"].map(|field| counts[field].as_u64().unwrap());
    assert_eq!(row, [4_704, 2_304, 2_304, 0, 96]);
    assert_eq!(sandbox.json("halma-solve table --load t"), counts);
}

#[test]
fn the_file_does_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    let [one, three] = [1, 3].map(|threads| {
        sandbox.output(&format!("halma-solve table {GAME} --threads {threads} --out t"));
        std::fs::read(sandbox.path("t")).unwrap()
    });
    assert!(one == three);
}

#[test]
fn a_position_gets_its_value_and_each_moves() {
    let sandbox = Sandbox::new();
    let ask = |position| sandbox.json(&format!("halma-solve table --game grid:3:4:1 --position '{position}'"));
    let answer = ask("1x1/3/1o1 o");
    let moves = answer["moves"].as_array().unwrap().iter();
    let moves = moves.map(|entry| format!("{} {} {}", entry["move"], entry["value"], entry["plies"])).collect_vec();
    assert_eq!(moves[0], r#""b3-c3" "win" 1"#);
    assert!(moves.len() == 3 && moves[1..].iter().all(|entry| entry.ends_with(r#""loss" 2"#)), "{moves:?}");
    let over = ask("1x1/3/2o x");
    assert!(over["value"] == "loss" && over["plies"] == 0 && over["moves"][0].is_null(), "{over}");
}

#[test]
fn the_perfect_player_wins_every_won_game_within_the_tables_distance() {
    let sandbox = solved();
    let counts = sandbox.json("halma-solve table --load t");
    let (seat, winner) = if counts["start"] == "win" { (0, "o") } else { (1, "x") };
    let players = "--player table:file=t,name=perfect --player hard --player random";
    sandbox.output(&format!("halma-tournament run {GAME} {players} --games 20 --opening-moves 0 --out run"));
    let mut games = csv::Reader::from_path(sandbox.path("run/games.csv")).unwrap();
    let games = games.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
    let won = games.filter(|game| game["players"].split('|').nth(seat) == Some("perfect")).collect_vec();
    assert_eq!(won.len(), 20);
    for game in won {
        assert_eq!(game["winner"], winner);
        assert!(game["plies"].parse::<u64>().unwrap() <= counts["start_plies"].as_u64().unwrap());
    }
}

#[test]
fn the_perfect_player_throws_no_win_away_and_a_random_one_does() {
    let rates = solved().json("halma-solve table --load t --trials 200 --player table:file=t --player random");
    assert_eq!(rates.as_array().unwrap().len(), 4);
    for rate in rates.as_array().unwrap() {
        assert_eq!(rate["n"], 200);
        assert_eq!(rate["thrown"] == 0, rate["player"] == "table:file=t", "{rate}");
    }
}

#[test]
fn the_engine_plays_from_a_table_and_also_where_it_holds_nothing() {
    let script = "position fen xx2/1x2/2o1/2oo o\ngo nodes 1\nisready\nposition fen 4/1x2/2o1/4 o\ngo nodes 1\n";
    let sandbox = solved();
    let engine = sandbox.command(&format!("halma-engine {GAME} --player table:file=t")).write_stdin(script).ok();
    let replies = String::from_utf8(engine.unwrap().stdout).unwrap();
    assert!(replies.contains("bestmove c3-d3") && replies.matches("bestmove c3-").count() == 2, "{replies}");
}

#[test]
fn what_no_table_can_hold_is_refused_by_name() {
    let sandbox = solved();
    for (options, cause) in [
        ("--game star2", "star2 is too large for a table"),
        ("--game halma8", "--memory: solving halma8 needs"),
        ("--game grid:8:8:8-8-8-8", "--memory"),
        ("--game grid:7:6:2-1 --memory 100", "the limit is 100 MB"),
        ("--game grid:7:6:2 --seconds 0.000001", "stopped before the table was complete"),
        ("--game grid:4:6:1 --home-limit 5", "--home-limit"),
        ("--load t --long", "is for grid:4:6:2-1 --win filled, not"),
        ("--load t --position 'o3/4/4/3x o'", "whole armies only"),
    ] {
        sandbox.refuses(&format!("halma-solve table {options}"), cause);
    }
    let run = "halma-tournament run --game grid:4:6:2-1 --player hard --games 2 --out run --player";
    sandbox.refuses(&format!("{run} table:file=t"), "is for grid:4:6:2-1 --win filled, not grid:4:6:2-1");
    sandbox.refuses(&format!("{run} table"), "needs file=PATH");
}

#[test]
fn a_foreign_or_damaged_file_is_named_as_such() {
    let sandbox = solved();
    let whole = std::fs::read(sandbox.path("t")).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a table"),
        (b"game,players\n".into(), "not a table"),
        (whole[..20].into(), "truncated"),
        (whole[..whole.len() - 1].into(), "truncated"),
        (b"halma-table 1\nhalma8\n\n".into(), "truncated"),
        (whole.repeat(2), "too long"),
        (changed("halma-table ".len()), "format version \"3\""),
        (changed(1000), "checksum"),
    ] {
        sandbox.write("bad", bytes);
        sandbox.refuses("halma-solve table --load bad", cause);
    }
}
