//! Draws by `--repetition` and `--no-progress`: taken when behind, and otherwise kept at a distance.

use halma_rules::{Game, GameState, Move, Stall};

use super::blocking::prefer;
use super::evaluator::Evaluator;
use super::odds::Standing;

/// It takes a draw when its chance of winning is below this share of the draw's worth.
const BEHIND: f64 = 0.7;

pub(super) fn narrow(game: &Game, evaluator: &Evaluator, state: &GameState, moves: &mut Vec<Move>) {
    if !state.looks_back() {
        return;
    }
    let position = state.position();
    prefer(moves, |chosen| game.has_finished(&game.after(position, chosen), position.mover()));
    let is_race = evaluator.is_race(position);
    let needed = |seat| if is_race { &evaluator.solo } else { &evaluator.contact }.estimate(position, seat);
    let standing = Standing { is_race, ..Standing::of(game, position, needed(position.mover()), needed) };
    if evaluator.odds.chance(&standing) < BEHIND / game.sides() as f64 {
        prefer(moves, |chosen| state.stall(game, chosen) == Stall::Draws);
    } else {
        prefer(moves, |chosen| state.stall(game, chosen) < Stall::Draws);
        prefer(moves, |chosen| state.stall(game, chosen) < Stall::Nears);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Rng, Roster};

    fn choice(player: &str, flags: &str, start: &str, moves: &str) -> Stall {
        let game = Game::with_flags("grid:8:8:1", flags).unwrap();
        let mut state = GameState::new(&game, game.parse_position(start).unwrap());
        moves.split(' ').for_each(|text| _ = state.play_text(&game, text).unwrap());
        let mut player = Roster::default().resolve(player).unwrap().build(&game).unwrap();
        state.stall(&game, player.think_in(&state, &mut Rng::new(&[1]), &Limits::default(), &mut |_| ()))
    }

    #[test]
    fn master_takes_a_draw_only_when_behind() {
        // The seat o can step back to where it began, with x either one move from its goal or seven.
        let behind = choice("master:nodes=200", "--repetition 2", "8/1x6/8/3o4/8/8/8/8 x", "b2-b1 d4-e5 b1-b2");
        assert_eq!(behind, Stall::Draws);
        for player in ["master:nodes=200", "hard", "card"] {
            // Here the repetition would be its best step forward.
            let ahead = choice(player, "--repetition 2", "8/8/8/8/8/5o2/8/x7 x", "a8-b8 f6-e5 b8-a8");
            assert_eq!(ahead, Stall::None, "{player}");
        }
    }
}
