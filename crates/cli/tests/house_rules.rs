//! The other boards and rules through the commands, and runs that grow or are rated together.

use crate::support::Sandbox;

#[test]
fn every_player_finishes_legal_games_under_every_option() {
    let sandbox = Sandbox::new();
    let games = [
        "star2-15 --no-parking",
        "star:2:2 --equal-turns",
        "star:3:3 --chain-lock --long",
        "star2 --preset ccerl",
        "halma8 --chain-lock --no-progress 9",
    ];
    for (number, game) in games.iter().enumerate() {
        let players = "--player master:nodes=60 --player hard --player beginner";
        let summary = sandbox.json(&format!("halma-tournament run --game {game} {players} --games 6 --out {number}"));
        assert!(summary["endings"]["win"].as_u64() > summary["endings"]["capped"].as_u64(), "{game}: {summary}");
        sandbox.output(&format!("halma-verify run {number}"));
    }
}

#[test]
fn a_draw_is_half_a_point_with_its_cause_and_reads_back_from_an_export() {
    let sandbox = Sandbox::new();
    let run = "halma-tournament run --game halma8 --no-progress 5 --player random --player random --games 10 --out run";
    let summary = sandbox.json(run);
    assert_eq!([&summary["endings"]["draw"], &summary["players"][0]["draws"]], [10, 10]);
    assert_eq!((summary["players"][0]["score"].as_f64(), &sandbox.json(run)), (Some(0.5), &summary));
    assert_eq!(sandbox.read("run/games.csv").matches(",,,no-progress\n").count(), 10);
    sandbox.output("halma-tournament show run 3 --export game.txt");
    assert_eq!(sandbox.json("halma-verify replay game.txt")["result"], "drawn by the rule of no progress");
    sandbox.refuses("halma-verify replay game.txt --game star2", "is a game of halma8");
}

#[test]
fn a_proof_that_cannot_hold_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (command, flag) in [
        ("halma-solve transfer --exact --game star:2:2", "--no-parking"),
        ("halma-solve transfer --game halma8", "--no-progress 3"),
        ("halma-solve shortest-game --game star:2:2", "--equal-turns"),
        ("halma-solve table --game grid:4:8:1", "--chain-lock"),
        ("halma-solve table --game grid:4:8:1", "--repetition 2"),
        ("halma-reach best", "--chain-lock"),
    ] {
        sandbox.refuses(&format!("{command} {flag}"), flag.split(' ').next().unwrap());
    }
}

#[test]
fn a_locked_chain_counts_no_jump_out_of_the_goal() {
    let longest = |flag| {
        Sandbox::new().json(&format!("halma-reach --game grid:5:8:2-1 --position '5/5/2o2/3xx/5 o' {flag}"))["pieces"]
            [0]["longest_chain"]["jumps"]
            .clone()
    };
    assert_eq!([longest("--goal-lock"), longest("--chain-lock")], [3, 1]);
}

#[test]
fn an_odd_position_gets_a_warning() {
    let notes = |position: &str| {
        Sandbox::new().notes(&format!("halma-verify perft --depth 1 --game star2 --position '{position}'"))
    };
    assert!(
        notes("x/xx/xxx/xxxx/4xxxxx4/12/11/10/9/10/11/12/4ooooo4/oooo/ooo/oo/o o")
            .contains("o has 15 pieces and its goal on star2 has 10")
    );
    assert!(notes("o/oo/ooo/oooo/13/12/11/10/9/10/11/12/13/4/3/2/x x").contains("already over: o wins"));
}

#[test]
fn a_run_grows_to_the_same_bytes_and_runs_are_rated_together() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.output(&format!("halma-tournament run --game halma8 --player medium {options}"));
    run("--player easy --player hard --games 60 --out whole");
    run("--player easy --player hard --games 20 --out grown");
    run("--player easy --player hard --games 60 --out grown");
    assert_eq!(sandbox.files("grown"), sandbox.files("whole"));

    run("--player beginner --games 200 --out other");
    let summary = sandbox.json("halma-tournament stats whole grown other --anchor hard=1500");
    assert_eq!([&summary["games"], &summary["distinct"], &summary["stray_games"]], [380, 380, 0]);
    let rating = |place: usize| {
        (summary["ratings"][place]["player"].as_str().unwrap(), summary["ratings"][place]["rating"].as_f64().unwrap())
    };
    assert!(rating(0) == ("hard", 1500.0) && rating(3).0 == "beginner" && rating(3).1 < 1300.0, "{summary}");
    assert!(sandbox.output("halma-plot ratings whole other --anchor hard=1500 --out -").contains("with hard at 1500"));
    run("--player hard:slip=0.5,name=hard --games 2 --out changed");
    sandbox.refuses("halma-tournament stats whole changed", "\"hard\" has other settings");
}
