//! `halma-tune spsa`.

use std::fs;
use std::process::Stdio;

use halma_store::LockedFolder;

use crate::support::Sandbox;

const SPSA: &str = "halma-tune spsa --game halma8 --player greedy";
const SHORT: &str = "--param slip=0.5:0:1 --param pool=4:1:9 --games 160 --confirm 20";

#[test]
fn it_recovers_a_slip_that_was_set_badly_and_other_commands_read_the_result() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(&format!("{SPSA} --param slip=0.8:0:1 --games 3000 --rate 0.02 --confirm 200 --out run"));
    let tuned = result["parameters"][0]["tuned"].as_f64().unwrap();
    assert!(tuned < 0.15 && result["confirmation"]["verdict"] == "stronger", "{result}");
    assert!(sandbox.read("run/path.csv").starts_with("games,wins,losses,forfeits,slip\n0,0,0,0,0.8\n16,"));
    assert!(sandbox.read("run/path.csv").ends_with(&format!(",{tuned}\n")));
    assert!(sandbox.read("run/path.svg").contains(&format!("slip: 0.8 to {tuned}")));
    assert_eq!(sandbox.json("halma-tournament stats run/confirmation")["elo"], result["confirmation"]["elo"]["value"]);
    let players = "--players-file run/players.toml --player tuned --player start";
    let again = sandbox.json(&format!("halma-tournament run --game halma8 {players} --games 100 --out again"));
    assert!(again["elo_low"].as_f64().unwrap() > 0.0, "{again}");
}

#[cfg(unix)]
#[test]
fn it_tunes_an_option_of_a_ugi_engine() {
    let sandbox = Sandbox::new();
    // halma-engine with a whole-number option Slip, in percent.
    let script = r#"while read -r line; do case $line in
        ugi) echo 'option name Slip type spin default 0 min 0 max 99' >&3; echo ugi;;
        'setoption name Slip value '*) echo "setoption name Player value greedy:slip=${line##* }e-2";;
        *) echo "$line";;
    esac; done"#;
    sandbox.write("engine.sh", format!("exec 3>&1\n{script} | \"$1\"\n"));
    let engine = env!("CARGO_BIN_EXE_halma-engine");
    sandbox
        .write("mine.toml", format!("[players.mine]\nbase = 'ugi'\ncommand = 'sh'\nargs = ['engine.sh', {engine:?}]"));
    let tune = "halma-tune spsa --game halma8 --players-file mine.toml --player mine --nodes 1 --out run";
    sandbox.refuses(&format!("{tune} --param option.Slap=1:0:9"), "it has no option \"Slap\"");
    assert!(!sandbox.path("run").exists());
    let result = sandbox.json(&format!("{tune} --param option.Slip=80:0:99:25 --games 160 --rate 0.05 --confirm 8"));
    let tuned = result["parameters"][0]["tuned"].as_i64().unwrap();
    assert!(tuned < 40 && result["forfeits"] == 0, "{result}");
    assert!(sandbox.read("run/players.toml").contains(&format!("Slip = \"{tuned}\"")));
}

#[test]
fn kills_and_threads_change_no_byte() {
    let sandbox = Sandbox::new();
    let command = format!("{SPSA} --param slip=0.5:0:1 --param pool=4:1:9 --games 1600 --confirm 100");
    sandbox.output(&format!("{command} --threads 1 --out whole"));
    let (whole, resume) = (sandbox.read("whole/path.csv"), format!("{command} --threads 3 --out run"));
    let size = || fs::metadata(sandbox.path("run/path.csv")).map_or(0, |file| file.len() as usize);
    let mut killed = 0;
    for fifths in 0..=5 {
        let mut child = sandbox.process(&resume).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while size() < whole.len() * fifths / 5 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        killed += usize::from((1..whole.len()).contains(&size()));
    }
    assert!(killed > 0);
    let finishes = |note: &str| {
        assert!(sandbox.notes(&resume).contains(note));
        assert_eq!(sandbox.files("run"), sandbox.files("whole"));
        assert_eq!(sandbox.files("run/confirmation"), sandbox.files("whole/confirmation"));
    };
    finishes("found 1600 of 1600");
    sandbox.write("run/path.csv", &whole[..whole.len() - 3]);
    finishes("found 1584 of 1600");
    sandbox.output(&format!("{command} --seed 2 --out other"));
    assert_ne!(sandbox.read("other/path.csv"), whole);
}

#[test]
fn other_settings_a_second_writer_and_damage_are_refused() {
    let (sandbox, command) = (Sandbox::new(), format!("{SPSA} {SHORT} --out run"));
    sandbox.output(&command);
    let before = sandbox.files("run");
    sandbox.refuses(&format!("{command} --seed 2"), "seed is 1, not 2");
    sandbox.refuses(&format!("{command} --rate 0.01"), "plan.rate is 0.002, not 0.01");
    sandbox.refuses(&command.replace("4:1:9", "4:1:8"), "parameters[1].max is 9.0, not 8.0");
    let writer = LockedFolder::open(&sandbox.path("run")).unwrap();
    sandbox.refuses(&command, "another process is writing");
    drop(writer);
    assert_eq!(sandbox.files("run"), before);
    sandbox.write("run/path.csv", before["path.csv"].replace("\n32,", "\n33,"));
    sandbox.refuses(&command, "path.csv: line 4");
    sandbox.write("run/spsa.json", "{\"format_version\": 2}");
    sandbox.refuses(&command, "format version 2 is unknown");
    fs::remove_file(sandbox.path("run/spsa.json")).unwrap();
    sandbox.refuses(&command, "it has path.csv but no spsa.json");
}

#[test]
fn three_seats_are_shared_evenly() {
    let result = Sandbox::new().json(&format!("halma-tune spsa --game star3 --player greedy {SHORT} --out run"));
    assert_eq!([&result["games"], &result["confirmation"]["tally"]["games"]], [162, 24]);
    assert!(result["confirmation"]["tally"]["wins"].is_u64() && result["parameters"][1]["tuned"].is_i64(), "{result}");
}

#[test]
fn mistakes_are_refused_before_a_folder_is_made() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("slip=0.5", "KEY=START:MIN:MAX"),
        ("slip=nan:0:1", "KEY=START:MIN:MAX"),
        ("slip=0:1:0.5", "MIN must be below MAX"),
        ("slip=0:0:1:0", "STEP must be"),
        ("slip=0:0:2", "from 0 to 1"),
        ("slop=0:0:1", "did you mean slip"),
        ("pool=1.5:1:4", "pool = 1.5"),
        ("name=1:0:2", "not a number"),
        ("slip=0:0:1 --param Slip=0:0:1", "given twice"),
        ("slip=0:0:1 --rate nan", "the rate"),
        ("slip=0:0:1 --games 18446744073709551615", "at most 100000 batches"),
        ("slip=0:0:1 --confirm 99999999", "games in all"),
    ] {
        sandbox.refuses(&format!("{SPSA} --out run --param {options}"), cause);
    }
    assert!(!sandbox.path("run").exists());
}
