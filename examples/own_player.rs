//! Your own player against `hard`: `cargo run --release --no-default-features --example own_player`.

use halma_arena::{Settings, Tournament};
use halma_players::{Player, PlayerSpec, Rng, Roster};
use halma_reporting::phrase::percent;
use halma_rules::{Game, Move, MoveList, Position};

/// Takes the move that gains most. Of equals, it moves the piece that is farthest behind.
struct RearFirst {
    game: Game,
    moves: MoveList,
}

impl Player for RearFirst {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        let row = |cell| {
            let (along, across) = self.game.offset(position.mover(), cell);
            along + across
        };
        self.game.list_moves(position, &mut self.moves);
        let best = self.moves.iter().max_by_key(|next| (row(next.to) - row(next.from), -row(next.from), rng.bits()));
        best.expect("a game that is not over has a move, if only a pass")
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mine = PlayerSpec::custom("rear-first", |game| RearFirst { game: game.clone(), moves: MoveList::new() })?;
    let players = vec![mine, Roster::default().resolve("hard")?];
    let tournament = Tournament::new(Game::with_flags("star2", "")?, players, Settings::new(1000, 1))?;

    let tally = tournament.cross_table(|_| ())?.between(0, 1);
    println!("rear-first scores {} against hard in {} games.", percent(tally.score()), tally.games);
    Ok(())
}
