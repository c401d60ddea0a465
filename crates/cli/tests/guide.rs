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
fn a_guide_opens_with_the_card_and_gives_each_habit_one_picture_and_one_figure() {
    for (name, row) in [("halma", "diagonal"), ("chinese-checkers", "row")] {
        let guide = std::fs::read_to_string(format!("{}/reports/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let sections = guide.split("\n## ").collect_vec();
        assert!(sections[0].contains(&format!("for each {row} that the move gains | +2 |")), "{}", sections[0]);
        for (rank, section) in sections.iter().enumerate().take(6).skip(1) {
            assert!(section.starts_with(&format!("{rank}. ")), "{section}");
            assert_eq!([section.matches("![").count(), section.matches(" moves**").count()], [1, 1], "{section}");
        }
        let depends = sections.iter().find(|section| section.starts_with("It depends")).unwrap();
        assert!(depends.contains("ladder") && guide.split_whitespace().count() < 1600, "{guide}");
    }
}

#[test]
fn the_card_beats_every_reading_of_the_page() {
    let sandbox = Sandbox::new();
    for (number, (game, level)) in
        ["halma", "star2"].iter().cartesian_product(["hard", "hard:distance=euclidean"]).enumerate()
    {
        let run =
            format!("halma-tournament run --game {game} --player card --player {level} --games 400 --out {number}");
        let summary = sandbox.json(&run);
        assert!(
            summary["elo"].as_f64().is_none_or(|elo| elo > 450.0) && summary["counts"][0] == 0,
            "{game} {level}: {summary}"
        );
    }
}

#[test]
fn a_changed_player_outdates_the_stored_answers_and_fresh_plays_them_again() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "players.toml",
        "[players.casual]\ntemperature = 3\n[players.master-1000]\nnodes = 3\n[players.master-10000]\nnodes = 4",
    );
    sandbox.write("claims.toml", "version = 1\n[walk]\nturns = 15");
    let report = "halma-report --games 4 --players-file players.toml --claims-file claims.toml";
    sandbox.output(report);
    let outdated =
        sandbox.read("reports/README.md").lines().find(|line| line.contains("out of date")).unwrap().to_owned();
    assert!(outdated.contains("`habits-star2`") && !outdated.contains("`spoiling-star2`"), "{outdated}");
    sandbox.output(&format!("{report} --fresh"));
    assert!(sandbox.read("reports/README.md").contains("played for this report"));
    let files = sandbox.files("reports/answers").into_keys().collect_vec();
    assert_eq!(files, Library::stored().iter().map(|(name, _)| format!("{name}.json")).sorted().collect_vec());
}
