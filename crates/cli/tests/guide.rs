//! The stored answers, and the guides that are written from them.

use std::path::Path;

use halma_claims::Library;
use halma_experiments::question::{Plan, Question, Stop};
use halma_players::Roster;
use itertools::Itertools;

use crate::support::Sandbox;

#[test]
fn every_built_in_question_has_its_answer_to_the_asked_precision() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/questions");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), Library::stored().iter().count());
    for (name, answer) in Library::stored().iter() {
        let question = Question::parse(&std::fs::read_to_string(folder.join(format!("{name}.toml"))).unwrap()).unwrap();
        assert_eq!(Plan::new(question, &Roster::default(), 1).unwrap(), answer.plan, "{name}");
        assert!(answer.effects.iter().all(|effect| effect.stop == Stop::Precise), "{name}");
    }
}

#[test]
fn a_guide_is_short_ordered_and_up_to_date() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-report --games 2");
    let front = sandbox.read("reports/README.md");
    assert!(front.lines().count() < 150 && front.contains("the answers are up to date"), "{front}");
    for name in ["halma", "chinese-checkers"] {
        let guide = sandbox.read(&format!("reports/{name}.md"));
        let worths: Vec<f64> = guide.split("**").filter_map(|bold| bold.strip_suffix(" moves")?.parse().ok()).collect();
        assert!((6..=10).contains(&worths.len()) && worths.iter().rev().is_sorted(), "{worths:?}");
        assert_eq!(guide.matches("![").count(), worths.len() + 1, "each has a picture, and so has the opening");
        assert!(guide.split_whitespace().count() < 900 && !guide.contains("![The start]"), "{guide}");
        assert!(guide.contains("3 of the 3 largest effects"), "the deeper questions must follow the guide");
    }
}

#[test]
fn a_changed_player_outdates_the_stored_answers_and_fresh_plays_them_again() {
    let sandbox = Sandbox::new();
    sandbox.write("players.toml", "[players.master-1000]\nnodes = 3\n[players.master-10000]\nnodes = 4");
    sandbox.write("claims.toml", "version = 1\n[walk]\nturns = 15");
    let report = "halma-report --games 2 --players-file players.toml --claims-file claims.toml";
    sandbox.output(report);
    let outdated =
        sandbox.read("reports/README.md").lines().find(|line| line.contains("out of date")).unwrap().to_owned();
    assert!(outdated.contains("`lanes-star2`") && !outdated.contains("`spoiling-star2`"), "{outdated}");
    sandbox.output(&format!("{report} --fresh"));
    assert!(sandbox.read("reports/README.md").contains("played for this report"));
    let files = sandbox.files("reports/answers").into_keys().collect_vec();
    assert_eq!(files, Library::stored().iter().map(|(name, _)| format!("{name}.json")).sorted().collect_vec());
}
