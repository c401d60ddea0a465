//! Games from before and after a change to a player's file are never mixed.

use std::os::unix::fs::PermissionsExt;

use crate::support::Sandbox;

const ENGINE: &str = "ugi:command=sh,args=engine.sh,nodes=1,name=mine";

fn build_engine(sandbox: &Sandbox, level: &str) {
    sandbox.write("engine.sh", format!("#!/bin/sh\nexec '{}' --player {level}\n", env!("CARGO_BIN_EXE_halma-engine")));
    std::fs::set_permissions(sandbox.path("engine.sh"), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn runs_shards_and_pooled_statistics_name_the_file() {
    let sandbox = Sandbox::new();
    let run = format!("halma-tournament run --game halma8 --player {ENGINE} --player easy --games 4");
    build_engine(&sandbox, "easy");
    sandbox.output(&format!("{run} --out before"));
    sandbox.output(&format!("{run} --shard 0/2 --out part0"));
    build_engine(&sandbox, "hard");
    sandbox.output(&format!("{run} --out after"));
    sandbox.output(&format!("{run} --shard 1/2 --out part1"));
    sandbox.refuses(&format!("{run} --out before"), "engine.sh, which \"mine\" depends on, has changed");
    for command in ["resume before", "merge part0 part1 --out whole", "stats before after"] {
        sandbox.refuses(&format!("halma-tournament {command}"), "engine.sh");
    }
    build_engine(&sandbox, "easy");
    sandbox.output("halma-tournament resume before");
}

#[test]
fn a_program_that_is_found_through_the_path_counts_too() {
    let sandbox = Sandbox::new();
    let run = "halma-tournament run --game halma8 --player ugi:command=engine.sh,nodes=1 --games 2 --out ../run";
    std::fs::create_dir(sandbox.path("elsewhere")).unwrap();
    for (level, code) in [("easy", 0), ("hard", 2)] {
        build_engine(&sandbox, level);
        sandbox.command(run).current_dir(sandbox.path("elsewhere")).env("PATH", sandbox.path("")).assert().code(code);
    }
}

#[test]
fn a_question_plays_again_and_spsa_refuses() {
    let sandbox = Sandbox::new();
    let keys = "version = 1\ngame = 'halma8'\nopponent = 'medium'\ncontrol = false\nmost-games = 20";
    sandbox.write("q.toml", format!("{keys}\nplayer = '{ENGINE}'\n[[treatment]]\nname = 'plain'"));
    let spsa = format!(
        "halma-tune spsa --game halma8 --player {ENGINE} --param nodes=2:1:9 --games 2 --batch 2 --confirm 2 --out spsa"
    );
    build_engine(&sandbox, "beginner");
    sandbox.output("halma-tournament study q.toml --out q.json");
    sandbox.output(&spsa);
    build_engine(&sandbox, "hard");
    let [again, fresh] =
        ["q", "fresh"].map(|out| sandbox.json(&format!("halma-tournament study q.toml --out {out}.json")));
    assert_eq!(again, fresh);
    sandbox.refuses(&spsa, "engine.sh");
}
