//! Asking `master` what a position or a move is worth.

use std::collections::BTreeMap;

use halma_players::{Limits, Player, Rng, Roster, Score, SearchInfo};
use halma_rules::{Game, Move, Position};

use super::Cost;

/// What `master` makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// The plies searched.
    pub depth: u32,
    /// The position's worth to the seat to move.
    pub score: Score,
    /// The best move and the play expected after it. With three seats or more, the best move alone.
    pub line: Vec<Move>,
    /// The mover's chance of winning, in thousandths. A lone army has none.
    pub win_permille: Option<u16>,
}

/// The evaluation and best line within some limits. `None` if the game is over or the seat to move must pass.
///
/// ```
/// use halma_rules::{Game, Rules};
///
/// let game = Game::new("star2", Rules::default())?;
/// let opinion = halma_experiments::review::assess(&game, &game.start(), &Default::default()).unwrap();
/// assert!(game.is_legal(&game.start(), opinion.line[0]));
/// # Ok::<(), halma_rules::GameError>(())
/// ```
pub fn assess(game: &Game, position: &Position, limits: &Limits) -> Option<Assessment> {
    assess_lines(game, position, limits).into_iter().next()
}

/// As many lines as [`Limits::lines`] asks for, each with another first move, the best first.
pub fn assess_lines(game: &Game, position: &Position, limits: &Limits) -> Vec<Assessment> {
    if game.is_over(position) { Vec::new() } else { Judge::new(game).lines(position, limits.clone()) }
}

/// A `master` that forgets each search before the next. Like any other, it never stays at home to spoil.
pub(crate) struct Judge(Box<dyn Player>);

impl Judge {
    pub(crate) fn new(game: &Game) -> Judge {
        // A small table is quick to clear.
        let master = Roster::default().resolve("master:hash=1").and_then(|spec| spec.build(game));
        Judge(master.expect("master plays every game with its built-in weights"))
    }

    fn search(&mut self, position: &Position, depth: u32, first_move: Option<Move>) -> Option<Assessment> {
        let mut limits = Limits::default();
        (limits.depth, limits.first_move) = (Some(depth), first_move);
        self.assess(position, limits)
    }

    pub(crate) fn assess(&mut self, position: &Position, limits: Limits) -> Option<Assessment> {
        self.lines(position, limits).into_iter().next()
    }

    fn lines(&mut self, position: &Position, mut limits: Limits) -> Vec<Assessment> {
        let mut by_rank = BTreeMap::new();
        self.0.new_game();
        let chosen = self.0.think(position, &mut Rng::new(&[]), &limits, &mut |info| {
            let &SearchInfo { depth, score, ref line, win_permille, rank, .. } = info;
            by_rank.insert(rank, Assessment { depth, score, line: line.clone(), win_permille });
        });
        if chosen.is_pass() {
            return Vec::new();
        }
        // The fallback level moved, and it gives no score.
        if by_rank.is_empty() && limits.first_move.is_none() {
            limits.first_move = Some(chosen);
            return self.lines(position, limits);
        }
        by_rank.into_values().collect()
    }

    pub(super) fn score(&mut self, position: &Position, depth: u32, first_move: Move) -> Option<Score> {
        Some(self.search(position, depth, Some(first_move))?.score)
    }

    /// The cost of a move that scored `score`, and the best move. It is the smaller of the costs at this depth and the
    /// one before, so that a difference that only an odd or only an even depth sees is no mistake.
    pub(super) fn verdict(
        &mut self,
        position: &Position,
        depth: u32,
        played: Move,
        score: Score,
    ) -> Option<(Cost, Move)> {
        let best = self.search(position, depth, None)?.line[0];
        let mut cost =
            if best == played { Cost::NOTHING } else { Cost::between(self.score(position, depth, best)?, score) };
        if cost > Cost::NOTHING && depth > 1 {
            let [best, played] = [best, played].map(|first| self.score(position, depth - 1, first));
            cost = cost.min(Cost::between(best?, played?));
        }
        Some((cost, best))
    }
}
