//! The built-in players of `data/players.toml`, in whole games.

use halma_arena::{CrossTable, GameRecord, Settings, Termination, Tournament};
use halma_players::Roster;
use halma_rules::{GAME_NAMES, Game, Seat};

pub(crate) fn game(name: &str, flags: &str) -> Game {
    Game::new(name, flags.parse().unwrap()).unwrap()
}

pub(crate) fn play(game: &Game, players: &[&str], games: u64) -> (CrossTable, Vec<GameRecord>) {
    let roster = Roster::default();
    let players = players.iter().map(|player| roster.resolve(player).unwrap()).collect();
    let tournament = Tournament::new(game.clone(), players, Settings::new(games, 7)).unwrap();
    let (mut table, mut records) = (CrossTable::new(tournament.labels()), Vec::new());
    let keep = |record: &GameRecord| {
        table.add(&record.result);
        records.push(record.clone());
    };
    tournament.play(keep).unwrap();
    (table, records)
}

#[test]
fn each_level_scores_70_percent_against_the_one_below() {
    for name in ["halma", "star2"] {
        let (table, _) = play(&game(name, ""), &["easy", "medium", "hard"], 600);
        for upper in [1, 2] {
            let score = table.between(upper, upper - 1).score().unwrap();
            assert!(score.low >= 0.7, "{} on {name}: {score:?}", table.labels()[upper]);
        }
    }
}

#[test]
fn games_between_levels_end_in_a_win() {
    for name in GAME_NAMES {
        for flags in ["", "--long"] {
            let game = game(name, flags);
            let games = if game.seats().len() == 2 { 200 } else { 400 };
            let (table, _) = play(&game, &["easy", "medium", "hard"], games);
            assert!(
                table.count(Termination::Win) * 1000 >= table.games() * 995,
                "{game}: {}",
                table.count(Termination::Win)
            );
        }
    }
}

#[test]
fn the_bare_description_gets_stuck_with_king_moves() {
    let (table, _) = play(&game("halma", ""), &["hard:distance=king,endgame=false"], 10);
    assert_eq!(table.count(Termination::Win), 0);
    let (table, _) = play(&game("halma", ""), &["hard:distance=king"], 10);
    assert_eq!(table.count(Termination::Win), 10);
}

#[test]
fn every_player_makes_only_legal_moves_under_every_option() {
    let everyone = ["hard", "easy", "random", "greedy", "walker", "ladder", "spoiler"];
    let odd_games = [
        ("halma8", "--win filled --goal-lock --home-first"),
        ("halma10", "--home-limit 20 --long"),
        ("grid:3:4:2-1", ""),
        ("grid:2:8:1", "--win filled"),
        ("grid:9:6:3-3-3", "--goal-lock"),
    ];
    for (name, flags) in GAME_NAMES.map(|name| (name, "")).into_iter().chain(odd_games) {
        let game = game(name, flags);
        for record in everyone.iter().flat_map(|player| play(&game, &[player], 1).1) {
            record.moves.iter().fold(record.start, |position, &chosen| {
                assert!(game.is_legal(&position, chosen), "{game}: {:?}", record.result);
                game.after(&position, chosen)
            });
        }
    }
}

#[test]
fn a_walker_never_jumps_after_the_opening_and_still_arrives() {
    let (table, records) = play(&game("halma", ""), &["walker"], 4);
    assert_eq!(table.count(Termination::Win), 4);
    assert!(records.iter().all(|record| !record.moves[6..].iter().any(|chosen| chosen.is_jump())));
}

#[test]
fn a_spoiler_blocks_every_game_unless_a_filled_goal_wins() {
    for name in ["halma", "star2"] {
        let (table, _) = play(&game(name, ""), &["spoiler", "hard"], 40);
        assert_eq!(table.count(Termination::Blocked), 40, "{name}");
        let (table, _) = play(&game(name, "--win filled"), &["spoiler", "hard"], 40);
        assert_eq!(table.count(Termination::Win), 40, "{name}");
    }
}

#[test]
fn the_ladder_player_builds_its_ladder_and_climbs_it() {
    let game = game("halma", "").solo();
    let cell = |name| game.board().cell_named(name).unwrap();
    for record in play(&game, &["ladder"], 10).1 {
        let (mut position, mut climbs) = (record.start, 0);
        for &chosen in &record.moves {
            let stands = ["d4", "f6", "h8"].iter().all(|&rung| position.army(Seat::O).contains(cell(rung)));
            let route = game.route(&position, chosen).unwrap();
            climbs += usize::from(stands && route.contains(&cell("g7")) && route.contains(&cell("i9")));
            game.play(&mut position, chosen);
        }
        assert!(climbs >= 3, "only {climbs} climbs");
    }
}
