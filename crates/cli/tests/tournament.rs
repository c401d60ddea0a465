//! `halma-tournament run`.

use halma_arena::GamesReader;
use halma_rules::Game;
use itertools::Itertools;

use crate::support::Sandbox;

const LEVELS: &str = "halma-tournament run --game star2 --player easy --player medium --player hard --games 39";

#[test]
fn games_replay_and_agree_with_the_cross_table() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("{LEVELS} --out run"));
    assert!(sandbox.read("run/games.csv").starts_with("game,players,start,winner,ending,plies,moves,"));
    let game = Game::new("star2", Default::default()).unwrap();
    let stored = GamesReader::open(&sandbox.path("run")).unwrap().map(Result::unwrap);
    let records = stored.map(|stored| stored.to_record(&game).unwrap()).collect_vec();
    assert_eq!(records.iter().map(|record| record.result.number).collect_vec(), (0..120).collect_vec());
    assert!(records.iter().map(|record| &record.moves).all_unique());
    for pair in records.chunks(2) {
        assert_eq!(pair[0].moves[..6], pair[1].moves[..6], "both seats play each opening");
        assert!(pair[0].result.players.iter().eq(pair[1].result.players.iter().rev()));
    }
    let winners = records.iter().filter_map(|record| Some(&record.result.players[record.result.winner?.index()]));
    assert_eq!(summary["players"][2]["wins"], winners.filter(|&winner| winner == "hard").count());
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{LEVELS} --threads 1 --out one"));
    sandbox.command(&format!("{LEVELS} --threads 5 --out five")).env("HALMA_PORTABLE", "1").assert().success();
    sandbox.output(&format!("{LEVELS} --seed 2 --out other"));
    assert_eq!(sandbox.read("one/games.csv"), sandbox.read("five/games.csv"));
    assert_ne!(sandbox.read("one/games.csv"), sandbox.read("other/games.csv"));
}

#[test]
fn unfinished_games_are_counted_apart() {
    let sandbox = Sandbox::new();
    let endings = |players: &str, out: &str| {
        sandbox.json(&format!("halma-tournament run --game halma8 {players} --games 6 --out {out}"))["endings"].clone()
    };
    assert_eq!(endings("--player spoiler --player hard", "a")["blocked"], 6);
    assert_eq!(endings("--player hard --move-cap 5", "b")["capped"], 6);
    assert_eq!(endings("--player spoiler --player hard --home-limit 25", "c")["forfeit"], 6);
    assert_eq!(sandbox.read("c/games.csv").matches(",home limit\n").count(), 6);
}

#[test]
fn names_stay_text_in_the_records() {
    let sandbox = Sandbox::new();
    sandbox.output(
        "halma-tournament run --game halma8 --player 'easy:name==1+1' --player easy --player easy --games 2 --out run",
    );
    assert!(sandbox.read("run/games.csv").contains("\n0,'=1+1|easy,"));
    let lengths = sandbox.json("halma-length run");
    assert_eq!([0, 1, 2].map(|index| lengths[index]["player"].as_str().unwrap()), ["=1+1", "easy", "easy#2"]);
}

#[test]
fn bad_input_is_refused_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "mine");
    sandbox.refuses("halma-tournament run --player hrad --out run", "did you mean hard?");
    sandbox.refuses("halma-tournament run --player easy --game chess --out run", "unknown game \"chess\"");
    sandbox.refuses("halma-tournament run --player easy --games 0 --out run", "1 to 10000000 games");
    sandbox.refuses("halma-tournament run --player easy --games 18446744073709551615 --out run", "1 to 10000000 games");
    sandbox.refuses("halma-tournament run --player easy --threads 0 --out run", "--threads");
    sandbox.refuses("halma-tournament run --player easy --out file/run", "file/run");
    assert!(!sandbox.path("run").exists());
    std::fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox.write("mine/games.csv", "mine");
    sandbox.refuses("halma-tournament run --player easy --out mine", "no manifest");
    assert_eq!([sandbox.read("file"), sandbox.read("mine/games.csv")], ["mine", "mine"]);
}
