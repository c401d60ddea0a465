//! `halma-plot review` and `halma-plot replay`.

use halma_experiments::review::assess;
use halma_players::{Limits, Rng, Roster};
use halma_rules::{Game, Move, MoveList, Position, Rules};

use crate::support::Sandbox;

fn game(name: &str) -> Game {
    Game::new(name, Rules::default()).unwrap()
}

/// The move that gives up most ground.
fn retreat(game: &Game, position: &Position) -> Move {
    let mut moves = MoveList::new();
    game.list_moves(position, &mut moves);
    moves.iter().max_by_key(|&chosen| game.distance_left(&game.after(position, chosen), position.mover())).unwrap()
}

#[test]
fn a_planted_blunder_is_the_only_mistake() {
    let mut limits = halma_players::Limits::default();
    limits.depth = Some(3);
    // In touch, in a race, and in a crowd.
    for (name, blunder) in [("star2", 15), ("halma8", 33), ("star3", 20)] {
        let (game, sandbox) = (game(name), Sandbox::new());
        let (mut position, mut moves, mut better) = (game.start(), Vec::new(), String::new());
        for ply in 1..=blunder + 2 {
            let mut chosen = assess(&game, &position, &limits).unwrap().line[0];
            if ply == blunder {
                (better, chosen) = (game.route_text(&position, chosen), retreat(&game, &position));
            }
            game.play(&mut position, chosen);
            moves.push(chosen);
        }
        sandbox.write("game.txt", game.moves_text(&moves));
        let review = sandbox.json(&format!("halma-plot review game.txt --game {name} --depth 3 --out review.svg"));
        let [mistake] = &review["mistakes"].as_array().unwrap()[..] else { panic!("{name}: {}", review["mistakes"]) };
        assert_eq!((&mistake["ply"], &mistake["better"]), (&blunder.into(), &better.as_str().into()), "{name}");
        assert!(sandbox.read("review.svg").contains(&format!("better is {better}.")));
    }
}

#[test]
fn master_begins_with_the_move_that_it_is_given() {
    for name in ["halma8", "star3"] {
        let (game, mut rng, mut limits) = (game(name), Rng::new(&[1]), Limits::default());
        let mut master = Roster::default().resolve("master:nodes=300").unwrap().build(&game).unwrap();
        let mut position = game.start();
        while !game.is_over(&position) && position.plies() < 200 {
            let poor = retreat(&game, &position);
            limits.first_move = Some(poor);
            let chosen = master.think(&position, &mut rng, &limits, &mut |info| assert_eq!(info.line[0], poor));
            assert_eq!(chosen, poor);
            position = game.after(&position, master.choose(&position, &mut rng));
        }
    }
}

#[test]
fn a_runs_game_is_reviewed_without_its_opening_and_replayed_in_under_200_kb() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --long --player random --player random --games 2 --move-cap 300 --out run");
    let review = |threads| sandbox.json(&format!("halma-plot review run 1 --depth 2 --threads {threads}"));
    let first = review(1);
    assert_eq!(first, review(2));
    assert!(first["moves"][5]["cost"].is_null() && first["moves"][6]["cost"].is_number());

    let svg = sandbox.output("halma-plot replay run 1 --title '<é> & co' --out -");
    assert!(svg.len() < 200_000 && svg.contains("Ply 600/600") && svg.contains("&lt;é&gt; &amp; co"));
    // A browser drops an animation whose lists differ in length or whose times go back.
    let animations: Vec<_> = svg.split("<animate").skip(1).collect();
    assert!(animations.len() > 30);
    for animation in animations {
        let list = |name: &str| animation.split(name).nth(1).unwrap().split('"').nth(1).unwrap().split(';');
        let times: Vec<f64> = list("keyTimes=").map(|time| time.parse().unwrap()).collect();
        assert!(times.is_sorted() && times[0] == 0.0 && times.len() == list("values=").count());
        assert!(animation.contains("discrete") || times.last() == Some(&1.0));
    }
    sandbox.refuses("halma-plot review run", "give a game's number");
    sandbox.refuses("halma-plot review run/games.csv", "give a game's number");
    sandbox.refuses("halma-plot replay run 2 --out a.svg", "has no game 2");
}

#[test]
fn a_bad_list_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let endless = "c3-d4 n14-m13 d4-c3 m13-n14\n".repeat(1501);
    for (list, cause) in [("# nothing", "no moves"), ("c3-d4\nc3-d4", "line 2: ply 2"), (&endless, "limit is 6000")] {
        sandbox.write("game.txt", list);
        sandbox.refuses("halma-plot review game.txt", cause);
    }
}

#[test]
fn a_decided_game_has_no_blunder_and_a_slower_win_is_not_a_missed_one() {
    let sandbox = Sandbox::new().with_case("review-already-lost.txt").with_case("review-slower-win.txt");
    let lost = sandbox.json("halma-plot review review-already-lost.txt");
    let slower = sandbox.json("halma-plot review review-slower-win.txt");
    for review in [&lost, &slower] {
        assert!(review["moves"].as_array().unwrap().iter().all(|judged| judged["decisive"].is_null()), "{review}");
    }
    assert!(
        lost["mistakes"] == serde_json::json!([]) && lost["sides"][1]["story"].to_string().contains("lost game"),
        "{lost}"
    );
    assert_eq!(slower["moves"][0]["cost"], 1.0);
}

#[test]
fn each_side_gets_its_own_story_and_mistakes() {
    let sandbox = Sandbox::new();
    sandbox.output("halma-tournament run --game star2 --player beginner --player medium --games 2 --seed 2 --out run");
    let review = sandbox.json("halma-plot review run 0 --depth 4 --boards boards");
    let mistakes = review["mistakes"].as_array().unwrap();
    assert_eq!(mistakes.iter().filter(|mistake| mistake["seat"] == "o").count(), 3, "{review}");
    assert!(mistakes.iter().all(|mistake| mistake["kind"].is_string() && mistake["reason"].is_string()));
    assert!(review["sides"][0]["story"].as_str().unwrap().contains("slow slide"), "{}", review["sides"]);
    assert_eq!(sandbox.files("boards").len(), mistakes.len());
}
