//! A program's own player, in a tournament.

use std::ops::ControlFlow;

use halma_arena::{RunFolder, Settings, Termination, Tournament};
use halma_players::{Player, PlayerSpec, Rng, Roster};
use halma_rules::{Game, Move, Position};

use crate::support::Sandbox;

/// `hard`, until it passes at a ply.
struct Quitter(Box<dyn Player>, u32);

impl Player for Quitter {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        if position.plies() < self.1 { self.0.choose(position, rng) } else { Move::PASS }
    }
}

fn against_easy(player: PlayerSpec) -> Tournament {
    let players = vec![player, Roster::default().resolve("easy").unwrap()];
    Tournament::new(Game::with_flags("halma8", "").unwrap(), players, Settings::new(6, 1)).unwrap()
}

fn quitter(ply: u32) -> PlayerSpec {
    let build = move |game: &Game| Quitter(Roster::default().resolve("hard").unwrap().build(game).unwrap(), ply);
    PlayerSpec::custom("mine", build).unwrap().with("name", "hard").unwrap()
}

#[test]
fn it_plays_the_games_of_the_player_that_it_copies_and_other_programs_read_them() {
    let sandbox = Sandbox::new();
    let tournament = against_easy(quitter(u32::MAX));
    RunFolder::open(&sandbox.path("mine"), &tournament).unwrap().complete(|_| ControlFlow::Continue(())).unwrap();
    sandbox.output("halma-tournament run --game halma8 --player hard --player easy --games 6 --out theirs");
    assert_eq!(sandbox.read("mine/games.csv"), sandbox.read("theirs/games.csv"));
    assert_eq!(sandbox.json("halma-verify run mine")["games"], 6);
    sandbox.refuses("halma-tournament resume mine", "code of another program");
}

#[test]
fn its_illegal_move_forfeits() {
    let table = against_easy(quitter(10))
        .cross_table(|record| assert!(record.result.forfeit.as_ref().unwrap().cause.contains("may not pass")))
        .unwrap();
    assert_eq!((table.count(Termination::Forfeit), table.between(1, 0).wins), (6, 6));
}
