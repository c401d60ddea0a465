//! `halma-tournament submit`, against stand-ins for Slurm's commands. `.ci/slurm-check` uses the real ones.

use std::fs;
use std::os::unix::fs::symlink;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::support::Sandbox;

const SETTINGS: &str = "--game halma8 --player easy --player hard --games 12";
const OUT: &str = "it's $(touch oops) 100% \"mine\"";

/// Each stand-in is a link to a script that is never open for writing, since such a file cannot be run.
fn cluster() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("bin")).unwrap();
    for name in ["sbatch", "squeue", "scancel"] {
        symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/cli/tests/mock-slurm"), sandbox.path("bin").join(name))
            .unwrap();
    }
    sandbox.write("queue", "");
    sandbox
}

fn submit(sandbox: &Sandbox, options: &str) -> Command {
    let out = shlex::try_quote(OUT).unwrap();
    let mut command =
        sandbox.command(&format!("halma-tournament submit {SETTINGS} --out {out} --format json {options}"));
    command.env("PATH", format!("{}:/usr/bin:/bin", sandbox.path("bin").display()));
    command.envs([("SQUEUE_STATES", "running"), ("SBATCH_ARRAY_INX", "0-9")]);
    command
}

fn outcome(sandbox: &Sandbox, options: &str) -> Value {
    serde_json::from_slice(&submit(sandbox, options).assert().success().get_output().stdout).unwrap()
}

fn run_job(sandbox: &Sandbox, id: u32, task: u32) {
    let mut shell = Command::new("bash");
    shell.arg(sandbox.path(format!("script-{id}"))).env("SLURM_ARRAY_TASK_ID", task.to_string()).assert().success();
}

#[test]
fn submitting_again_redoes_only_what_is_neither_finished_nor_queued() {
    let sandbox = cluster();
    assert_eq!(outcome(&sandbox, "--shards 4 -- --time=5")["submitted"], json!([0, 1, 2, 3]));
    let options = |id: u32| sandbox.read(&format!("options-{id}"));
    assert!(options(1).contains("\n--time=5\n--array=0-3\n") && options(1).contains("100%% "));
    assert!(options(2).contains("--time=5\n") && options(2).contains("--dependency=afterany:1\n"));

    run_job(&sandbox, 1, 0);
    let name = |id| options(id).lines().find_map(|line| line.strip_prefix("--job-name=")).unwrap().to_owned();
    let (shard, merge) = (name(1), name(2));
    let queued = |task| format!("1 {task} PENDING {shard}\n");
    let others = format!("2 N/A PENDING {merge}\n9 3 RUNNING another job\n");
    sandbox.write("queue", [1, 2, 3].map(queued).concat() + &others);
    let expected = json!({"finished": [0], "queued": [1, 2, 3], "submitted": [], "array_job": null, "merge_job": 2});
    assert_eq!(outcome(&sandbox, "--shards 4"), expected);

    sandbox.write("queue", format!("1 1 COMPLETING {shard}\n{}{others}", queued(2)));
    let expected = json!({"finished": [0], "queued": [2], "submitted": [1, 3], "array_job": 3, "merge_job": 4});
    assert_eq!(outcome(&sandbox, "--shards 4"), expected);
    assert_eq!(sandbox.read("cancelled"), "2\n");
    assert!(options(3).contains("--array=1,3\n--dependency=afterany:1_1\n") && options(4).contains("afterany:1:3\n"));
    submit(&sandbox, "--shards 5").assert().code(2);

    [(1, 2), (3, 1), (3, 3), (4, 0)].into_iter().for_each(|(id, task)| run_job(&sandbox, id, task));
    sandbox.output(&format!("halma-tournament run {SETTINGS} --out whole"));
    assert_eq!(sandbox.files(OUT), sandbox.files("whole"));
    assert_eq!(outcome(&sandbox, "--shards 4")["merge_job"], Value::Null);
    assert!(!sandbox.path("oops").exists() && !sandbox.path("script-5").exists());
}

#[test]
fn a_dry_run_and_a_refusal_leave_no_trace() {
    let sandbox = cluster();
    assert_eq!(outcome(&sandbox, "--shards 4 --dry-run").as_array().unwrap().len(), 2);
    for options in ["--shards 0", "--shards 2 --sprt"] {
        submit(&sandbox, options).assert().code(2);
    }
    for reserved in ["--array=1-9", "--job=a", "--depend=singleton", "--quiet", "-HQ", "-a1"] {
        submit(&sandbox, &format!("--shards 2 -- {reserved}")).assert().code(2);
    }
    submit(&sandbox, "--shards 2 --dry-run -- --qos=a --wait-all-nodes=1 -Adam").assert().success();
    assert!(!sandbox.path(OUT).exists() && !sandbox.path("script-1").exists());
}

#[test]
fn a_question_gets_the_same_answer_as_on_one_machine() {
    let sandbox = cluster();
    sandbox.write(
        "q.toml",
        "version = 1\ngame = 'halma8'\nplayer = 'hard'\nwithin = 1\n[[treatment]]\nname = 'a'\nlane = 1",
    );
    let mut submit = sandbox.command("halma-tournament submit q.toml --shards 2 --out a.json");
    submit.env("PATH", format!("{}:/usr/bin:/bin", sandbox.path("bin").display())).assert().success();
    [(1, 0), (1, 1), (2, 0)].into_iter().for_each(|(id, task)| run_job(&sandbox, id, task));
    sandbox.output("halma-tournament study q.toml --out whole.json");
    assert_eq!(sandbox.read("a.json"), sandbox.read("whole.json"));
}
