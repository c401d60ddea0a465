//! `halma-verify claims`.

use crate::support::Sandbox;

const BUILT_IN: &str = include_str!("../../../data/claims.toml");

#[test]
fn every_claim_gets_a_verdict_and_the_ladder_error_is_found() {
    let findings = Sandbox::new().json("halma-verify claims --games 4");
    let findings = findings.as_array().unwrap();
    assert_eq!(findings.len(), 15);
    for finding in findings.iter().filter(|finding| finding["rule"].is_null()) {
        let expected = if finding["id"] == "ladder-distance" { "corrected" } else { "confirmed" };
        assert_eq!(finding["verdict"], expected, "{finding}");
    }
    assert!(findings[4]["found"].as_str().unwrap().contains("14 squares"));
}

#[test]
fn a_changed_value_changes_the_verdict_however_the_file_was_saved() {
    let sandbox = Sandbox::new();
    let changed = BUILT_IN.replace("squares = 7", "squares = 14").replace("turns = 15", "turns = 14");
    sandbox.write("mine.toml", format!("\u{feff}{}", changed.replace('\n', "\r\n")));
    let findings = sandbox.json("halma-verify claims --claims-file mine.toml --only WALK,ladder-distance");
    assert_eq!([&findings[0]["verdict"], &findings[1]["verdict"]], ["corrected", "confirmed"]);
    assert_eq!(findings.as_array().unwrap().len(), 2);
}

#[test]
fn a_players_file_changes_the_experiments() {
    let sandbox = Sandbox::new();
    let line = "halma-verify claims --only ladder-beats-walking --games 20";
    assert_eq!(sandbox.json(line)[0]["verdict"], "confirmed");
    sandbox.write("players.toml", "version = 1\n[players.ladder]\njumps = false\n[players.walker]\njumps = true");
    assert_eq!(sandbox.json(&format!("{line} --players-file players.toml"))[0]["verdict"], "refuted");
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "version = 1\n[walk]\nturn = 15\n");
    sandbox.write("player.toml", BUILT_IN.replace("\"walker\"", "\"wlaker\""));
    sandbox.refuses("halma-verify claims --claims-file typo.toml", "typo.toml: line 3: unknown field `turn`");
    sandbox.refuses("halma-verify claims --claims-file player.toml", "unknown player \"wlaker\"");
    sandbox.refuses("halma-verify claims --claims-file absent.toml", "cannot read absent.toml");
    sandbox.refuses("halma-verify claims --only wlak", "no claim \"wlak\"");
    sandbox.refuses("halma-verify claims --games 0", "--games");
    sandbox.refuses("halma-verify claims --game star2", "--game");
}

#[test]
fn a_count_of_moves_is_a_claim() {
    let findings = Sandbox::new()
        .with_case("claim-move-count.toml")
        .json("halma-verify claims --claims-file claim-move-count.toml");
    assert!(findings.as_array().unwrap().len() == 1 && findings[0]["verdict"] == "confirmed", "{findings}");
    assert!(findings[0]["found"].as_str().unwrap().contains("14"));
}
