//! Ways of overlooking good moves, as the how-to-play page says that beginners do.
//!
//! They depend on the position alone, so a level plays the same whether or not it has seen the game so far.

use halma_rules::{Cell, Cells, Game, Move, Position};
use serde::{Deserialize, Serialize};

use crate::Rng;
use crate::few::sort_few;

/// A key that is off is not stored, so a level without handicaps keeps the fingerprint of its stored games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Handicaps {
    /// The chance of overlooking each jump of a chain.
    #[serde(skip_serializing_if = "is_off")]
    miss_jump: f64,
    /// The further chance of overlooking a jump that changes direction.
    #[serde(skip_serializing_if = "is_off")]
    miss_turn: f64,
    /// The share of turns on which only the foremost pieces are looked at.
    #[serde(skip_serializing_if = "is_off")]
    front: f64,
    /// How many pieces are forgotten at home until late.
    #[serde(skip_serializing_if = "is_off")]
    forget: u16,
}

fn is_off<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn check_share(share: f64) -> Result<(), &'static str> {
    if (0.0..=1.0).contains(&share) { Ok(()) } else { Err("it is a share from 0 to 1, such as 0.35") }
}

impl Handicaps {
    pub(crate) const KEYS: [&str; 4] = ["miss_jump", "miss_turn", "front", "forget"];

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        [self.miss_jump, self.miss_turn, self.front].into_iter().try_for_each(check_share)
    }

    pub(crate) fn are_off(&self) -> bool {
        is_off(self)
    }

    /// The chance of overlooking a chain of two jumps that turns.
    pub(crate) fn share_overlooked(&self) -> f64 {
        1.0 - (1.0 - self.miss_jump).powi(2) * (1.0 - self.miss_turn)
    }

    /// The pieces that the mover has in mind on this turn.
    pub(crate) fn noticed_pieces(&self, game: &Game, position: &Position, rng: &mut Rng) -> Cells {
        let (seat, army) = (position.mover(), position.army(position.mover()));
        let mut under_way: Vec<Cell> = (army - game.goal(seat)).iter().collect();
        sort_few(&mut under_way, |&cell| game.row(seat, cell));
        let is_late = 2 * under_way.len() <= army.len();
        let at_home = under_way.iter().take_while(|&&cell| game.home(seat).contains(cell)).count();
        let forgotten = if is_late { 0 } else { at_home.min(self.forget.into()) };
        let behind = if self.front > 0.0 && rng.chance(self.front) { under_way.len() * 2 / 3 } else { 0 };
        army - under_way[..forgotten.max(behind)].iter().copied().collect()
    }

    /// Draws the chains that the mover sees on this turn, and tells whether a move is a step or one of them.
    pub(crate) fn sight(&self, game: &Game, position: &Position, rng: &mut Rng) -> impl Fn(Move) -> bool + use<> {
        let mut seen = [None; Cell::COUNT];
        for from in position.army(position.mover()) {
            seen[from.index()] = self.seen_landings(game, position, from, rng);
        }
        move |chosen| !chosen.is_jump() || seen[chosen.from.index()].is_none_or(|landings| landings.contains(chosen.to))
    }

    /// The cells to which the mover traces a chain from one piece. `None` if it overlooks nothing.
    fn seen_landings(&self, game: &Game, position: &Position, from: Cell, rng: &mut Rng) -> Option<Cells> {
        if self.miss_jump == 0.0 && self.miss_turn == 0.0 {
            return None;
        }
        let (others, board) = (position.occupied() - from.into(), game.board());
        let (mut seen, mut open) = (Cells::from(from), vec![(from, None)]);
        while let Some((cell, arrival)) = open.pop() {
            for landing in game.jumps_from(cell, others).map(|jump| jump.landing) {
                let (here, there) = (board.coordinates(cell), board.coordinates(landing));
                let direction = (there.0.cmp(&here.0), there.1.cmp(&here.1));
                let miss_turn = if arrival.is_some_and(|arrival| arrival != direction) { self.miss_turn } else { 0.0 };
                if !seen.contains(landing) && rng.chance((1.0 - self.miss_jump) * (1.0 - miss_turn)) {
                    seen.insert(landing);
                    open.push((landing, Some(direction)));
                }
            }
        }
        Some(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_is_seen_less_often_with_each_jump_and_turn() {
        let game = Game::with_flags("halma8", "").unwrap();
        let position = game.parse_position("o7/1x6/8/3x4/5x2/8/8/8 o").unwrap();
        let (handicaps, mut rng) =
            (Handicaps { miss_jump: 0.2, miss_turn: 0.5, ..Handicaps::default() }, Rng::new(&[1]));
        let cell = |name| game.board().cell_named(name).unwrap();
        for (landing, chance) in [("c3", 0.8), ("e5", 0.64), ("g5", 0.256)] {
            let mut sees =
                || handicaps.seen_landings(&game, &position, cell("a1"), &mut rng).unwrap().contains(cell(landing));
            let share = (0..4000).filter(|_| sees()).count() as f64 / 4000.0;
            assert!((share - chance).abs() < 0.03, "{landing}: {share}");
        }
    }

    #[test]
    fn attention_leaves_out_the_rear_and_stragglers_are_remembered_late() {
        let game = Game::with_flags("halma8", "").unwrap();
        let noticed = |text, front, forget| {
            let handicaps = Handicaps { front, forget, ..Handicaps::default() };
            let cells = handicaps.noticed_pieces(&game, &game.parse_position(text).unwrap(), &mut Rng::new(&[1]));
            game.board().in_reading_order(cells).map(|cell| game.board().name(cell)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(noticed("oo6/8/8/3o4/8/8/8/8 o", 1.0, 0), "d4");
        assert_eq!(noticed("oo6/8/8/3o4/8/8/8/8 o", 0.0, 1), "b1 d4");
        assert_eq!(noticed("o7/8/8/8/8/8/8/7o o", 0.0, 1), "a1 h8");
    }
}
