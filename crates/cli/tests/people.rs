//! What is made of people's games: a page, an imitation and puzzles. Computers stand in for the people.

use halma_rules::{Game, Move, MoveList};

use crate::import::IMPORT;
use crate::support::Sandbox;

#[test]
fn the_page_about_an_export_answers_each_question_with_a_picture() {
    let sandbox = Sandbox::new().with_case("site-export.csv");
    sandbox.output(IMPORT);
    sandbox.output("halma-report run --out page");
    let page = sandbox.read("page/README.md");
    let sections: Vec<&str> = page.split("\n## ").skip(1).collect();
    assert!(sections.len() == 5 && sections.iter().all(|section| section.contains("![")), "{page}");
    assert!(page.contains("rejected 3 more games") && page.contains("reviewed all 37 games"), "{page}");
    assert!(
        page.lines().any(|line| line.starts_with("| Head for the centre line") && line.ends_with("| no |")),
        "{page}"
    );
    assert!(!page.contains("| yes |"), "beginner has no habit: {page}");
    sandbox.refuses("halma-report run --player nobody --out page --force --scale 2", "without a RUN");
}

#[test]
fn an_imitation_is_as_strong_as_its_original() {
    // `master` gains more from a strong opponent than habits do, so it is compared by its games against `medium`.
    for (original, opponent) in [("beginner", "beginner"), ("master:nodes=1,noise=120", "medium")] {
        let sandbox = Sandbox::new();
        let run = |other: &str, games: u32| {
            format!("halma-tournament run --game star2 --player {original} --player {other} --games {games}")
        };
        sandbox.output(&format!("{} --out games", run("medium", 200)));
        let fit = sandbox.json("halma-tune imitate games --name copy --out copy.toml");
        assert!(fit["predicted"].as_f64() > Some(0.15) && fit["score_high"].as_f64() < Some(0.65), "{fit}");
        let [own, copied] = [original, "copy"].map(|player| {
            let players = format!("--players-file copy.toml --player {player} --player {opponent}");
            let folder = player.replace([':', ','], "-");
            let result =
                sandbox.json(&format!("halma-tournament run --game star2 {players} --games 1000 --out {folder}"));
            result["players"][0]["score"].as_f64().unwrap()
        });
        let odds = |score: f64| score / (1.0 - score);
        assert!((0.6..=1.67).contains(&(odds(own) / odds(copied))), "{original}: {own} and {copied}");
    }
}

#[test]
fn too_few_games_are_refused_with_the_number_that_is_needed() {
    let sandbox = Sandbox::new().with_case("site-export.csv");
    sandbox.output(IMPORT);
    sandbox.refuses("halma-tune imitate run --player u030", "at least 20 games");
    sandbox.refuses("halma-tune imitate run --player nobody", "no such player");
}

#[test]
fn a_puzzles_answer_alone_gains_most() {
    let sandbox = Sandbox::new().with_case("site-export.csv");
    sandbox.output(IMPORT);
    let puzzles = sandbox.json("halma-reach puzzles run --count 12 --out page").as_array().unwrap().clone();
    let game = Game::with_flags("star2", "").unwrap();
    for (place, puzzle) in puzzles.iter().enumerate() {
        let position = game.parse_position(puzzle["position"].as_str().unwrap()).unwrap();
        let answer = game.parse_move(&position, puzzle["move"].as_str().unwrap()).unwrap();
        let gain = |chosen: Move| {
            game.distance_left(&position, position.mover())
                - game.distance_left(&game.after(&position, chosen), position.mover())
        };
        let mut moves = MoveList::new();
        game.list_moves(&position, &mut moves);
        let second = moves.iter().filter(|&other| other != answer).map(gain).max().unwrap();
        assert!(puzzle["gain"] == gain(answer) && puzzle["next_gain"] == second && gain(answer) > second, "{puzzle}");
        for earlier in &puzzles[..place] {
            let plies_apart = earlier["ply"].as_u64().unwrap().abs_diff(puzzle["ply"].as_u64().unwrap());
            assert!(earlier["game"] != puzzle["game"] || plies_apart >= 20);
            assert!(earlier["difficulty"].as_f64() >= puzzle["difficulty"].as_f64());
        }
    }
    assert_eq!((puzzles.len(), sandbox.read("page/index.html").matches("<details>").count()), (12, 12));
}
